"""Reaching into a row as a mapping says: dotted names, and templates for paths."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from roomsight.benchmarks.layout import as_text, literal
from roomsight.errors import InputError
from roomsight.reading.tables import Columns

FILE, FOLDER = "$file", "$folder"
"""Columns that every row has: its file's name without a suffix, and that of its folder."""
_FIELD = re.compile(r"\{([^{}|]+)(?:\|([^{}]*))?\}")
_FILTERS: dict[str, Callable[[str, str], str]] = {
    "": lambda text, _: text,
    "name": lambda text, _: PurePosixPath(text.replace("\\", "/")).name,
    "stem": lambda text, _: PurePosixPath(text.replace("\\", "/")).stem,
    "before": lambda text, mark: text.partition(mark or "_")[0],
    "pad": lambda text, width: text.zfill(int(width) if re.fullmatch(r"\d\d?", width) else 0),
}


class ExactColumns(Columns):
    """A name as it is spelled comes before another spelling: `a` may be the answer to `A`."""

    def find(self, given: Iterable[Any]) -> dict[str, list[Any]]:
        found = super().find(given).items()
        return {ours: [ours] if ours in theirs else theirs for ours, theirs in found}


def names_in(source: str) -> list[str]:
    """The columns that a template names. One with no braces is itself a column's name."""
    found = list(_FIELD.finditer(source))
    for field in found:
        if (field[2] or "").partition(":")[0] not in _FILTERS:
            raise InputError(f"{source}: use the filter name, stem, before:MARK or pad:WIDTH")
    return [field[1] for field in found] or [source] * bool(source)


def columns_for(name: str) -> Iterator[str]:
    """A dotted name is a column of its own, or a way into one."""
    yield name
    if "." in name:
        yield name.partition(".")[0]


def cell(cells: Mapping[str, Any], name: str) -> Any:
    """None where the row has nothing."""
    first, *rest = [name] if name in cells else name.split(".")
    value = cells.get(first)
    for step in rest:
        value = literal(value)
        if isinstance(value, list | tuple) and step.isdecimal() and int(step[:9]) < len(value):
            value = value[int(step[:9])]
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return None if isinstance(value, str) and not value.strip() else value


def filled(cells: Mapping[str, Any], source: str) -> list[Any]:
    """A column's entries, or a template's text: one for each entry of a list that it names."""
    fields = list(_FIELD.finditer(source))
    if not fields or (fields[0][0] == source and not fields[0][2]):
        return _entries(cell(cells, fields[0][1] if fields else source))
    entries = {field[1]: _entries(cell(cells, field[1])) for field in fields}
    if not all(entries.values()):
        return []
    count = max(map(len, entries.values()))
    return [_text_of(source, entries, place) for place in range(count)]


def _text_of(source: str, entries: Mapping[str, list[Any]], place: int) -> str:
    def part(field: re.Match[str]) -> str:
        own, (name, _, argument) = entries[field[1]], (field[2] or "").partition(":")
        value = own[min(place, len(own) - 1)]
        value = value.get("path") or "" if isinstance(value, dict) else value
        return _FILTERS[name](as_text(value).strip()[:1000], argument)

    return _FIELD.sub(part, source)


def _entries(value: Any) -> list[Any]:
    value = literal(value)
    return [
        one for one in (value if isinstance(value, list | tuple) else [value]) if one is not None
    ]
