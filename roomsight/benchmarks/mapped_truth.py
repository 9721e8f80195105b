"""A mapped row's truth, form and metric. Whatever could be read in two ways is a fault."""

import json
import operator
import re
from string import ascii_uppercase
from typing import Any

from roomsight.benchmarks.cells import cell, filled, names_in
from roomsight.benchmarks.layout import (
    Entry,
    as_text,
    inline_options,
    literal,
    points_in,
    unlettered,
)
from roomsight.benchmarks.units import any_unit, unit_named
from roomsight.drawing_tasks import plain_question, truth_value
from roomsight.records.building import BenchmarkMapping
from roomsight.records.item import Unit
from roomsight.records.scene import Vec2

METRICS = {
    "count": ("accuracy", "vsi_mra", "count_ratio"),
    "measure": ("vsi_mra", "qspatial_ratio", "angle_error", "mra"),
    "mask": ("mask_iou", "mask_precision"),
    "box": ("bbox_iou", "point_in_box"),
}
"""Those that a mapping may choose. Each form's first is its default."""
_USUAL = ("accuracy", "exact_match", "point_in_mask", "point_in_polygon", "point_distance", "dfd")
_NUMBER = re.compile(r"(-?\d{1,12}(?:[.,]\d{1,20})?)\s*(\D.{0,30})?")
_ASKS_A_COUNT = re.compile(r"\b(how many|count|number of)\b", re.IGNORECASE)
_ASKS_IN_A_UNIT = re.compile(r"\b(?:in|how many) ((?:square )?[a-z]+)", re.IGNORECASE)
_LETTER = re.compile(r"\(?([A-Za-z])(?:[.):].*)?", re.DOTALL)
_SLACK = 0.02
Fields = dict[str, Any]


def truth_of(mapping: BenchmarkMapping, entry: Entry, question: str, picture: str) -> Fields:
    answer = cell(entry.cells, mapping.answer) if mapping.answer else None
    masks = [entry.media.name(one) for one in filled(entry.cells, mapping.mask or "")]
    if answer is None and not masks:
        raise entry.fault(
            f"has no answer in {mapping.answer or mapping.mask!r}. Supply its ground truth, or "
            "remove the row"
        )
    if isinstance(answer, list) and len(answer) == 1 and isinstance(answer[0], str):
        answer = answer[0]
    question, options = _options(mapping, entry, question)
    text = "" if answer is None else as_text(answer).strip()
    points = _coordinates(answer)
    if options:
        fields = _chosen(mapping, entry, options, text)
    elif (is_true := truth_value(text)) is not None:
        fields = {"form": "boolean", "answer": "yes" if is_true else "no"}
    elif points or (masks and (answer is None or mapping.answer in names_in(mapping.mask))):
        fields = _place(mapping, entry, _in_shares(mapping, entry, points, picture), masks)
        question = plain_question(question)
    elif number := _NUMBER.fullmatch(text):
        fields = _number(mapping, entry, question, number)
    elif isinstance(literal(answer), list | tuple | dict | bytes) or _is_letter(text):
        raise entry.fault(
            f"the answer {text[:40]!r} is no word, number or list of points. If it names an "
            "option, set `options` and `answer_is`"
        )
    else:
        fields = {"form": "text", "answer": text}
    return {"question": question, **fields, **_metric(mapping, entry, fields)}


def _options(mapping: BenchmarkMapping, entry: Entry, question: str) -> tuple[str, tuple[str, ...]]:
    cells = [cell(entry.cells, name) for name in mapping.options]
    if len(cells) == 1:
        value = literal(cells[0])
        if isinstance(value, str):
            value = inline_options(f" {value}")[1] or value.splitlines()
        if isinstance(value, dict):
            is_lettered = all(_is_letter(str(key)) for key in value)
            value = [value[key] for key in (sorted(value) if is_lettered else value)]
        cells = list(value) if isinstance(value, list | tuple) else [value]
    while cells and cells[-1] is None:
        cells.pop()
    if any(one is None or isinstance(one, list | dict | bytes) for one in cells):
        raise entry.fault(f"each option in {', '.join(mapping.options)} should be a short text")
    if cells:
        options = unlettered([as_text(one).strip() for one in cells])
        stem, repeated = inline_options(question)
        return stem if repeated == options else question, options
    if mapping.answer_is != "value" and (found := inline_options(question))[1]:
        return found
    return question, tuple(ascii_uppercase[: mapping.options_in_picture])


def _chosen(mapping: BenchmarkMapping, entry: Entry, options: tuple[str, ...], text: str) -> Fields:
    labels, coding = entry.letters(options), mapping.answer_is
    places: list[int] = []
    if coding in ("option_text", "value"):
        places = [n for n, option in enumerate(options) if option == text]
        places = places or [n for n, one in enumerate(options) if _plain(one) == _plain(text)]
    elif coding == "option_letter" and (letter := _LETTER.fullmatch(text)):
        places = [ascii_uppercase.index(letter[1].upper())]
    elif coding != "option_letter" and (index := re.fullmatch(r"(\d\d?)(\.0)?", text)):
        places = [int(index[1]) - (coding == "index_from_1")]
    if len(places) != 1 or not 0 <= places[0] < len(options):
        raise entry.fault(
            f"as {coding}, the answer {text[:60]!r} does not name exactly one of the "
            f"{len(options)} options {str(list(options))[:160]}"
        )
    return {"form": "choice", "options": options, "labels": labels, "answer": labels[places[0]]}


def _number(mapping: BenchmarkMapping, entry: Entry, question: str, found: re.Match[str]) -> Fields:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", found[1]):
        raise entry.fault(f"the comma in {found[1]!r} could mark thousands or a fraction")
    value, written = found[1].replace(",", "."), found[2] or ""
    if written and not any_unit(written):
        return {"form": "text", "answer": found[0]}
    own = written or as_text(cell(entry.cells, mapping.unit) or "")
    asks_a_count = bool(_ASKS_A_COUNT.search(question)) or mapping.unit == "count"
    if own and own.casefold() not in ("count", "none") and not unit_named(own):
        raise entry.fault(f"the unit {own[:40]!r} is not one of m, cm, mm, ft, in, m2, ft2 or deg")
    # A unit for the whole benchmark does not make its counts into lengths.
    unit = unit_named(own) or _unit_asked(question)
    if unit := unit or (None if asks_a_count else unit_named(mapping.unit)):
        return {"form": "measure", "answer": value, "unit": unit}
    if (asks_a_count or own.casefold() == "count") and re.fullmatch(r"\d+(\.0+)?", value):
        return {"form": "count", "answer": value.partition(".")[0]}
    if mapping.unit == "none":
        return {"form": "measure", "answer": value}
    raise entry.fault(
        f"the answer {value} has no unit, and the row lists no options. Set `unit` to a column, a "
        "unit, count or none; or `options`; or `options_in_picture` if only the picture shows them"
    )


def _unit_asked(question: str) -> Unit | None:
    named = {unit_named(words) for words in _ASKS_IN_A_UNIT.findall(question)} - {None}
    return named.pop() if len(named) == 1 else None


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


def _is_letter(text: str) -> bool:
    return bool(re.fullmatch(r"\(?[A-Ha-h]\)?\.?", text))


def _plain(text: str) -> str:
    return re.sub(r"^\(?[A-Z][.):]\s+", "", text).casefold().strip(". ")
