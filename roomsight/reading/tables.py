"""Rows from JSON, JSON Lines, CSV, YAML and Parquet, under our own column names."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.text import json_texts, open_text, parse_json, read_text

_TITLE_ROWS_AT_MOST = 30
_CELL_CHARS_AT_MOST = 2**26


@dataclass(frozen=True)
class Columns:
    """Our name for each column, with the names that it goes by, best first."""

    names: Mapping[str, Sequence[str]]
    required: str

    def find(self, given: Iterable[Any]) -> dict[str, list[Any]]:
        spelled: dict[str, list[Any]] = {}
        for name in given:
            spelled.setdefault(_plain(name), []).append(name)
        found = {
            ours: [name for alias in aliases for name in spelled.get(_plain(alias), [])]
            for ours, aliases in self.names.items()
        }
        return {ours: theirs for ours, theirs in found.items() if theirs}


@dataclass(frozen=True)
class Row:
    """Blank cells are left out."""

    place: str
    cells: dict[str, Any]


def table_format(path: Path) -> str:
    """`parquet`, `json`, `yaml` or `text`: by content where that tells, else by file name."""
    if path.exists() and not path.is_file():
        # Finding the format reads the start, which a pipe would then have lost.
        raise InputError(f"{path}: is a {'folder' if path.is_dir() else 'pipe'}; give a file")
    try:
        with path.open("rb") as file:
            if file.read(4) == b"PAR1":
                return "parquet"
    except OSError:
        pass  # Opening it as text names the cause.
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
    readers = {"parquet": _parquet, "json": _json, "yaml": _yaml, "text": _delimited}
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
        raise InputError(f"{path}: the YAML is nested too deeply") from None
    documents = [document for document in documents if document]
    return documents[0] if len(documents) == 1 else documents


def _plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())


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
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(path)
        found = columns.find(file.schema_arrow.names)
        if columns.required not in found:
            raise InputError(f"{path}: has no {columns.required!r} column")
        # Benchmarks keep their pictures in other columns, which are never read.
        records = file.read([name for names in found.values() for name in names]).to_pylist()
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"{path}: the Parquet file is truncated or damaged ({error})") from None
    yield from _listed(records, columns, path)


def _delimited(path: Path, columns: Columns) -> Iterator[tuple[str, Any]]:
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), _CELL_CHARS_AT_MOST))
    start, delimiter = _find_header(text, columns, path)
    body = io.StringIO(text.split("\n", start)[-1])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        header = next(reader)
        for cells in reader:
            place = f"{path}: line {start + reader.line_num}"
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(
                    f"{place}: has more cells than the header; quote each {delimiter!r}"
                )
            if cells != header:
                named = zip(header, cells, strict=False)
                yield place, {name: cell for name, cell in named if cell.strip()}
    except csv.Error as error:
        place = f"{path}: line {start + reader.line_num}"
        raise InputError(f"{place}: a quoted cell is broken or truncated ({error})") from None


def _find_header(text: str, columns: Columns, path: Path) -> tuple[int, str]:
    """The line and delimiter that show most of the known columns. Titles may stand above."""
    found = []
    for number, line in enumerate(text.split("\n", _TITLE_ROWS_AT_MOST)[:_TITLE_ROWS_AT_MOST]):
        # A lone column has no delimiter; a tab then leaves the commas in its text alone.
        for rank, delimiter in enumerate("\t,;|"):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            known = columns.find(cells)
            if columns.required in known:
                found.append((-len(known), number, -len(cells), rank, delimiter))
    if not found:
        raise InputError(f"{path}: no header row has a {columns.required!r} column")
    best = min(found)
    return best[1], best[-1]
