"""How many items each kind of question is asked for, and gets."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean

DEFAULT_ITEMS = 1000
_DEFAULT_PER_KIND = 100
_WEIGHT_STEPS = 10**6


def default_total(counts: Mapping[str, int | None]) -> int:
    if all(count is None for count in counts.values()):
        return DEFAULT_ITEMS
    return sum(_DEFAULT_PER_KIND if count is None else count for count in counts.values())


def weigh_kinds(families: Mapping[str, str], shares: Mapping[str, float]) -> dict[str, int]:
    """Kinds divide their family's share. A family that has none gets the mean one."""
    sizes, mean = Counter(families.values()), fmean(shares.values())
    return {
        kind: max(1, round(_WEIGHT_STEPS * shares.get(family, mean) / sizes[family]))
        for kind, family in families.items()
    }


def ask(
    total: int, counts: Mapping[str, int | None], weights: Mapping[str, int] | None = None
) -> dict[str, int]:
    """Kinds with a count get it, and the rest share what is left, equally or by `weights`.

    Counts that exceed the total, or that leave items with no kind to take them, are scaled.
    """
    fixed = {kind: count for kind, count in counts.items() if count is not None}
    free = [kind for kind in counts if kind not in fixed]
    spare = total - sum(fixed.values())
    if free and spare >= 0:
        asked = fixed | _divide(spare, {kind: weights[kind] if weights else 1 for kind in free})
    else:
        asked = _divide(total, fixed)
    return {kind: asked.get(kind, 0) for kind in counts}


def allocate(
    asked: Mapping[str, int], counts: Mapping[str, int | None], supply: Mapping[str, int]
) -> dict[str, int]:
    """A kind that runs out passes its share on: to kinds with no count, then to those with one."""
    given = {kind: min(asked[kind], supply[kind]) for kind in asked}
    free = [kind for kind, count in counts.items() if count is None]
    for takers in (free, [kind for kind, count in counts.items() if count]):
        while spare := sum(asked.values()) - sum(given.values()):
            able = sorted((k for k in takers if given[k] < supply[k]), key=given.__getitem__)
            if not able:
                break
            for kind, more in _divide(spare, dict.fromkeys(able, 1)).items():
                given[kind] = min(given[kind] + more, supply[kind])
    return given


def _divide(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """In proportion, with what is left over going to the largest remainders."""
    whole = sum(weights.values()) or 1
    parts = {kind: total * weight // whole for kind, weight in weights.items()}
    eligible = (kind for kind in weights if weights[kind])
    by_remainder = sorted(eligible, key=lambda kind: -(total * weights[kind] % whole))
    for kind in by_remainder[: total - sum(parts.values())]:
        parts[kind] += 1
    return parts
