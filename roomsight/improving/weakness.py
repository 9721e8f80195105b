"""How far a run is from mastering each family, and so each family's share of new data."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from roomsight.benchmarks.families import named
from roomsight.blind.answers import number, relative_accuracy
from roomsight.errors import InputError
from roomsight.improving.families import our_family
from roomsight.records.evaluation import RunItem
from roomsight.records.generation import FamilyWeight, Focus
from roomsight.run import Run

_PRIOR_QUESTIONS = 8
"""Every family starts with this many at the run's mean skill, so that a few cannot swing it."""
_EVEN_SHARE = 0.2
"""Of the items go to all families alike, so that what the model knows is still practised."""
_MOST_CHANCE = 0.9
_MOST_TRUTHS_PAIRED = 300
_NOT_THE_MODELS_FAULT = ("missing_input", "parser_failure")


class _Answer(NamedTuple):
    question: str
    score: float
    chance: float | None
    """Known only where the answers are offered."""
    truth: str
    metric: str


def find_focus(run: Run) -> Focus:
    answers: dict[str, list[_Answer]] = {}
    unmapped: set[str] = set()
    for item in run:
        if (family := our_family(run.summary.layout, item)) is None:
            unmapped.add(item.family)
            continue
        own = answers.setdefault(family, [])
        if not (item.unanswered or item.ending in _NOT_THE_MODELS_FAULT):
            # By our reading: a reply that only an official rule misses shows no spatial weakness.
            score = min(1, max(0, item.robust))
            own.append(_Answer(item.circle or item.id, score, _odds(item), item.truth, item.metric))
    if not answers:
        raise InputError(
            f"{run.path}: none of its families has a counterpart in Roomsight "
            f"({named(sorted(unmapped))}). docs/improving.md lists the benchmarks that do."
        )
    if not any(answers.values()):
        raise InputError(f"{run.path}: no question was answered, so it shows no weakness")
    return Focus(
        model=run.settings.model,
        benchmark=run.settings.benchmark,
        families=_weigh(dict(sorted(answers.items()))),
        unmapped=tuple(sorted(unmapped)),
    )


def _weigh(answers: dict[str, list[_Answer]]) -> tuple[FamilyWeight, ...]:
    sizes = np.array([len({one.question for one in own}) for own in answers.values()])
    scores = np.array([fmean(one.score for one in own) if own else 0 for own in answers.values()])
    chances = np.array([min(_chance(own), _MOST_CHANCE) for own in answers.values()])
    # A score under chance is no worse than a guess, and must not drag the others' prior down.
    measured = np.clip((scores - chances) / (1 - chances), 0, 1)
    prior = np.average(measured, weights=sizes)
    skills = (sizes * measured + _PRIOR_QUESTIONS * prior) / (sizes + _PRIOR_QUESTIONS)
    needs = np.square(1 - skills) + 1e-9
    shares = _EVEN_SHARE / len(needs) + (1 - _EVEN_SHARE) * needs / needs.sum()
    figures = np.round(100 * np.column_stack([scores, chances, skills, shares]), 3).tolist()
    return tuple(
        FamilyWeight(family=name, questions=n, score=score, chance=chance, skill=skill, share=share)
        for name, n, (score, chance, skill, share) in zip(
            answers, sizes.tolist(), figures, strict=True
        )
    )


def _odds(item: RunItem) -> float | None:
    if item.labels:
        right = item.truth.split(",")
        return 1 / math.comb(len(item.labels), len(right) if set(right) < set(item.labels) else 1)
    return 0.5 if item.truth in ("yes", "no") else None


def _chance(answers: Sequence[_Answer]) -> float:
    blind = _swapped([one for one in answers if one.chance is None])
    return fmean(blind if one.chance is None else one.chance for one in answers) if answers else 0


def _swapped(answers: Sequence[_Answer]) -> float:
    """What one question's truth scores as the answer to another. It needs no look at a picture."""
    some = answers[:: math.ceil(len(answers) / _MOST_TRUTHS_PAIRED) or 1]
    if len(some) < 2:
        return 0
    truths = np.array([one.truth for one in some])
    scores = (truths[:, None] == truths).astype(float)
    values = np.array([number(one.truth.partition(" ")[0]) for one in some], float)
    if some[0].metric == "vsi_mra":
        scores = np.maximum(scores, relative_accuracy(values[:, None], values))
    elif some[0].metric == "count_ratio":
        larger = np.maximum(np.maximum(values[:, None], values), 1)
        scores = np.fmax(scores, np.minimum(values[:, None], values) / larger)
    return float(scores[~np.eye(len(some), dtype=bool)].mean())
