"""From an instance's triangles to an upright box, with what it hangs on or rests on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from scipy import ndimage

from roomsight.records.scene import Mount
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.scans.levelling import STANDS_WITHIN_M
from svc_sim.scans.surface import Surface

_THINNEST_M = 0.002
_APART_M = 0.15
_CELLS_ACROSS = 60
_RESTS_WITHIN_M = 0.05


@dataclass(frozen=True)
class Upright:
    center: Floats
    size: Floats
    yaw: float

    @property
    def bottom(self) -> float:
        return float(self.center[2] - self.size[2] / 2)

    @property
    def top(self) -> float:
        return float(self.center[2] + self.size[2] / 2)

    @property
    def has_no_area(self) -> bool:
        return bool(np.sort(self.size)[1] <= _THINNEST_M)

    def local(self, points: Floats) -> Floats:
        return np.asarray((points - self.center) @ _turn(self.yaw))

    def facing(self, inside: shapely.Polygon, is_flat: bool) -> "Upright":
        """With x toward the most open side, from where its front would most likely be seen."""

        def room_ahead(quarters: int) -> float:
            ahead = _turn(self.yaw + quarters * math.pi / 2)[:2, 0]
            spot = shapely.Point(self.center[:2] + ahead * (self.size[quarters % 2] / 2 + 0.6))
            return float(inside.exterior.distance(spot) * (1 if inside.contains(spot) else -1))

        x, y, z = self.size
        is_oblong = is_flat or max(x, y) > 1.5 * min(x, y)
        quarters = max(range(int(y < x), 4, 2) if is_oblong else range(4), key=room_ahead)
        size = np.array([y, x, z]) if quarters % 2 else self.size
        return Upright(self.center, size, self.yaw + quarters * math.pi / 2)


def box_round(points: Floats, axes: Floats | None = None) -> Upright:
    """Square to its own axes if one of them is upright; else the least in area on the plan."""
    if axes is not None and np.abs(axes[2]).max() > 0.999:
        level = axes[:, int(np.abs(axes[2]).argmin())]
        yaw = math.atan2(level[1], level[0])
    else:
        yaw = math.radians(cv2.minAreaRect(np.ascontiguousarray(points[:, :2], np.float32))[2])
    local = points @ _turn(yaw)
    low, high = local.min(axis=0), local.max(axis=0)
    return Upright(_turn(yaw) @ (low + high) / 2, np.maximum(high - low, _THINNEST_M), yaw)


def main_piece(surface: Surface) -> tuple[Bools, float]:
    """The faces of its largest piece that lies apart from the rest, and their share of its area."""
    cell_m = max(_APART_M / 2, float(np.ptp(surface.points, axis=0).max()) / _CELLS_ACROSS)
    middles, low = surface.corners().mean(axis=1), surface.points.min(axis=0)
    points = np.concatenate([middles, surface.points, surface.samples(6 / cell_m**2)[0]])
    cells = np.maximum((points - low) // cell_m, 0).astype(int)
    filled = np.zeros(cells.max(axis=0) + 2, bool)
    filled[tuple(cells.T)] = True
    pieces = ndimage.label(ndimage.maximum_filter(filled, 2), np.ones((3, 3, 3)))[0]
    of_faces = pieces[tuple(cells[: len(middles)].T)]
    areas = np.bincount(of_faces, np.linalg.norm(surface.area_vectors(), axis=1) + 1e-12)
    return of_faces == areas.argmax(), float(areas.max() / areas.sum())


def mount_of(box: Upright, others: Sequence[Upright], ceiling: float) -> tuple[Mount, int | None]:
    """With the place among `others` of what it rests on. Both are guesses."""
    if box.bottom < STANDS_WITHIN_M:
        return "floor", None
    under = [
        row
        for row, other in enumerate(others)
        if other.bottom + _RESTS_WITHIN_M < box.bottom < other.top + _RESTS_WITHIN_M
        and (np.abs(other.local(box.center)[:2]) < other.size[:2] / 2).all()
    ]
    if under:
        return "surface", max(under, key=lambda row: others[row].bottom)
    return ("ceiling" if box.top > ceiling - 0.1 and box.bottom > 1.5 else "wall"), None


def _turn(yaw: float) -> Floats:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
