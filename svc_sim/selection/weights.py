"""Each candidate's chance of being picked, set against a guesser that reads only the text.

The guesser learns from the candidates as they are weighted, those that it gets right lose weight,
and so on until no clue foretells the answer. A clue keeps as much lean as luck would give it: were
it balanced exactly, what some houses have too much of the rest would lack, and a guesser that
learned from those would be reliably wrong on these.
"""

import itertools
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from roomsight.blind.answers import Floats, guess_scores
from roomsight.blind.clues import Ints, Prompt, incidence, numbered, option_clues, question_clues

_ROUNDS = 28
_ROUNDS_PER_REVIEW = 4
_STEP, _MOMENTUM = 2.0, 0.8
_NUMBERS_GUESSED = 12
_LEAST_SEEN = 3
_LEAST_LUCK, _FIRST_LUCK, _MOST_LUCK = 1.0, 2.0, 2.1
"""The lean that a clue may keep, in standard deviations."""
_AIM = 0.94
"""Squared leans over what luck would give. Near 1, a guesser scores chance elsewhere."""
_FEW_AIM, _FEW_LUCK = 1.9, 22.0
"""Added, over the root of the number of items: among few, most leans are luck."""
_COMMON = 3.0
"""A clue of many questions keeps less, since a guesser would trust it more."""
_FORGETTING = 0.035
"""Where a clue cannot be balanced, as a mug's size cannot, this keeps some such questions in."""
_HIGHEST_LEVEL = 3.0
_NAME_SPREAD = 0.7
"""From 0, names as common as among the candidates, to 1, all equally common."""
_PLAIN_PACE, _PLAIN_LUCK = 5.0, 0.4
"""An option itself is the first clue that any guesser tries, so it is balanced fastest and best."""


def chances(prompts: Sequence[Prompt], prior: Floats, least: float, most: float) -> Floats:
    """They add up to as many as can be hidden from the guesser, kept within `least` and `most`.

    The prompts come house by house, and all or none have options. `prior` is a logit for each.
    """
    least = min(least, 0.98 * len(prompts))
    names = [[*itertools.chain(*prompt.names.values())] for prompt in prompts]
    prior = prior - _NAME_SPREAD * _commonness(names)
    logits = prior = prior - prior.mean()
    guesser, level = _Guesser(prompts), 0.0
    for round_number in range(_ROUNDS if guesser.has_clues else 0):
        level = _level(logits, level, least, most, steps=2)
        review = round_number % _ROUNDS_PER_REVIEW == 0
        logits = prior - guesser.learn(logistic(logits + level), review)
    return logistic(logits + _level(logits, level, least, most, steps=12))


def logistic(logits: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(np.minimum(-logits, 60)))
    return chance


class _Guesser:
    """A linear model, fitted by proximal gradient steps with a penalty on each weight's size."""

    def __init__(self, prompts: Sequence[Prompt]) -> None:
        self._scores: Floats | None = None
        if prompts[0].options:
            clues, plain = _clues_of_the_right_option(prompts)
        else:
            clues, plain = question_clues(prompts), 0
            self._scores = guess_scores([prompt.answer for prompt in prompts], _NUMBERS_GUESSED)
        kept = np.flatnonzero(np.bincount(clues.indices) >= _LEAST_SEEN)
        self._clues, is_plain = clues[:, kept], (kept < plain)[:, None]
        self.has_clues = self._clues.nnz > 0 and (self._scores is None or self._scores.size > 0)
        self._by_clue = self._clues.T.tocsr()
        self._by_house, self._first_house = _split_by_house(self._by_clue, prompts)
        self._amounts = abs(self._by_clue)
        self._pace = np.where(is_plain, _PLAIN_PACE, 1)
        self._amount_in_each = self._amounts.T @ self._pace
        shares = np.diff(self._by_clue.indptr)[:, None] / len(prompts)
        self._leeway = np.where(is_plain, _PLAIN_LUCK, 1) / (1 + _COMMON * shares)
        self._luck = _FIRST_LUCK
        self._weights = self._last = self._rate = self._allowed = np.zeros((1, 1))

    def learn(self, chance: Floats, review: bool) -> Floats:
        """One step on the candidates so weighted. Gives how plainly it now sees each answer."""
        gain, kept = np.ones((len(chance), 1)), 1.0
        if self._scores is not None:
            gain, kept = self._scores - chance @ self._scores / chance.sum(), 1 - _FORGETTING
        weighted = chance[:, None] * gain
        lean = self._by_clue @ weighted
        if review:
            self._review(chance, gain, lean)
        moved = self._weights + self._rate * lean
        fitted = kept * (moved - np.clip(moved, -self._allowed, self._allowed))
        self._weights, self._last = fitted + _MOMENTUM * (fitted - self._last), fitted
        margins: Floats = (self._clues @ self._weights * gain).sum(axis=1)
        return margins

    def _review(self, chance: Floats, gain: Floats, lean: Floats) -> None:
        """A squared lean, less each house's own, is what one house's questions tell of others'."""
        weighted = chance[:, None] * gain
        by_luck = np.add.reduceat((self._by_house @ weighted) ** 2, self._first_house)
        trust = 1 / (self._amounts @ chance + _LEAST_SEEN)
        ratio = ((trust @ lean**2).sum() + 1e-9) / ((trust @ by_luck).sum() + 1e-9)
        root = np.sqrt(chance.sum() + 1)
        luck = self._luck * np.sqrt((_AIM + _FEW_AIM / root) / ratio)
        self._luck = float(min(max(luck, _LEAST_LUCK), _MOST_LUCK + _FEW_LUCK / root))
        reach = self._amount_in_each * np.abs(gain).sum(axis=1, keepdims=True)
        self._rate = _STEP * self._pace / (self._amounts @ (np.abs(weighted) * reach) + 1e-9)
        self._allowed = self._rate * self._luck * self._leeway * np.sqrt(by_luck)


def _clues_of_the_right_option(prompts: Sequence[Prompt]) -> tuple[sparse.csr_array, int]:
    """Less those of the mean option. So a clue that tells nothing adds up to about 0."""
    options = option_clues(prompts)
    excess = options.is_right - 1 / np.bincount(options.question)[options.question]
    clues = sparse.csr_array((excess, (options.question, np.arange(len(excess))))) @ options.clues
    clues.data[np.abs(clues.data) < 1e-9] = 0
    clues.eliminate_zeros()
    return clues, options.plain


def _split_by_house(
    by_clue: sparse.csr_array, prompts: Sequence[Prompt]
) -> tuple[sparse.csr_array, Ints]:
    """A row for each clue in each house, and each clue's first such row."""
    is_first = np.diff(numbered(p.scene for p in prompts)[by_clue.indices], prepend=-1) != 0
    is_first[by_clue.indptr[:-1]] = True
    starts = np.flatnonzero(is_first)
    parts = (by_clue.data, by_clue.indices, np.append(starts, by_clue.nnz))
    rows = sparse.csr_array(parts, shape=(len(starts), len(prompts)))
    return rows, np.searchsorted(starts, by_clue.indptr[:-1])


def _commonness(rows: Sequence[Sequence[str]]) -> Floats:
    """For each row, the mean logarithm of how many rows hold each of its keys."""
    keys = incidence(rows)
    means: Floats = keys @ np.log(keys.sum(axis=0)) / np.maximum(keys.sum(axis=1), 1)
    return means


def _level(logits: Floats, level: float, least: float, most: float, steps: int) -> float:
    """What to add to every logit, by Newton's method."""
    for _ in range(steps):
        chance = logistic(logits + level)
        total, slope = float(chance.sum()), float(chance @ (1 - chance)) + 1e-9
        low, high = (level + min(max((aim - total) / slope, -2), 2) for aim in (least, most))
        level = min(max(_HIGHEST_LEVEL, low), high)
    return level
