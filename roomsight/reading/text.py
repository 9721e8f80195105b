"""Text from files: any usual encoding, gzipped or not, whole or a line at a time."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from roomsight.errors import InputError

MAX_TEXT_CHARS = 512 * 2**20
"""For a file that is read whole, after decompression. JSON Lines is streamed and has no limit."""
MAX_LINE_CHARS = 64 * 2**20
MAX_DEPTH = 200
"""Of lists and objects inside one another."""

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document; save it as CSV or JSON",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as .xlsx, CSV or JSON",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet table",
    b"glTF": "a glTF model",
    b"version https://git-lfs": "a Git LFS pointer; run `git lfs pull` to get the real file",
}


class BrokenArchiveError(InputError):
    """A compressed file ends early or is damaged, so how much it held is unknown."""


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("roomsight-cp1252", _as_windows_text)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    try:
        with ExitStack() as stack:
            raw: Any = stack.enter_context(path.open("rb"))
            if raw.peek(2).startswith(b"\x1f\x8b"):
                raw = stack.enter_context(gzip.open(raw))
            encoding = _encoding(raw.peek(64)[:64], path)
            yield stack.enter_context(io.TextIOWrapper(raw, encoding, errors="roomsight-cp1252"))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BrokenArchiveError(f"{path}: the gzip data is truncated or damaged") from error
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def read_text(path: Path) -> str:
    with open_text(path) as stream:
        return read_rest(stream, path)


def read_rest(stream: IO[str], path: Path, start: str = "") -> str:
    """`start`, and what is left in the stream. It must not be blank."""
    parts, size = [start], len(start)
    while part := stream.read(2**20):
        parts.append(part)
        size += len(part)
        if size > MAX_TEXT_CHARS:
            raise InputError(f"{path}: is over {MAX_TEXT_CHARS >> 20} MB; use JSON Lines")
    text = "".join(parts)
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text


def parse_json(text: str, place: object) -> Any:
    """NaN is let through, so that whoever uses the value can say where it is."""
    try:
        document = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in text.strip() else ""
        # The decoder stops at the start of the word or number that was cut.
        cut = error.msg.startswith("Unterminated") or (
            text.lstrip().startswith(("{", "[")) and not text.rstrip().endswith(("}", "]"))
        )
        ended = cut or error.pos >= len(text.rstrip())
        cause = "is truncated: the JSON ends early" if ended else f"is not valid JSON: {error.msg}"
        raise InputError(f"{place}: {cause} ({where}column {error.colno})") from None
    except RecursionError:
        raise too_deep(place, "JSON") from None
    except ValueError as error:
        raise InputError(f"{place}: is not valid JSON: {error}") from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        check_depth(document, place, "JSON")
    return document


def check_depth(document: object, place: object, language: str) -> None:
    level = [document] if isinstance(document, list | dict) else []
    for _ in range(MAX_DEPTH):
        inner = (one.values() if isinstance(one, dict) else one for one in level)
        # By id, since YAML can repeat a part any number of times at no cost.
        found = {id(v): v for values in inner for v in values if isinstance(v, list | dict)}
        if not (level := list(found.values())):
            return
    raise too_deep(place, language)


def too_deep(place: object, language: str) -> InputError:
    return InputError(f"{place}: the {language} is nested too deeply (over {MAX_DEPTH} levels)")


def json_texts(path: Path) -> Iterator[tuple[int | None, str]]:
    """Each line of a JSON Lines file with its number, streamed; or all of a JSON file with None."""
    with open_text(path) as stream:
        lines = _filled_lines(stream)
        head = [line for _, line in zip(range(2), lines, strict=False)]
        # Two lines that each open an object are JSON Lines: a JSON file can never start so.
        opens = [text.lstrip("\ufeff \t").startswith("{") for _, text in head]
        # By its name, so is a file whose first line is damaged.
        is_named_so = re.search(r"\.(jsonl|ndjson)(\.gz)?$", path.name, re.IGNORECASE)
        if opens == [True, True] or (is_named_so and any(opens) and _first_stands_alone(head)):
            for group in (head, lines):
                for number, text in group:
                    if len(text) >= MAX_LINE_CHARS:
                        raise InputError(f"{path}: line {number} is over 64 MB long")
                    yield number, text
            return
        start, last = "", 0
        for number, text in head:
            start, last = start + "\n" * (number - last - 1) + text, number
        yield None, read_rest(stream, path, start)


def _first_stands_alone(head: list[tuple[int, str]]) -> bool:
    first = head[0][1].strip()
    return len(head) == 2 and not first.startswith("[") and not first.endswith(("{", "[", ",", ":"))


def _filled_lines(stream: IO[str]) -> Iterator[tuple[int, str]]:
    lines = iter(lambda: stream.readline(MAX_LINE_CHARS), "")
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _encoding(start: bytes, path: Path) -> str:
    for magic, what in _NOT_TEXT.items():
        if start.startswith(magic):
            raise InputError(f"{path}: is {what}")
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" not in start:
        return "utf-8-sig"
    # A stray NUL does not make UTF-16, in which ASCII has one for every letter.
    if start.count(0) * 4 < len(start) and start.isascii():
        line = start.count(b"\n", 0, start.index(0)) + 1
        raise InputError(f"{path}: line {line}: holds a NUL byte, so it is damaged or binary data")
    for encoding, letters in (("utf-16-le", start[::2]), ("utf-16-be", start[1::2])):
        if b"\0" not in letters:
            return encoding
    raise InputError(f"{path}: is binary data, not text")
