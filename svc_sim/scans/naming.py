"""From a dataset's own labels, or a GLB's node names, to the categories that questions use."""

from collections.abc import Iterable
from dataclasses import dataclass

from roomsight.records.scene import Mount, Vec3
from svc_sim.assets.catalogue import Category, squash
from svc_sim.geometry.arrays import Floats
from svc_sim.importers import vocabulary
from svc_sim.importers.naming import match_words, name_words
from svc_sim.programs.naming import ANY_TABLE

_BUILDING = {"wall", "walls", "floor", "ceiling", "roof", "ground", "baseboard", "skirting"}
_MODELLERS_WORDS = {"mesh", "geo", "geometry", "lod", "obj", "model", "sm", "instance", "copy"}
_ANYWHERE: tuple[Mount, ...] = ("floor", "surface", "wall")
_POSITIONS = {"lower", "upper", "left", "right"}
_NOT_ONE_REAL = (vocabulary.COLLECTIVES - {"unit"}) | vocabulary.IMITATIONS | {"and"}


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
    is_file: bool = False
    """A modeller named it, as a node is named."""
    has_parts: bool = False

    @property
    def is_building(self) -> bool:
        return any(_BUILDING.intersection(words_of(label)[-1:]) for label in self.labels)


@dataclass(frozen=True)
class Name:
    category: str
    kind: Category
    """The catalogue's nearest."""
    doubt: str | None = None


def name_of(instance: Instance, mount: Mount, size: Vec3 | None = None) -> Name | None:
    """A thing keeps its own looks, so a near match only warns that it could be mistaken."""
    phrases = [words for label in instance.labels if (words := words_of(label))]
    if not instance.is_node:
        phrases = [words for words in phrases if not _is_wall(words)]
    names = [name for words in phrases if (name := named(words, mount, size))]
    if names:
        names = [name for name in names if not name.doubt] or names
        # Of a "chair" that is also an "armchair", the second says more.
        exact = [name for name in names if name.category.endswith(names[0].category)]
        best = max(exact, key=lambda name: len(name.category))
        return min([best, *names], key=lambda name: name.category == ANY_TABLE)
    for words in () if instance.is_building else phrases:
        # A modeller's "chair_leg" is likely a piece of a chair that has no node of its own.
        nouns = [word for word in words[::-1] if word not in _POSITIONS]
        places: tuple[Mount, ...] = ("ceiling",) if len(words) == 1 else ()
        for word in nouns if instance.is_node or instance.is_file else nouns[:1]:
            for place in (mount, *_ANYWHERE, *places):
                if found := named([word], place, size):
                    return Name(found.category, found.kind, f"could pass for a {found.category}")
    return None


def _is_wall(words: list[str]) -> bool:
    """A "bath wall" is; a "tv on wall" is not."""
    return words[-1] == "wall" and not vocabulary.PREPOSITIONS.intersection(words)


def words_of(label: str) -> list[str]:
    return [word for word in name_words(label[:300]) if word not in _MODELLERS_WORDS]


def named(words: list[str], mount: Mount, size: Vec3 | None) -> Name | None:
    found = match_words(words, mount, size)
    if found is None:
        return None
    kind, said = found.category, " ".join(words)
    is_loose = _is_wall(words) or (kind.name != "tv" and bool(_NOT_ONE_REAL.intersection(words)))
    # A cabinet's door is no way into a room.
    is_loose |= kind.name == "door" and any(
        word == "shower" or match_words([word], "floor") for word in words[-2:-1]
    )
    if is_loose:
        return Name(kind.name, kind, f"could pass for a {kind.name}")
    if found.near and words[-1] == ANY_TABLE and not _ends_in(said, vocabulary.NEAR_MATCHES):
        return Name(ANY_TABLE, kind)
    is_other = _ends_in(said, map(squash, kind.subtypes)) and kind.name.split()[-1] not in words
    is_other |= kind.name == "doorway"  # Such a frame may hold a closed door.
    return Name(
        kind.name, kind, f"could pass for a {kind.name}" if found.near or is_other else None
    )


def _ends_in(said: str, endings: Iterable[str]) -> bool:
    return squash(said).endswith(tuple(endings))
