"""Taking a job through its stages on this machine, doing only what is missing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from roomsight.jobs.execution import read_marker
from roomsight.jobs.steps import Plan, Stage, data_prefix, marker_key
from roomsight.records.job import Outcome, Progress, Step
from roomsight.store import FolderStore, Store

T = TypeVar("T")
OnProgress = Callable[[Progress], None]


class Executor(Protocol):
    def run(self, steps: Sequence[Step]) -> Iterator[tuple[Step, Outcome]]: ...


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
    outcomes = {key: found for key in steps if (found := read_marker(store, key))}
    reused = len(outcomes)

    def report(notices: tuple[str, ...] = ()) -> None:
        if on_progress:
            done, total = len(outcomes), len(steps)
            on_progress(
                Progress(stage=stage.name, done=done, total=total, reused=reused, notices=notices)
            )

    report(stage.notices)
    for step, outcome in executor.run([steps[key] for key in steps if key not in outcomes]):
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
