"""The items on which a protocol is tested, each as a task and the truth to paint."""

import io
import random
from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image

from roomsight.dataset import Dataset
from roomsight.drawing_tasks import item_task, item_truth, task_for, truth_for
from roomsight.reading.drawn_cases import picture_bytes
from roomsight.records.item import Item
from roomsight.records.parsing import DrawingPicture, DrawingTask, DrawingTruth, ProtocolSummary
from roomsight.store.base import checked_key

_FAMILY_BY_KIND = {
    "count": "counting",
    "boolean": "relationship",
    "points": "grounding",
    "mask": "grounding",
    "box": "grounding",
    "path": "trajectory",
    "measure": "size",
    "label": "multihop",
}
"""Whose items a protocol borrows, if none is routed to it."""
_FAMILY_BY_PAINTER = {
    "board": "counting",
    "count_marks": "counting",
    "two_outlines": "relationship",
    "relation_zone": "relationship",
    "size_bars": "size",
    "fit_bars": "feasibility",
}


def problems(
    protocol: ProtocolSummary, dataset: Dataset, most: int, seed: int
) -> Iterator[tuple[Item, DrawingTask, DrawingTruth]]:
    def load(path: str) -> bytes:
        return picture_bytes(dataset.path / checked_key(path))

    borrowed = _FAMILY_BY_PAINTER.get(protocol.painter or "", _FAMILY_BY_KIND[protocol.kind])
    routed, others = [], []
    for item in dataset:
        route = item_task(item, lambda _: b"")
        if route and route.protocol == protocol.reader and item.answer != "0":
            routed.append(item)
        elif item.family == f"spatialgen/{borrowed}":
            others.append(item)
    items = routed or ([] if (protocol.painter or "").startswith("paint_") else others)
    for item in random.Random(seed).sample(items, min(most, len(items))):
        task = item_task(item, load)
        assert task is not None
        truth = with_the_view(item_truth(item, task, load), item, task, dataset, load)
        yield (item, task, truth) if routed else (item, *_adapted(protocol, item, task, truth))


def with_the_view(
    truth: DrawingTruth,
    item: Item,
    task: DrawingTask,
    dataset: Dataset,
    load: Callable[[str], bytes],
) -> DrawingTruth:
    """The view's own depths and object masks, which are harder to read than a diagram of them."""
    if task.protocol not in ("dense_depth_ab", "binary_color_presence"):
        return truth
    scene = dataset.scene(item.scene)
    view = next(view for view in scene.views if view.id == item.views[task.source])
    if task.protocol == "dense_depth_ab":
        depth = DrawingPicture(data=load(view.depth)) if view.depth else None
        return truth.model_copy(update={"depth": depth})
    instances = np.asarray(Image.open(io.BytesIO(load(view.mask))))
    indices = {thing.id: thing.index for thing in scene.objects}
    regions = []
    for name in item.objects[:2]:
        file = io.BytesIO()
        Image.fromarray(instances == indices[name]).save(file, "PNG")
        regions.append(DrawingPicture(data=file.getvalue()))
    return truth.model_copy(update={"regions": tuple(regions)})


def _adapted(
    protocol: ProtocolSummary, item: Item, task: DrawingTask, truth: DrawingTruth
) -> tuple[DrawingTask, DrawingTruth]:
    """The item's own facts, asked for in the way that this protocol answers."""
    task = task.model_copy(update={"settings": ()})
    if protocol.painter == "two_outlines":
        subject, reference = truth.points
        across, down = subject.x - reference.x, subject.y - reference.y
        options = ("left", "right") if abs(across) > abs(down) else ("above", "below")
        asked = task_for("", item.question, "choice", options=options, pictures=task.pictures)
        assert asked is not None
        asked = asked.model_copy(update={"settings": ()})
        answer = options[max(across, down, key=abs) > 0]
        return asked, truth_for(asked, answer, points=[(p.x, p.y) for p in truth.points])
    if protocol.kind == "measure":
        metres = round(max(one.value for one in item.evidence), 2)
        value, unit = (metres, "m") if metres >= 1 else (round(100 * metres), "cm")
        measured = DrawingTruth(value=value, unit=unit, mask=truth.mask)
        return task.model_copy(update={"choices": ()}), measured
    if protocol.kind == "label" and truth.count is not None:
        counts = [str(truth.count + step) for step in (1, 0, 2)]
        asked = task_for("", item.question, "choice", options=counts, pictures=task.pictures)
        assert asked is not None
        return asked.model_copy(update={"settings": ()}), truth.model_copy(update={"label": "B"})
    return task, truth
