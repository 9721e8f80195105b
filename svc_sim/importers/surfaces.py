"""Where on a drawn support a thing can lie, found from the mesh that will be rendered."""

import numpy as np

from roomsight.records.scene import SceneObject
from svc_sim.assets import build_mesh
from svc_sim.geometry.arrays import Floats

_PROBES = np.array([[0.0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]])
_BASE_SHARE = 0.5
"""The middle of a thing's footprint, which must be held up. The rest may overhang."""


class FlatTop:
    """A support whose box is its surface. All lengths are in the support's own frame."""

    def __init__(self, support: SceneObject) -> None:
        self._half = np.array(support.size) / 2

    def levels(self, spot: Floats, half: Floats) -> list[float]:
        held = (np.abs(spot) + _BASE_SHARE * half[:2] <= self._half[:2]).all()
        return [float(self._half[2])] if held else []


class MeshTop:
    """Any other support. `give_m` is how uneven a place may be, as cushions are."""

    def __init__(self, support: SceneObject, give_m: float, shelves: bool) -> None:
        mesh = build_mesh(support.category, support.size, support.style, support.variant)
        self._corners = np.asarray(mesh.vertices, float)[mesh.faces]
        self._low, self._high = self._corners.min(axis=1), self._corners.max(axis=1)
        sides = self._corners[:, 1:] - self._corners[:, :1]
        normals = np.cross(sides[:, 0], sides[:, 1])
        self._faces_up = normals[:, 2] > 0.5 * np.linalg.norm(normals, axis=1) + 1e-12
        self._give, self._shelves = give_m, shelves

    def levels(self, spot: Floats, half: Floats) -> list[float]:
        """The heights at which a box with these half extents can lie at `spot`, highest first."""
        reach = half[:2] * (1.0 if self._shelves else 0.85)
        near = ((self._low[:, :2] < spot + reach) & (self._high[:, :2] > spot - reach)).all(axis=1)
        heights = _heights(
            self._corners[near & self._faces_up], spot + _BASE_SHARE * _PROBES * half[:2]
        )
        low, high = self._low[near, 2], self._high[near, 2]
        levels = []
        for level in np.unique(heights[0][np.isfinite(heights[0])].round(4))[::-1].tolist():
            held = (np.abs(heights - level) <= self._give).any(axis=1).all()
            ceiling = level + 2 * half[2] if self._shelves else np.inf
            if held and not ((high > level + self._give) & (low < ceiling)).any():
                levels.append(level)
        return levels if self._shelves else levels[:1]


def _heights(corners: Floats, points: Floats) -> Floats:
    """The height of each triangle (m, 3, 3) over each point (k, 2), or infinity: (k, m)."""
    u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    x, y = np.moveaxis(points[:, None] - corners[:, 0, :2], -1, 0)
    area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
    s, t = (x * v[:, 1] - y * v[:, 0]) / area, (y * u[:, 0] - x * u[:, 1]) / area
    over = (s >= -1e-6) & (t >= -1e-6) & (s + t <= 1 + 1e-6)
    return np.where(over, corners[:, 0, 2] + s * u[:, 2] + t * v[:, 2], np.inf)
