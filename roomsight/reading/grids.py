"""Records from rows of cells under a header: CSV with any usual separator, or a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from roomsight.errors import InputError
from roomsight.reading.columns import Columns
from roomsight.reading.sheets import read_sheets
from roomsight.reading.text import read_text

_TITLE_ROWS_AT_MOST = 30
_CELL_CHARS_AT_MOST = 2**26
_WITH_COMMA = re.compile(r"\s*[+-]?\d+,\d+\s*")
_THOUSANDS = re.compile(r"\s*[+-]?[1-9]\d{0,2},\d{3}\s*")
_WITH_POINT = re.compile(r"\s*[+-]?\d*\.\d+\s*")

Records = list[tuple[str, dict[str, str]]]
"""Each with its place in the file. Blank cells are left out."""


def delimited_records(path: Path, columns: Columns) -> Records:
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), _CELL_CHARS_AT_MOST))
    start, delimiter = _find_header(text, columns, path)
    lines = _lines(text, start, delimiter, path)
    _, header = next(lines)
    records = _under(header, lines, f"quote each {delimiter!r}")
    if delimiter in ";\t":
        found = columns.find(header)
        _respell_decimals(records, {n for ours in columns.decimals for n in found.get(ours, ())})
    return records


def sheet_records(path: Path, columns: Columns) -> Records:
    """Of the sheet whose header has most of the known columns."""
    sheets, headers = read_sheets(path), {}
    for name, lines in sheets.items():
        top = [cells for _, cells in lines[:_TITLE_ROWS_AT_MOST]]
        known = [_known(cells, columns) for cells in top]
        fits = [
            (count, -n)
            for n, count in enumerate(known[: len(lines) - 1])
            if count and not (_is_lone(top[n]) and any(known[n + 1 : n + 2]))
        ]
        if fits:
            headers[name] = max(fits)
    if not headers:
        raise InputError(f"{path}: no sheet has rows under {_wanted(columns)}")
    most = max(headers.values())[0]
    name, *rivals = [name for name, (count, _) in headers.items() if count == most]
    if rivals:
        raise InputError(
            f"{path}: the sheets {name!r} and {rivals[0]!r} could each be the table; "
            "hide or remove all but one"
        )
    (_, header), *body = sheets[name][-headers[name][1] :]
    # A note beside the table is in no column, where in CSV it would be a cell that was split.
    placed = ((f"{path}: row {number}", cells[: len(header)]) for number, cells in body)
    return _under(header, placed)


def _lines(text: str, start: int, delimiter: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    body = io.StringIO(text.split("\n", start)[-1])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield f"{path}: line {start + reader.line_num}", cells
    except csv.Error as error:
        place = f"{path}: line {start + reader.line_num}"
        raise InputError(f"{place}: a quoted cell is broken or truncated ({error})") from None


def _under(header: list[str], lines: Iterable[tuple[str, list[str]]], remedy: str = "") -> Records:
    records = []
    for place, cells in lines:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"{place}: has more cells than the header; {remedy}")
        if cells != header:
            named = zip(header, cells, strict=False)
            records.append((place, {name: cell for name, cell in named if cell.strip()}))
    return records


def _respell_decimals(records: Records, names: set[str]) -> None:
    """`1,250` is a decimal only beside a comma that must be one, and no decimal point."""
    cells = [(record, name) for _, record in records for name in names if name in record]
    commas = [(record, name) for record, name in cells if _WITH_COMMA.fullmatch(record[name])]
    sure = [(record, name) for record, name in commas if not _THOUSANDS.fullmatch(record[name])]
    has_points = any(_WITH_POINT.fullmatch(record[name]) for record, name in cells)
    for record, name in commas if sure and not has_points else sure:
        record[name] = record[name].replace(",", ".")


def _find_header(text: str, columns: Columns, path: Path) -> tuple[int, str]:
    """The line and delimiter that show most of the known columns. Titles may stand above."""
    found: list[tuple[int, int, int, int, str]] = []
    lone: set[int] = set()
    above = -1
    for number, line in enumerate(text.split("\n", _TITLE_ROWS_AT_MOST)[:_TITLE_ROWS_AT_MOST]):
        # A lone column has no delimiter; a tab then leaves the commas in its text alone.
        for rank, delimiter in enumerate("\t,;|"):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if count := _known(cells, columns):
                if above in lone:
                    found = [one for one in found if one[1] != above]
                if _is_lone(cells):
                    lone.add(number)
                found.append((-count, number, -len(cells), rank, delimiter))
        if line.strip('\t,;|" '):
            above = number
    if not found:
        raise InputError(f"{path}: no header row has {_wanted(columns)}")
    best = min(found)
    return best[1], best[-1]


def _known(cells: list[str], columns: Columns) -> int:
    """How many of our columns a row names; 0 if it cannot be the header."""
    found = columns.find(cells)
    return len(found) if {columns.required, *columns.headed} <= set(found) else 0


def _is_lone(cells: list[str]) -> bool:
    """Just above a header, a lone word such as `Questions` is a title."""
    return sum(bool(cell.strip()) for cell in cells) == 1


def _wanted(columns: Columns) -> str:
    return " and ".join(f"a {name!r} column" for name in (columns.required, *columns.headed))
