"""From an ingested benchmark to the builder's spec, which holds a few questions and no answer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pydantic import ValidationError

from roomsight.benchmarks import stage_benchmark
from roomsight.benchmarks.inspection import TaskRows
from roomsight.benchmarks.tasks import TaskKey, drawing_task, task_with
from roomsight.client.ingesting import Ingested
from roomsight.drawing_tasks import FALLBACK, SUBTASKS, shown_for
from roomsight.errors import InputError, describe_invalid
from roomsight.records.building import BenchmarkTask, ProtocolSet, SampleQuestion
from roomsight.records.scoring import BenchmarkItem
from roomsight.store import Store, scratch_store

_SETTLED_FORMS = ("points", "mask", "path", "count")
_FRAMES = 8


def stage_tasks(staged: Store, found: Ingested, start: ProtocolSet) -> Iterator[BenchmarkTask]:
    """Only the samples' pictures are staged: no answer or mask reaches the builder."""
    layout, splits = found.benchmark.layout, Counter(family for family, *_ in found.tasks)
    with scratch_store() as whole:
        ids = {name for rows in found.tasks.values() for name in rows.samples}
        key = stage_benchmark(whole, found.benchmark, pictures=True, keep=ids, frames=_FRAMES).key
        items = [BenchmarkItem.model_validate_json(line) for line in whole.get(key).splitlines()]
        by_id = {item.id: item for item in items}
        for (family, form, metric), rows in sorted(found.tasks.items()):
            samples = tuple(_samples(rows.samples, by_id, layout))
            for sample in samples:
                for picture in (*shown_for(sample.task), *_option_pictures(sample)):
                    if not whole.exists(picture):
                        raise InputError(f"question {sample.id}: {picture[:200]} cannot be decoded")
                    staged.put(picture, whole.get(picture))
            given = task_with(start, (family, form, metric))
            yield BenchmarkTask(
                name=family if splits[family] == 1 else f"{family}__{form}__{metric}",
                family=family,
                form=form,
                metric=metric,
                items=rows.items,
                samples=samples,
                settled=_settled((family, form, metric), rows, samples, layout),
                given=given.definition if given else "",
            )


def about_unused(start: ProtocolSet, found: Ingested) -> Iterator[str]:
    used = [task_with(start, key) for key in found.tasks]
    for one in start.tasks:
        if one not in used:
            yield f"No task takes an entry of --start: {one.family}, {one.form}, {one.metric}."


def _samples(
    ids: Sequence[str], items: Mapping[str, BenchmarkItem], layout: str
) -> Iterator[SampleQuestion]:
    for item in map(items.__getitem__, ids):
        try:
            task = drawing_task(item, layout, FALLBACK)
        except ValidationError as error:
            raise InputError(f"question {item.id}: {describe_invalid(error)}") from None
        if task:
            yield SampleQuestion(id=item.id, task=task, unit=item.unit)


def _option_pictures(sample: SampleQuestion) -> list[str]:
    return [choice.picture.key for choice in sample.task.choices if choice.picture]


def _settled(key: TaskKey, rows: TaskRows, samples: Sequence[SampleQuestion], layout: str) -> str:
    family, form, _ = key
    usual = {sample.task.protocol for sample in samples}
    name = family if layout == "spatialgen-bench" else family.partition("spatialgen/")[2]
    if form == "count" and rows.needs_board:
        return "choice_count_board"
    is_settled = form in _SETTLED_FORMS or name in SUBTASKS
    return min(usual) if is_settled and len(usual) == 1 else ""
