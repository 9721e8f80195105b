"""Rows streamed from large files, and the column names that a file starts with."""

import math
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from roomsight.errors import InputError
from roomsight.reading.parquet import open_parquet, wanted_columns
from roomsight.reading.sheets import read_sheets
from roomsight.reading.tables import Columns, Row, read_rows, table_format
from roomsight.reading.text import json_texts, open_text, parse_json

_PEEK_CHARS = 8 * 2**20
_PEEK_LINES = 30
_PARQUET_ROWS_AT_ONCE = 64
_MOST_ID_CHARS = 1000


def stream_rows(path: Path, columns: Columns) -> Iterator[Row]:
    """As `read_rows`, but JSON Lines and Parquet are never held whole."""
    records = stream_records(path, columns)
    if records is None:
        yield from read_rows(path, columns)
        return
    known: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for place, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{place}: should be an object with a {columns.required!r} field")
        if (names := known.get(keys := tuple(record))) is None:
            found = columns.find(keys).items()
            names = known[keys] = [(ours, name) for ours, theirs in found for name in theirs[::-1]]
        cells = {
            ours: value
            for ours, name in names
            if (value := record[name]) is not None and not _is_blank(value)
        }
        if columns.required in cells:
            yield Row(place, cells)
        elif not all(map(_is_blank, record.values())):
            raise InputError(f"{place}: has no {columns.required!r} (it has: {_named(keys)})")


def stream_records(path: Path, columns: Columns) -> Iterator[tuple[str, Any]] | None:
    """None unless the file is JSON Lines or Parquet."""
    kind = table_format(path)
    if kind == "parquet":
        return _parquet(path, columns)
    if kind != "json":
        return None
    texts = json_texts(path)
    first = next(texts)
    if first[0] is None:
        return None
    placed = ((f"{path}: line {number}", text) for number, text in chain([first], texts))
    return ((place, _parsed(text, place)) for place, text in placed)


def column_names(path: Path) -> set[str]:
    """In lower case, with underscores. Of JSON, keys at any depth; of a table, its first cells."""
    kind = table_format(path)
    if kind == "parquet":
        names = parquet_columns(path)
    elif kind == "xlsx":
        tops = (lines[:_PEEK_LINES] for lines in read_sheets(path).values())
        names = [cell for lines in tops for _, cells in lines for cell in cells]
    else:
        with open_text(path) as stream:
            start = stream.read(_PEEK_CHARS if kind == "json" else 2**16)
        if not start.strip():
            raise InputError(f"{path}: the file is empty")
        if kind == "json":
            keys = re.finditer(r'(?<!\\)"([\w -]{1,40})"\s*:', start)
            names = [key[1] for key in islice(keys, 300)]
        else:
            names = re.split(r'[\t,;|:"\n]', "\n".join(start.split("\n")[:_PEEK_LINES]))
    return {re.sub(r"[ -]", "_", name.strip(" -").casefold()) for name in names if len(name) < 60}


def parquet_columns(path: Path) -> list[str]:
    with open_parquet(path) as file:
        return list(file.schema_arrow.names)


def as_id(value: Any, place: str) -> str:
    """Spreadsheets turn 7 into 7.0."""
    if type(value) is str and value.isascii() and len(value) <= _MOST_ID_CHARS:
        text = value.strip()
        return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"{place}: 'id' should be text or a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{place}: 'id' is NaN or infinite")
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    if len(text) > _MOST_ID_CHARS:
        raise InputError(f"{place}: 'id' is over {_MOST_ID_CHARS} characters long")
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def _parsed(text: str, place: str) -> Any:
    try:
        return from_json(text)
    except (ValueError, TypeError):
        return parse_json(text, place)  # Slower, but more forgiving, and it names the fault.


def _is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    if isinstance(value, list):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def _named(names: tuple[str, ...]) -> str:
    return ", ".join(names)[:120]


def _parquet(path: Path, columns: Columns) -> Iterator[tuple[str, Any]]:
    with open_parquet(path) as file:
        wanted = wanted_columns(file, columns, path)
        batches = file.iter_batches(_PARQUET_ROWS_AT_ONCE, columns=wanted)
        for number, record in enumerate((row for rows in batches for row in rows.to_pylist()), 1):
            yield f"{path}: row {number}", record
