"""What a layout's reader is, and the row that it is given."""

import ast
import contextlib
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from roomsight.benchmarks.media import Media
from roomsight.benchmarks.rows import as_id, stream_rows
from roomsight.errors import InputError
from roomsight.reading.tables import Columns, Row
from roomsight.records.scene import Vec2
from roomsight.records.scoring import AskingDefaults, Averaging, BenchmarkItem

PICK_A_LETTER = "Answer with the option's letter from the given choices directly."
DIRECTIONS = (
    "front", "back", "left", "right", "front-left", "front-right", "back-left", "back-right",
)  # fmt: skip
_LABELLED = re.compile(r"\(?([A-Z])[.):]\s*(.*)", re.DOTALL)
_MOST_LITERAL_CHARS = 100_000


@dataclass(slots=True)
class Entry:
    """One row. Its methods raise `InputError` with the row's place."""

    place: str
    cells: dict[str, Any]
    position: int
    """From 0, over all the benchmark's files."""
    file: Path
    is_only_file: bool
    media: Media

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    @property
    def id(self) -> str:
        return as_id(self.cells.get("id", self.position), self.place)

    def value(self, name: str) -> Any:
        if name not in self.cells:
            raise self.fault(f"has no {name!r}")
        return self.cells[name]

    def text(self, name: str, default: str | None = None) -> str:
        if type(value := self.cells.get(name, default)) is str and value.isascii():
            return value
        if default is not None and name not in self.cells:
            return default
        value = self.value(name)
        if isinstance(value, list | dict | bytes):
            raise self.fault(f"{name!r} should be text")
        return as_text(value)

    def number(self, name: str) -> float:
        with contextlib.suppress(ValueError):
            if math.isfinite(number := float(self.text(name))):
                return number
        raise self.fault(f"{name!r} should be a number such as 1.5, not {self.text(name)[:40]!r}")

    def texts(self, name: str) -> tuple[str, ...]:
        """A list, its spelling in one cell, or one entry a line."""
        value = literal(self.cells.get(name, []))
        if isinstance(value, str):
            value = [line for line in value.splitlines() if line.strip()]
        if not isinstance(value, list | tuple):
            raise self.fault(f"{name!r} should be a list")
        return tuple(as_text(entry).strip() for entry in value)

    def pictures(self, name: str, folder: str = "") -> tuple[str, ...]:
        """Names for the pictures in a cell: paths, bytes, base64 or Hugging Face images."""
        value = literal(self.cells.get(name, []))
        listed = value if isinstance(value, list | tuple) else [value]
        return tuple(self.media.name(one, folder) for one in listed if one is not None)

    def letters(self, options: Sequence[str]) -> tuple[str, ...]:
        if not 2 <= len(options) <= len(ascii_uppercase):
            raise self.fault(f"has {len(options)} options; it should have from 2 to 26")
        return tuple(ascii_uppercase[: len(options)])

    def label(self, name: str, labels: Sequence[str]) -> str:
        """The letter in a cell such as `B`, `(B)` or `B. left`."""
        found = re.match(r"\(?([A-Za-z])(?:[.):]|$)", self.text(name).strip())
        if not found or found[1].upper() not in labels:
            given = self.text(name)[:40]
            raise self.fault(f"{name!r} should be one of {', '.join(labels)}, not {given!r}")
        return found[1].upper()

    def label_at(self, name: str, labels: Sequence[str]) -> str:
        """The letter of a position that is counted from 0."""
        position = self.number(name)
        if position not in range(len(labels)):
            raise self.fault(f"{name!r} should be a whole number from 0 to {len(labels) - 1}")
        return labels[int(position)]


@dataclass(frozen=True)
class Layout:
    """Other packages add theirs under the entry-point group `roomsight.benchmarks`."""

    name: str
    signatures: Sequence[str]
    """Each lists, parted by spaces, columns that together tell this layout from others."""
    columns: Columns
    item: Callable[[Entry], BenchmarkItem]
    rule: str
    averaging: Averaging = "items"
    asking: AskingDefaults = field(default_factory=AskingDefaults)
    picture_columns: Sequence[str] = ()
    """Those that hold the pictures themselves. They are read only to ask a model."""
    asking_columns: Sequence[str] = ()
    """Others that scoring can do without."""
    files: Sequence[str] = ()
    """Of several files in a folder, those whose names fit the first pattern that any fits."""
    families: Sequence[str] = ()
    """Those that its authors list. Any other draws a note."""
    hub_ids: Sequence[str] = ()
    rows: Callable[[Path, Columns], Iterator[Row]] = stream_rows


def columns(plain: str, required: str = "question", decimals: str = "", **aliases: str) -> Columns:
    """`plain` lists columns that go by one name, and `aliases` the other names of the rest."""
    names = {name: [name] for name in plain.split()}
    names |= {name: [name, *others.split()] for name, others in aliases.items()}
    return Columns(names, required, decimals.split())


def as_text(value: Any) -> str:
    """Spreadsheets turn 3 into 3.0, and JSON may hold half of a surrogate pair."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return text if text.isascii() else text.encode("utf-8", "replace").decode()


def literal(value: Any) -> Any:
    """The list or object that a cell spells in JSON, Python or NumPy style, else the cell."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{", "(")):
        return value
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(value)
    with contextlib.suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        if len(value) <= _MOST_LITERAL_CHARS:
            return ast.literal_eval(re.sub(r"(['\"])\s+(['\"])", r"\1, \2", value.strip()))
        return json.loads(value.replace("'", '"'))
    return value


def points_in(value: Any) -> tuple[Vec2, ...]:
    """The points of `[x, y]` or `[[x, y], ...]`. None of them if it is anything else."""
    value = literal(value)
    if not isinstance(value, list | tuple) or not value:
        return ()
    try:
        rows = value if isinstance(value[0], list | tuple) else [value]
        points = tuple((float(x), float(y)) for x, y in rows)
    except (TypeError, ValueError, OverflowError):
        return ()
    return points if all(math.isfinite(x + y) for x, y in points) else ()


def unlettered(options: Sequence[str]) -> tuple[str, ...]:
    """Options without their `A. `, if each has its own."""
    found = [match for option in options if (match := _LABELLED.fullmatch(option))]
    is_lettered = "".join(match[1] for match in found) == ascii_uppercase[: len(options)]
    return tuple(match[2].strip() for match in found) if is_lettered else tuple(options)


def inline_options(question: str) -> tuple[str, tuple[str, ...]]:
    """Part a question from the options `A: ..., B: ...` that follow it."""
    marks: list[re.Match[str]] = []
    for mark in re.finditer(r"(?<=[\s,;:])\(?([A-H])[.):]", question):
        if mark[1] == "A" and (len(marks) < 2 or question[: mark.start()].rstrip()[-1:] in ":?"):
            marks = [mark]
        elif marks and mark[1] == ascii_uppercase[len(marks)]:
            marks.append(mark)
    if len(marks) < 2:
        return question, ()
    ends = [mark.start() for mark in marks[1:]] + [len(question)]
    options = [question[mark.end() : end].strip() for mark, end in zip(marks, ends, strict=True)]
    stem = question[: marks[0].start()].strip().removesuffix("Options:").strip()
    return stem, tuple(option.split("\n")[0].strip(" ,;") for option in options)


def listing(labels: Sequence[str], options: Sequence[str], mark: str = ".") -> str:
    return "\n".join(f"{label}{mark} {text}" for label, text in zip(labels, options, strict=True))


def circle_of(index: str) -> str | None:
    """VLMEvalKit numbers the rotations of a question a million apart."""
    return str(int(index) % 10**6) if index.isascii() and index.isdigit() else None
