"""Whether a scene can be drawn as it is meant: in metres, the right way up, with real boxes."""

from collections.abc import Iterable

import numpy as np

from roomsight.errors import InputError
from roomsight.records.meshes import METRES
from roomsight.records.scene import Scene
from svc_sim.assets.catalogue import CATALOGUE, Category
from svc_sim.geometry.boxes import vertical_span

_UNIT_NAMES = {"cm": "centimetres", "mm": "millimetres", "in": "inches", "ft": "feet"}
_MOST_OFF = 2.4
_ADRIFT_M = 0.25


def unit_fault(lengths: Iterable[tuple[Category, float]]) -> tuple[str, str | None] | None:
    """Of things' longest sides: what is wrong with them, and the unit that would explain it."""
    ratios = [length / max(kind.typical) for kind, length in lengths if length > 0]
    ratio = float(np.median(ratios or [1]))
    if 1 / _MOST_OFF < ratio < _MOST_OFF:
        return None
    fault = f"its objects are about {float(f'{ratio:.2g}'):g} times their usual size in metres"
    unit = min(_UNIT_NAMES, key=lambda unit: abs(np.log(ratio * METRES[unit])))
    if not 1 / _MOST_OFF < ratio * METRES[unit] < _MOST_OFF:
        return f"{fault}, so its unit is probably wrong", None
    return f"{fault}, so it is probably in {_UNIT_NAMES[unit]}", unit


def require_drawable(scene: Scene) -> None:
    """With our own meshes."""
    if scene.scan:
        raise InputError("was measured from meshes that it does not hold; give the mesh files")
    if not scene.rooms:
        raise InputError("holds boxes but no rooms, so it cannot be drawn; it serves `solve` only")
    for thing in scene.objects:
        known = CATALOGUE.get(thing.category)
        if known is None or thing.variant not in ("", *known.variants):
            raise InputError(f"object {thing.id!r}: the catalogue cannot draw {thing.category!r}")
        if min(thing.size) < 1e-4 or thing.room is None:
            raise InputError(f"object {thing.id!r}: needs a room, and a size on every side")
    if found := unit_fault(lengths_in(scene)):
        raise InputError(f"{found[0]}; every length should be in metres")
    standing = [thing for thing in scene.objects if thing.mount == "floor"]
    adrift = [thing.id for thing in standing if abs(vertical_span(thing)[0]) > _ADRIFT_M]
    if len(adrift) > max(1, len(standing) / 2):
        raise InputError(
            f"most of its furniture, such as {adrift[0]!r}, is not on the floor at z = 0, "
            "so its up axis is probably wrong; z should be up"
        )


def lengths_in(scene: Scene) -> list[tuple[Category, float]]:
    known = [thing for thing in scene.objects if thing.category in CATALOGUE]
    return [(CATALOGUE[thing.category], max(thing.size)) for thing in known]
