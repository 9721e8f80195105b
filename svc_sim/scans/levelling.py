"""Finding the floor that most furniture stands on; and by that, a wrong unit or up axis."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

import numpy as np

from roomsight.errors import InputError
from roomsight.records.meshes import Axis
from svc_sim.assets.catalogue import Category
from svc_sim.geometry.arrays import Floats
from svc_sim.importers.plausible import unit_fault
from svc_sim.scans.layouts import upright
from svc_sim.scans.surface import Surface, groups

STANDS_WITHIN_M = 0.12
_BIN_M = 0.02
_LEAST_FLOOR_M2 = 1.5
_FLAT = 0.9
_MOST_TILT_DEG = 2.5
_CLEARLY_BETTER = {False: 1.05, True: 2.0}
"""For another axis to be taken as up, by whether the user gave one."""


class NoFloorError(InputError):
    """Nothing stands on a level surface, whichever axis is up."""


class _Floor(NamedTuple):
    score: float = 0.0
    """What stands on it. A thing counts for less as its height is further from its kind's."""
    height: float = 0.0
    tilt_deg: float = 0.0


def is_fitted(kind: Category, length: float) -> bool:
    """A carpet from wall to wall, which is a floor."""
    return kind.name == "rug" and length > 1.25 * max(kind.largest)


def find_floor(surface: Surface, kinds: Mapping[int, Category], up: Axis, is_told: bool) -> float:
    """Its height. `kinds` are by owner. `up` is the file's axis that the surface has as z."""
    bounds = {
        owner: (points.min(axis=(0, 1)), points.max(axis=(0, 1)))
        for owner, rows in groups(surface.owners)
        if owner in kinds
        for points in [surface.points[surface.faces[rows]]]
    }
    if found := unit_fault((kinds[n], float(np.max(b - a))) for n, (a, b) in bounds.items()):
        fault, unit = found
        raise InputError(f"{fault}; give --scene-unit {unit}" if unit else fault)
    carpets = {n for n, (a, b) in bounds.items() if is_fitted(kinds[n], float(np.max(b - a)))}
    furniture = [n for n in bounds if kinds[n].mount == "floor" and n not in carpets]
    if not furniture:
        raise InputError("names no furniture, such as a table, by which to find its floor")
    standing = np.array([bounds[n] for n in furniture])
    usual = np.array([kinds[n].typical[2] for n in furniture])
    building = ~np.isin(surface.owners, list(kinds.keys() - carpets))
    areas, middles = surface.area_vectors()[building], surface.corners()[building].mean(axis=1)
    floors = {
        axis: _best_floor(areas, middles, standing, usual, upright(up) @ upright(axis)[2])
        for axis in get_args(Axis)
    }
    best = max(floors, key=lambda axis: floors[axis].score)
    if floors[best].score > floors[up].score * _CLEARLY_BETTER[is_told]:
        raise InputError(
            f"its furniture stands on a floor if {best} is up, not {up}; give --scene-up={best}"
        )
    if not floors[up].score:
        raise NoFloorError(
            f"has no floor that any named furniture stands on: a level surface of "
            f"{_LEAST_FLOOR_M2} square metres or more, within {STANDS_WITHIN_M} m of its base"
        )
    if (tilt := floors[up].tilt_deg) > _MOST_TILT_DEG:
        raise InputError(f"its floor slopes by {tilt:.0f} degrees, so boxes would be off; level it")
    return floors[up].height


def _best_floor(
    areas: Floats, middles: Floats, standing: Floats, usual: Floats, up: Floats
) -> _Floor:
    """For boxes, as (things, low and high, 3), and their `usual` heights."""
    along = np.abs(areas @ up)
    flat = along > _FLAT * np.linalg.norm(areas, axis=1)
    heights, weights = middles[flat] @ up, along[flat]
    bins, places = np.unique(np.rint(heights / _BIN_M), return_inverse=True)
    running = np.append(0, np.cumsum(np.bincount(places, weights)))
    # A scanned floor is uneven, so its area is spread over a few bins.
    near = running[np.searchsorted(bins, bins + 2)] - running[np.searchsorted(bins, bins - 1)]
    levels = bins[near >= _LEAST_FLOOR_M2] * _BIN_M
    misses = np.abs((standing @ up).min(axis=1) - levels[:, None])
    if not (misses < STANDS_WITHIN_M).any():
        return _Floor()
    # A slab has two faces, and it is the nearer that they stand on.
    row = int(np.minimum(misses, STANDS_WITHIN_M).sum(axis=1).argmin())
    own = np.abs(heights - levels[row]) <= 1.6 * _BIN_M
    # Furniture that lines a wall stands on that too, but at the wrong heights.
    ratios = np.clip(np.ptp(standing @ up, axis=1) / usual, 0.2, 5)
    score = np.minimum(ratios, 1 / ratios)[misses[row] < STANDS_WITHIN_M].sum()
    normal = np.sign(areas[flat][own] @ up) @ areas[flat][own]
    tilt = np.degrees(np.arctan2(np.linalg.norm(np.cross(normal, up)), normal @ up))
    return _Floor(float(score), float(np.average(heights[own], weights=weights[own])), float(tilt))
