import shutil

import pytest

from tests.servers.processes import TOY, Processes
from tests.support import require


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as running:
        yield running


@pytest.fixture
def with_redis(processes):
    require(shutil.which("redis-server"), "redis-server")
    processes.redis()
    return processes


@pytest.fixture
def with_minio(processes):
    require(shutil.which("minio"), "minio")
    processes.minio()
    return processes


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.syspath_prepend(TOY)
    import toy_service

    return toy_service
