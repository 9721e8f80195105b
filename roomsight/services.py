"""How `roomsight` finds services without importing them by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from roomsight.errors import RoomsightError
from roomsight.jobs.steps import Plan, Task
from roomsight.records.job import JobRecord, JobResult
from roomsight.store import Store


@dataclass(frozen=True)
class Service:
    """What a service offers, under the entry-point group `roomsight.services`."""

    servicer: Callable[[Store], Any]
    tasks: Sequence[Task[Any, Any]]
    plans: Mapping[str, Callable[[JobRecord], Plan[JobResult]]]


@cache
def find_service(name: str) -> Service:
    """The service that owns `name`, which is its own or that of one of its tasks or jobs."""
    owner = name.partition(".")[0]
    for point in entry_points(group="roomsight.services", name=owner):
        service: Service = point.load()
        return service
    raise RoomsightError(f"no service named {owner!r} is installed; reinstall roomsight with pip")


def find_task(name: str) -> Task[Any, Any]:
    return {task.name: task for task in find_service(name).tasks}[name]
