"""Answers given without options: which guesses are worth making, and what each would score."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
_COORDINATES = re.compile(r"[\[(\s]+-?\d")
_MOST_TEXT_GUESSES = 48
_LEAST_SHARE_REPEATED = 0.3


def number(answer: str) -> float | None:
    return float(answer) if _NUMBER.fullmatch(answer) else None


def guess_scores(answers: Sequence[str], most_numbers: int) -> Floats:
    """A row for each answer and a column for each guess. No columns if answers seldom repeat."""
    values = np.array([math.nan if (n := number(answer)) is None else n for answer in answers])
    is_number = ~np.isnan(values)
    numbers = np.unique(values[is_number])
    if len(numbers) > most_numbers:
        numbers = np.unique(np.quantile(values[is_number], np.linspace(0.01, 0.99, most_numbers)))
    texts = Counter(a for a in answers if number(a) is None and not _COORDINATES.match(a))
    repeated = {text: count for text, count in texts.most_common(_MOST_TEXT_GUESSES) if count > 1}
    if is_number.sum() + sum(repeated.values()) < _LEAST_SHARE_REPEATED * len(answers):
        return np.zeros((len(answers), 0))
    columns = {text: column for column, text in enumerate(repeated)}
    same = np.array([columns.get(answer, -1) for answer in answers])[:, None] == np.arange(
        len(columns)
    )
    return np.hstack([relative_accuracy(numbers, values[:, None]), same])


def relative_accuracy(guess: Floats, truth: Floats) -> Floats:
    """VSI-Bench's: the share of the tolerances 5%, 10%, ... 50% that a guess is within."""
    error = np.abs(guess - truth) / np.maximum(np.abs(truth), 1e-9)
    passed: Floats = np.clip(np.floor(11 + 1e-9 - 20 * error), 0, 10)
    return np.nan_to_num(passed / 10)
