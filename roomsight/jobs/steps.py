"""What a service writes to define work: tasks, and plans that arrange them in stages."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Generic, TypeVar

from roomsight.errors import InputError, RoomsightError
from roomsight.hashing import hash_bytes, hash_values
from roomsight.records.base import Record
from roomsight.records.job import Outcome, Step
from roomsight.store import Store

In = TypeVar("In", bound=Record)
Out = TypeVar("Out", bound=Record)
T = TypeVar("T")


def data_prefix(step_key: str) -> str:
    return f"steps/{step_key}/"


def files_key(step_key: str) -> str:
    """The bundle in which a step puts files of the job's output, under their final paths."""
    return f"{data_prefix(step_key)}files"


def marker_key(step_key: str) -> str:
    return f"done/{step_key}.json"


@dataclass(frozen=True)
class Workspace:
    """What a running step is given: the store, and its own key."""

    store: Store
    key: str

    def output_files(self) -> AbstractContextManager[Store]:
        return self.store.new_bundle(files_key(self.key))


@dataclass(frozen=True)
class Stage:
    name: str
    steps: Sequence[Step]
    notices: tuple[str, ...] = ()


Plan = Generator[Stage, Sequence[Outcome], T]
"""Yields a stage and is sent its outcomes. Replayed from the top, it yields the same stages."""


@dataclass(frozen=True)
class Finished(Generic[Out]):
    key: str
    summary: Out


@dataclass(frozen=True)
class StageResult(Generic[Out]):
    """Steps by label: those that finished, and those that were set aside."""

    finished: dict[str, Finished[Out]] = field(default_factory=dict)
    failed: dict[str, Outcome] = field(default_factory=dict)


@dataclass(frozen=True)
class Task(Generic[In, Out]):
    """A kind of step. `run` must depend only on its payload and the artifacts that this names."""

    name: str
    """As in `sim.render`: the service, then the work."""
    payload: type[In]
    summary: type[Out]
    run: Callable[[In, Workspace], Out]
    warm_up: Callable[[], object] | None = None
    """Loads what is slow the first time. A stack's worker calls it before it takes any step."""

    @property
    def version(self) -> str:
        """Of the code that runs it."""
        package = self.run.__module__.partition(".")[0]
        return (code_version("roomsight")[:8] + code_version(package))[:16]

    def step(self, label: str, payload: In) -> Step:
        data = payload.model_dump(mode="json")
        key = hash_values(self.name, data, self.version)[:32]
        return Step(task=self.name, key=key, label=label, payload=data)

    def stage(
        self, name: str, payloads: Iterable[tuple[str, In]], notices: Iterable[str] = ()
    ) -> Plan[StageResult[Out]]:
        """Run one step per labelled payload: `result = yield from TASK.stage(...)`."""
        steps = [self.step(label, payload) for label, payload in payloads]
        outcomes = yield Stage(name, steps, tuple(notices))
        result: StageResult[Out] = StageResult()
        for step, outcome in zip(steps, outcomes, strict=True):
            if outcome.error is None:
                summary = self.summary.model_validate(outcome.summary)
                result.finished[step.label] = Finished(step.key, summary)
            else:
                result.failed[step.label] = outcome
        return result

    def alone(self, name: str, payload: In) -> Plan[Finished[Out]]:
        """A stage of one step, without which the job cannot go on."""
        result = yield from self.stage(name, [(name, payload)])
        for outcome in result.failed.values():
            if outcome.bad_input:
                raise InputError(outcome.error)
            raise RoomsightError(f"the {name} step failed: {outcome.error}")
        return result.finished[name]


@cache
def code_version(package: str) -> str:
    """A hash of a package's files, so that changed code never reuses stale work."""
    root = Path(str(files(package)))
    sources = [path for path in root.rglob("*") if path.suffix in (".py", ".yaml", ".jinja")]
    return hash_values(
        {p.relative_to(root).as_posix(): hash_bytes(p.read_bytes()) for p in sources}
    )
