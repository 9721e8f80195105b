"""The stages: check, then tune, save and test each adapter, and test the model as it was."""

from statistics import fmean
from typing import Any, TypeVar

from roomsight.errors import InputError, RoomsightError
from roomsight.inputs import is_uploaded
from roomsight.jobs.steps import Finished, Plan, Task, Workspace
from roomsight.records.base import Record
from roomsight.records.job import JobRecord, JobResult
from roomsight.records.training import BEFORE, TUNED, AdapterRecord, Arm, Example, TrainSpec
from svc_eval.scoring.staged import load_lines
from svc_eval.training import products
from svc_eval.training.loading import check_model
from svc_eval.training.processes import train_together
from svc_eval.training.products import Asking, Done, Gathering, Saving
from svc_eval.training.stretch import Stretch, Trained

R = TypeVar("R", bound=Record)


class Checked(Record):
    examples: int
    questions: int


def _check(spec: TrainSpec, workspace: Workspace) -> Checked:
    store, counts = workspace.store, {"examples": 0, "questions": 0}
    uploads = {spec.start} if spec.start else set()
    for name, key in (("examples", spec.examples), ("questions", spec.questions)):
        for example in load_lines(store, key, Example, name) if key else ():
            counts[name] += 1
            uploads.update(example.pictures)
    if not counts["examples"] and (spec.examples or not counts["questions"]):
        raise InputError("examples: there are none")
    if lost := next((key for key in sorted(uploads) if not is_uploaded(store, key)), None):
        raise InputError(f"{lost[:200]}: is missing or unreadable")
    check_model(spec.settings)
    return Checked(**counts)


def _train(stretch: Stretch, workspace: Workspace) -> Trained:
    return train_together(workspace.store, stretch, workspace.key)


CHECK = Task("eval.train_check", TrainSpec, Checked, _check)
TRAIN = Task("eval.train", Stretch, Trained, _train)
ASK = Task("eval.train_ask", Asking, Done, products.ask)
SAVE = Task("eval.train_save", Saving, Done, products.save)
GATHER = Task("eval.train_gather", Gathering, Done, products.gather)
TRAINING_TASKS = (CHECK, TRAIN, ASK, SAVE, GATHER)


def plan_training(job: JobRecord) -> Plan[JobResult]:
    spec = TrainSpec.model_validate(job.spec)
    houses, spec = spec.houses, spec.model_copy(update={"houses": ()})
    found = (yield from CHECK.alone("check", spec)).summary
    replies: dict[str, tuple[str, ...]] = {}
    outputs: list[Finished[Done]] = []

    def test(name: str, checkpoint: str | None) -> Plan[None]:
        if firsts := range(0, found.questions, products.QUESTIONS_A_STEP):
            askings = [Asking(spec=spec, checkpoint=checkpoint, first=first) for first in firsts]
            replies[name] = tuple(s.key for s in (yield from _all(ASK, f"test {name}", askings)))

    if not spec.examples:
        yield from test(BEFORE, None)
        (done,) = yield from _all(GATHER, "publish", [Gathering(replies=replies)])
        return JobResult(steps=(done.key,))
    checkpoints = {}
    for arm in spec.settings.arms:
        last, record = yield from _tune(spec, arm, found.examples, houses)
        saving = Saving(spec=spec, checkpoint=last, folder=arm.folder, record=record)
        outputs += yield from _all(SAVE, f"save {arm.name}", [saving])
        yield from test(arm.name, last)
        if arm.name == TUNED:  # Only now, so that a model too large to train fails early.
            yield from test(BEFORE, None)
        checkpoints[arm.name] = last
    if spec.settings.merge:
        outputs += yield from _all(SAVE, "merge", [products.merging(spec, checkpoints[TUNED])])
    outputs += yield from _all(GATHER, "publish", [Gathering(replies=replies)])
    return JobResult(steps=tuple(step.key for step in outputs))


def _tune(
    spec: TrainSpec, arm: Arm, examples: int, houses: tuple[str, ...]
) -> Plan[tuple[str, AdapterRecord]]:
    """Gives the step that holds the last checkpoint."""
    settings = spec.settings
    steps = settings.steps_for(examples)
    losses: list[float] = []
    last, seconds, notice = "", 0.0, f"{arm.name}: {steps:,} steps on {examples:,} items."
    for first in range(0, steps, settings.checkpoint_steps):
        stop = min(steps, first + settings.checkpoint_steps)
        stretch = Stretch(
            spec=spec, seed=arm.seed, blind=arm.blind, first=first, stop=stop, previous=last or None
        )
        (done,) = yield from _all(TRAIN, f"{arm.name} to step {stop}", [stretch], notice)
        last, seconds = done.key, seconds + done.summary.seconds
        losses += done.summary.losses
        if len(losses) < stop:
            raise RoomsightError(
                f"{arm.name}: the loss was not finite at step {len(losses) + 1:,}; "
                "try a lower --learning-rate"
            )
        notice = f"{arm.name}: step {stop:,} of {steps:,}, loss {fmean(done.summary.losses):.3f}."
    return last, AdapterRecord(
        settings=settings,
        seed=arm.seed,
        blind=arm.blind,
        examples=examples,
        losses=tuple(losses),
        seconds=round(seconds, 1),
        houses=houses,
    )


def _all(
    task: Task[Any, R], name: str, payloads: list[Any], *notices: str
) -> Plan[list[Finished[R]]]:
    """No fault here counts as bad input, which would clear a new folder of its checkpoints."""
    labelled = [(f"{name} ({number})", one) for number, one in enumerate(payloads, 1)]
    result = yield from task.stage(name, labelled, notices)
    for outcome in result.failed.values():
        cause = str(outcome.error).removeprefix("RoomsightError: ")
        hint = ""
        if "out of memory" in cause:
            hint = " Try --gradient-checkpointing, or fewer --frames or --max-pixels."
        raise RoomsightError(f"{name}: {cause.rstrip('.')}.{hint}")
    return list(result.finished.values())
