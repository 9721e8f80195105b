"""Which split a house belongs to."""

from collections.abc import Sequence
from typing import Protocol

from roomsight.hashing import derive_seed
from roomsight.inputs import safe_name, scene_spellings
from roomsight.records.generation import SceneSplit
from roomsight.records.item import Split


class Named(Protocol):
    @property
    def scene(self) -> str: ...
    @property
    def original_id(self) -> str: ...
    @property
    def content_hash(self) -> str: ...


def split_of(content_hash: str) -> Split:
    """80% train, 10% val and 10% test. Changing this would leak test houses into training."""
    tenth = derive_seed("split", content_hash) % 10
    return "test" if tenth == 0 else "val" if tenth == 1 else "train"


def assign_splits(
    given: Sequence[SceneSplit], houses: Sequence[Named]
) -> tuple[dict[str, Split], list[str]]:
    """Each house's split, the user's where they name it; and their names that fit no house."""
    names = {safe_name(house.original_id).casefold(): house.scene for house in houses}
    names |= {house.scene.casefold(): house.scene for house in houses}
    splits = {house.scene: split_of(house.content_hash) for house in houses}
    unknown = []
    for row in given:
        scene = next((names[name] for name in scene_spellings(row.scene) if name in names), None)
        if scene is None:
            unknown.append(row.scene)
        else:
            splits[scene] = row.split
    return splits, unknown
