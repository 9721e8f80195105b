"""Example questions, and questions to solve."""

import ast
import contextlib
import re
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.reading.exemplar_text import is_exemplar_text, read_exemplar_text
from roomsight.reading.tables import Columns, Row, read_rows, table_format
from roomsight.reading.text import read_text
from roomsight.records.generation import MAX_QUESTION_CHARS, Question

_LETTERS = "ABCDEFGH"
_NAMES = {
    "id": ("id", "question id", "qid", "uid", "index"),
    "question": ("question", "questions", "question text", "q", "prompt", "query", "text"),
    "options": ("options", "choices", "candidates"),
    "scene": ("scene name", "scene", "scene id", "house"),
    "views": ("views",),
    **{letter: (letter, f"option {letter}", f"opt {letter}") for letter in _LETTERS},
}
_EXEMPLAR_NAMES = {
    "answer": ("answer", "ground truth", "gt", "label"),
    "hint": ("hint", "logic hint"),
    "count": ("count", "items", "quantity"),
    "definition": ("definition", "definitions", "answer definition", "question definition"),
    "capture": (
        *("capture", "captures", "capture instruction", "capture instructions"),
        *("camera instruction", "camera instructions", "capture text", "filming"),
    ),
    "camera": ("camera",),
}
_MOST_IN_A_LIST = {"options": 100, "views": 512}
_NO_VALUE = ("null", "none", "n/a", "na", "nan", "-", "[]")
_OPTION_LETTER = re.compile(r"\(?([A-Za-z])[.):]\s*(.+)", re.DOTALL)


def read_exemplars(path: Path) -> list[Question]:
    rows = _rows(path, Columns(_NAMES | _EXEMPLAR_NAMES, "question", ("answer", *_LETTERS)))
    return [_question(row, number) for number, row in enumerate(rows, 1)]


def read_questions(path: Path) -> list[tuple[str | int, Question]]:
    """Questions without their answers, each with its id as given: a number stays a number."""
    found: list[tuple[str | int, Question]] = []
    for number, row in enumerate(_rows(path, Columns(_NAMES, "question", tuple(_LETTERS))), 1):
        question = _question(row, number).model_copy(update={"answer": None, "hint": None})
        given = row.cells.get("id")
        found.append((given if type(given) is int else question.id, question))
    return found


def _rows(path: Path, columns: Columns) -> list[Row]:
    is_table = table_format(path) != "text" or path.suffix.lower() in (".csv", ".tsv")
    if not is_table and is_exemplar_text(text := read_text(path)):
        return read_exemplar_text(text, path)
    return read_rows(path, columns)


def _question(row: Row, number: int) -> Question:
    def text(name: str) -> str | None:
        return _text(row.cells[name], name, row.place) if name in row.cells else None

    def words(name: str) -> str | None:
        found = text(name) or ""
        if len(found) > MAX_QUESTION_CHARS:
            raise InputError(f"{row.place}: {name!r} is over {MAX_QUESTION_CHARS} characters long")
        return " ".join(found.split()) if found and found.casefold() not in _NO_VALUE else None

    if not isinstance(row.cells["question"], str):
        raise InputError(f"{row.place}: 'question' should be text")
    whole = text("question") or ""
    if len(whole) > MAX_QUESTION_CHARS:
        raise InputError(f"{row.place}: the question is over {MAX_QUESTION_CHARS} characters long")
    question, inline = _split_inline_options(whole)
    lettered = [option for letter in _LETTERS if (option := text(letter))]
    options = _without_letters(_list(row, "options")) or inline
    answer = text("answer")
    if len(lettered) > 1:
        options = options or lettered
    elif answer is None:
        answer = text("A")  # Columns Q and A.
    # A benchmark's `camera` column may hold a pose or an id, which is no instruction.
    camera = row.cells.get("camera")
    is_instruction = isinstance(camera, str) and re.match(r"\s*\w[\w'-]*,? +\w+ +\w", camera)
    try:
        return Question(
            id=text("id") or str(number),
            question=question,
            options=tuple(options),
            answer=_answer_text(answer, options),
            hint=text("hint"),
            count=_count(text("count"), row.place),
            scene=text("scene"),
            views=tuple(_list(row, "views")),
            definition=words("definition"),
            capture=words("capture") or (words("camera") if is_instruction else None),
        )
    except ValidationError as error:
        raise InputError(f"{row.place}: {describe_invalid(error)}") from None


def _text(value: Any, name: str, place: str) -> str:
    if isinstance(value, list | dict | tuple | set | bytes):
        raise InputError(f"{place}: {name!r} should be text or a number")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip().encode("utf-8", "replace").decode()


def _count(text: str | None, place: str) -> int | None:
    if text is None or (text.casefold() in _NO_VALUE and text.casefold() != "nan"):
        return None
    # A count is whole, so three digits after a separator can only be thousands.
    found = re.fullmatch(
        r"\+?([1-9]\d{0,2}(?:[,.'\u2019\s]\d{3}){1,3}|\d{1,10})(?:[.,]0{1,2})?", text
    )
    if not found:
        raise InputError(f"{place}: 'count' should be a whole number, 0 or more, not {text[:40]!r}")
    return int(re.sub(r"\D", "", found[1]))


def _list(row: Row, name: str) -> list[str]:
    value = row.cells.get(name, [])
    if isinstance(value, dict):
        value = [option for option in value.values() if option is not None]
    if not isinstance(value, list):
        value = _split_cell(str(value).strip())
    if len(value) > _MOST_IN_A_LIST[name]:
        raise InputError(f"{row.place}: has over {_MOST_IN_A_LIST[name]} {name}")
    return [_text(entry, name, row.place) for entry in value]


def _split_cell(cell: str) -> list[Any]:
    """A list as one cell holds it: JSON, Python or NumPy style, lettered, or separated."""
    if cell.casefold() in _NO_VALUE or len(cell) > MAX_QUESTION_CHARS:
        return [] if len(cell) <= MAX_QUESTION_CHARS else [cell[:MAX_QUESTION_CHARS]]
    if cell.startswith("[") and cell.endswith("]"):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return list(ast.literal_eval(re.sub(r"(['\"])\s+(['\"])", r"\1, \2", cell)))
        cell = cell[1:-1]
    if lettered := _split_inline_options(f"?\n{cell}")[1]:
        return list(lettered)
    separator = next((mark for mark in "\n|;" if mark in cell), ",")
    return [part for part in cell.split(separator) if part.strip()]


def _split_inline_options(text: str) -> tuple[str, list[str]]:
    """Part a question from the options `A. ...`, `B. ...` that follow it."""
    marks: list[re.Match[str]] = []
    for mark in re.finditer(r"(?<=[\s,;|])\(?([A-H])[.):]\s", text):
        if mark[1] == "A":
            marks = [mark]
        elif marks and mark[1] == ascii_uppercase[len(marks)]:
            marks.append(mark)
    if len(marks) < 2:
        return text, []
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    options = [text[mark.end() : end] for mark, end in zip(marks, ends, strict=True)]
    question = re.sub(r"(?:Options|Choices)\s*:\s*$", "", text[: marks[0].start()], flags=re.I)
    # An instruction to the model may follow the last option.
    return question.strip(), [option.strip().split("\n")[0].strip(" ,;|") for option in options]


def _without_letters(options: list[str]) -> list[str]:
    found = [match for option in options if (match := _OPTION_LETTER.fullmatch(option))]
    if "".join(match[1] for match in found).upper() != ascii_uppercase[: len(options)]:
        return options
    return [match[2].strip() for match in found]


def _answer_text(answer: str | None, options: list[str]) -> str | None:
    """The option itself, where the answer gives its letter."""
    if answer is None or answer in options:
        return answer
    # A decimal comma is respelt in the answer's cell, but not inside a list of options.
    if respelt := [option for option in options if option.replace(",", ".") == answer]:
        return respelt[0]
    found = re.match(r"\(?([A-Za-z])(?:[.):]|$)", answer)
    position = ascii_uppercase.index(found[1].upper()) if found else len(options)
    return options[position] if position < len(options) else answer
