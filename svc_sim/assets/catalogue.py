"""What each kind of object is called, how big it is, and what it can be mistaken for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from types import MappingProxyType
from typing import Any

import numpy as np
import yaml

from roomsight.records.scene import Mount, Vec3

_AXES = "xyz"
_SHARED_SCALE = 0.45
"""How much of an axis's variation follows the object's overall scale."""


@dataclass(frozen=True)
class Category:
    """A kind of object. Sizes are full extents in metres: depth (x), width (y), height (z)."""

    name: str
    plural: str
    mount: Mount
    smallest: Vec3
    largest: Vec3
    typical: Vec3
    aliases: tuple[str, ...] = ()
    """Other names for any of them."""
    subtypes: tuple[str, ...] = ()
    """Names that only some of them go by, or that are drawn as one: "wine bottle", "poster"."""
    confusable_with: tuple[str, ...] = ()
    """What a viewer might call this object, or see built into it."""
    flat_top: bool = False
    """The top of the box is a real surface, but for the corners of round variants."""
    open_shelves: bool = False
    """Things inside the box can be seen."""
    has_front: bool = False
    variants: tuple[str, ...] = ()
    """Besides "", which every category has and which the sizes describe."""
    tied_axes: str = ""
    """Axes that grow together: "xy" for round things, "yz" for screens."""
    absent_when_bare: tuple[str, ...] = ()
    """Those of `confusable_with` that the variant "bare" leaves out."""

    def typical_size(self) -> Vec3:
        return self.typical

    def sample_size(self, rng: np.random.Generator) -> Vec3:
        """A size with plausible proportions. On each axis, half of them are under the typical."""
        overall, *own = rng.random(4)
        if self.tied_axes:
            own = [overall if a in self.tied_axes else u for a, u in zip(_AXES, own, strict=True)]
        ranges = zip(own, self.smallest, self.typical, self.largest, strict=True)
        x, y, z = (
            round(float(np.interp(u + _SHARED_SCALE * (overall - u), (0, 0.5, 1), marks)), 3)
            for u, *marks in ranges
        )
        return x, y, z

    def confusable_as(self, variant: str) -> tuple[str, ...]:
        """`confusable_with`, for one variant."""
        absent = self.absent_when_bare if variant == "bare" else ()
        return tuple(name for name in self.confusable_with if name not in absent)


def find_category(words: str) -> Category | None:
    """Look up an exact name, plural, alias or subtype, ignoring case, spaces, `_` and `-`."""
    return _BY_WORDS.get(squash(words))


def find_synonym(words: str) -> Category | None:
    """As `find_category`, but only if the words mean the whole category."""
    found = find_category(words)
    return None if found is None or squash(words) in map(squash, found.subtypes) else found


def squash(words: str) -> str:
    """The form in which names are compared."""
    return re.sub(r"[\s_-]+", "", words.lower())


def _read_category(name: str, mount: Mount, row: dict[str, Any]) -> Category:
    fields: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in row.items()
    }
    smallest, typical, largest = (tuple(map(float, size)) for size in fields.pop("sizes"))
    fields.update(smallest=smallest, typical=typical, largest=largest)
    fields.update(dict.fromkeys(fields.pop("flags", ()), True))
    fields.setdefault("plural", f"{name}s")
    return Category(name=name, mount=mount, **fields)


def _read_catalogue() -> dict[str, Category]:
    text = resources.files("svc_sim.assets").joinpath("catalogue.yaml").read_text("utf-8")
    # Every worker reads this at start-up, and the C loader is ten times as fast.
    table = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {
        name: _read_category(name, mount, row)
        for mount, rows in table.items()
        for name, row in rows.items()
    }


CATALOGUE: Mapping[str, Category] = MappingProxyType(_read_catalogue())
_BY_WORDS = {
    squash(words): category
    for category in CATALOGUE.values()
    for words in (category.name, category.plural, *category.aliases, *category.subtypes)
}
