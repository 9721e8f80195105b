"""The columns and first rows of a table whose layout is not known."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from roomsight.benchmarks.cells import ExactColumns
from roomsight.benchmarks.layout import as_text
from roomsight.benchmarks.mapped import VIDEO_SUFFIXES
from roomsight.benchmarks.rows import parquet_columns, stream_rows
from roomsight.errors import InputError
from roomsight.reading.sheets import read_sheets
from roomsight.reading.tables import table_format
from roomsight.reading.text import json_texts, open_text, parse_json

_ROWS_READ, MOST_COLUMNS = 200, 60
MEDIA_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", *VIDEO_SUFFIXES)
Cells = dict[str, Any]


def first_rows(file: Path) -> tuple[tuple[str, ...], list[Cells]]:
    """Its columns, and the rows that it starts with."""
    kind = table_format(file)
    if kind == "json":
        records = list(islice(_json_records(file), _ROWS_READ))
        names = list(dict.fromkeys(name for record in records for name in record))
    else:
        names = {"parquet": parquet_columns, "xlsx": _sheet_header}.get(kind, _header)(file)
        columns = ExactColumns({name: [name] for name in names}, _fullest(file, names))
        records = [row.cells for row in islice(stream_rows(file, columns), _ROWS_READ)]
    if not records:
        raise InputError(f"{file}: holds no rows")
    return tuple(as_text(name)[:100] for name in names[:MOST_COLUMNS]), records


def _json_records(file: Path) -> Iterator[Cells]:
    for line, text in json_texts(file):
        found = parse_json(text, f"{file}: line {line}" if line else file)
        rows = [found] if line else _rows_in(found)
        yield from (row for row in rows if isinstance(row, dict))


def _rows_in(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    if document and all(isinstance(row, dict) for row in document.values()):
        return [{"id": key, **row} for key, row in document.items()]
    lists = [rows for rows in document.values() if isinstance(rows, list) and rows]
    tables = [rows for rows in lists if isinstance(rows[0], dict)]
    # A file about one picture names it beside its questions, and is itself the row.
    names_media = any(str(one).lower().endswith(MEDIA_SUFFIXES) for one in document.values() if one)
    if tables and not names_media:
        return max(tables, key=len)
    if len(lists) == len(document) and len(set(map(len, lists))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]
    return [document]


def _header(file: Path) -> list[str]:
    """The first line that is as wide as most, under the separator that makes it widest."""
    with open_text(file) as stream:
        start = stream.read(2**20)
    csv.field_size_limit(max(csv.field_size_limit(), len(start)))
    found = []
    for separator in "\t,;|":
        with contextlib.suppress(csv.Error):
            reader = csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True)
            lines = [cells for cells in islice(reader, 60) if sum(map(bool, cells)) > 1]
            for width, count in Counter(map(len, lines)).most_common(1):
                header = next(cells for cells in lines if len(cells) == width)
                is_words = all(len(name) < 100 and "\n" not in name for name in header)
                found.append((is_words, count, width, header))
    if not found:
        raise InputError(f"{file}: has no header row of two or more columns")
    return [name.strip() for name in max(found)[-1] if re.search(r"[^\W_]", name)]


def _sheet_header(file: Path) -> list[str]:
    """The first of the fullest rows at the top of the longest sheet."""
    lines = max(read_sheets(file).values(), key=len)
    header = max((cells for _, cells in lines[:60]), key=lambda cells: sum(map(bool, cells)))
    return [name.strip() for name in header if re.search(r"[^\W_]", name)]


def _fullest(file: Path, names: Sequence[str]) -> str:
    """Readers want a column that no row leaves blank."""
    fault = InputError(f"{file}: has no named columns")
    for name in names[:MOST_COLUMNS]:
        try:
            list(
                islice(
                    stream_rows(file, ExactColumns({one: [one] for one in names}, name)), _ROWS_READ
                )
            )
        except InputError as error:
            if f"has no {name!r}" not in str(error):
                raise
            fault = error
        else:
            return name
    raise fault
