"""The object that a builder adds named, coloured shapes to."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from roomsight.records.scene import Vec2, Vec3
from svc_sim.assets.kit import shapes
from svc_sim.assets.kit.look import Look, Material
from svc_sim.assets.kit.shapes import Ring, Shape
from svc_sim.assets.mesh import Mesh
from svc_sim.geometry.arrays import Floats, Ints

Span = tuple[float, float]
"""The two ends of a stretch along one axis, in either order."""
Axis = Literal["x", "y", "z"]
Option = TypeVar("Option")

ORIGIN = (0.0, 0.0, 0.0)
SIDES = (-1, 1)
PROUD = 0.002
"""How far a detail stands off its surface, so that the two never flicker."""
_Z_ONTO = {"x": [2, 0, 1], "y": [1, 2, 0], "z": [0, 1, 2]}


def span(length: float, middle: float = 0.0) -> Span:
    return middle - length / 2, middle + length / 2


def rotation(yaw: float = 0, pitch: float = 0, roll: float = 0) -> Floats:
    """Degrees about x (roll), then y (pitch; positive tips the top forward), then z (yaw)."""
    (cz, sz), (cy, sy), (cx, sx) = (
        (math.cos(angle), math.sin(angle)) for angle in map(math.radians, (yaw, pitch, roll))
    )
    return np.array(
        [
            (cz * cy, cz * sy * sx - sz * cx, cz * sy * cx + sz * sx),
            (sz * cy, sz * sy * sx + cz * cx, sz * sy * cx - cz * sx),
            (-sy, cy * sx, cy * cx),
        ]
    )


class _Piece(NamedTuple):
    part: str
    material: Material
    shape: Shape
    colors: Floats | None


class Model:
    """What to draw, the style's choices, and the shapes drawn so far."""

    def __init__(self, category: str, size: Vec3, style: int, variant: str) -> None:
        self.size = size
        self.variant = variant
        self.look = Look.of(style)
        self.rng = random.Random(f"{category} {style}")
        self._pieces: list[_Piece] = []
        self._frame: tuple[Floats, Floats] | None = None

    def pick(self, *options: Option) -> Option:
        return self.rng.choice(options)

    @contextmanager
    def placed(
        self, at: Vec3 = ORIGIN, yaw: float = 0, pitch: float = 0, roll: float = 0
    ) -> Iterator[None]:
        """Draw in a frame that is turned, as `rotation` turns it, and moved to `at`."""
        outer = self._frame
        turn, shift = rotation(yaw, pitch, roll).T, np.array(at, float)
        self._frame = (turn @ outer[0], shift @ outer[0] + outer[1]) if outer else (turn, shift)
        try:
            yield
        finally:
            self._frame = outer

    def add(self, part: str, look: Material, shape: Shape, colors: Floats | None = None) -> None:
        """`colors`, one per point, replace the material's."""
        if self._frame:
            turn, shift = self._frame
            normals = None if shape.normals is None else shape.normals @ turn
            shape = Shape(shape.points @ turn + shift, shape.faces, normals)
        self._pieces.append(_Piece(part, look, shape, colors))

    def box(self, part: str, look: Material, x: Span, y: Span, z: Span, bevel: float = 0) -> None:
        edges: shapes.Edges = "bevelled" if bevel else "sharp"
        self.add(part, look, shapes.box(*_corners(x, y, z), bevel, edges))

    def cushion(
        self, part: str, look: Material, x: Span, y: Span, z: Span, radius: float = 0.045
    ) -> None:
        """A box with well-rounded edges."""
        self.add(part, look, shapes.box(*_corners(x, y, z), radius, "soft"))

    def sheet(self, part: str, look: Material, x: float, y: Span, z: Span) -> None:
        """A rectangle that faces +x and has no back, so it must lie just off a larger solid."""
        self.add(part, look, shapes.sheet(x, y, z))

    def pillow(self, part: str, look: Material, size: Vec3, detail: int = 7) -> None:
        """Lying flat, centred on the origin."""
        shape = shapes.pillow(detail)
        self.add(part, look, Shape(shape.points * size, shape.faces))

    def loft(
        self, part: str, look: Material, rings: Sequence[Ring], sides: int = 16, hoop: bool = False
    ) -> None:
        self.add(part, look, shapes.loft(tuple(rings), sides, hoop))

    def lathe(
        self,
        part: str,
        look: Material,
        profile: Sequence[Vec2],
        at: Vec3 = ORIGIN,
        axis: Axis = "z",
        sides: int = 16,
        hoop: bool = False,
    ) -> None:
        """Spin pairs of radius and height, in the order that `shapes.loft` takes."""
        shape = shapes.loft(tuple(Ring(radius, radius, z) for radius, z in profile), sides, hoop)
        self.add(part, look, Shape(shape.points[:, _Z_ONTO[axis]] + at, shape.faces))

    def cylinder(
        self,
        part: str,
        look: Material,
        at: Vec3,
        radius: float,
        length: float,
        axis: Axis = "z",
        sides: int = 8,
    ) -> None:
        """From `at`, for `length` along the axis."""
        profile = [(radius, min(0, length)), (radius, max(0, length))]
        self.lathe(part, look, profile, at, axis, sides)

    def tube(
        self,
        part: str,
        look: Material,
        path: Sequence[Vec3],
        radius: float,
        end_radius: float | None = None,
        sides: int = 6,
        closed: bool = False,
    ) -> None:
        self.add(part, look, shapes.tube(path, (radius, end_radius or radius), sides, closed))

    def ball(
        self, part: str, look: Material, at: Vec3, radii: float | Vec3, sides: int = 8
    ) -> None:
        shape = shapes.sphere(sides)
        self.add(part, look, Shape(shape.points * radii + at, shape.faces))

    def scatter(
        self,
        part: str,
        look: Material,
        shape: Shape,
        transforms: ArrayLike,
        origins: ArrayLike,
        colors: ArrayLike | None = None,
    ) -> None:
        """Many copies of a shape at once, each with its own 3x3 matrix, origin and colour."""
        points = shape.points @ np.swapaxes(np.asarray(transforms), -1, -2)
        points = points + np.asarray(origins)[:, None]
        copies, each = points.shape[:2]
        faces = shape.faces + each * np.arange(copies)[:, None, None]
        tints = None if colors is None else np.repeat(colors, each, axis=0)
        self.add(part, look, Shape(points.reshape(-1, 3), faces.reshape(-1, 3)), tints)

    def bricks(
        self,
        part: str,
        look: Material,
        spans: Sequence[tuple[Span, Span, Span]],
        colors: ArrayLike | None = None,
    ) -> None:
        """Many small boxes at once, undivided: books, keys, buttons."""
        ends = np.sort(np.array(spans), axis=-1)
        cube = shapes.box(ORIGIN, (0.1, 0.1, 0.1))
        stretches = np.eye(3) * (ends[:, None, :, 1] - ends[:, None, :, 0]) * 10
        self.scatter(part, look, cube, stretches, ends[..., 0], colors)

    def tiles(
        self,
        part: str,
        look: Material,
        x: float,
        spans: Sequence[tuple[Span, Span]],
        colors: ArrayLike | None = None,
    ) -> None:
        """Many small sheets at once, as spans of y and z."""
        ends = np.array([((x, x + 1), y, z) for y, z in spans])
        stretches = np.eye(3) * (ends[:, None, :, 1] - ends[:, None, :, 0]) * 10
        self.scatter(
            part, look, shapes.sheet(0, (0, 0.1), (0, 0.1)), stretches, ends[..., 0], colors
        )

    def finish(self) -> Mesh:
        """Everything drawn so far, where it was drawn."""
        pieces = self._pieces
        counts = [len(piece.shape.points) for piece in pieces]
        starts = np.cumsum([0, *counts]).tolist()
        points = np.concatenate([piece.shape.points for piece in pieces])
        faces = np.concatenate([p.shape.faces + at for p, at in zip(pieces, starts, strict=False)])
        names = tuple(dict.fromkeys(piece.part for piece in pieces))
        table = [(*p.material.color, *p.material[1:], names.index(p.part)) for p in pieces]
        rows = np.repeat(np.array(table, np.float32), counts, axis=0)
        normals = _smooth_normals(points, faces)
        for piece, start, end in zip(pieces, starts, starts[1:], strict=False):
            if piece.shape.normals is not None:
                normals[start:end] = piece.shape.normals
            if piece.colors is not None:
                rows[start:end, :3] = piece.colors
        used = np.bincount(faces.ravel(), minlength=len(points)) > 0
        rows = rows[used]
        return Mesh(
            vertices=points[used],
            normals=normals[used],
            faces=(np.cumsum(used, dtype=np.int32) - 1)[faces],
            colors=rows[:, :3].clip(0, 1),
            textures=rows[:, 3].astype(np.int32),
            glow=rows[:, 4].copy(),
            parts=rows[:, 5].astype(np.int32),
            part_names=names,
        )


def _corners(x: Span, y: Span, z: Span) -> tuple[Vec3, Vec3]:
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def _smooth_normals(points: Floats, faces: Ints) -> Floats:
    first, second, third = (points.take(faces[:, corner], axis=0) for corner in range(3))
    areas = np.repeat(shapes.cross(second - first, third - first), 3, axis=0)
    sums = [np.bincount(faces.ravel(), areas[:, axis], len(points)) for axis in range(3)]
    return shapes.unit(np.stack(sums, axis=1, dtype=float))
