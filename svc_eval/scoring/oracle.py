"""Replies in the form that a benchmark's rule wants, for baselines that need no model."""

import json

import numpy as np

from roomsight.records.building import MAPPED
from roomsight.records.scene import Vec2
from roomsight.records.scoring import ROBUST_RULE, BenchmarkItem, StagedBenchmark
from roomsight.store import Store
from svc_eval.metrics.regions import grey_of
from svc_eval.scoring.staged import read_media


def right_reply(store: Store, benchmark: StagedBenchmark, item: BenchmarkItem) -> str:
    """It scores 100, if the item's mask is there."""
    is_ours = benchmark.rule == ROBUST_RULE and benchmark.layout != MAPPED
    if is_ours or item.form not in ("points", "mask", "path", "box"):
        return reply_with(benchmark, item, item.answer)
    if item.form == "box":
        return json.dumps([value for corner in item.points for value in corner])
    if item.form == "path":
        return json.dumps(item.points)
    point = _innermost(store, item.mask) if item.mask else point_inside(item)
    return f"[({point[0]:.5f}, {point[1]:.5f})]" if point else ""


def reply_with(benchmark: StagedBenchmark, item: BenchmarkItem, answer: str) -> str:
    """`answer` is written as an item's is: a label, a number in its unit, or text."""
    if benchmark.rule == "omnispatial":
        return f"Answer: {answer}"
    if benchmark.rule == "q-spatial":
        return f"\\scalar{{{answer}}} \\distance_unit{{{item.unit}}}"
    if benchmark.rule == "provise" and item.form == "measure":
        return json.dumps({"value": answer, "unit": item.unit})
    if benchmark.rule == ROBUST_RULE and answer in item.options and answer in item.labels:
        return f"{answer}. {item.options[item.labels.index(answer)]}"
    return answer


def _innermost(store: Store, mask: str) -> Vec2 | None:
    from scipy.ndimage import distance_transform_edt

    picture = grey_of(read_media(store, mask) or b"")
    if picture is None:
        return None
    grey = np.asarray(picture)
    depth = distance_transform_edt(np.pad(grey > grey.max() // 2, 1))[1:-1, 1:-1]
    row, column = divmod(int(depth.argmax()), grey.shape[1])
    return (column + 0.4) / grey.shape[1], (row + 0.4) / grey.shape[0]


def point_inside(item: BenchmarkItem) -> Vec2 | None:
    if item.metric == "point_in_polygon":
        from shapely import Polygon, make_valid

        point = make_valid(Polygon(item.points)).representative_point()
        return point.x, point.y
    if item.target == "box" and item.points:
        x, y = np.mean(item.points, axis=0).tolist()
        return x, y
    return item.points[0] if item.points else None
