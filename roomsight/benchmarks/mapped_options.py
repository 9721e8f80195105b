"""A mapped row's options, and the one that its answer names."""

import re
from string import ascii_uppercase
from typing import Any

from roomsight.benchmarks.cells import cell
from roomsight.benchmarks.layout import Entry, as_text, inline_options, literal, unlettered
from roomsight.records.building import BenchmarkMapping

PICTURE_NAME = re.compile(r"\S.*\.(png|jpe?g|webp|bmp)", re.IGNORECASE)
_LETTER = re.compile(r"\(?([A-Za-z])(?:[.):]+\s*(.*))?", re.DOTALL)
_MARKED = re.compile(r"\s*\(?([A-Z])[.):]\s*(\S.*)")
_HOW_TO_ANSWER = re.compile(r"\b(answer|respond|reply|letter)\b", re.IGNORECASE)
_NAMES_OPTIONS = ("option_text", "option_letter", "index_from_0", "index_from_1")


def options_of(
    mapping: BenchmarkMapping, entry: Entry, question: str
) -> tuple[str, tuple[str, ...]]:
    """The question without its options, and those."""
    options = _listed(mapping, entry)
    if any(map(PICTURE_NAME.fullmatch, options)):
        raise entry.fault("its options are pictures, which a mapping cannot give")
    if not options and mapping.answer_is not in _NAMES_OPTIONS:
        return question, ()
    stem, within = _within(question)
    if options:
        return stem if within == options else question, options
    return stem, within or tuple(ascii_uppercase[: mapping.options_in_picture])


def chosen(mapping: BenchmarkMapping, entry: Entry, options: tuple[str, ...], text: str) -> str:
    """Its label."""
    labels, coding = entry.letters(options), mapping.answer_is
    places: list[int] = []
    if coding == "option_letter" and (letter := _LETTER.fullmatch(text)):
        place = ascii_uppercase.index(letter[1].upper())
        # What follows a letter may be a second one, or the words of another option.
        is_whole = not letter[2] or (place < len(options) and _same(letter[2], options[place]))
        places = [place] * is_whole
    elif coding.startswith("index") and (index := re.fullmatch(r"(\d\d?)(\.0)?", text)):
        places = [int(index[1]) - (coding == "index_from_1")]
    elif coding == "option_text":
        bare = re.sub(r"^\(?[A-Z][.):]\s+", "", text)
        places = [n for n, option in enumerate(options) if option == text]
        places = places or [n for n, option in enumerate(options) if _same(option, bare)]
    if len(places) != 1 or not 0 <= places[0] < len(options):
        raise entry.fault(
            f"as {coding}, the answer {text[:60]!r} does not name exactly one of the "
            f"{len(options)} options {str(list(options))[:160]}"
        )
    return labels[places[0]]


def is_letter(text: str) -> bool:
    return bool(re.fullmatch(r"\(?[A-Ha-h]\)?\.?", text))


def _listed(mapping: BenchmarkMapping, entry: Entry) -> tuple[str, ...]:
    cells = [cell(entry.cells, name) for name in mapping.options]
    if len(cells) == 1:
        value: Any = literal(cells[0])
        if isinstance(value, str):
            lines = [line for line in value.splitlines() if line.strip()]
            value = lines if len(lines) > 1 else _within(f"Options: {value}")[1] or lines
        if isinstance(value, dict):
            is_lettered = all(is_letter(str(key)) for key in value)
            value = [value[key] for key in (sorted(value) if is_lettered else value)]
        cells = list(value) if isinstance(value, list | tuple) else [value]
    while cells and cells[-1] is None:
        cells.pop()
    if any(one is None or isinstance(one, list | dict | bytes) for one in cells):
        raise entry.fault(f"each option in {', '.join(mapping.options)} should be a short text")
    return unlettered([as_text(one).strip() for one in cells])


def _within(question: str) -> tuple[str, tuple[str, ...]]:
    """Options on lines of their own, or after the end of a sentence. Lines below them are kept."""
    lines = question.split("\n")
    marks = [_MARKED.fullmatch(line) for line in lines]
    letters = "".join(mark[1] if mark else " " for mark in marks)
    if (first := letters.rfind("AB")) > 0:
        count = max(n for n in range(27) if letters.startswith(ascii_uppercase[:n], first))
        stem, below = "\n".join(lines[:first]), lines[first + count :]
        options = tuple(mark[2].strip() for mark in marks[first : first + count] if mark)
    else:
        stem, options = inline_options(question)
        below = question.rpartition(options[-1])[2].split("\n")[1:] if all(options or [""]) else []
        # In "the red dot is point A. The blue one is point B.", the letters mark no options.
        is_after_a_sentence = re.match(r"\s*Options:", question[len(stem) :]) or stem[-1:] in "?:.!"
        if not is_after_a_sentence or not all(options or [""]) or any(map(_MARKED.match, options)):
            return question, ()
    kept = [line for line in below if line.strip() and not _HOW_TO_ANSWER.search(line)]
    return "\n".join([stem.strip().removesuffix("Options:").strip(), *kept]), options


def _same(one: str, other: str) -> bool:
    return one.casefold().strip(". ") == other.casefold().strip(". ")
