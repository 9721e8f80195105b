"""Saved replies, as people and other harnesses write them."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomsight.benchmarks.layout import as_text, columns
from roomsight.benchmarks.layouts import osr
from roomsight.benchmarks.rows import as_id, column_names, stream_records
from roomsight.errors import InputError
from roomsight.reading.tables import read_rows, table_format
from roomsight.reading.text import parse_json, read_text
from roomsight.records.scoring import SavedReply

# `answer` is not among them: in most harnesses' files it holds the truth.
_REPLY_NAMES = (
    "reply response raw_response prediction model_answer filtered_resps output model_output "
    "completion pred predicted_answer model_response model_prediction predicted predictions "
    "responses generated_text generation"
)
_COLUMNS = columns(
    "image_id question",
    "id",
    id="question_id sample_id index turn_id doc_id item_id qid uid idx",
    reply=_REPLY_NAMES,
)
_NO_REPLY = "has no 'reply' (or 'response', 'prediction', 'model_answer', 'output')"


def read_replies(
    path: Path, has_places: Callable[[], bool] = lambda: False
) -> Iterator[SavedReply]:
    """JSON Lines and Parquet are streamed. A null reply stands for a call that failed.

    Where some question asks for a place, `80,95` may be one, so no decimal comma is respelled.
    """
    count = 0
    for count, (place, cells) in enumerate(_rows(path, has_places), 1):  # noqa: B007
        name, asked = as_id(cells["id"], place), cells.get("question")
        if "image_id" in cells and cells.get("is_turn"):
            name = f"{osr.scene_of(as_text(cells['image_id']))}/{name}"
        yield SavedReply(
            id=name,
            reply=_as_reply(cells.get("reply")),
            asked=as_text(asked) if isinstance(asked, str) else None,
            is_position=cells.get("is_position", False),
        )
    if not count:
        raise InputError(f"{path}: holds no replies")


def _rows(path: Path, has_places: Callable[[], bool]) -> Iterator[tuple[str, dict[str, Any]]]:
    records = stream_records(path, _COLUMNS)
    if records is None and table_format(path) == "json":
        records = _in_document(path)
    if records is None:
        names = column_names(path)
        if "reply" not in _COLUMNS.find(names):
            read_rows(path, _COLUMNS)  # Any other fault is named first.
            raise InputError(f"{path}: {_NO_REPLY}")
        # The name may be that of a title, or stand on another sheet.
        wanted = replace(_COLUMNS, headed=["reply"], decimals=[] if has_places() else ["reply"])
        for row in read_rows(path, wanted):
            yield row.place, {"reply": "", **row.cells, "is_turn": "turn_id" in names}
        return
    known: dict[tuple[str, ...], dict[str, list[Any]]] = {}
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{place}: should be an object with an 'id' and a 'reply'")
        if (found := known.get(keys := tuple(record))) is None:
            found = known[keys] = _COLUMNS.find(keys)
        if not any(record.values()) and all(value in (None, "") for value in record.values()):
            continue
        if "id" not in found or "reply" not in found:
            cause = "has no 'id'" if "id" not in found else _NO_REPLY
            raise InputError(f"{place}: {cause}; it has: {', '.join(keys)[:120]}")
        cells = {ours: record[theirs[0]] for ours, theirs in found.items()}
        if found["reply"][0] == "filtered_resps" and found["id"][0] == "doc_id":
            cells |= _logged(record)
        yield place, cells | {"is_turn": found["id"][0] == "turn_id"}


def _logged(sample: dict[str, Any]) -> dict[str, Any]:
    """lmms-eval's `doc_id` is only a position. Some tasks log a copy of the row, with its id."""
    reply = sample["filtered_resps"]
    cells = {"reply": next(iter(reply), None) if isinstance(reply, list) else reply}
    for row in sample.values():
        if isinstance(row, dict) and "id" in row and "question" in row:
            return cells | {"id": row["id"], "question": row["question"]}
    return cells | {"is_position": True, "question": sample.get("input")}


def _in_document(path: Path) -> Iterator[tuple[str, Any]]:
    """One row, a list of them alone or under a key, or an object of replies by id."""
    document = parse_json(read_text(path), path)
    if isinstance(document, dict) and not _is_one_row(document):
        lists = [v for v in document.values() if _is_rows(v)]
        by_id = (
            {"id": name, **(value if isinstance(value, dict) else {"reply": value})}
            for name, value in document.items()
        )
        document = lists[0] if len(lists) == 1 else list(by_id)
    for number, record in enumerate(document if isinstance(document, list) else [document], 1):
        yield f"{path}: row {number}", record


def _is_one_row(document: dict[str, Any]) -> bool:
    """A list of rows may stand under a column's name, such as `predictions`, or beside one."""
    found = {"id", "reply"} & set(_COLUMNS.find(document))
    lists = [rows for rows in document.values() if _is_rows(rows)]
    return bool(found) and not any({"id", "reply"} <= set(_COLUMNS.find(r[0])) for r in lists)


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and type(value[0]) is dict


def _as_reply(value: Any) -> str | None:
    if isinstance(value, str):
        return as_text(value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        value = value[0]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return json.dumps(value, default=str) if isinstance(value, list | dict) else as_text(value)
