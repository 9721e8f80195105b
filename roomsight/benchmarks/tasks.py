"""Which task an item belongs to, and the item as a question that is answered by drawing."""

from roomsight.drawing_tasks import Point, task_for, truth_value
from roomsight.records.building import ANY, FrozenTask, ProtocolSet
from roomsight.records.parsing import DrawingPicture, DrawingTask
from roomsight.records.scoring import PLACE_FORMS, BenchmarkItem

TaskKey = tuple[str, str, str]
"""A family, an answer form and a metric."""


def task_key(item: BenchmarkItem) -> TaskKey:
    """Options that are yes and no, or pictures, call for other drawings than words do."""
    form: str = item.form
    if form == "choice" and item.option_images:
        form = "picture_choice"
    elif form == "choice" and set(map(truth_value, item.options)) == {True, False}:
        form = "boolean"
    return item.family, form, item.metric


def task_in(frozen: ProtocolSet, item: BenchmarkItem) -> FrozenTask | None:
    return task_with(frozen, task_key(item))


def task_with(frozen: ProtocolSet, key: TaskKey) -> FrozenTask | None:
    """The first whose family, form and metric fit."""
    for task in frozen.tasks:
        own = (task.family, task.form, task.metric)
        if all(part in (wanted, ANY) for part, wanted in zip(own, key, strict=True)):
            return task
    return None


def drawing_task(
    item: BenchmarkItem, layout: str, otherwise: str | None = None
) -> DrawingTask | None:
    """Of a staged item, under the protocol that its family or form has, or else `otherwise`."""
    if item.form in ("choices", "map"):
        return None
    # The question gives these places, as rings or as its start, so they give nothing away.
    given: dict[str, Point] = {}
    is_depth = item.family.rpartition("/")[2] == "depth" and item.form not in PLACE_FORMS
    if is_depth and len(item.points) == 2:
        given = dict(zip("AB", item.points, strict=True))
    elif item.form == "path" and item.points:
        given = {"start": item.points[0]}
    return task_for(
        item.family,
        item.question,
        item.form,
        options=item.options,
        labels=item.labels,
        pictures=[DrawingPicture(key=key) for key in item.images],
        option_pictures=[DrawingPicture(key=key) for key in item.option_images],
        points=given,
        unit=item.unit,
        source=item.target_image if given or item.form in PLACE_FORMS else 0,
        is_spatialgen=layout == "spatialgen-bench",
        otherwise=otherwise,
    )
