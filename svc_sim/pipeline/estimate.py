"""A dry run, as a job of one step: try a few houses, and scale up."""

import itertools
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from roomsight.inputs import is_uploaded
from roomsight.jobs.execution import execute
from roomsight.jobs.runner import finish_stage, run_plan
from roomsight.jobs.steps import Plan, Stage, Task, Workspace
from roomsight.records.generation import ESTIMATE_FILE, Estimate, GenerateSpec, Input, Share
from roomsight.records.job import JobRecord, JobResult, Outcome, Step
from roomsight.store import Store, scratch_store
from svc_sim.pipeline.loading import uploads_of
from svc_sim.pipeline.production import Production, house_sources, make_brief, spread
from svc_sim.pipeline.reels import is_stills
from svc_sim.selection.shares import allocate

_SAMPLED_HOUSES = 5
_ITEM_BYTES, _ITEM_BYTES_PER_FRAME = 900, 65
_WORK_FILES_PER_ITEM = 8
"""Candidates are kept in the work folder, several for each item and from two rounds."""


class _TimedHere:
    """Runs steps one by one, and adds up their time by task."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.seconds: defaultdict[str, float] = defaultdict(float)

    def run(self, steps: Iterable[Step]) -> Iterator[tuple[Step, Outcome]]:
        for step in steps:
            started = time.process_time()
            outcome = execute(step, self._store)
            self.seconds[step.task] += time.process_time() - started
            yield step, outcome


def plan_estimate(job: JobRecord) -> Plan[JobResult]:
    done = yield from ESTIMATE.alone("estimate", GenerateSpec.model_validate(job.spec))
    return JobResult(steps=(done.key,))


def estimate(spec: GenerateSpec, workspace: Workspace) -> Estimate:
    sampled = spread(house_sources(spec), _SAMPLED_HOUSES)
    # In a store of its own, no step is found already done, so all of them are timed.
    with scratch_store() as store:
        houses = (uploads_of(workspace.store, one) for one in sampled if isinstance(one, Input))
        for upload in {*itertools.chain(*houses), spec.asset_sizes, spec.assets}:
            if upload and is_uploaded(workspace.store, upload.key):
                workspace.store.download(upload.key, store.path(upload.key))
        found = _scaled_up(spec, sampled, store)
    with workspace.output_files() as out:
        out.save(ESTIMATE_FILE, found)
    return found


def _scaled_up(spec: GenerateSpec, sampled: Sequence[Input | int], store: Store) -> Estimate:
    executor = _TimedHere(store)

    def run_stage(stage: Stage) -> list[Outcome]:
        return finish_stage(stage, store, executor)

    brief = run_plan(make_brief(spec), run_stage)
    whole = Production(spec, brief)
    sources = spread(house_sources(spec), whole.most_houses)
    scale = len(sources) / len(sampled)
    # Asking the sample for its part of the job finds whether the whole would run out.
    trial = Production(spec.model_copy(update={"items": math.ceil(whole.total / scale)}), brief)
    run_plan(trial.survey(sampled), run_stage)
    run_plan(trial.guess(), run_stage)
    selection = run_plan(trial.choose(), run_stage).summary
    clips = len(trial.clips) * scale
    labels = list(trial.clips)
    # In this order, both films and reels of stills are sampled.
    labels.sort(key=lambda label: is_stills(label.partition("/")[2]))
    filmed = [labels[row] for row in sorted({0, len(labels) - 1})]
    run_plan(trial.film(filmed, "render"), run_stage)

    supply = {
        kind: round(scale * (result.candidates - result.rejections.get("answer_too_common", 0)))
        for kind, result in selection.by_kind.items()
    }
    given = allocate(whole.asked, whole.counts, supply)
    items = sum(given.values())
    used_clips = min(items, clips * len(selection.clips) / len(labels))
    frames_per_reel = statistics.mean(map(trial.frames.__getitem__, selection.clips or labels))
    images = round(used_clips) * frames_per_reel
    per_film = images / max(sum(done.summary.frames for done in trial.films.values()), 1)
    seconds = executor.seconds
    choosing = seconds["sim.propose"] + seconds["sim.select"]
    guessing = 0 if trial.needs_every_reel else seconds["sim.guess"] + choosing
    frames = spec.capture.frames
    item_bytes = _ITEM_BYTES * _WORK_FILES_PER_ITEM + 3 * _ITEM_BYTES_PER_FRAME * frames
    film_bytes = sum(done.summary.bytes for done in trial.films.values())
    return Estimate(
        scenes=len(sources),
        sampled_scenes=len(sampled),
        items_asked=whole.total,
        items=items,
        images=round(images),
        cpu_seconds=round(
            scale * (seconds["sim.survey"] + choosing + guessing) + per_film * seconds["sim.film"],
            1,
        ),
        disk_bytes=round(per_film * film_bytes + items * item_bytes),
        renderer=brief.renderer,
        shares=tuple(
            Share(kind=kind, family=order.family, asked=whole.asked[kind], delivered=given[kind])
            for kind, order in zip(whole.asked, brief.orders, strict=True)
        ),
        skipped=tuple(trial.skipped),
        needs_model=tuple(brief.needs_model),
    )


ESTIMATE = Task("sim.estimate", GenerateSpec, Estimate, estimate)
