"""The houses that runs and datasets have used, so that new data can keep clear of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from roomsight.dataset import Dataset
from roomsight.hashing import derive_seed
from roomsight.run import Run

_GENERATED = re.compile(r"house-(-?\d+)-\d{5,}")
_SEEDS = 10**9


def generated_name(seed: int, number: int) -> str:
    return f"house-{seed}-{number:05d}"


def content_hashes(dataset: Dataset) -> set[str]:
    return {dataset.scene(name).source.content_hash for name in dataset.manifest.splits}


@dataclass
class UsedHouses:
    names: set[str] = field(default_factory=set)
    hashes: set[str] = field(default_factory=set)
    """Of their layouts. A run keeps names only."""

    @classmethod
    def of(cls, run: Run | None, datasets: Iterable[Dataset]) -> "UsedHouses":
        used = cls({item.scene.casefold() for item in run or () if item.scene})
        for dataset in datasets:
            used.names |= {name.casefold() for name in dataset.manifest.splits}
            used.hashes |= content_hashes(dataset)
        return used

    def has(self, name: str) -> bool:
        return name.casefold() in self.names

    def fresh_seed(self, seed: int, *salt: object) -> int:
        """`seed`, unless a house of its series is used. Then no house of that series is safe."""
        series = {int(found[1]) for name in self.names if (found := _GENERATED.fullmatch(name))}
        while seed in series:
            seed = derive_seed("fresh", seed, *salt) % _SEEDS
        return seed


def drawn_seed(*values: object) -> int:
    """One that nobody is likely to have typed, for houses that no other dataset has."""
    return derive_seed("focus", *values) % _SEEDS
