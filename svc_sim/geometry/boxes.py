"""Oriented boxes: corners, footprints, overlap and exact gaps."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Mat3, Vec3
from svc_sim.geometry.arrays import Floats, Ints

_SIGNS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])
_PAIRS_PER_BATCH = 512


class Boxed(Protocol):
    """Anything with a centre, full extents and a rotation whose columns are its axes."""

    @property
    def center(self) -> Vec3: ...
    @property
    def size(self) -> Vec3: ...
    @property
    def rotation(self) -> Mat3: ...


@dataclass(frozen=True)
class Boxes:
    """Many boxes as arrays: centres (n, 3), half extents (n, 3), rotations (n, 3, 3)."""

    centers: Floats
    halves: Floats
    rotations: Floats

    @classmethod
    def of(cls, things: Sequence[Boxed]) -> "Boxes":
        return cls(
            np.array([thing.center for thing in things], float).reshape(-1, 3),
            np.array([thing.size for thing in things], float).reshape(-1, 3) / 2,
            np.array([thing.rotation for thing in things], float).reshape(-1, 3, 3),
        )

    def take(self, rows: Ints) -> "Boxes":
        return Boxes(self.centers[rows], self.halves[rows], self.rotations[rows])

    def spread(self, unit_points: Floats) -> Floats:
        """Points of the cube from -1 to 1, (k, 3), carried into each box: (n, k, 3)."""
        local = unit_points * self.halves[:, None]
        return np.asarray(self.centers[:, None] + local @ self.rotations.transpose(0, 2, 1))

    def corners(self) -> Floats:
        return self.spread(_SIGNS)

    def to_local(self, points: Floats) -> Floats:
        """World points, (k, 3) or (n, k, 3), in each box's own frame: (n, k, 3)."""
        return np.asarray((points - self.centers[:, None]) @ self.rotations)

    def distances_to(self, points: Floats) -> Floats:
        """From each box to points (k, 3) or (n, k, 3), and 0 inside: (n, k)."""
        outside = np.maximum(np.abs(self.to_local(points)) - self.halves[:, None], 0)
        return np.asarray(np.linalg.norm(outside, axis=-1))


def yaw_rotation(radians: float) -> Mat3:
    """An upright object whose front points `radians` anticlockwise from +x, seen from above."""
    cos, sin = round(math.cos(radians), 9) + 0.0, round(math.sin(radians), 9) + 0.0
    return ((cos, 0.0 - sin, 0.0), (sin, cos, 0.0), (0.0, 0.0, 1.0))


def footprint(thing: Boxed) -> BaseGeometry:
    """The box's outline on the floor."""
    return shapely.LineString(Boxes.of([thing]).corners()[0, :, :2]).convex_hull


def vertical_span(thing: Boxed) -> tuple[float, float]:
    """The heights of the box's lowest and highest points."""
    reach = sum(abs(up) * size for up, size in zip(thing.rotation[2], thing.size, strict=True)) / 2
    return thing.center[2] - reach, thing.center[2] + reach


def overlap_depths(first: Boxes, second: Boxes) -> Floats:
    """Row by row, the shortest move that parts two boxes; not positive if they are apart.

    Either side may hold a single box, which is then set against every box of the other.
    """
    axes_a, axes_b = np.broadcast_arrays(
        first.rotations.transpose(0, 2, 1), second.rotations.transpose(0, 2, 1)
    )
    crossed = np.cross(axes_a[:, :, None], axes_b[:, None]).reshape(-1, 9, 3)
    axes = np.concatenate([axes_a, axes_b, crossed], axis=1)
    lengths = np.linalg.norm(axes, axis=-1)
    reach = sum(
        (np.abs(axes @ side.rotations) * side.halves[:, None]).sum(-1) for side in (first, second)
    )
    apart = np.abs((axes * (second.centers - first.centers)[:, None]).sum(-1))
    depths = np.where(lengths > 1e-6, (reach - apart) / np.maximum(lengths, 1e-6), np.inf)
    return np.asarray(depths.min(axis=1))


def gaps(first: Boxes, second: Boxes) -> Floats:
    """Row by row, the least distance between two solid boxes; 0 if they touch."""
    corners_a, corners_b = first.corners(), second.corners()
    # The closest points of two parted boxes include a corner, or lie on an edge of each.
    least = np.minimum(first.distances_to(corners_b), second.distances_to(corners_a)).min(axis=1)
    least = np.minimum(least, _crossing_edge_gaps(corners_a, corners_b))
    return np.where(overlap_depths(first, second) > 0, 0.0, least)


def gap_matrix(boxes: Boxes) -> Floats:
    count = len(boxes.centers)
    matrix = np.zeros((count, count))
    rows, columns = np.triu_indices(count, 1)
    for start in range(0, len(rows), _PAIRS_PER_BATCH):
        a, b = rows[start : start + _PAIRS_PER_BATCH], columns[start : start + _PAIRS_PER_BATCH]
        matrix[a, b] = matrix[b, a] = gaps(boxes.take(a), boxes.take(b))
    return matrix


def _crossing_edge_gaps(corners_a: Floats, corners_b: Floats) -> Floats:
    """The least distance between edges whose closest points lie within both; else infinity."""
    start_a, start_b = corners_a[:, _EDGES[:, 0]], corners_b[:, _EDGES[:, 0]]
    along_a, along_b = corners_a[:, _EDGES[:, 1]] - start_a, corners_b[:, _EDGES[:, 1]] - start_b
    offset = start_a[:, :, None] - start_b[:, None]
    aa, bb = (along_a**2).sum(-1)[:, :, None], (along_b**2).sum(-1)[:, None]
    ab = along_a @ along_b.transpose(0, 2, 1)
    ao = np.einsum("nik,nijk->nij", along_a, offset)
    bo = np.einsum("njk,nijk->nij", along_b, offset)
    determinant = aa * bb - ab**2
    skew = determinant > 1e-12 * aa * bb
    determinant = np.where(skew, determinant, 1.0)
    s, t = (ab * bo - bb * ao) / determinant, (aa * bo - ab * ao) / determinant
    between = offset + s[..., None] * along_a[:, :, None] - t[..., None] * along_b[:, None]
    within = skew & (s >= 0) & (s <= 1) & (t >= 0) & (t <= 1)
    return np.asarray(np.sqrt(np.where(within, (between**2).sum(-1), np.inf).min(axis=(1, 2))))
