"""From a dataset's own labels, or a GLB's node names, to the categories that questions use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from roomsight.records.scene import Mount, Vec3
from svc_sim.assets.catalogue import Category, squash
from svc_sim.geometry.arrays import Floats
from svc_sim.importers import vocabulary
from svc_sim.importers.naming import match_words, name_words
from svc_sim.programs.naming import ANY_TABLE
from svc_sim.scans.gltf import Node
from svc_sim.scans.surface import NOBODY

_BUILDING = {"wall", "walls", "floor", "ceiling", "roof", "ground", "baseboard", "skirting"}
_MODELLERS_WORDS = {"mesh", "geo", "geometry", "lod", "obj", "model", "sm", "instance", "copy"}
_ANYWHERE: tuple[Mount, ...] = ("floor", "surface", "wall")


@dataclass(frozen=True)
class Instance:
    """Something that the files name."""

    name: str
    labels: tuple[str, ...]
    doubt: str | None = None
    fault: str | None = None
    """As `doubt`, for what is broken."""
    axes: Floats | None = None
    """Its own, as columns, where the files give them."""
    is_node: bool = False

    @property
    def is_building(self) -> bool:
        return any(_BUILDING.intersection(_words(label)[-1:]) for label in self.labels)


@dataclass(frozen=True)
class Name:
    category: str
    kind: Category
    """The catalogue's nearest."""
    doubt: str | None = None


def name_of(instance: Instance, mount: Mount, size: Vec3 | None = None) -> Name | None:
    """A thing keeps its own looks, so a near match only warns that it could be mistaken."""
    phrases = [words for label in instance.labels if (words := _words(label))]
    names = [name for words in phrases if (name := _named(words, mount, size))]
    if names:
        sure = [name for name in names if not name.doubt]
        return min(sure or names, key=lambda name: name.category == ANY_TABLE)
    for words in () if instance.is_building else phrases:
        # A modeller's "chair_leg" is likely a piece of a chair that has no node of its own.
        for word in words[::-1] if instance.is_node else words[-1:]:
            for place in (mount, *_ANYWHERE):
                if found := _named([word], place, size):
                    return Name(found.category, found.kind, f"could pass for a {found.category}")
    return None


def instances_of_nodes(nodes: Sequence[Node]) -> tuple[list[int], list[Instance]]:
    """Each node's owner. A node is part of its parent's object unless it names another thing."""
    owners: list[int] = []
    instances: list[Instance] = []
    names: list[Name | None] = []
    for node in nodes:
        owner = NOBODY if node.parent is None else owners[node.parent]
        instance = Instance(node.name, (node.name,), is_node=True)
        own, above = name_of(instance, "floor"), None if owner == NOBODY else names[owner]
        if _stands_alone(own, above) if above else (own or node.surfaces):
            owner = len(instances)
            instances.append(instance)
            names.append(own)
        owners.append(owner)
    return owners, instances


def _stands_alone(own: Name | None, above: Name) -> bool:
    """A cabinet's door is no door; but a group called "chairs" may hold chairs."""
    if own is None or own.doubt:
        return False
    return bool(above.doubt) or (own.category != above.category and own.kind.mount != "wall")


def _words(label: str) -> list[str]:
    return [word for word in name_words(label[:300]) if word not in _MODELLERS_WORDS]


def _named(words: list[str], mount: Mount, size: Vec3 | None) -> Name | None:
    found = match_words(words, mount, size)
    if found is None:
        return None
    kind, said = found.category, " ".join(words)
    if found.near and words[-1] == ANY_TABLE and not _ends_in(said, vocabulary.NEAR_MATCHES):
        return Name(ANY_TABLE, kind)
    is_other = _ends_in(said, map(squash, kind.subtypes)) and kind.name.split()[-1] not in words
    is_other |= kind.name == "doorway"  # Such a frame may hold a closed door.
    return Name(
        kind.name, kind, f"could pass for a {kind.name}" if found.near or is_other else None
    )


def _ends_in(said: str, endings: Iterable[str]) -> bool:
    return squash(said).endswith(tuple(endings))
