"""The houses of several datasets, whose names may clash."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from roomsight.dataset import Dataset
from roomsight.records.item import Split
from roomsight.records.scene import Credit


@dataclass
class House:
    name: str
    """Its scene's id, with a number after it if another house has that id."""
    origin: str
    original_id: str
    licence: str
    content_hash: str
    credits: set[Credit] = field(default_factory=set)
    splits: set[Split] = field(default_factory=set)


class Houses:
    """One layout under one name is one house, however many datasets show it."""

    def __init__(self, datasets: Sequence[Dataset]) -> None:
        self._datasets = datasets
        self._uses = Counter(scene for one in datasets for scene in one.manifest.splits)
        self._found: dict[tuple[int, str], House] = {}
        self._by_content: dict[tuple[str, str], House] = {}
        self._names: set[str] = set()
        several = datasets if len(datasets) > 1 else ()
        self._held_out = [set(houses_of(one, "val", "test").values()) for one in several]

    def of(self, dataset: int, scene_id: str) -> House:
        if (dataset, scene_id) not in self._found:
            scene = self._datasets[dataset].scene(scene_id)
            source, key = scene.source, (scene_id, scene.source.content_hash)
            if key not in self._by_content:
                self._names.add(name := unused(scene_id, self._names))
                self._by_content[key] = House(
                    name, source.origin, source.original_id, source.licence, source.content_hash
                )
            self._found[dataset, scene_id] = house = self._by_content[key]
            house.credits.update(scene.credits)
        return self._found[dataset, scene_id]

    def is_shared(self, scene_id: str) -> bool:
        return self._uses[scene_id] > 1

    def is_held_out_elsewhere(self, dataset: int, house: House) -> bool:
        """Whether another of the datasets keeps it for val or test, whatever is exported."""
        others = (hashes for number, hashes in enumerate(self._held_out) if number != dataset)
        return any(house.content_hash in hashes for hashes in others)

    def origins(self) -> set[str]:
        return {house.origin for house in self._by_content.values()}

    def in_two_splits(self) -> list[str]:
        splits: dict[str, set[Split]] = {}
        for house in self._by_content.values():
            splits.setdefault(house.content_hash, set()).update(house.splits)
        return [one.name for one in self._by_content.values() if len(splits[one.content_hash]) > 1]


def houses_of(dataset: Dataset, *splits: Split) -> dict[str, str]:
    """By scene, a hash of its layout, which is the same in every dataset and under any name."""
    return {
        scene: dataset.scene(scene).source.content_hash
        for scene, split in dataset.manifest.splits.items()
        if split in splits and (dataset.path / "scenes" / scene).is_dir()
    }


def unused(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}~{number}"
    return candidate
