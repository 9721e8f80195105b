"""A guesser that never sees the pictures, scored on houses that it did not learn from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from roomsight.blind.answers import Floats, guess_scores, number
from roomsight.blind.clues import Prompt, option_clues, question_clues
from roomsight.records.item import Item
from roomsight.records.manifest import BlindScore

LEAST_ITEMS = 20
_FOLDS = 5
_NUMBERS_GUESSED = 60
_STEPS = 12
_CHOICE_RIDGE, _OPEN_RIDGE = 10.0, 2.0


def prompt_of(item: Item) -> Prompt:
    return Prompt(item.scene, item.question, item.options, item.answer, {})


def blind_score(items: Iterable[Item]) -> BlindScore | None:
    """For one family. None with few items, one house, or answers that seldom repeat."""
    return score_prompts([prompt_of(item) for item in items])


def score_prompts(prompts: Sequence[Prompt]) -> BlindScore | None:
    """Where only some have options, the larger part is scored."""
    has_options = 2 * sum(bool(prompt.options) for prompt in prompts) >= len(prompts)
    prompts = sorted(
        (prompt for prompt in prompts if bool(prompt.options) == has_options),
        key=lambda prompt: (prompt.scene, prompt.question, prompt.options, prompt.answer),
    )
    if len(prompts) < LEAST_ITEMS or prompts[0].scene == prompts[-1].scene:
        return None
    return _choose(prompts) if has_options else _answer(prompts)


def _choose(prompts: Sequence[Prompt]) -> BlindScore:
    options = option_clues(prompts)
    owner = options.question
    sizes = np.bincount(owner)
    means = sparse.csr_array((1 / sizes[owner], (owner, np.arange(len(owner)))))
    clues = options.clues[:, np.flatnonzero(options.clues.sum(axis=0) > 1)]
    # Only how an option differs from the others of its question can help to choose it.
    clues = clues - (means @ clues)[owner]
    excess = (options.is_right - 1 / sizes[owner])[:, None]
    marks = np.zeros(len(owner))
    for held_out in _folds(prompts):
        rows = held_out[owner]
        marks[rows] = (clues[rows] @ _ridge(clues[~rows], excess[~rows], _CHOICE_RIDGE))[:, 0]
    is_top = marks >= np.maximum.reduceat(marks, np.cumsum(sizes) - sizes)[owner] - 1e-9
    earned = np.bincount(owner, is_top & options.is_right) / np.bincount(owner, is_top)
    variance = ((sizes - 1) / sizes**2).mean()
    return _result(earned, (1 / sizes).mean(), variance, "accuracy", "chance")


def _answer(prompts: Sequence[Prompt]) -> BlindScore | None:
    """Learns what each guess would score, and makes the most promising."""
    scores = guess_scores([prompt.answer for prompt in prompts], _NUMBERS_GUESSED)
    if not scores.size:
        return None
    clues, earned = question_clues(prompts), np.zeros(len(prompts))
    for held_out in _folds(prompts):
        mean = scores[~held_out].mean(axis=0)
        weights = _ridge(clues[~held_out], scores[~held_out] - mean, _OPEN_RIDGE)
        earned[held_out] = scores[held_out, (mean + clues[held_out] @ weights).argmax(axis=1)]
    has_numbers = any(number(prompt.answer) is not None for prompt in prompts)
    metric = "mean relative accuracy" if has_numbers else "accuracy"
    constant = scores[:, scores.mean(axis=0).argmax()]
    return _result(earned, constant.mean(), (earned - constant).var(), metric, "best constant")


def _result(
    earned: Floats, chance: float, variance: float, metric: str, baseline: str
) -> BlindScore:
    return BlindScore(
        items=len(earned),
        metric=metric,
        score=round(100 * earned.mean(), 1),
        baseline=baseline,
        chance=round(100 * chance, 1),
        noise=round(200 * (variance / len(earned)) ** 0.5, 1),
    )


def _folds(prompts: Sequence[Prompt]) -> Iterator[NDArray[np.bool_]]:
    """Houses are dealt out in order of size, so that the folds are about equal."""
    houses = Counter(prompt.scene for prompt in prompts).most_common()
    fold_of = {house: rank % _FOLDS for rank, (house, _) in enumerate(houses)}
    folds = np.array([fold_of[prompt.scene] for prompt in prompts])
    return (folds == fold for fold in range(min(_FOLDS, len(houses))))


def _ridge(clues: sparse.csr_array, targets: Floats, penalty: float) -> Floats:
    """Ridge regression by conjugate gradients. SciPy's solvers take one target at a time."""
    by_clue = clues.T
    scale = 1 / (by_clue.power(2).sum(axis=1)[:, None] + penalty)
    residual = by_clue @ targets
    weights, direction = np.zeros_like(residual), scale * residual
    size = (residual * direction).sum(axis=0) + 1e-30
    for _ in range(_STEPS):
        change = by_clue @ (clues @ direction) + penalty * direction
        length = size / ((direction * change).sum(axis=0) + 1e-30)
        weights, residual = weights + length * direction, residual - length * change
        size, before = (scale * residual**2).sum(axis=0) + 1e-30, size
        direction = scale * residual + size / before * direction
    fitted: Floats = weights
    return fitted
