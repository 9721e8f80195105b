import os
import secrets
import signal
import subprocess
from collections.abc import Iterator

import pytest

from infra.launch.compose import Compose
from infra.launch.images import build_images
from infra.launch.shell import LaunchError, run
from tests.stack.harness import live_stacks, plain_env

CHOICE_OF_IMAGES = ("LOCAL_BASES", "BASE_IMAGE", "NGINX_IMAGE", "REDIS_IMAGE", "MINIO_IMAGE")


@pytest.fixture(scope="session")
def env() -> Iterator[dict[str, str]]:
    """An environment in which Compose finds images of this checkout, under tags of their own."""
    try:
        run("docker", "version")
    except (LaunchError, FileNotFoundError) as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Docker is needed: {error}")
    # So that containers are removed when the run is stopped, too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tag = f"test-{secrets.token_hex(4)}"
    built = {
        "ROOMSIGHT_SERVER_IMAGE": f"roomsight-server:{tag}",
        "ROOMSIGHT_SIM_WORKER_IMAGE": f"roomsight-sim-worker:{tag}",
    }
    chosen = {f"ROOMSIGHT_{n}": os.environ.get(f"ROOMSIGHT_{n}", "") for n in CHOICE_OF_IMAGES}
    compose = Compose(plain_env() | chosen | built)
    try:
        build_images(compose)
        yield compose.env
    finally:
        subprocess.run(["docker", "rmi", "--no-prune", *built.values()], capture_output=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        for stack in live_stacks:
            report.sections.append((f"Logs of {stack.name}", stack.logs("--tail", "40")))
    return report
