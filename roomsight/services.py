"""How `roomsight` finds services without importing them by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.jobs.steps import Plan, Task
from roomsight.records.assets import LibrarySummary
from roomsight.records.base import Record
from roomsight.records.checks import Check
from roomsight.records.job import JobRecord, JobResult, Progress
from roomsight.store import Store

_OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class LocalLibraries:
    """The libraries of real models on this machine. These calls take paths, so none is an RPC."""

    add: Callable[[str, Sequence[Path], _OnProgress], LibrarySummary]
    remove: Callable[[str], None]
    all: Callable[[], list[LibrarySummary]]
    describe: Callable[[str, _OnProgress], LibrarySummary]
    added: Callable[[str], Path | None]
    find: Callable[[str, _OnProgress], Path]
    sheet: Callable[[str | None, Sequence[str], str, _OnProgress], bytes]
    """From a library's name, categories and a file suffix, to a picture."""


@dataclass(frozen=True)
class Service:
    """What a service offers, under the entry-point group `roomsight.services`."""

    servicer: Callable[[Store], Any]
    rpc_name: str
    """As in `roomsight.v1.SimService`."""
    register: Callable[[Any, Any], None]
    """Adds the servicer to a gRPC server."""
    tasks: Sequence[Task[Any, Any]]
    plans: Mapping[str, Callable[[JobRecord], Plan[JobResult]]]
    libraries: LocalLibraries | None = None
    specs: Mapping[str, type[Record]] = field(default_factory=dict)
    """By kind of job, the record that `SubmitJobRequest` holds for it."""
    checks: Callable[[str | None, str | None], Iterable[Check]] = lambda *_: ()
    """For `doctor`, on this machine. It is given `--model` and `--model-url`."""

    @property
    def version(self) -> str:
        return self.tasks[0].version


def service_names() -> list[str]:
    return sorted(entry_points(group="roomsight.services").names)


@cache
def find_service(name: str) -> Service:
    """The service that owns `name`, which is its own or that of one of its tasks or jobs."""
    owner = name.partition(".")[0]
    for point in entry_points(group="roomsight.services", name=owner):
        service: Service = point.load()
        return service
    installed = ", ".join(service_names()) or "none; install roomsight with pip"
    raise InputError(f"there is no service {owner!r} (installed: {installed})")


def find_task(name: str) -> Task[Any, Any]:
    return {task.name: task for task in find_service(name).tasks}[name]


def plan_of(job: JobRecord) -> Plan[JobResult]:
    """A job with a team goes to the agents, who write its programs and then hand it on."""
    has_team = isinstance(job.spec, dict) and job.spec.get("team") is not None
    return find_service("agents" if has_team else job.kind).plans[job.kind](job)
