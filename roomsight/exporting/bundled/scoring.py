"""Roomsight's metrics for short replies, on their own: this needs only NumPy, SciPy and Pillow.

A reply is read plainly: its `<answer>` tag if it has one, then the first letter, number or points.
`roomsight score` also reads replies that talk, hedge or give another unit.
"""

import base64
import io
import json
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

Truth = dict[str, Any]
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"
_PAIR = re.compile(rf"[\[(]\s*({_NUMBER})\s*,\s*({_NUMBER})\s*[\])]")
_MOST_CHARS = 4000


def score(truth: str, reply: str) -> float:
    """From 0 to 1. `truth` is the JSON that the export holds for the question."""
    asked = json.loads(truth)
    text = reply.rpartition("<answer>")[2].partition("</answer>")[0].strip()[:_MOST_CHARS]
    if asked["form"] == "choice":
        return float(_letter(asked, text) == asked["answer"])
    if asked["form"] in ("count", "measure"):
        return _number(asked, text)
    if asked["form"] == "map":
        return _map(json.loads(asked["answer"]), text)
    if asked["form"] in ("points", "mask", "path"):
        return _places(asked, text)
    said = _plain(text).partition(" ")[0] if asked["form"] == "boolean" else _plain(text)
    return float(said == _plain(asked["answer"]))


def by_family(scores: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Out of 100, from each question's family and score. `overall` is the families' mean."""
    means = _means(scores)
    # VSI-Bench counts its three direction types as one.
    pooled = _means(
        (re.sub(r"^(object_rel_direction)_[a-z]+$", r"\1", family), mean)
        for family, mean in means.items()
    )
    means["overall"] = sum(pooled.values()) / len(pooled)
    return {family: 100 * mean for family, mean in means.items()}


def _means(scores: Iterable[tuple[str, float]]) -> dict[str, float]:
    groups: dict[str, list[float]] = {}
    for name, value in scores:
        groups.setdefault(name, []).append(value)
    return {name: sum(values) / len(values) for name, values in sorted(groups.items())}


def _plain(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.casefold())
    return " ".join(word for word in words if word not in ("the", "a", "an") or len(words) == 1)


def _letter(asked: Truth, text: str) -> str | None:
    for label, option in zip(asked["labels"], asked["options"], strict=True):
        if _plain(text) == _plain(option) and text not in asked["labels"]:
            return str(label)
    found = re.search(rf"\b(?!A [a-z]{{3}})[{''.join(asked['labels'])}]\b", text)
    return found[0] if found else text.strip("(). ").upper()


def _number(asked: Truth, text: str) -> float:
    if not (found := re.search(_NUMBER, text)):
        return 0.0
    said, true = float(found[0]), float(asked["answer"])
    if said == true or true == 0 or asked["metric"] == "exact_count":
        return float(said == true)
    if asked["metric"] == "count_ratio":
        return 1 - abs(said - true) / max(said, true) if said > 0 else 0.0
    return float(np.mean(abs(said - true) / abs(true) <= 1 - np.linspace(0.5, 0.95, 10)))


def _points(text: str) -> Any:
    return np.array(_PAIR.findall(text), float).reshape(-1, 2)


def _places(asked: Truth, text: str) -> float:
    said, true, settings = _points(text), np.array(asked["points"]), asked["settings"]
    if not len(said):
        return 0.0
    if said.max() > 1.5:
        said = said / [settings.get("width", 1000), settings.get("height", 1000)]
    if asked["mask"]:
        mask = np.asarray(Image.open(io.BytesIO(base64.b64decode(asked["mask"]))).convert("L"))
        size = np.array(mask.shape[::-1])
        inside = said[((said >= 0) & (said <= 1)).all(axis=1)]
        columns, rows = np.minimum(inside * size + 1e-9, size - 1).astype(int).T
        return float((mask[rows, columns] > 0).sum() / len(said))
    if asked["form"] == "path":
        limit = np.clip(0.8 * _frechet(true[[0, -1]], true), 0.025, 0.1)
        return float(len(said) > 1 and _frechet(said, true) <= limit)
    is_near = _gaps(true, said) <= 0.05
    hits = is_near[linear_sum_assignment(is_near, maximize=True)].sum()
    return float(2 * hits / (len(true) + len(said)))


def _gaps(one: Any, other: Any) -> Any:
    return np.linalg.norm(one[:, None] - other, axis=2)


def _evenly(path: Any) -> Any:
    along = np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()]
    return np.stack([np.interp(np.linspace(0, along[-1], 48), along, axis) for axis in path.T], 1)


def _frechet(one: Any, other: Any) -> float:
    above = [0.0] + [math.inf] * 48
    for gaps in _gaps(_evenly(one), _evenly(other)).tolist():
        row = [math.inf]
        for column, gap in enumerate(gaps):
            row.append(max(gap, min(above[column], above[column + 1], row[-1])))
        above = row
    return above[-1]


def _map(true: dict[str, Any], text: str) -> float:
    """The F1 of instances placed within two cells of their own."""
    parts = re.split(r"""["']([^"']+)["']\s*:""", text)
    listed = {_plain(n): _points(cells) for n, cells in zip(parts[1::2], parts[2::2], strict=True)}
    said = {name: c[((c >= 0) & (c < 10)).all(axis=1)] for name, c in listed.items()}
    hits = 0
    for name, cells in true.items():
        if cells and len(own := said.get(_plain(name), ())):
            gaps = _gaps(*(np.array(sorted((y, x) for x, y in one)) for one in (cells, own)))
            hits += int((gaps[linear_sum_assignment(gaps)] <= 2).sum())
    total = sum(map(len, true.values())) + sum(map(len, said.values()))
    return 2 * hits / total if total else float(bool(said))
