"""What a model is shown of a benchmark whose layout is not known: a few rows of each table."""

import contextlib
import csv
import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from pathlib import Path
from typing import Any

from roomsight.benchmarks.cells import ExactColumns, filled
from roomsight.benchmarks.layout import as_text, literal
from roomsight.benchmarks.mapped import VIDEO_SUFFIXES
from roomsight.benchmarks.media import Media, is_embedded
from roomsight.benchmarks.opening import data_files
from roomsight.benchmarks.rows import parquet_columns, stream_rows
from roomsight.errors import InputError
from roomsight.reading.tables import table_format
from roomsight.reading.text import json_texts, open_text, parse_json
from roomsight.records.building import BenchmarkSurvey, SurveyedTable

MOST_FILES = 30
_ROWS_READ, _ROWS_SHOWN, _FILES_NAMED, _MOST_COLUMNS = 200, 3, 6, 60
_CELL_CHARS, _ENTRIES_SHOWN, _FEW_VALUES, _MOST_FOLDERS = 160, 6, 12, 12
_MEDIA = (".png", ".jpg", ".jpeg", ".webp", *VIDEO_SUFFIXES)
_MOST_FOLDERS_WALKED, _MOST_INNER = 2000, 300
Cells = dict[str, Any]


def survey(path: Path, media: Path | None = None) -> BenchmarkSurvey:
    """Raises `InputError` if no table in the file or folder can be read."""
    top = path if path.is_dir() else path.parent
    files = list(data_files(path)) if path.is_dir() else [path]
    kinds: dict[str, list[Path]] = {}
    for file in files:
        kinds.setdefault(re.sub(r"\d+", "", file.relative_to(top).as_posix()), []).append(file)
    tables: dict[tuple[str, ...], tuple[list[Path], list[Cells]]] = {}
    faults = []
    for alike in islice(kinds.values(), MOST_FILES):
        try:
            columns, rows = first_rows(alike[0])
        except InputError as error:
            faults.append(str(error))
        else:
            known, seen = tables.setdefault(columns, ([], []))
            known += alike
            seen += rows
    if not tables:
        cause = f" ({faults[0]})" if faults else ""
        raise InputError(f"{path}: holds no JSON, JSON Lines, CSV, TSV or Parquet table{cause}")
    roots = [*([media] if media else []), top]
    folders = {name: found for root in roots for name, found in _media_folders(root)}
    finder = Media([*roots, *(alike[0].parent for alike, _ in tables.values())])
    return BenchmarkSurvey(
        tables=tuple(
            SurveyedTable(
                files=tuple(as_text(f.relative_to(top).as_posix()) for f in alike[:_FILES_NAMED]),
                more_files=max(0, len(alike) - _FILES_NAMED),
                columns=columns,
                rows=tuple(_line(row) for row in _varied(rows)),
                inner=tuple(islice(dict.fromkeys(_inner(_varied(rows))), _MOST_INNER)),
                values=tuple(_few_values(columns, rows)),
                paths=tuple(_paths(columns, rows, list(folders), finder)),
            )
            for columns, (alike, rows) in tables.items()
        ),
        folders=tuple(
            as_text(f"{name or '.'}/: {len(found):,} files, such as {', '.join(found[:3])}")
            for name, found in folders.items()
        ),
    )


def first_rows(file: Path) -> tuple[tuple[str, ...], list[Cells]]:
    """Its columns, and the rows that it starts with."""
    kind = table_format(file)
    if kind == "json":
        records = list(islice(_json_records(file), _ROWS_READ))
        names = list(dict.fromkeys(name for record in records for name in record))
    else:
        names = parquet_columns(file) if kind == "parquet" else _header(file)
        columns = ExactColumns({name: [name] for name in names}, _fullest(file, names))
        records = [row.cells for row in islice(stream_rows(file, columns), _ROWS_READ)]
    if not records:
        raise InputError(f"{file}: holds no rows")
    return tuple(as_text(name)[:100] for name in names[:_MOST_COLUMNS]), records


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
    names_media = any(str(one).lower().endswith(_MEDIA) for one in document.values() if one)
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


def _fullest(file: Path, names: Sequence[str]) -> str:
    """Readers want a column that no row leaves blank."""
    fault = InputError(f"{file}: has no named columns")
    for name in names[:_MOST_COLUMNS]:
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


def _varied(rows: Sequence[Cells]) -> list[Cells]:
    """Rows that fill different cells come first, since each kind needs its place in a mapping."""
    kinds: dict[tuple[str, ...], Cells] = {}
    for row in rows:
        kinds.setdefault(tuple(name for name in row if row[name] not in (None, [], "")), row)
    chosen = [*kinds.values(), rows[len(rows) // 2], rows[-1]]
    return list({id(row): row for row in chosen}.values())[:_ROWS_SHOWN]


def _line(row: Cells) -> str:
    shown = {name: _cut(value) for name, value in islice(row.items(), _MOST_COLUMNS)}
    return as_text(json.dumps(shown, ensure_ascii=False, default=str))[:4000]


def _cut(value: Any, depth: int = 0) -> Any:
    if is_embedded(value) or (isinstance(value, dict) and value.get("bytes")):
        return "<picture>"
    if isinstance(value, str) and len(value) > _CELL_CHARS:
        return f"{value[:_CELL_CHARS]}..."
    if isinstance(value, dict | list) and depth > 3:
        return "..."
    if isinstance(value, dict):
        return {key: _cut(one, depth + 1) for key, one in islice(value.items(), 12)}
    if isinstance(value, list):
        more = ["..."] * (len(value) > _ENTRIES_SHOWN)
        return [_cut(one, depth + 1) for one in value[:_ENTRIES_SHOWN]] + more
    return value


def _inner(rows: Sequence[Cells], above: str = "") -> Iterator[str]:
    """Dotted names; and for `each`, the bare keys of a list's objects."""
    for name, cell in (one for row in rows for one in islice(row.items(), _MOST_COLUMNS)):
        place, value = as_text(f"{above}{name}")[:200], literal(cell)
        if above:
            yield place
        if place.count(".") < 3 and isinstance(value, dict):
            yield from _inner([value], f"{place}.")
        elif place.count(".") < 3 and isinstance(value, list) and value:
            if isinstance(value[0], dict):
                yield from (*map(as_text, value[0]), *_inner(value[:1]))
                yield from _inner([dict(zip("0123", value, strict=False))], f"{place}.")
            elif not above:
                yield f"{place}.0"


def _few_values(columns: Sequence[str], rows: Sequence[Cells]) -> Iterator[str]:
    for name in columns:
        cells = [row[name] for row in rows if row.get(name) is not None]
        if all(isinstance(one, int | float | str) and len(str(one)) < 40 for one in cells):
            values = sorted(set(map(as_text, cells)))
            if 0 < len(values) <= min(_FEW_VALUES, len(cells) // 2):
                yield f"{name}: {', '.join(values)}"


def _media_folders(root: Path) -> Iterator[tuple[str, list[str]]]:
    walked = (
        (Path(top).relative_to(root), sorted(n for n in names if n.lower().endswith(_MEDIA)))
        for top, _, names in islice(os.walk(root), _MOST_FOLDERS_WALKED)
    )
    found = sorted((len(top.parts), top.parts, names) for top, names in walked if names)
    shown = (one for one in found if not any(part.startswith(".") for part in one[1]))
    return (("/".join(parts), names) for _, parts, names in islice(shown, _MOST_FOLDERS))


def _paths(
    columns: Sequence[str], read: Sequence[Cells], folders: Sequence[str], media: Media
) -> Iterator[str]:
    rows = _varied(read)

    def is_index(name: str) -> bool:
        """An answer of 0 to 3 would find 0.jpg to 3.jpg."""
        values = {str(row.get(name))[:4] for row in read}
        return all(map(str.isdecimal, values)) and len(values) <= min(5, len(read) // 2)

    def is_short(name: str) -> bool:
        cells = [one for row in rows for one in filled(row, name)]
        return bool(cells) and all(
            isinstance(one, str | int) and len(str(one)) < 300 for one in cells
        )

    def leads_to_files(template: str) -> bool:
        names = [as_text(one) for row in rows for one in filled(row, template)[:2]]
        return bool(names) and all(map(media.has, names))

    short = [name for name in columns if not set(name) & set("{}|") and is_short(name)]
    tops = {part for folder in folders for part in folder.split("/")}
    starts = ["", *(f"{folder}/" for folder in folders if folder)]
    starts += [f"{{{name}}}/" for name in short if str(literal(rows[0].get(name))) in tops]
    for name in filterfalse(is_index, short):
        for ending in (f"{{{name}}}", f"{{{name}|name}}", f"{{{name}|before:_}}"):
            if found := [start + ending for start in starts if leads_to_files(start + ending)]:
                by_column = [one for one in found if one.count("{") > 1]
                yield from by_column or found
                break
