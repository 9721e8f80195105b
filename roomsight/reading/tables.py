"""Rows from JSON, JSON Lines, CSV, Excel, YAML and Parquet, under our own column names."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.columns import Columns
from roomsight.reading.grids import delimited_records, sheet_records
from roomsight.reading.parquet import open_parquet, wanted_columns
from roomsight.reading.sheets import is_workbook
from roomsight.reading.text import (
    check_depth,
    json_texts,
    open_text,
    parse_json,
    read_text,
    too_deep,
)

__all__ = ["Columns", "Row", "load_yaml", "read_rows", "table_format"]


@dataclass(frozen=True)
class Row:
    """Blank cells are left out."""

    place: str
    cells: dict[str, Any]


def table_format(path: Path) -> str:
    """`parquet`, `xlsx`, `json`, `yaml` or `text`: by content where that tells, else by name."""
    if path.exists() and not path.is_file():
        # Finding the format reads the start, which a pipe would then have lost.
        raise InputError(f"{path}: is a {'folder' if path.is_dir() else 'pipe'}; give a file")
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError:
        magic = b""  # Opening it as text names the cause.
    if magic == b"PAR1":
        return "parquet"
    if magic == b"PK\x03\x04" and is_workbook(path):
        return "xlsx"
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    with open_text(path) as stream:
        start = stream.read(4096).lstrip()
    if suffix in (".yaml", ".yml"):
        return "yaml"
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\{\s*"|\[\s*[{"]', start):
        return "json"
    if suffix == ".parquet" and start:
        raise InputError(f"{path}: is not a Parquet file")
    return "text"


def read_rows(path: Path, columns: Columns) -> list[Row]:
    """Every row that is not blank. A row that is plain text is the required column."""
    readers = {
        "parquet": _parquet,
        "xlsx": sheet_records,
        "json": _json,
        "yaml": _yaml,
        "text": delimited_records,
    }
    rows = []
    for place, record in readers[table_format(path)](path, columns):
        cells = _cells(record, columns, place)
        if cells:
            rows.append(Row(place, cells))
    if not rows:
        raise InputError(f"{path}: holds no rows")
    return rows


def load_yaml(path: Path) -> Any:
    """Every scalar stays text, so that `no` and `1:30` are not turned into other things."""
    import yaml

    try:
        documents = list(yaml.load_all(read_text(path), yaml.BaseLoader))
    except yaml.YAMLError as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise InputError(f"{path}: is not valid YAML: {cause}") from None
    except RecursionError:
        raise too_deep(path, "YAML") from None
    documents = [document for document in documents if document]
    for document in documents:
        check_depth(document, path, "YAML")
    return documents[0] if len(documents) == 1 else documents


def _is_blank(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _cells(record: Any, columns: Columns, place: str) -> dict[str, Any]:
    if _is_blank(record):
        return {}
    if isinstance(record, str):
        return {columns.required: record}
    if not isinstance(record, dict):
        raise InputError(f"{place}: should be an object with a {columns.required!r} field")
    cells = {}
    for ours, theirs in columns.find(record).items():
        filled = [record[name] for name in theirs if not _is_blank(record[name])]
        if filled:
            cells[ours] = filled[0]
            values = filled[0] if isinstance(filled[0], list) else [filled[0]]
            if any(isinstance(value, float) and not math.isfinite(value) for value in values):
                raise InputError(f"{place}: {ours!r} is NaN or infinite; write null for no value")
    if columns.required not in cells and not all(map(_is_blank, record.values())):
        has = ", ".join(str(name) for name in record if not _is_blank(record[name]))
        raise InputError(f"{place}: has no {columns.required!r} (it has: {has[:120]})")
    return cells


def _listed(document: Any, columns: Columns, path: Path) -> Iterator[tuple[str, Any]]:
    """The rows of a list, of a list under some key, of columns, or of objects by id."""
    if isinstance(document, dict):
        own = columns.find(document).get(columns.required)
        # YAML can repeat one list under many keys at no cost; it is read once.
        lists = list({id(v): v for v in document.values() if isinstance(v, list) and v}.values())
        tables = [
            rows
            for rows in lists
            if isinstance(rows[0], dict) and columns.required in columns.find(rows[0])
        ]
        if own and isinstance(document[own[0]], list) and not tables:
            size = len(document[own[0]])
            full = {k: v for k, v in document.items() if isinstance(v, list) and len(v) == size}
            document = [{name: cells[n] for name, cells in full.items()} for n in range(size)]
        elif tables:
            document = [row for rows in tables for row in rows]
        elif not own and document and all(isinstance(row, dict) for row in document.values()):
            document = [{"id": key, **row} for key, row in document.items()]
        elif len(document) == len(lists) == 1:
            document = lists[0]
        else:
            yield str(path), document
            return
    if not isinstance(document, list):
        raise InputError(f"{path}: should hold a list of rows, each with a {columns.required!r}")
    for number, record in enumerate(document, 1):
        yield f"{path}: row {number}", record


def _json(path: Path, columns: Columns) -> Iterator[tuple[str, Any]]:
    for line, text in json_texts(path):
        if line is None:
            yield from _listed(parse_json(text, path), columns, path)
        else:
            yield f"{path}: line {line}", parse_json(text, f"{path}: line {line}")


def _yaml(path: Path, columns: Columns) -> Iterator[tuple[str, Any]]:
    for place, record in _listed(load_yaml(path), columns, path):
        if isinstance(record, dict):
            record = _merged(record, place)
            record = {
                k: None if v in ("null", "Null", "NULL", "~") else v for k, v in record.items()
            }
            record = {
                k: math.nan if v in (".nan", ".NaN", ".NAN") else v for k, v in record.items()
            }
        yield place, record


def _merged(record: dict[str, Any], place: str) -> dict[str, Any]:
    """Apply YAML's `<<`, which the text-only loader leaves as a key."""
    bases = record.get("<<", [])
    bases = bases if isinstance(bases, list) else [bases]
    if not all(isinstance(base, dict) and "<<" not in base for base in bases):
        raise InputError(f"{place}: `<<` should name mappings that do not use `<<` themselves")
    return {
        name: value for one in (*bases[::-1], record) for name, value in one.items() if name != "<<"
    }


def _parquet(path: Path, columns: Columns) -> Iterator[tuple[str, Any]]:
    with open_parquet(path) as file:
        records = file.read(wanted_columns(file, columns, path)).to_pylist()
    yield from _listed(records, columns, path)
