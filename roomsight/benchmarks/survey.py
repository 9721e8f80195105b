"""What a model is shown of a benchmark whose layout is not known: a few rows of each table."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from pathlib import Path
from typing import Any

from roomsight.benchmarks.cells import filled
from roomsight.benchmarks.first_rows import MEDIA_SUFFIXES, MOST_COLUMNS, Cells, first_rows
from roomsight.benchmarks.layout import as_text, literal
from roomsight.benchmarks.media import Media, is_embedded
from roomsight.benchmarks.opening import data_files
from roomsight.errors import InputError
from roomsight.records.building import BenchmarkSurvey, SurveyedTable

MOST_FILES = 30
_ROWS_SHOWN, _FILES_NAMED = 3, 6
_CELL_CHARS, _ENTRIES_SHOWN, _FEW_VALUES, _MOST_FOLDERS = 160, 6, 12, 12
_MOST_FOLDERS_WALKED, _MOST_INNER = 2000, 300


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
        raise InputError(f"{path}: holds no JSON, CSV, TSV, Excel or Parquet table{cause}")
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


def _varied(rows: Sequence[Cells]) -> list[Cells]:
    """Rows that fill different cells come first, since each kind needs its place in a mapping."""
    kinds: dict[tuple[str, ...], Cells] = {}
    for row in rows:
        kinds.setdefault(tuple(name for name in row if row[name] not in (None, [], "")), row)
    chosen = [*kinds.values(), rows[len(rows) // 2], rows[-1]]
    return list({id(row): row for row in chosen}.values())[:_ROWS_SHOWN]


def _line(row: Cells) -> str:
    shown = {name: _cut(value) for name, value in islice(row.items(), MOST_COLUMNS)}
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
    for name, cell in (one for row in rows for one in islice(row.items(), MOST_COLUMNS)):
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
        (
            Path(top).relative_to(root),
            sorted(n for n in names if n.lower().endswith(MEDIA_SUFFIXES)),
        )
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
