"""Taking a job through its stages on this machine, doing only what is missing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from roomsight.jobs.execution import read_marker
from roomsight.jobs.steps import Plan, Stage, data_prefix, marker_key
from roomsight.records.job import Outcome, Progress, Step
from roomsight.store import FolderStore, Store

T = TypeVar("T")
OnProgress = Callable[[Progress], None]


class Executor(Protocol):
    def run(self, steps: Iterable[Step]) -> Iterator[tuple[Step, Outcome]]:
        """Take steps as there is room, and yield each once, as it ends.

        A step that keeps failing, or crashing its worker, ends with its last error.
        """


def run_plan(plan: Plan[T], run_stage: Callable[[Stage], Sequence[Outcome]]) -> T:
    try:
        stage = next(plan)
        while True:
            stage = plan.send(run_stage(stage))
    except StopIteration as end:
        result: T = end.value
        return result


def finish_stage(
    stage: Stage, store: Store, executor: Executor, on_progress: OnProgress | None = None
) -> list[Outcome]:
    """Run the steps that have no marker, and return every step's outcome in order."""
    steps = {step.key: step for step in stage.steps}
    outcomes: dict[str, Outcome] = {}
    reused = 0

    def report(notices: tuple[str, ...] = ()) -> None:
        if on_progress:
            done, total = len(outcomes), len(steps)
            on_progress(
                Progress(stage=stage.name, done=done, total=total, reused=reused, notices=notices)
            )

    def missing() -> Iterator[Step]:
        # Markers are read as steps are wanted, so a huge stage starts as soon as a small one.
        nonlocal reused
        for key, step in steps.items():
            if found := read_marker(store, key):
                outcomes[key] = found
                reused += 1
                report()
            else:
                yield step

    report(stage.notices)
    for step, outcome in executor.run(missing()):
        outcomes[step.key] = outcome
        report()
    return [outcomes[step.key] for step in stage.steps]


def adopt_finished(stage: Stage, old: Store, new: FolderStore) -> None:
    """Bring over the stage's steps that another store has finished: data first, marker last."""
    for step in stage.steps:
        marker = marker_key(step.key)
        if old.exists(marker) and not new.exists(marker):
            for key in (*old.keys(data_prefix(step.key)), marker):
                old.download(key, new.path(key))
