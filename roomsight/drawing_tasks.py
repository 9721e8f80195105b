"""Which protocol a question is drawn by, what its reader is told, and what its painter draws."""

import contextlib
import json
import re
import string
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from roomsight.records.item import Item
from roomsight.records.parsing import (
    DrawingChoice,
    DrawingPicture,
    DrawingPoint,
    DrawingSetting,
    DrawingTask,
    DrawingTruth,
)

AnswerForm = Literal[
    "choice", "boolean", "count", "measure", "points", "mask", "path", "box", "text"
]
Picture = bytes | DrawingPicture
Point = Sequence[float]

FALLBACK = "agentic_vlm_protocol"
SUBTASKS = {
    "counting": "instance_marker_count",
    "depth": "dense_depth_ab",
    "orientation": "direction_grid",
    "size": FALLBACK,
    "relationship": "binary_color_presence",
    "perspective": "direction_grid",
    "mental_modeling": "label_code",
    "grounding": "agentic_point_marker",
    "multihop": "label_code",
    "prediction": "label_code",
    "feasibility": FALLBACK,
    "affordance": "region_mask",
    "navigation": "state_similarity",
    "trajectory": "trajectory",
}
"""SpatialGen-Bench's tasks. Our families have these names after `spatialgen/`."""
_OURS = SUBTASKS | {"size": "size_bars", "feasibility": "fit_bars"}
"""Ours always ask for the larger of two, or for a fit through a gap, so lengths can show it."""
DIRECTIONS = (
    *("back-left", "back", "back-right", "left", "right"),
    *("front-left", "front", "front-right"),
)
LENGTH_UNITS = ("m", "cm", "mm", "ft", "in")
_BY_FORM = {"points": "agentic_point_marker", "mask": "region_mask", "path": "trajectory"}
_YES_NO = {"yes": True, "true": True, "no": False, "false": False}
_MOST_SLOTS = 12
_HOW_TO_WRITE = re.compile(
    r"(?:Answer (?:as|with)|Your answer should be formatted as)\b[^?]*?[\[(]\(?x1?, ?y1?.*",
    re.DOTALL,
)


def plain_question(question: str) -> str:
    """Without a closing instruction on how to write coordinates, which a drawing cannot follow."""
    return _HOW_TO_WRITE.sub("", question).rstrip()


def truth_value(text: str) -> bool | None:
    return _YES_NO.get(text.strip().rstrip(".").casefold())


def task_for(
    family: str,
    question: str,
    form: AnswerForm,
    *,
    options: Sequence[str] = (),
    labels: Sequence[str] = (),
    pictures: Sequence[Picture] = (),
    option_pictures: Sequence[Picture] = (),
    points: Mapping[str, Point] | None = None,
    unit: str | None = None,
    source: int = 0,
    is_spatialgen: bool = False,
    otherwise: str | None = None,
) -> DrawingTask | None:
    """None if no protocol fits, and none is named `otherwise`. Nothing may depend on the truth.

    Options are labelled A, B, ... unless `labels` says otherwise. `points` are a depth question's
    `A` and `B`, or a path's `start`. With `is_spatialgen`, `family` is a task of SpatialGen-Bench.
    """
    count = max(len(options), len(option_pictures), len(labels))
    if count > len(labels or string.ascii_uppercase):
        return None
    choices = [
        DrawingChoice(
            label=(labels or string.ascii_uppercase)[n],
            text=options[n] if n < len(options) else "",
            picture=_picture(option_pictures[n]) if n < len(option_pictures) else None,
        )
        for n in range(count)
    ]
    protocol = SUBTASKS.get(family) if is_spatialgen else None
    if family.startswith("spatialgen/"):
        protocol = _OURS.get(family.removeprefix("spatialgen/"))
    if protocol == "dense_depth_ab" and not points:
        protocol = FALLBACK  # Only a judge can find the rings in the picture.
    protocol = protocol or _by_form(form, choices, len(pictures), unit) or otherwise
    if protocol == "instance_marker_count" and family.startswith("osr/"):
        protocol = "choice_count_board"  # Its counts may be zero, which no star can show.
    if protocol is None:
        return None
    settings = {}
    if protocol == "label_code":
        choices = choices or _implied_choices(family, form)
        settings["layout"] = "corners4" if len(choices) <= 4 else "hstrip"
    if protocol == "grounded_dimension" and unit:
        settings["unit"] = unit
    return DrawingTask(
        protocol=protocol,
        question=plain_question(question),
        choices=tuple(choices),
        pictures=tuple(map(_picture, pictures)),
        source=source,
        points=tuple(DrawingPoint(x=p[0], y=p[1], name=name) for name, p in (points or {}).items()),
        settings=tuple(DrawingSetting(name=name, value=value) for name, value in settings.items()),
    )


def with_protocol(task: DrawingTask, name: str, definition: str) -> DrawingTask:
    """The same question under another protocol. Only a code has a use for slots."""
    kept = [one for one in task.settings if one.name != "layout" or name == "label_code"]
    return task.model_copy(
        update={"protocol": name, "definition": definition, "settings": tuple(kept)}
    )


def shown_for(task: DrawingTask) -> tuple[str, ...]:
    """Keys of pictures. A model that must draw the next view could copy an option, so sees none."""
    options = [] if task.protocol == "state_similarity" else [one.picture for one in task.choices]
    return tuple(picture.key for picture in (*task.pictures, *options) if picture)


def truth_for(
    task: DrawingTask,
    answer: str,
    *,
    points: Sequence[Point] = (),
    mask: Picture | None = None,
    unit: str | None = None,
    sizes: Sequence[float] = (),
) -> DrawingTruth:
    """`answer` is an option's text or label, a number, yes or no, or JSON points from 0 to 1."""
    choice = _chosen(task.choices, answer)
    text = (choice.text or choice.label) if choice else answer.strip()
    value = float(text) if re.fullmatch(r"-?\d{1,12}(\.\d+)?", text) else None
    is_count = value is not None and value.is_integer() and 0 <= value <= 1000
    return DrawingTruth(
        label=choice.label if choice else text.strip("()"),
        count=int(value) if is_count and value is not None else None,
        boolean=truth_value(text),
        points=tuple(DrawingPoint(x=p[0], y=p[1]) for p in points or _written_points(answer)),
        mask=None if mask is None else _picture(mask),
        value=value,
        unit=unit,
        sizes=tuple(sizes),
    )


def item_task(item: Item, load: Callable[[str], Picture]) -> DrawingTask | None:
    """One of our items as a task. `load` gives a file of the dataset by its relative path."""
    given: dict[str, Point] = {}
    # These places are ringed in the picture, so they give nothing away.
    if item.target and item.family == "spatialgen/depth":
        given = dict(zip("AB", item.target.points, strict=True))
    elif item.target and item.target.kind == "path" and item.options is None:
        given = {"start": item.target.points[0]}
    return task_for(
        item.family,
        item.question,
        item_form(item),
        options=item.options or (),
        pictures=[load(path) for path in item.images],
        option_pictures=[load(path) for path in item.option_images or ()],
        points=given,
        unit=item.unit,
    )


def item_truth(item: Item, task: DrawingTask, load: Callable[[str], Picture]) -> DrawingTruth:
    target = item.target if item.target and item.target.view == item.views[task.source] else None
    sizes = [one.value for one in item.evidence] if task.protocol.endswith("_bars") else []
    return truth_for(
        task,
        item.answer,
        points=target.points if target else (),
        mask=load(target.mask) if target and target.mask else None,
        unit=item.unit,
        sizes=sizes[::-1] if task.protocol == "fit_bars" else sizes,
    )


def item_form(item: Item) -> AnswerForm:
    if item.options is not None:
        return "choice"
    if item.unit:
        return "measure"
    if item.answer.isdecimal():
        return "count"
    if item.target and _written_points(item.answer):
        return "path" if item.target.kind == "path" else "points"
    return "text" if truth_value(item.answer) is None else "boolean"


def _by_form(
    form: AnswerForm, choices: Sequence[DrawingChoice], pictures: int, unit: str | None
) -> str | None:
    if form == "count":
        # In several pictures one thing shows many times, and none need show them all.
        return "instance_marker_count" if pictures <= 1 else "choice_count_board"
    if form == "measure":
        return "grounded_dimension" if unit in (None, *LENGTH_UNITS) else None
    if form == "boolean" or (form == "choice" and 2 <= len(choices) <= _MOST_SLOTS):
        if choices and all(choice.picture for choice in choices):
            return "state_similarity"
        if choices and all(choice.text in DIRECTIONS for choice in choices):
            return "direction_grid"
        return "label_code"
    return _BY_FORM.get(form)


def _implied_choices(family: str, form: AnswerForm) -> list[DrawingChoice]:
    if form == "boolean":
        return [DrawingChoice(label=word) for word in ("yes", "no")]
    if family == "prediction" or form == "count":
        return [DrawingChoice(label=str(n + 1)) for n in range(_MOST_SLOTS)]
    return [DrawingChoice(label=letter) for letter in "ABCD"]


def _chosen(choices: Sequence[DrawingChoice], answer: str) -> DrawingChoice | None:
    said = answer.strip().casefold()
    by_text = [one for one in choices if one.text.strip().casefold() == said]
    by_label = [one for one in choices if one.label.strip("()").casefold() == said.strip("().")]
    return next(iter(by_text or by_label), None)


def _written_points(answer: str) -> list[Point]:
    with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
        found = json.loads(answer.replace("(", "[").replace(")", "]"))
        pairs = found if isinstance(found[0], list) else [found]
        if all(0 <= x <= 1 and 0 <= y <= 1 for x, y in pairs):
            return list(pairs)
    return []


def _picture(picture: Picture) -> DrawingPicture:
    return DrawingPicture(data=picture) if isinstance(picture, bytes) else picture
