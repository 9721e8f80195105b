"""Outward-wound shapes, with no material. All but `sheet` are closed."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from roomsight.records.scene import Vec2, Vec3
from svc_sim.geometry.arrays import Floats, Ints

LONGEST_EDGE_M = 0.25
"""Light is baked into vertices, so large faces are divided."""
_CREASE_COSINE = math.cos(math.radians(52))
_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])

Edges = Literal["sharp", "bevelled", "soft"]


class Shape(NamedTuple):
    points: Floats
    faces: Ints
    normals: Floats | None = None
    """Left out, they are smoothed from the faces."""


class Ring(NamedTuple):
    """A level slice of a loft. `power` 2 is an ellipse; higher is closer to a rectangle."""

    half_x: float
    half_y: float
    z: float
    power: float = 2
    x: float = 0
    y: float = 0


def cross(first: Floats, second: Floats) -> Floats:
    """`np.cross`, without its set-up cost, which dominates on small arrays."""
    return first[..., _NEXT] * second[..., _PREVIOUS] - first[..., _PREVIOUS] * second[..., _NEXT]


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-30)[..., None])


def cell_count(length: float) -> int:
    return max(1, math.ceil(length / LONGEST_EDGE_M - 0.1))


@lru_cache(maxsize=512)
def grid_faces(rows: int, columns: int, wrap: bool = False) -> Ints:
    """Faces over a grid of points, seen from the side where columns run right and rows run up."""
    index = np.arange(rows * columns).reshape(rows, columns)
    if wrap:
        index = np.hstack([index, index[:, :1]])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def sheet(x: float, y: Vec2, z: Vec2) -> Shape:
    rows, columns = cell_count(abs(z[1] - z[0])) + 1, cell_count(abs(y[1] - y[0])) + 1
    points = np.full((rows, columns, 3), x, float)
    points[..., 1] = min(y) + np.arange(columns) * (abs(y[1] - y[0]) / (columns - 1))
    points[..., 2] = min(z) + np.arange(rows)[:, None] * (abs(z[1] - z[0]) / (rows - 1))
    return Shape(points.reshape(-1, 3), grid_faces(rows, columns))


def box(low: Vec3, high: Vec3, radius: float = 0, edges: Edges = "sharp") -> Shape:
    extent = (high[0] - low[0], high[1] - low[1], high[2] - low[2])
    radius = min(radius, 0.48 * min(extent))
    inner = [length - 2 * radius for length in extent]
    # Upholstery is the costliest thing to draw, and its rounded rim already catches the shading.
    nx, ny, nz = (cell_count(length * (0.68 if edges == "soft" else 1)) for length in inner)
    shares, faces, normals = _box_pattern(nx, ny, nz, edges)
    points = shares * inner + low
    return Shape(points + (normals + 1) * radius if radius else points, faces, normals)


@lru_cache(maxsize=2048)
def _box_pattern(nx: int, ny: int, nz: int, edges: Edges) -> tuple[Floats, Ints, Floats]:
    """Points on a unit cube, their faces, and the directions in which rounding pushes them."""
    rim = int(edges != "sharp")
    counts = np.array([nx, ny, nz])
    lattices, pushes, faces, start = [], [], [], 0
    for axis, sign in itertools.product(range(3), (1, -1)):
        right, up = (axis + sign) % 3, (axis - sign) % 3
        steps = np.zeros((counts[up] + 1 + 2 * rim, counts[right] + 1 + 2 * rim, 3), int)
        steps[..., right] = np.arange(steps.shape[1]) - rim
        steps[..., up] = np.arange(steps.shape[0])[:, None] - rim
        steps[..., axis] = counts[axis] + 1 if sign > 0 else -1
        faces.append(grid_faces(*steps.shape[:2]) + start)
        start += steps.shape[0] * steps.shape[1]
        lattices.append(np.minimum(np.maximum(steps.reshape(-1, 3), 0), counts))
        pushes.append(steps.reshape(-1, 3) - lattices[-1])
    lattice, push = np.concatenate(lattices), np.concatenate(pushes)
    if edges == "bevelled":
        # Collapse each rim point onto one of the faces that meet there, leaving a single facet.
        push[push[:, 2] != 0, :2] = 0
        push[push[:, 1] != 0, 0] = 0
    keys = lattice @ (1 << 10, 1 << 20, 1 << 30) + (push + 1) @ (1, 3, 9)
    _, kept, welded = np.unique(keys, return_index=True, return_inverse=True)
    triangles = _without_collapsed(welded[np.concatenate(faces)])
    return lattice[kept] / counts, triangles, unit(push[kept].astype(float))


def _without_collapsed(faces: Ints) -> Ints:
    return np.asarray(faces[(faces != faces[:, _NEXT]).all(axis=1)])


@lru_cache(maxsize=512)
def _skin_faces(poles: tuple[bool, ...], seams: tuple[int, ...], sides: int) -> Ints:
    """Join rings in order. A pole is one point, and no faces lie between a seam and the next."""
    bands = grid_faces(len(poles), sides, True).reshape(len(poles) - 1, -1, 3)
    rings = np.arange(len(poles) * sides).reshape(-1, sides)
    index = np.where(np.array(poles)[:, None], rings[:, :1], rings).ravel()
    return _without_collapsed(index[np.delete(bands, seams, axis=0).reshape(-1, 3)])


@lru_cache(maxsize=256)
def _outline(sides: int, power: float) -> Floats:
    angles = np.arange(sides) * (2 * math.pi / sides)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.asarray(circle / (np.abs(circle) ** power).sum(1, keepdims=True) ** (1 / power))


@lru_cache(maxsize=512)
def loft(rings: tuple[Ring, ...], sides: int, hoop: bool = False) -> Shape:
    """A skin over rings that go up the outside and, in a vessel, back down the inside.

    The ends are capped, or joined to each other in a `hoop`. Sharp turns become creases.
    """
    path = [*rings, rings[0]] if hoop else list(rings)
    if not hoop and path[0].half_x:
        path.insert(0, path[0]._replace(half_x=0, half_y=0))
    if not hoop and path[-1].half_x:
        path.append(path[-1]._replace(half_x=0, half_y=0))
    rows: list[Sequence[float]] = [path[0]]
    seams = []
    heading: Vec2 | None = None
    for start, end in itertools.pairwise(path):
        out, up = (end.half_x + end.half_y - start.half_x - start.half_y) / 2, end.z - start.z
        length = math.hypot(out, up)
        if heading and out * heading[0] + up * heading[1] < _CREASE_COSINE * length:
            seams.append(len(rows) - 1)
            rows.append(start)
        heading = (out / length, up / length)
        steps = cell_count(length)
        for step in range(1, steps):
            rows.append([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
        rows.append(end)
    table = np.array(rows)[:, None]
    points = np.empty((len(rows), sides, 3))
    outlines = np.array([_outline(sides, row[3]) for row in rows])
    points[..., :2] = outlines * table[..., :2] + table[..., 4:]
    points[..., 2] = table[..., 2]
    poles = tuple(row[0] == 0 for row in rows)
    return Shape(points.reshape(-1, 3), _skin_faces(poles, tuple(seams), sides))


@lru_cache(maxsize=16)
def sphere(sides: int) -> Shape:
    bands = max(3, sides * 3 // 5)
    angles = [math.pi * band / bands for band in range(bands + 1)]
    radii = [round(math.sin(angle), 9) for angle in angles]
    rows = [
        np.column_stack([_outline(sides, 2) * radius, np.full(sides, -math.cos(angle))])
        for radius, angle in zip(radii, angles, strict=True)
    ]
    poles = tuple(radius == 0 for radius in radii)
    return Shape(np.concatenate(rows), _skin_faces(poles, (), sides))


def tube(path: Sequence[Vec3], radii: Vec2, sides: int, closed: bool) -> Shape:
    """A round bar along `path`, tapering between two radii."""
    stops = [path[0]]
    for start, end in itertools.pairwise([*path, path[0]] if closed else path):
        steps = cell_count(math.dist(start, end))
        for step in range(1, steps + 1):
            x, y, z = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            stops.append((x, y, z))
    spine = np.array(stops)
    runs = unit(spine[1:] - spine[:-1])
    before, after = (runs[-1:], runs[:1]) if closed else (runs[:1], runs[-1:])
    tangents = unit(np.concatenate([before, runs]) + np.concatenate([runs, after]))
    # The axis that the path least follows gives every ring a frame that does not twist.
    aside = np.eye(3)[np.abs(tangents).max(axis=0).argmin()]
    right = unit(cross(aside, tangents))
    frames = np.stack([right, cross(tangents, right)], axis=1)
    radius = radii[0] + np.arange(len(spine)) * ((radii[1] - radii[0]) / (len(spine) - 1))
    rings = spine[:, None] + _outline(sides, 2) @ frames * radius[:, None, None]
    if closed:
        return Shape(rings.reshape(-1, 3), grid_faces(len(rings), sides, True))
    rings = rings[[0, 0, *range(len(rings)), -1, -1]]
    rings[0], rings[-1] = spine[0], spine[-1]
    poles = (True, *[False] * (len(rings) - 2), True)
    return Shape(rings.reshape(-1, 3), _skin_faces(poles, (1, len(rings) - 3), sides))


@lru_cache(maxsize=4)
def pillow(points_per_side: int) -> Shape:
    """A stuffed case with pinched corners, in the cube from -0.5 to 0.5."""
    marks = np.sin(np.linspace(-math.pi / 2, math.pi / 2, points_per_side))
    x, y = np.meshgrid(marks, marks)
    fullness = ((1 - x**2) * (1 - y**2)) ** 0.42
    top = np.stack([x * (0.92 + 0.08 * y**2), y * (0.92 + 0.08 * x**2), fullness], -1) / 2
    top = top.reshape(-1, 3)
    faces = grid_faces(points_per_side, points_per_side)
    # The two sheets share their rim, so that no light leaks through the seam.
    index = np.arange(len(top))
    rim = fullness.ravel() == 0
    under = np.where(rim, index, index + len(top))[faces[:, ::-1]]
    both = np.concatenate([faces, under])
    solid = ~np.concatenate([rim[faces].all(axis=1)] * 2)
    return Shape(np.concatenate([top, top * (1, 1, -1)]), both[solid])


@lru_cache(maxsize=16)
def leaf(droop: float, widths: tuple[float, ...]) -> Shape:
    """A thin solid blade from the origin to x = 1, one unit wide, whose tip sags by `droop`."""
    halves = np.array([0, *widths, 0]) / 2
    along = np.linspace(0, 1, len(halves))
    section = np.array([(-1, 0.06), (0, -0.035), (1, 0.06), (1, 0.06), (0, 0), (-1, 0.06)])
    points = np.empty((len(halves), len(section), 3))
    points[..., 0] = along[:, None]
    points[..., 1:] = halves[:, None, None] * section
    points[..., 2] -= droop * along[:, None] ** 2
    cells = grid_faces(len(halves), len(section)).reshape(len(halves) - 1, -1, 2, 3)
    faces = np.delete(cells, 2, axis=1).reshape(-1, 3)
    flat = points.reshape(-1, 3)
    areas = cross(flat[faces[:, 1]] - flat[faces[:, 0]], flat[faces[:, 2]] - flat[faces[:, 0]])
    return Shape(flat, faces[np.abs(areas).sum(axis=1) > 1e-9])
