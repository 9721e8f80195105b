"""Which category of ours a Sweet Home 3D model is, if it is a plain example of any."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import yaml

from roomsight.errors import InputError
from svc_sim.assets.catalogue import Category, find_category

BUILT_IN_ONLY = ("door", "doorway", "window", "person")
"""The layout says whether a door is open, and which way a person's head is turned."""

_OTHER_KIND = re.compile(
    "and|with|set|pair|double|corner|bunk|mezzanine|day|hospital|baby|child|children|doll|deck|beach"
    "|high|upper|wall|ceiling|grand|changing|dressing|abdominal|open|opened|oval|bread|medicine"
    "|cosmetics|utensils|flower|plant|letters|shower"
)
"""Before a category's name, these words make another kind of thing, or several things."""


@dataclass(frozen=True)
class Kind:
    category: str
    variant: str = ""
    quarter_turns: int = 0
    """Anticlockwise from above, to bring its front to the front."""


def classify(model: str, name: str, tags: str, section: str) -> Kind:
    """Raises `InputError` with the reason for leaving the model out."""
    if (exception := exceptions().get(model)) is not None:
        if isinstance(exception, str):
            raise InputError(exception)
        return exception
    words = re.findall(r"[a-z]+", name.lower())
    if re.search(r"exterior|outdoor|garden|vehicle|character", f"{tags} {section}".lower()):
        raise InputError("is not an indoor object")
    for start in range(len(words)):
        category = find_category(" ".join(words[start:]))
        # A plural, such as "Apples", is several things in one mesh.
        if category and not _is_plural(words[start:], category):
            if category.name in BUILT_IN_ONLY:
                raise InputError(f"a {category.name} is always built-in")
            if other := list(filter(_OTHER_KIND.fullmatch, words[:start])):
                raise InputError(f"{other[0]!r} in its name makes it no plain {category.name}")
            return Kind(category.name)
    raise InputError("its name is that of no category")


def _is_plural(words: list[str], category: Category) -> bool:
    return " ".join(words) == category.plural


@cache
def exceptions() -> dict[str, Kind | str]:
    text = resources.files(__package__).joinpath("debian.yaml").read_text("utf-8")
    table: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    found: dict[str, Kind | str] = {}
    for label, models in table["take"].items():
        category, _, variant = label.partition(", ")
        for model in models:
            found[model] = Kind(category, variant, int(table["quarter turns"].get(model, 0)))
    for reason, models in table["leave out"].items():
        found.update(dict.fromkeys(models, reason))
    return found
