"""How many items each kind gives, when some can give only a few that cannot be guessed."""

import math
from collections.abc import Mapping

from svc_sim.selection.balance import Pool
from svc_sim.selection.shares import allocate

_LEAST_SHARE, _LEAST_ITEMS = 0.5, 10
"""However guessable it is, a kind gives this share of what was asked, and this many."""
_LEAST_OF_SUPPLY = 0.3
"""But one that is short of candidates may still leave out its most guessable."""
_HEADROOM = 1.5
"""A kind is weighed for more than its share, in case others pass theirs on."""


def allot(
    pools: Mapping[str, Pool], asked: Mapping[str, int], counts: Mapping[str, int | None]
) -> dict[str, int]:
    """The total, and any count given, come first: they are met even with guessable items."""
    supply = {kind: pool.supply(sum(asked.values())) for kind, pool in pools.items()}
    wanted = allocate(asked, counts, supply)
    spare = sum(supply.values()) - sum(wanted.values())
    for kind, pool in pools.items():
        share = min(_LEAST_SHARE * asked[kind], _LEAST_OF_SUPPLY * supply[kind])
        least = max(asked[kind] if counts[kind] else share, _LEAST_ITEMS, supply[kind] - spare)
        if wanted[kind]:
            pool.weigh(min(math.ceil(least), wanted[kind]), math.ceil(_HEADROOM * wanted[kind]))
    while True:
        hidden = {k: min(supply[k], pools[k].unguessable or supply[k]) for k in pools}
        given = _topped_up(allocate(asked, counts, hidden), sum(wanted.values()), counts, supply)
        # Three answers can make 6 items with none over 35%, but not 7 or 8.
        over = {k: most for k in pools if (most := pools[k].supply(given[k])) < given[k]}
        if not over:
            return given
        supply |= over


def _topped_up(
    given: dict[str, int], total: int, counts: Mapping[str, int | None], supply: Mapping[str, int]
) -> dict[str, int]:
    """What is missing is the share of a kind with no name and nothing to give."""
    missing = total - sum(given.values())
    more = allocate({**given, "": missing}, {**counts, "": None}, {**supply, "": 0})
    return {kind: more[kind] for kind in given}
