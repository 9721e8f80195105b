"""Which examples a step sees, and how far it moves. Both follow from its number alone."""

import math
from functools import lru_cache

import numpy as np

from roomsight.hashing import derive_seed

_WARM_UP_SHARE = 0.05


def batch_of(step: int, size: int, examples: int, seed: int) -> list[int]:
    """Places among the examples. Each epoch shows every one once, in an order of its own."""
    turns = (divmod(turn, examples) for turn in range(step * size, (step + 1) * size))
    return [_order(examples, seed, epoch)[place] for epoch, place in turns]


def rate_share(step: int, steps: int) -> float:
    """Of the peak learning rate: a straight rise, then a straight fall."""
    rise = math.ceil(steps * _WARM_UP_SHARE)
    return min((step + 1) / rise, (steps - step) / (steps - rise + 1))


@lru_cache(maxsize=2)
def _order(examples: int, seed: int, epoch: int) -> list[int]:
    random = np.random.default_rng(derive_seed("order", seed, epoch))
    return [int(place) for place in random.permutation(examples)]
