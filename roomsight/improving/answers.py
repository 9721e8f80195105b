"""What a reply was read as, written as the dataset writes that item's answer."""

import json
import re
from collections.abc import Sequence

import numpy as np

from roomsight.blind.answers import number
from roomsight.dataset import Dataset
from roomsight.records.evaluation import RunItem
from roomsight.records.item import Item

_PLACE_METRICS = ("same_points", "point_in_mask", "same_path")
_MOST_SHARE = 1.5
"""As in scoring, a larger coordinate is in pixels."""


def own_form(dataset: Dataset, item: Item, said: RunItem) -> str | None:
    """The truth lends its form only, never its value, unless the two are the same words."""
    read = said.read
    if not read:
        return None
    if item.options:
        return dict(zip(said.labels, item.options, strict=True)).get(read.partition(". ")[0])
    if number(item.answer) is not None:
        return _padded(float(read.partition(" ")[0]), item.answer)
    try:
        if said.metric == "map_f1":
            return json.dumps(json.loads(read))
        if said.metric in _PLACE_METRICS:
            return _points(dataset, item, json.loads(f"[{read}]"))
    except ValueError:  # It was too long to be kept whole.
        return None
    if said.ending == "correct":
        return item.answer
    return read.capitalize() if item.answer in ("Yes", "No") else read


def _points(dataset: Dataset, item: Item, points: list[list[float]]) -> str:
    if item.target and max(map(max, points)) > _MOST_SHARE:
        views = dataset.scene(item.scene).views
        view = next(view for view in views if view.id == item.target.view)
        points = [[round(x / view.width, 3), round(y / view.height, 3)] for x, y in points]
    return spelled([[min(1, max(0, share)) for share in point] for point in points], item.answer)


def spelled(points: Sequence[Sequence[float]], truth: str) -> str:
    """With the truth's brackets and decimals."""
    pairs = ", ".join(f"[{_padded(x, truth)}, {_padded(y, truth)}]" for x, y in points)
    return pairs if len(points) == 1 and not truth.startswith("[[") else f"[{pairs}]"


def _padded(value: float, truth: str) -> str:
    """With at least the truth's decimals. Rounding to them could turn a miss into the truth."""
    decimals = max(map(len, re.findall(r"\.(\d+)", truth)), default=0)
    text = np.format_float_positional(value, trim="-")
    return text if len(text.partition(".")[2]) >= decimals else f"{value:.{decimals}f}"
