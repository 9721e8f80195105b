"""Picking one kind's items so that the text gives little away, and houses and names are even."""

import itertools
import math
import random
import zlib
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from roomsight.blind.answers import Floats, number
from roomsight.blind.clues import Ints, Prompt
from svc_sim.selection.drawing import Grouping, Limits, draw, logit, lots
from svc_sim.selection.shelf import Shelf
from svc_sim.selection.weights import chances

_MOST_PERCENT_OF_COUNTS = 35
_LEAST_CEILING = 0.4
_NUMBER_BAND = 1.15
_EXACT_COUNTS = 20
_BLOCK = 8000
"""The most that are weighed together, which bounds memory."""
_WEIGHED_PER_ITEM, _LEAST_WEIGHED = 12, 300
"""More choice than this costs time and gains little."""
_STRETCH = 1.1
"""No chance is quite 1, so they add up to a little under what can be given."""
_SCENE_SPREAD, _TAKE_SPREAD, _ANSWER_SPREAD = 0.6, 0.3, 0.5
"""From 0, as common as among the candidates, to 1, all equally common."""
_NEW_CLIP_COST, _UNRENDERED_COST = 3.0, 1e6


class Entry(NamedTuple):
    """What selection needs to know of a candidate."""

    id: str
    scene: str
    clip: str
    answer: str
    options: tuple[str, ...] | None
    names: dict[str, list[str]]
    question: str = ""
    take: str = ""


def band(answer: str) -> str:
    """Numbers within about 15% of each other score alike, so they count as one answer."""
    value = number(answer)
    if value is None or value <= 0 or (answer.isdigit() and value <= _EXACT_COUNTS):
        return answer
    return f"~{round(math.log(value, _NUMBER_BAND))}"


class _Column:
    """One fact about every candidate, as small numbers."""

    def __init__(self) -> None:
        self.numbers: defaultdict[Hashable, int] = defaultdict(itertools.count().__next__)
        self._values = array("q")

    def extend(self, keys: Iterable[Hashable]) -> None:
        self._values.extend(map(self.numbers.__getitem__, keys))

    def values(self) -> Ints:
        return np.array(self._values, np.int64)

    def commonness(self) -> Floats:
        values = self.values()
        logarithms: Floats = np.log(np.bincount(values))
        return logarithms[values]


class Pool:
    """One kind's candidates, house by house. No answer may take much more than its share."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._shelf = Shelf[Entry]()
        self._hashes = array("Q")
        self._scenes, self._clips, self._takes = _Column(), _Column(), _Column()
        self._bands, self._positions = _Column(), _Column()
        self._are_counts, self._have_options = True, True
        self._chances: Floats | None = None
        self._weighed_for = 0
        self.unguessable: int | None = None
        """Once weighed, the most items that hide their answers, if that is a limit."""
        self.add(entries)

    def __len__(self) -> int:
        return len(self._hashes)

    @property
    def entries(self) -> list[Entry]:
        return list(self._shelf)

    def add(self, entries: Iterable[Entry]) -> None:
        new = list(entries)
        for entry in new:
            self._shelf.append(entry)
        # Not the scene's name: a house gives the same items whatever its file is called.
        keys = (f"{e.clip.rpartition('/')[2]} {e.id}" for e in new)
        self._hashes.extend(zlib.crc32(key.encode()) for key in keys)
        self._scenes.extend(e.scene for e in new)
        self._clips.extend(e.clip for e in new)
        self._takes.extend((e.clip, e.take) for e in new)
        bands = {answer: band(answer) for answer in {e.answer for e in new}}
        self._bands.extend(bands[e.answer] for e in new)
        self._positions.extend(
            e.options and (len(e.options), e.options.index(e.answer)) for e in new
        )
        self._are_counts &= all(map(str.isdigit, bands))
        self._have_options &= all(e.options for e in new)
        self._weighed_for = 0

    def most_per_answer(self, picks: int) -> int:
        answers = len(self._bands.numbers)
        if self._are_counts and answers >= 3:
            return max(1, _MOST_PERCENT_OF_COUNTS * picks // 100)
        return math.ceil(max(_LEAST_CEILING, 1 / max(answers, 1) + 0.05) * picks)

    def supply(self, at_most: int) -> int:
        """The most that can be picked, up to `at_most`, under the ceiling."""
        picks, sizes = min(at_most, len(self)), np.bincount(self._bands.values())
        while (allowed := int(np.minimum(sizes, self.most_per_answer(picks)).sum())) < picks:
            picks = allowed
        return picks

    def weigh(self, least: int, most: int) -> Floats:
        """Give each candidate its chance, for a pick of `least` to `most` items."""
        prior = -_SCENE_SPREAD * self._scenes.commonness() - _TAKE_SPREAD * self._takes.commonness()
        if not self._have_options:
            prior -= _ANSWER_SPREAD * self._bands.commonness()
        rows = self._worth_weighing(most)
        self._chances = np.zeros(len(self))
        for block, prompts in self._blocks(rows):
            share = len(block) / len(rows)
            self._chances[block] = chances(prompts, prior[block], least * share, most * share)
        hidden = round(self._chances.sum())
        self._weighed_for = round(_STRETCH * hidden) if hidden > least + 1 else least
        self.unguessable = self._weighed_for if self._weighed_for < most else None
        return self._chances

    def pick(
        self, count: int, preferred: set[str], opened: set[str], rng: random.Random
    ) -> list[Entry]:
        """Uses up the `preferred` clips first. `opened`, the clips in use, is added to."""
        if not count:
            return []
        if count >= len(self):
            picked = self.entries
        else:
            picked = list(
                itertools.compress(self._shelf, self._draw(count, preferred, opened, rng))
            )
        opened.update(entry.clip for entry in picked)
        return picked

    def _draw(
        self, count: int, preferred: set[str], opened: set[str], rng: random.Random
    ) -> list[bool]:
        chance = self._chances
        if chance is None or count > self._weighed_for:
            chance = self.weigh(count, count)
        chance = chance * count / chance.sum()
        clips, scenes, bands = self._clips.values(), self._scenes.values(), self._bands.values()
        # With little to choose from, saving a render would cost too much balance.
        new_clip = min(_NEW_CLIP_COST, math.log(len(self) / count))
        is_new = np.array([c not in opened and c not in preferred for c in self._clips.numbers])
        is_other = np.array([clip not in preferred for clip in self._clips.numbers])
        luck = logit(lots(np.array(self._hashes, np.uint64), rng.getrandbits(64)))
        costs = luck - logit(chance) + _UNRENDERED_COST * is_other[clips]
        # Even within each house too, or houses held out would be the opposite of the rest.
        in_scene = np.unique(scenes * len(self) + bands, return_inverse=True)[1]
        groupings = [
            Grouping(self._positions.values(), 0.25),
            Grouping(bands, 0.1),
            Grouping(in_scene, 0.2),
            Grouping(scenes, 0.1),
            Grouping(self._takes.values(), 0.2),
        ]
        limits = Limits(bands, self.most_per_answer(count), clips, new_clip * is_new)
        picked: list[bool] = draw(count, costs, chance, groupings, limits).tolist()
        return picked

    def _worth_weighing(self, items: int) -> Ints:
        """All, or a sample of a great many, in which rare answers have more than their share."""
        keys = np.log(lots(np.array(self._hashes, np.uint64), 0)) + self._bands.commonness() / 2
        return np.sort(np.argsort(keys)[: max(_LEAST_WEIGHED, _WEIGHED_PER_ITEM * items)])

    def _blocks(self, rows: Ints) -> Iterator[tuple[Ints, list[Prompt]]]:
        is_wanted = np.zeros(len(self), bool)
        is_wanted[rows] = True
        entries = itertools.compress(self._shelf, is_wanted.tolist())
        for block in np.array_split(rows, math.ceil(len(rows) / _BLOCK)):
            prompts = [
                Prompt(e.scene, e.question, e.options, e.answer, e.names)
                for e in itertools.islice(entries, len(block))
            ]
            has_options = np.array([bool(prompt.options) for prompt in prompts])
            for alike in (has_options, ~has_options):
                if alike.any():
                    yield block[alike], list(itertools.compress(prompts, alike))
