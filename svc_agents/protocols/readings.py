"""Telling a reading in words, comparing two, and keeping a trial's pictures."""

import io
import math

import numpy as np
from PIL import Image

from roomsight.benchmarks.units import converted
from roomsight.hashing import hash_bytes
from roomsight.records.parsing import DrawingTask, DrawnAnswer, ParsedDrawing
from roomsight.store import Store

_NEAR = 0.04
_LEAST_OVERLAP = 0.8
_SHOWN_SIDE = 768


def told(parsed: ParsedDrawing, task: DrawingTask) -> str:
    said = parsed.prediction
    if said is None:
        return f"{parsed.status.replace('_', ' ')} ({parsed.reason})"
    return in_words(said, task)


def in_words(said: DrawnAnswer, task: DrawingTask) -> str:
    if said.label is not None:
        texts = {choice.label: choice.text for choice in task.choices}
        return repr((texts.get(said.label) or said.label)[:80])
    if said.boolean is not None:
        return "'yes'" if said.boolean else "'no'"
    if said.count is not None or said.value is not None:
        return f"{said.value if said.count is None else said.count:g} {said.unit or ''}".strip()
    ends = dict.fromkeys(f"[{p.x:.2f}, {p.y:.2f}]" for p in said.points[:1] + said.points[-1:])
    return " to ".join(ends) or "a region"


def agree(one: DrawnAnswer, other: DrawnAnswer) -> bool:
    """A path is compared by its ends."""
    if one.label is not None and other.label is not None:
        return one.label == other.label
    if one.mask and other.mask:
        first, second = (_region(said.mask) for said in (one, other))
        return bool((first & second).sum() >= _LEAST_OVERLAP * (first | second).sum())
    if one.points and other.points:
        ends = ((one.points[n], other.points[n]) for n in (0, -1))
        return all(math.hypot(a.x - b.x, a.y - b.y) <= _NEAR for a, b in ends)
    if one.value is not None and other.value is not None:
        is_in_units = one.unit and other.unit
        value = converted(one.value, str(one.unit), str(other.unit)) if is_in_units else one.value
        return value is not None and math.isclose(value, other.value, rel_tol=0.02)
    if one.count is not None:
        return one.count == other.count
    return one.boolean is not None and one.boolean == other.boolean


def as_jpeg(picture: bytes, side: int | None = None) -> bytes | None:
    try:
        image = Image.open(io.BytesIO(picture)).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    if side:
        image.thumbnail((side, side))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88 if side else 97, subsampling=0)
    return file.getvalue()


def keep(files: Store, picture: bytes | None) -> str | None:
    """Named by its content, so that no task's name can choose a path."""
    shown = picture and as_jpeg(picture, _SHOWN_SIDE)
    if not shown:
        return None
    name = f"trials/{hash_bytes(shown)[:24]}.jpg"
    files.put(name, shown)
    return name


def _region(mask: bytes) -> np.typing.NDArray[np.bool_]:
    return np.asarray(Image.open(io.BytesIO(mask)).convert("L").resize((128, 128))) > 127
