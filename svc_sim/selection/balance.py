"""Picking one kind's items so that answers, option positions, categories and houses are even."""

import contextlib
import math
import operator
import random
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

_WINDOW = 40
"""Each pick is the best of this many drawn at random, which keeps the cost linear."""
_LEAST_CEILING = 0.4
_NUMBER_BAND = 1.15
_NEW_CLIP_COST = 3.0

Feature = tuple[Hashable, float, float]
"""A tally, what picking this candidate adds to it, and how much its size matters."""


class Entry(NamedTuple):
    """What selection needs to know of a candidate."""

    id: str
    scene: str
    clip: str
    answer: str
    options: tuple[str, ...] | None
    names: dict[str, list[str]]


def band(answer: str) -> str:
    """Numbers within about 15% of each other score alike, so they count as one answer."""
    try:
        return f"~{round(math.log(float(answer), _NUMBER_BAND))}"
    except (ValueError, OverflowError):
        return answer


class Pool:
    """One kind's candidates. No answer may take much more than its fair share of the picks."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._band_of = [band(entry.answer) for entry in entries]
        self._bands = Counter(self._band_of)
        self._ceiling = max(_LEAST_CEILING, 1 / max(len(self._bands), 1) + 0.05)

    def most_per_answer(self, picks: int) -> int:
        return math.ceil(self._ceiling * picks)

    def supply(self, at_most: int) -> int:
        """The most that can be picked, up to `at_most`, under the ceiling."""
        picks = min(at_most, len(self.entries))
        while (
            allowed := sum(min(n, self.most_per_answer(picks)) for n in self._bands.values())
        ) < picks:
            picks = allowed
        return picks

    def pick(
        self, count: int, preferred: set[str], opened: set[str], rng: random.Random
    ) -> list[Entry]:
        """Uses up the `preferred` clips first. `opened`, the clips in use, is added to."""
        if count == len(self.entries):
            opened.update(entry.clip for entry in self.entries)
            return list(self.entries)
        tallies = _Tallies()
        taken = Counter[str]()
        most = self.most_per_answer(count)
        picked: list[Entry] = []
        for is_preferred in (True, False):
            left = [n for n, e in enumerate(self.entries) if (e.clip in preferred) == is_preferred]
            while left and len(picked) < count:
                window = rng.sample(range(len(left)), min(_WINDOW, len(left)))
                if full := [row for row in window if taken[self._band_of[left[row]]] >= most]:
                    _remove(left, full)
                    continue
                entries = [self.entries[left[row]] for row in window]
                costs = [
                    tallies.cost(entry) + (0 if entry.clip in opened else _NEW_CLIP_COST)
                    for entry in entries
                ]
                best = costs.index(min(costs))
                tallies.add(entries[best])
                taken[self._band_of[left[window[best]]]] += 1
                opened.add(entries[best].clip)
                picked.append(entries[best])
                _remove(left, [window[best]])
        return picked


class _Tallies:
    """What has been picked so far. A pick costs the rise in a weighted sum of squared tallies."""

    def __init__(self) -> None:
        self._places: dict[Hashable, int] = {}
        self._values: list[float] = []
        self._terms: dict[str, tuple[float, list[float], Any]] = {}

    def cost(self, entry: Entry) -> float:
        # Each entry is priced many times, so its features are turned into numbers once.
        if entry.id not in self._terms:
            features = list(_features(entry))
            self._terms[entry.id] = (
                sum(weight * step * step for _, step, weight in features),
                [2 * weight * step for _, step, weight in features],
                operator.itemgetter(*(self._place(key) for key, _, _ in features)),
            )
        fixed, slopes, values_of = self._terms[entry.id]
        return fixed + float(sum(map(operator.mul, slopes, values_of(self._values))))

    def add(self, entry: Entry) -> None:
        del self._terms[entry.id]
        for key, step, _ in _features(entry):
            self._values[self._place(key)] += step

    def _place(self, key: Hashable) -> int:
        place = self._places.setdefault(key, len(self._values))
        if place == len(self._values):
            self._values.append(0.0)
        return place


def _remove(entries: list[int], rows: Iterable[int]) -> None:
    for row in sorted(rows, reverse=True):
        entries[row] = entries[-1]
        entries.pop()


def _features(entry: Entry) -> Iterator[Feature]:
    answer = band(entry.answer)
    named = [(slot, name) for slot, names in entry.names.items() for name in names]
    yield ("scene", entry.scene), 1, 0.5
    yield ("answer", answer), 1, 1.5
    for slot, name in named:
        yield ("name", name), 1, 0.5 / len(named)
        if entry.options is None:
            yield (slot, name, answer), 1, 3 / len(named)
    options = entry.options or ()
    if options and answer.startswith("~"):
        with contextlib.suppress(ValueError):
            yield ("rank", sorted(options, key=float).index(entry.answer)), 1, 4
    for position, option in enumerate(options):
        # Summed over the picks, this is 0 for an option that is right as often as chance.
        excess = (option == entry.answer) - 1 / len(options)
        yield ("position", len(options), position), excess, 4
        parts = option.split(", ")
        for place, part in enumerate(parts):
            yield ("part", len(parts), place, part), excess, 6 / len(parts)
        if len(parts) == 1:
            for slot, name in named:
                yield (slot, name, option), excess, 2
