"""Counts over a dataset's items, gathered a house at a time."""

import heapq
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from roomsight.blind.clues import Prompt
from roomsight.blind.guesser import prompt_of, score_prompts
from roomsight.records.item import SPLITS, Item, Split
from roomsight.records.manifest import Counts, FamilyAudit
from roomsight.records.scene import Scene

_SAMPLES_PER_FAMILY = 2
_ANSWERS_LISTED = 12
_MOST_GUESSED = 4000
"""Of a larger family, the guesser is scored on a fair sample."""


class Tally:
    def __init__(self) -> None:
        self.answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.units: dict[str, str | None] = {}
        self.sources = Counter[tuple[str, str]]()
        """Houses by origin and licence."""
        self._positions: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._most_options = Counter[str]()
        self._splits = Counter[Split]()
        self._images = 0
        self._samples: defaultdict[str, list[Item]] = defaultdict(list)
        self._prompts: defaultdict[str, list[tuple[int, str, Prompt]]] = defaultdict(list)

    def add(self, scene: Scene, split: Split, items: Iterable[Item]) -> None:
        self.sources[scene.source.origin, scene.source.licence] += 1
        self._images += len(scene.views)
        for item in items:
            family = item.family
            self._splits[split] += 1
            self.answers[family][item.answer] += 1
            self.units[family] = item.unit
            if item.options:
                self._positions[family][item.options.index(item.answer)] += 1
                self._most_options[family] = max(self._most_options[family], len(item.options))
            # An id ends in a hash, so the lowest few are a fair sample.
            kept = sorted([*self._samples[family], item], key=lambda one: one.id[-8:])
            self._samples[family] = kept[:_SAMPLES_PER_FAMILY]
            prompts = self._prompts[family]
            keep = heapq.heappush if len(prompts) < _MOST_GUESSED else heapq.heappushpop
            keep(prompts, (zlib.crc32(item.id.encode()), item.id, prompt_of(item)))

    def counts(self) -> Counts:
        return Counts(
            items=self._splits.total(),
            scenes=self.sources.total(),
            images=self._images,
            by_split={split: self._splits[split] for split in SPLITS},
            by_family={family: self.answers[family].total() for family in sorted(self.answers)},
        )

    def audit(self) -> dict[str, FamilyAudit]:
        return {
            family: FamilyAudit(
                answers=dict(answers.most_common(_ANSWERS_LISTED)),
                majority_share=round(max(answers.values()) / answers.total(), 3),
                option_positions=tuple(
                    self._positions[family][n] for n in range(self._most_options[family])
                ),
                blind=score_prompts([prompt for _, _, prompt in self._prompts[family]]),
            )
            for family, answers in sorted(self.answers.items())
        }

    def samples(self) -> list[Item]:
        return [item for family in sorted(self._samples) for item in self._samples[family]]
