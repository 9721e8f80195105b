"""HM3D paints its labels as colours on a second mesh. They are carried to the one that is drawn."""

from collections.abc import Sequence

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene
from scipy.spatial import KDTree

from roomsight.errors import InputError
from svc_sim.assets.kit.shapes import unit
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.scans.gltf import Picture, in_srgb
from svc_sim.scans.pictures import texels
from svc_sim.scans.surface import NO_PICTURE, NOBODY, Surface, bisected, groups, join

_COARSE_M, _FINE_M = 0.3, 0.03
_REACHES_M = (0.001, 0.02)
"""A ray starts this far off the face. The short one cannot meet a neighbour first."""
_SPOTS = np.array([(1 / 3, 1 / 3, 1 / 3), (0.9, 0.05, 0.05), (0.05, 0.9, 0.05), (0.05, 0.05, 0.9)])
_COLOR_SLACK = 2.5
_MOST_M2 = 50_000
_OFF = NOBODY - 1
"""Where the semantic mesh has no face."""


def with_painted_labels(
    drawn: Surface, painted: Surface, paints: Sequence[Picture], colors: Ints, metres: float
) -> Surface:
    """A label's edge may cross a large face, which is then cut small. `metres` are in one unit."""
    canvas = _Canvas(painted, paints, colors, metres)
    # In the wrong unit, cutting would not end. That fault is named later.
    can_cut = np.linalg.norm(drawn.area_vectors(), axis=1).sum() * metres**2 < _MOST_M2
    drawn = bisected(drawn, _COARSE_M / metres) if can_cut else drawn
    owners = canvas.owners(drawn, _SPOTS)
    areas, whole = (np.linalg.norm(one.area_vectors(), axis=1) for one in (drawn, painted))
    if areas[owners[:, 0] != _OFF].sum() < 0.5 * min(areas.sum(), whole.sum()):
        raise InputError("its semantic mesh does not lie on its mesh; they need the same axes")
    if ((owners := np.maximum(owners, NOBODY)) == NOBODY).all():
        raise InputError("its semantic mesh has none of the listed colours")
    mixed = (owners != owners[:, :1]).any(axis=1) & can_cut
    fine = bisected(drawn.only(mixed), _FINE_M / metres)
    fine = fine.owned_by(np.maximum(canvas.owners(fine, _SPOTS[:1])[:, 0], NOBODY))
    return join([drawn.owned_by(owners[:, 0]).only(~mixed), fine])


class _Canvas:
    def __init__(
        self, painted: Surface, paints: Sequence[Picture], colors: Ints, metres: float
    ) -> None:
        self._painted, self._paints, self._colors = painted, paints, KDTree(colors)
        self._reaches = np.divide(_REACHES_M, metres)
        self._embree = EmbreeScene(robust=True)
        TriangleMesh(self._embree, np.ascontiguousarray(painted.points), painted.faces.copy())
        # Some files hold the listed bytes, and some their linear equivalents.
        own = painted.rows[:, 3:6]
        readings = [self._nearest(one * 255) for one in (own, in_srgb(own))]
        self._of_vertices = max(readings, key=lambda found: np.count_nonzero(found != NOBODY))

    def owners(self, drawn: Surface, spots: Floats) -> Ints:
        """(faces, spots), where a spot is a mix of a face's corners."""
        points = (spots @ drawn.corners()).reshape(-1, 3)
        normals = np.repeat(unit(drawn.area_vectors()), len(spots), axis=0)
        faces, mixes = np.full(len(points), -1), np.zeros((len(points), 3), np.float32)
        for reach in self._reaches:
            rows = np.flatnonzero((faces < 0) & normals.any(axis=1))
            starts, ways = points[rows] + normals[rows] * reach, normals[rows] * -2 * reach
            hits = self._embree.run(starts.astype("f4"), ways.astype("f4"), output=True)
            near = (hits["geomID"] >= 0) & (hits["tfar"] <= 1)
            u, v = hits["u"][near], hits["v"][near]
            faces[rows[near]], mixes[rows[near]] = hits["primID"][near], np.c_[1 - u - v, u, v]
        found, met = np.full(len(points), _OFF), np.flatnonzero(faces >= 0)
        for picture, places in groups(self._painted.pictures[faces[met]]):
            rows = met[places]
            corners = self._painted.faces[faces[rows]]
            if picture == NO_PICTURE:
                nearest = np.take_along_axis(corners, mixes[rows].argmax(axis=1)[:, None], 1)
                found[rows] = self._of_vertices[nearest[:, 0]]
            else:
                uv = np.einsum("nk,nki->ni", mixes[rows], self._painted.rows[corners, 6:])
                found[rows] = self._nearest(texels(self._paints[picture], uv)[:, :3])
        return found.reshape(-1, len(spots))

    def _nearest(self, colors: Floats | Ints) -> Ints:
        distances, rows = self._colors.query(colors, distance_upper_bound=_COLOR_SLACK)
        return np.where(np.isfinite(distances), rows, NOBODY)
