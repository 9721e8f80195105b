"""Everyday knowledge that geometry does not hold, from `knowledge.yaml`."""

from collections.abc import Iterable, Set
from importlib import resources
from typing import Any

import yaml

from svc_sim.assets.catalogue import CATALOGUE

_TEXT = resources.files("svc_sim.programs").joinpath("knowledge.yaml").read_text("utf-8")
_TABLE = yaml.load(_TEXT, getattr(yaml, "CSafeLoader", yaml.SafeLoader))

USES: list[dict[str, Any]] = [
    {
        "purpose": purpose,
        "by": tuple(row["by"]),
        "arguably": tuple(row.get("arguably", ())),
        "part": row.get("part"),
    }
    for purpose, row in _TABLE["uses"].items()
]
AREAS: dict[str, list[str]] = _TABLE["areas"]
LOOK_ALIKE: list[list[str]] = _TABLE["look_alike"]
ROOM_SIGNS: dict[str, list[str]] = {name: row["signs"] for name, row in _TABLE["rooms"].items()}


def usual_in(room_types: Iterable[str]) -> set[str]:
    return {name for kind in room_types for name in _TABLE["rooms"].get(kind, {}).get("usual", ())}


def surely_absent(present: Set[str]) -> list[str]:
    """Common categories that none of those present is, holds, or could be taken for."""
    known = [CATALOGUE[name] for name in present if name in CATALOGUE]
    doubtful = {*present, *(name for kind in known for name in kind.confusable_with)}
    doubtful.update(*(group for group in LOOK_ALIKE if not present.isdisjoint(group)))
    return sorted(
        name
        for name in usual_in(_TABLE["rooms"]) - doubtful
        if present.isdisjoint(CATALOGUE[name].confusable_with)
    )
