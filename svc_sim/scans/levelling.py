"""Finding the floor that most furniture stands on; and by that, a wrong unit or up axis."""

from collections.abc import Mapping
from typing import get_args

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
    standing = np.reshape([bounds[n] for n in bounds if kinds[n].mount == "floor"], (-1, 2, 3))
    building = ~np.isin(surface.owners, list(kinds))
    areas, middles = surface.area_vectors()[building], surface.corners()[building].mean(axis=1)
    floors = {
        axis: _best_floor(areas, middles, standing, upright(up) @ upright(axis)[2])
        for axis in get_args(Axis)
    }
    best = max(floors, key=lambda axis: (floors[axis][0], axis == up))
    if best != up and not (is_told and floors[up][0]):
        raise InputError(
            f"its furniture stands on a floor if {best} is up, not {up}; give --scene-up={best}"
        )
    if not floors[up][0]:
        raise InputError("has no floor that any named furniture stands on")
    return floors[up][1]


def _best_floor(areas: Floats, middles: Floats, standing: Floats, up: Floats) -> tuple[int, float]:
    """How many of the (things, low and high, 3) boxes stand on it, and its height along `up`."""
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
        return 0, 0.0
    # A slab has two faces, and it is the nearer that they stand on.
    row = int(np.minimum(misses, STANDS_WITHIN_M).sum(axis=1).argmin())
    own = np.abs(heights - levels[row]) <= 1.6 * _BIN_M
    count = int(np.count_nonzero(misses[row] < STANDS_WITHIN_M))
    return count, float(np.average(heights[own], weights=weights[own]))
