"""A room's floor, ceiling, walls and skirting, cut into cells so that shadows can lie on them."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Opening, Room
from svc_sim.assets.mesh import Mesh
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.geometry.floor import ON_WALL_M
from svc_sim.render.finishes import Finishes

_PARTS = ("floor", "ceiling", "wall", "skirting")
_WALL_INSET_M = 0.002  # Parts the two faces of a wall, so that a ray meets the near one.
_SKIRTING_INSET_M = 0.012
_SKIRTING_HEIGHT_M = 0.09
_MOST_CELLS_PER_SIDE = 120


@dataclass(frozen=True)
class _Sheet:
    part: str
    vertices: Floats
    faces: Ints
    normal: Floats


def build_shell(room: Room, openings: Sequence[Opening], cell_m: float) -> Mesh:
    """The inside of a room, in cells about `cell_m` wide."""
    outline = shapely.orient_polygons(shapely.Polygon(room.floor).simplify(1e-4))
    up = np.array([0.0, 0.0, 1.0])
    points, faces = _tessellate(outline, cell_m)
    sheets = [_Sheet("floor", np.pad(points, ((0, 0), (0, 1))), faces, up)]
    points, faces = _tessellate(outline, cell_m * 3)
    ceiling = np.pad(points, ((0, 0), (0, 1)), constant_values=room.height)
    sheets.append(_Sheet("ceiling", ceiling, faces[:, ::-1], -up))
    corners = shapely.get_coordinates(outline)[:-1]
    for number in range(len(corners)):
        sheets += _wall(np.roll(corners, 1 - number, axis=0), room.height, openings, cell_m * 1.4)
    return _painted(sheets, room)


def _ticks(breaks: Iterable[float], cell_m: float) -> Floats:
    """Grid lines through every break, at most about `cell_m` apart."""
    stops = np.unique(np.array(list(breaks)))
    cell_m = max(cell_m, (stops[-1] - stops[0]) / _MOST_CELLS_PER_SIDE)
    runs = [
        np.linspace(a, b, max(1, round((b - a) / cell_m)), endpoint=False)
        for a, b in itertools.pairwise(stops)
    ]
    return np.concatenate([*runs, stops[-1:]])


def _tessellate(shape: BaseGeometry, cell_m: float) -> tuple[Floats, Ints]:
    """Shared points and anticlockwise triangles that cover a flat shape."""
    corners = shapely.get_coordinates(shape)
    if len(corners) > _MOST_CELLS_PER_SIDE:
        corners = np.reshape(shape.bounds, (2, 2))
    xs, ys = _ticks(corners[:, 0], cell_m), _ticks(corners[:, 1], cell_m)
    (x0, y0), (x1, y1) = np.meshgrid(xs[:-1], ys[:-1]), np.meshgrid(xs[1:], ys[1:])
    cells = shapely.box(x0, y0, x1, y1)
    shapely.prepare(shape)
    whole = shapely.covers(shape, cells)
    quads = np.stack([x0, y0, x1, y0, x1, y1, x0, y0, x1, y1, x0, y1], -1)[whole]
    cut = shapely.get_parts(shapely.intersection(shape, cells[~whole]))
    pieces = shapely.constrained_delaunay_triangles(cut[shapely.area(cut) > 1e-9])
    rings = shapely.get_coordinates(shapely.orient_polygons(shapely.get_parts(pieces)))
    triangles = np.concatenate(
        [quads.reshape(-1, 2), rings.reshape(-1, 4, 2)[:, :3].reshape(-1, 2)]
    )
    points, faces = np.unique(triangles[:, 0] + 1j * triangles[:, 1], return_inverse=True)
    return np.stack([points.real, points.imag], -1), faces.reshape(-1, 3)


def _wall(
    corners: Floats, height: float, openings: Sequence[Opening], cell_m: float
) -> Iterator[_Sheet]:
    """The wall from `corners[1]` to `corners[2]` of an anticlockwise outline."""
    before, start, end, after = corners[np.arange(4) % len(corners)]
    length = math.dist(start, end)
    along = (end - start) / length
    inward = np.array([-along[1], along[0]])
    holes = []
    for opening in openings:
        ends = np.array([opening.start, opening.end]) - start
        if np.abs(ends @ inward).max() <= ON_WALL_M:
            low, high = sorted(ends @ along)
            top = height if opening.kind == "open" else opening.top
            holes.append(
                shapely.box(low - _WALL_INSET_M, opening.bottom, high + _WALL_INSET_M, top)
            )
    for part, inset, top in (
        ("wall", _WALL_INSET_M, height),
        ("skirting", _SKIRTING_INSET_M, _SKIRTING_HEIGHT_M),
    ):
        # At a corner that juts into the room, inset walls must run on to meet.
        first = -inset if (before - start) @ inward < 0 else 0.0
        last = length + inset if (after - end) @ inward < 0 else length
        solid = shapely.box(first, 0, last, top).difference(shapely.union_all(holes))
        for piece in shapely.get_parts(solid):
            if piece.area > 1e-6:
                points, faces = _tessellate(piece, cell_m)
                on_plan = start + points[:, :1] * along + inward * inset
                vertices = np.column_stack([on_plan, points[:, 1]])
                yield _Sheet(part, vertices, faces[:, ::-1], np.append(inward, 0.0))


def _painted(sheets: Sequence[_Sheet], room: Room) -> Mesh:
    finishes = Finishes.of(room)
    colors, textures = zip(*(finishes.on(s.part, s.normal) for s in sheets), strict=True)
    counts = [len(sheet.vertices) for sheet in sheets]
    offsets = np.cumsum([0, *counts[:-1]])
    faces = [sheet.faces + offset for sheet, offset in zip(sheets, offsets, strict=True)]
    parts = np.repeat([_PARTS.index(sheet.part) for sheet in sheets], counts)
    return Mesh(
        vertices=np.concatenate([sheet.vertices for sheet in sheets]).astype(np.float32),
        normals=np.repeat([sheet.normal for sheet in sheets], counts, axis=0).astype(np.float32),
        faces=np.concatenate(faces).astype(np.int32),
        colors=np.repeat(colors, counts, axis=0).astype(np.float32),
        textures=np.repeat(textures, counts).astype(np.int32),
        glow=np.zeros(len(parts), np.float32),
        parts=parts,
        part_names=_PARTS,
    )
