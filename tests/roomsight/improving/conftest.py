import pytest

from roomsight.jobs.execution import execute


class InThisProcess:
    def __init__(self, store, workers):
        self._store = store

    def run(self, steps):
        return ((step, execute(step, self._store)) for step in steps)

    def close(self):
        pass


@pytest.fixture(autouse=True)
def no_worker_processes(monkeypatch):
    """These tests run many small jobs, and starting a pool for each would take most of the time."""
    monkeypatch.setattr("roomsight.client.embedded.ProcessPool", InThisProcess)
