"""A reader made from a declarative mapping, for a layout that has none of its own."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from roomsight.benchmarks.cells import (
    FILE,
    FOLDER,
    ExactColumns,
    cell,
    columns_for,
    filled,
    names_in,
)
from roomsight.benchmarks.layout import PICK_A_LETTER, Entry, Layout, as_text, listing, literal
from roomsight.benchmarks.mapped_truth import truth_of
from roomsight.benchmarks.rows import as_id, stream_rows
from roomsight.errors import InputError
from roomsight.reading.tables import Columns, Row, table_format
from roomsight.reading.text import json_texts, parse_json
from roomsight.records.building import MAPPED, BenchmarkMapping
from roomsight.records.scoring import ROBUST_RULE, AskingDefaults, BenchmarkItem

ONE_TASK = "all"
VIDEO_SUFFIXES = (".mp4", ".mov", ".webm", ".mkv", ".avi")
_MOST_TASK_CHARS = 200
_SPLITS = ("train", "dev", "val", "valid", "validation", "test")
_IN_SHARES = "from 0 to 1 across the picture, with the origin at the top left."
_HOW_TO_ANSWER = {
    "boolean": "Answer yes or no.",
    "count": "Answer with a number.",
    "measure": "Answer with a number and its unit.",
    "points": f"Answer with a point [x, y], {_IN_SHARES}",
    "mask": f"Answer with a point [x, y] in that region, {_IN_SHARES}",
    "path": f"Answer with the path as [[x, y], ...], {_IN_SHARES}",
    "box": f"Answer with a box [left, top, right, bottom], {_IN_SHARES}",
    "text": "Answer with a single word or phrase.",
}


def mapped_layout(mapping: BenchmarkMapping) -> Layout:
    """Raises `InputError` for a mapping that lacks a part, or would show a model the answer."""
    _check(mapping)
    names = {column: [column] for name in named_by(mapping) for column in columns_for(name)}
    outer = mapping.each or mapping.question
    if "." in outer:
        names[outer] = list(columns_for(outer))  # A table may have either column.
    return Layout(
        name=MAPPED,
        signatures=(),
        columns=Columns(names, outer),
        item=partial(_item, mapping),
        rule=ROBUST_RULE,
        asking=AskingDefaults(max_tokens=1024),
        rows=partial(_rows, mapping),
    )


def named_by(mapping: BenchmarkMapping) -> list[str]:
    """Every column that it may read. `unit` and `metric` can also be plain values."""
    sources = [mapping.each, mapping.id, mapping.task, mapping.question, mapping.answer]
    sources += [mapping.unit, mapping.metric, mapping.mask, *mapping.options, *mapping.images]
    return list(dict.fromkeys(name for source in sources for name in names_in(source)))


def _check(mapping: BenchmarkMapping) -> None:
    if not mapping.question:
        raise InputError("the mapping names no `question` column")
    if not mapping.answer and not mapping.mask:
        raise InputError(
            "no column holds the answers. Supply the benchmark's ground truth (a test split often "
            "has none), or name its column as `answer`"
        )
    if not mapping.images:
        raise InputError(
            "no column leads to a picture. Supply the benchmark's pictures, in its folder or with "
            "--media, or name their column in `images`"
        )
    shown = {"question": [mapping.question], "task": [mapping.task]}
    for part, sources in (shown | {"options": mapping.options, "images": mapping.images}).items():
        if mapping.answer in [name for source in sources for name in names_in(source)]:
            raise InputError(f"`{part}` names {mapping.answer!r}, which is the answer")
    if mapping.mask and mapping.mask.strip("{}") in [one.strip("{}") for one in mapping.images]:
        raise InputError(f"`images` names {mapping.mask!r}, which is the mask")
    if mapping.options and mapping.answer_is in ("value", "yes_no"):
        raise InputError("there are `options`, so `answer_is` should say how an answer names one")


def _rows(mapping: BenchmarkMapping, path: Path, columns: Columns) -> Iterator[Row]:
    where = {FILE: path.name.partition(".")[0], FOLDER: path.absolute().parent.name}
    columns = ExactColumns(columns.names, columns.required)
    for row in _whole_file(mapping, path, columns) or stream_rows(path, columns):
        cells = row.cells | where
        outer = columns.required
        if "." in outer and cells[outer] is cells.get(outer.partition(".")[0]):
            del cells[outer]  # It is the whole column, and not yet the part that is named.
        if not mapping.each:
            yield Row(row.place, cells)
            continue
        inner = literal(cell(cells, mapping.each))
        if not isinstance(inner, list) or not all(isinstance(one, dict) for one in inner):
            raise InputError(f"{row.place}: {mapping.each!r} should be a list of objects")
        for number, one in enumerate(inner, 1):
            own = {ours: one[theirs[0]] for ours, theirs in columns.find(one).items()}
            yield Row(f"{row.place}, entry {number}", cells | own)


def _whole_file(mapping: BenchmarkMapping, path: Path, columns: Columns) -> list[Row]:
    """A JSON file that holds the list named by `each` is one row."""
    if table_format(path) != "json":
        return []
    line, text = next(json_texts(path))
    is_object = line is None and text.lstrip("\ufeff \t\r\n").startswith("{")
    document = parse_json(text, path) if is_object else {}
    if mapping.each and columns.required in (found := columns.find(document)):
        return [Row(str(path), {ours: document[theirs[0]] for ours, theirs in found.items()})]
    splits = [
        k for k, rows in document.items() if k.casefold() in _SPLITS and isinstance(rows, list)
    ]
    if len(splits) > 1:
        raise InputError(f"{path}: holds the splits {', '.join(splits)}; name one as `each`")
    return []


def _item(mapping: BenchmarkMapping, entry: Entry) -> BenchmarkItem:
    question = cell(entry.cells, mapping.question)
    if not isinstance(question, str):
        raise entry.fault(f"{mapping.question!r} should be the question's text")
    media = [
        entry.media.name(one) for source in mapping.images for one in filled(entry.cells, source)
    ]
    if not media:
        raise entry.fault(f"has no picture in {', '.join(mapping.images)}")
    is_video = len(media) == 1 and media[0].lower().endswith(VIDEO_SUFFIXES)
    question = as_text(question).replace("<image>", "").strip()
    fields = truth_of(mapping, entry, question, media[0])
    return BenchmarkItem(
        id=_id(mapping, entry),
        family=_task(mapping, entry),
        scene="" if media[0].startswith("(") else media[0],
        prompt=_prompt(fields),
        images=() if is_video else media,
        video=media[0] if is_video else None,
        **fields,
    )


def _id(mapping: BenchmarkMapping, entry: Entry) -> str:
    if not mapping.id:
        return str(entry.position)
    if not (found := filled(entry.cells, mapping.id)):
        raise entry.fault(f"has no id in {mapping.id!r}")
    return as_id(found[0], entry.place)


def _task(mapping: BenchmarkMapping, entry: Entry) -> str:
    found = filled(entry.cells, mapping.task) if mapping.task else []
    if found and (isinstance(found[0], bytes | dict) or len(str(found[0])) > _MOST_TASK_CHARS):
        raise entry.fault(f"{mapping.task!r} should be a task's short name")
    return as_text(found[0]).strip() if found else ONE_TASK


def _prompt(fields: dict[str, Any]) -> str:
    if fields["form"] == "path":  # A drawing is told its start, which gives it a direction.
        x, y = fields["points"][0]
        return f"{fields['question']}\n{_HOW_TO_ANSWER['path']} Start at [{x:.3f}, {y:.3f}]."
    if fields["form"] != "choice":
        return f"{fields['question']}\n{_HOW_TO_ANSWER[fields['form']]}"
    is_listed = fields["options"] != fields["labels"]
    options = ["Options:", listing(fields["labels"], fields["options"])] if is_listed else []
    return "\n".join([fields["question"], *options, PICK_A_LETTER])
