"""Drawing candidates by their chances, with less left to luck than a lottery would leave."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomsight.blind.answers import Floats
from roomsight.blind.clues import Ints

_WINDOW = 512
"""Each pick is the best of this many, which keeps the cost linear."""
_BARRED = 1e9


class Grouping(NamedTuple):
    """Each candidate's group, and what each pick that a group is ahead of its due costs."""

    groups: Ints
    weight: float


class Limits(NamedTuple):
    answers: Ints
    most_per_answer: int
    clips: Ints
    clip_costs: Floats
    """What it costs to be the first pick from each clip."""


def lots(hashes: NDArray[np.uint64], salt: int) -> Floats:
    """From 0 to 1. A candidate's lot is its own, so selecting again picks much the same ones."""
    mixed = hashes ^ np.uint64(salt)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(factor)
    return ((mixed >> np.uint64(12)) + 0.5) / 2.0**52


def logit(chance: Floats) -> Floats:
    chance = np.clip(chance, 1e-12, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def draw(
    count: int, costs: Floats, chances: Floats, groupings: Sequence[Grouping], limits: Limits
) -> NDArray[np.bool_]:
    """The cheapest, while each group keeps near the share that its chances add up to."""
    dues = [np.bincount(one.groups, chances) * one.weight / chances.sum() for one in groupings]
    answer_room = np.full(limits.answers.max() + 1, limits.most_per_answer)
    tables = [np.zeros(len(answer_room)), limits.clip_costs, *(np.zeros(len(due)) for due in dues)]
    starts = np.cumsum([0, *map(len, tables)])[:-1, None]
    places = np.stack([limits.answers, limits.clips, *(one.groups for one in groupings)]) + starts
    prices, due = np.concatenate(tables), np.concatenate([0 * tables[0], 0 * tables[1], *dues])
    steps = np.array([0, 0, *(one.weight for one in groupings)])
    picked, made = np.zeros(len(costs), bool), 0
    waiting = np.argsort(costs, kind="stable")
    while made < count and len(waiting):
        window = waiting[:_WINDOW]
        own = places[:, window]
        falls = due[own].sum(axis=0)
        fixed = costs[window] - made * falls
        for _ in range(min(_WINDOW // 4, count - made)):
            totals = fixed + prices[own].sum(axis=0)
            best = totals.argmin()
            if totals[best] > _BARRED / 2:
                break
            picked[window[best]], made = True, made + 1
            fixed -= falls
            fixed[best] = _BARRED
            answer, clip = own[:2, best]
            prices[own[:, best]] += steps
            prices[clip] = 0
            answer_room[answer] -= 1
            if not answer_room[answer]:
                prices[answer] = _BARRED
        left = window[~picked[window] & (answer_room[own[0]] > 0)]
        waiting = waiting[len(window) - len(left) :]
        waiting[: len(left)] = left
    return picked
