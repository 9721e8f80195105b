"""The cells of an .xlsx workbook, as the text that saving each sheet as CSV would give."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any

from roomsight.errors import InputError

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_CELLS = 20_000_000
"""Counting the empty ones to the left of a row's last."""
_MOST_ROWS = 2**20
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_CELLS = re.compile(r"xl/.*\.(xml|rels)")

Lines = list[tuple[int, list[str]]]
"""The rows that are not blank, each with its number."""


def is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "xl/workbook.xml" in archive.NameToInfo
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        if path.suffix.lower() == ".xlsx":
            raise InputError(f"{path}: the workbook is truncated or damaged") from None
        return False


def read_sheets(path: Path) -> dict[str, Lines]:
    """By name, the sheets that are neither hidden nor empty."""
    state = path.stat()
    return _read(path, state.st_mtime_ns, state.st_size)


@lru_cache(maxsize=1)  # Telling a file's layout comes just before reading its rows.
def _read(path: Path, *_: int) -> dict[str, Lines]:
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = {name: lines for name, lines in _sheets(path) if lines}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        cause = " ".join(str(error).split())[:120]
        raise InputError(f"{path}: the workbook is truncated or damaged ({cause})") from None
    if not sheets:
        raise InputError(f"{path}: the file is empty")
    return sheets


def _sheets(path: Path) -> Iterator[tuple[str, Lines]]:
    from openpyxl import load_workbook

    has_formulas, cells_left = _check_archive(path), MAX_CELLS
    # Given a file and not its name, openpyxl does not judge it by its suffix.
    with (
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        typed = load_workbook(file, read_only=True, keep_links=False) if has_formulas else None
        for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
            lines: Lines = []
            sources = _rows(typed[sheet.title]) if typed else repeat(())
            for number, (row, source) in enumerate(zip(_rows(sheet), sources, strict=False), 1):
                cells_left -= len(row)
                if cells_left < 0 or number > _MOST_ROWS:
                    raise InputError(f"{path}: has over {MAX_CELLS:,} cells; save it as CSV")
                _check_formulas(row, source, f"{path}: sheet {sheet.title!r}")
                texts = [_text(cell.value) for cell in row]
                while texts and not texts[-1].strip():
                    texts.pop()
                if texts:
                    lines.append((number, texts))
            yield sheet.title, lines


def _check_archive(path: Path) -> bool:
    """Whether it holds a formula. Its pictures are never unpacked, and so do not count."""
    with zipfile.ZipFile(path) as archive:
        parts = [one for one in archive.infolist() if not one.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES >> 20
            raise InputError(f"{path}: is over {limit} MB unpacked; save it as CSV")
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):
            raise InputError(f"{path}: is packed by a method other than deflate")
        cells = [part for part in parts if _CELLS.fullmatch(part.filename)]
        return any(_FORMULA.search(archive.read(part)) for part in cells)


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    yield from sheet.iter_rows()


def _check_formulas(row: tuple[Any, ...], source: tuple[Any, ...], place: str) -> None:
    for cell, typed in zip(row, source, strict=False):
        if typed.data_type == "f" and cell.value is None and cell.data_type != "str":
            raise InputError(
                f"{place}: {typed.coordinate} is a formula with no saved result; "
                "open the workbook in a spreadsheet program, and save it"
            )


def _text(value: object) -> str:
    if isinstance(value, str):
        # How the format spells a control character, such as a carriage return.
        return re.sub(r"_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)
