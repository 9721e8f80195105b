"""Which split a house belongs to."""

from collections.abc import Sequence
from typing import Protocol

from roomsight.hashing import derive_seed
from roomsight.inputs import safe_name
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
    wanted = {_plain(row.scene): row for row in given}
    splits, used = {}, set()
    for house in houses:
        name = next((n for n in map(_plain, (house.scene, house.original_id)) if n in wanted), None)
        splits[house.scene] = split_of(house.content_hash) if name is None else wanted[name].split
        used.add(name)
    return splits, [row.scene for name, row in wanted.items() if name not in used]


def _plain(name: str) -> str:
    file_name = name.replace("\\", "/").rpartition("/")[2].casefold()
    return safe_name(file_name.removesuffix(".gz").removesuffix(".json"))
