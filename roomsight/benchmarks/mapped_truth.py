"""A mapped row's truth, form and metric. Whatever could be read in two ways is a fault."""

import json
import operator
import re
from typing import Any

from roomsight.benchmarks.cells import cell, filled, names_in
from roomsight.benchmarks.layout import (
    Entry,
    as_text,
    literal,
    points_in,
)
from roomsight.benchmarks.mapped_options import PICTURE_NAME, chosen, is_letter, options_of
from roomsight.benchmarks.units import any_unit, unit_named
from roomsight.drawing_tasks import plain_question, truth_value
from roomsight.records.building import BenchmarkMapping
from roomsight.records.scene import Vec2

METRICS = {
    "count": ("accuracy", "vsi_mra", "count_ratio"),
    "measure": ("vsi_mra", "qspatial_ratio", "angle_error", "mra"),
    "mask": ("mask_iou", "mask_precision"),
    "box": ("bbox_iou", "point_in_box"),
}
"""Those that a mapping may choose. Each form's first is its default."""
_USUAL = ("accuracy", "exact_match", "point_in_mask", "point_in_polygon", "point_distance", "dfd")
KNOWN_METRICS = {*_USUAL, *(name for names in METRICS.values() for name in names)}
_NUMBER = re.compile(r"(-?\d{1,12}(?:[.,]\d{1,20})?|\.\d{1,20})\s*(\D.{0,30})?")
_ASKS_A_COUNT = re.compile(r"\b(how many|count|number of)\b", re.IGNORECASE)
_ASKS_IN_A_UNIT = re.compile(
    r"\b(?:in|how many) ((?:square |cubic )?[a-z]+)|\(([a-z]{1,2}2?)\)[?.:]?$", re.IGNORECASE
)
_WITHHELD = ("hidden", "withheld", "n/a", "nan", "null", "tbd", "?")
_SLACK = 0.02
Fields = dict[str, Any]


def truth_of(mapping: BenchmarkMapping, entry: Entry, question: str, picture: str) -> Fields:
    answer = cell(entry.cells, mapping.answer) if mapping.answer else None
    if isinstance(answer, list) and len(answer) == 1 and isinstance(answer[0], str):
        answer = answer[0]
    text = "" if answer is None else as_text(answer).strip()
    masks = [entry.media.name(one) for one in filled(entry.cells, mapping.mask)]
    question, options = options_of(mapping, entry, question)
    if (answer is None and not masks) or (text.casefold() in _WITHHELD and not options):
        raise entry.fault(
            f"has no answer in {mapping.answer or mapping.mask!r}. Supply its ground truth, or "
            "remove the row"
        )
    if text == question:
        raise entry.fault("its question is its answer")
    is_the_mask = mapping.answer in names_in(mapping.mask) or PICTURE_NAME.fullmatch(text)
    points = _coordinates(answer)
    if options:
        fields: Fields = {"form": "choice", "options": options, "labels": entry.letters(options)}
        fields["answer"] = chosen(mapping, entry, options, text)
    elif (is_true := _yes_or_no(mapping, text)) is not None:
        fields = {"form": "boolean", "answer": "yes" if is_true else "no"}
    elif points or (masks and (answer is None or is_the_mask or mapping.shape == "mask")):
        fields = _place(mapping, entry, _in_shares(mapping, entry, points, picture), masks)
        question = plain_question(question)
    elif number := _NUMBER.fullmatch(text):
        fields = _number(mapping, entry, question, number)
    elif masks:
        raise entry.fault('has both a `mask` and an answer in words; set one of them to ""')
    elif not isinstance(literal(answer), str) or is_letter(text) or is_the_mask:
        raise entry.fault(
            f"the answer {text[:40]!r} is no word, number or list of points. If it names an "
            "option, set `options` and `answer_is`"
        )
    else:
        fields = {"form": "text", "answer": text}
    return {"question": question, **fields, **_metric(mapping, entry, fields)}


def _yes_or_no(mapping: BenchmarkMapping, text: str) -> bool | None:
    if mapping.answer_is == "yes_no" and text in ("0", "1"):
        return text == "1"
    return truth_value(text.partition(",")[0])


def _number(mapping: BenchmarkMapping, entry: Entry, question: str, found: re.Match[str]) -> Fields:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", found[1]):
        raise entry.fault(f"the comma in {found[1]!r} could mark thousands or a fraction")
    value, written = re.sub(r"^\.", "0.", found[1]).replace(",", "."), found[2] or ""
    if written and not any_unit(written):
        return {"form": "text", "answer": found[0]}
    own = written or as_text(cell(entry.cells, mapping.unit) or "") or _unit_asked(question)
    asks_a_count = bool(_ASKS_A_COUNT.search(question)) or "count" in (mapping.unit, own.casefold())
    if own and own.casefold() not in ("count", "none") and not unit_named(own):
        raise entry.fault(f"the unit {own[:40]!r} is not one of m, cm, mm, ft, in, m2, ft2 or deg")
    # A unit for the whole benchmark does not make its counts into lengths.
    if unit := unit_named(own) or (None if asks_a_count else unit_named(mapping.unit)):
        if value.startswith("-") and unit != "deg":
            raise entry.fault(f"the answer is {value} {unit}. Supply its ground truth")
        return {"form": "measure", "answer": value, "unit": unit}
    if asks_a_count and re.fullmatch(r"\d+(\.0+)?", value):
        return {"form": "count", "answer": value.partition(".")[0]}
    if mapping.unit == "none":
        return {"form": "measure", "answer": value}
    raise entry.fault(
        f"the answer {value} has no unit, and the row lists no options. Set `answer_is` to yes_no "
        "if 1 is yes; or `options`; or `options_in_picture` if only the picture shows them; or "
        "`unit` to a column, a unit, count or none"
    )


def _unit_asked(question: str) -> str:
    asked = {a or b for a, b in _ASKS_IN_A_UNIT.findall(question)}
    named = {words.lower() for words in asked if any_unit(words.lower().removeprefix("cubic "))}
    return " or ".join(sorted({unit_named(words) or words for words in named}))


def _coordinates(answer: Any) -> tuple[Vec2, ...]:
    value = literal(answer)
    if isinstance(value, list | tuple) and len(value) == 1:
        value = value[0]
    if isinstance(value, list | tuple) and len(value) == 4 and not points_in(value):
        value = [value[:2], value[2:]]
    return points_in(value)


def _in_shares(
    mapping: BenchmarkMapping, entry: Entry, points: tuple[Vec2, ...], picture: str
) -> tuple[Vec2, ...]:
    if not points:
        return ()
    size = {"0-1": (1, 1), "0-1000": (1000, 1000)}.get(mapping.scale) or entry.media.size(picture)
    if size is None:
        raise entry.fault(f"its points are in pixels, and its picture {picture[:200]} is missing")
    if mapping.shape == "box_xywh" and len(points) == 2:
        (left, top), (width, height) = points
        points = ((left, top), (left + width, top + height))
    shares = tuple((round(x / size[0], 6), round(y / size[1], 6)) for x, y in points)
    values = [value for point in points for value in point]
    is_too_small = mapping.scale != "0-1" and all(0 <= value <= 1 for value in values)
    if not all(-_SLACK <= value <= 1 + _SLACK for point in shares for value in point) or (
        is_too_small and not all(value.is_integer() for value in values)
    ):
        raise entry.fault(f"the points {str(points)[:80]} are not on the `scale` {mapping.scale}")
    return tuple((min(max(x, 0), 1), min(max(y, 0), 1)) for x, y in shares)


def _place(
    mapping: BenchmarkMapping, entry: Entry, points: tuple[Vec2, ...], masks: list[str]
) -> Fields:
    shape = mapping.shape.removesuffix("_xywh")
    fields: Fields = {"answer": json.dumps(points), "points": points}
    if len(masks) > 1:
        raise entry.fault(f"has {len(masks)} masks; join them into one")
    if masks and shape not in ("path", "box"):
        # A lossless mask may mark its region with 1, and a JPEG has noise round it.
        above = 127 if (entry.media.read(masks[0]) or b"").startswith(b"\xff\xd8") else 0
        fields |= {"mask": masks[0], "target": "mask", "settings": {"mask_above": above}}
        if shape == "mask":
            return fields | {"form": "mask"}
        fields["settings"] |= {"aggregation": "mean", "pixel": "floor"}
        return fields | {"form": "points", "metric": "point_in_mask"}
    if shape == "points":
        if len(points) != 1:
            raise entry.fault(
                f"its answer is {len(points)} points. Set `shape` to polygon, path or box, or "
                "name the `mask` that they lie on"
            )
        return fields | {"form": "points", "target": "points", "metric": "point_distance"}
    if shape == "polygon" and len(points) >= 3:
        return fields | {"form": "points", "target": "points", "metric": "point_in_polygon"}
    if shape == "path" and len(points) >= 2:
        return fields | {"form": "path", "target": "path", "metric": "dfd"}
    if shape == "box" and len(points) == 2 and all(map(operator.lt, *points)):
        return fields | {"form": "box", "target": "box"}
    raise entry.fault(f"its answer, {str(points)[:80]}, is not of the `shape` {mapping.shape}")


def _metric(mapping: BenchmarkMapping, entry: Entry, fields: Fields) -> Fields:
    """One for the whole benchmark applies to the forms that it fits."""
    own = cell(entry.cells, mapping.metric)
    wanted, allowed = as_text(own or mapping.metric).strip().casefold(), METRICS.get(fields["form"])
    if own is not None and wanted not in (allowed or _USUAL):
        known = ", ".join(allowed or [fields.get("metric", "accuracy")])
        raise entry.fault(f"the metric {wanted[:40]!r} does not fit its answer; use {known}")
    if not allowed:
        return {}
    if wanted not in allowed:
        wanted = "angle_error" if fields.get("unit") == "deg" else allowed[0]
    return {"metric": wanted} | ({"form": "points"} if wanted == "point_in_box" else {})
