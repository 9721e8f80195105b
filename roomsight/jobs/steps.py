"""What a service writes to define work: tasks, and plans that arrange them in stages."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Generic, TypeVar

from roomsight.hashing import hash_bytes, hash_values
from roomsight.records.base import Record
from roomsight.records.job import Outcome, Step
from roomsight.store import Store

In = TypeVar("In", bound=Record)
Out = TypeVar("Out", bound=Record)
T = TypeVar("T")


def data_prefix(step_key: str) -> str:
    return f"steps/{step_key}/"


def files_prefix(step_key: str) -> str:
    """Where a step puts files of the job's output, under their final relative paths."""
    return f"{data_prefix(step_key)}files/"


def marker_key(step_key: str) -> str:
    return f"done/{step_key}.json"


@dataclass(frozen=True)
class Workspace:
    """What a running step is given: the store, and its own key."""

    store: Store
    key: str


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

    def step(self, label: str, payload: In) -> Step:
        data = payload.model_dump(mode="json")
        package = self.run.__module__.partition(".")[0]
        key = hash_values(self.name, data, code_version("roomsight"), code_version(package))[:32]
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


@cache
def code_version(package: str) -> str:
    """A hash of a package's files, so that changed code never reuses stale work."""
    root = Path(str(files(package)))
    sources = [path for path in root.rglob("*") if path.suffix in (".py", ".yaml", ".jinja")]
    return hash_values(
        {p.relative_to(root).as_posix(): hash_bytes(p.read_bytes()) for p in sources}
    )
