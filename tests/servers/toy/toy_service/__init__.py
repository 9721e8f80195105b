"""A service whose steps sleep, fail or crash as told. Its folder on the path installs it."""

import os
import signal
import time
import uuid
from pathlib import Path

from roomsight.errors import InputError
from roomsight.jobs.steps import Task
from roomsight.records.base import Record
from roomsight.records.job import JobResult
from roomsight.services import Service


class Chore(Record):
    name: str
    seconds: float = 0
    fault: str | None = None
    """`bad input`, `error` or `crash`, on the first `faulty_tries` tries."""
    faulty_tries: int = 99


class Chores(Record):
    name: str
    count: int
    seconds: float


def do(chore, workspace):
    time.sleep(chore.seconds)
    if chore.fault:
        workspace.store.put(f"tries/{chore.name}/{uuid.uuid4().hex}", b"")
        if len(list(workspace.store.keys(f"tries/{chore.name}/"))) <= chore.faulty_tries:
            if chore.fault == "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            raise (InputError if chore.fault == "bad input" else ValueError)(chore.name)
    return chore


def warm_up():
    """The folder that TOY_WARM_UP names gets a file for each call, and may hold the word to die."""
    if folder := os.environ.get("TOY_WARM_UP"):
        time.sleep(1)
        Path(folder, f"warm-{os.getpid()}").touch()
        if Path(folder, "crash").exists():
            os.kill(os.getpid(), signal.SIGKILL)


def plan(job):
    spec = Chores.model_validate(job.spec)
    names = (f"{spec.name}-{number}" for number in range(spec.count))
    yield from DO.stage(
        "chores", [(name, Chore(name=name, seconds=spec.seconds)) for name in names]
    )
    return JobResult(steps=())


DO = Task("toy.do", Chore, Chore, do, warm_up)
SERVICE = Service(lambda store: None, "toy", lambda *_: None, [DO], {"toy.chores": plan})
