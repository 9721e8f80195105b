"""Where to film: the floor, divided at its walls and narrow places. These are not true outlines."""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from scipy import ndimage

from roomsight.errors import InputError
from roomsight.records.scene import Room, Vec4
from svc_sim.assets.kit.shapes import unit
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.importers.checks import MAX_CORNERS, MAX_ROOMS
from svc_sim.scans.surface import Surface

_CELL_M = 0.1
_SAMPLES_PER_M2 = 1000
_MOST_SAMPLES = 6_000_000
_HALF_A_DOOR_CELLS = 5
_GROWTH_CELLS = 25
_LEAST_M2 = 2.0
_USUAL_HEIGHT_M = 2.6


@dataclass(frozen=True)
class Spaces:
    rooms: tuple[Room, ...]
    blocked: tuple[Vec4, ...]


def find_spaces(surface: Surface, is_named: Bools, is_fitting: Bools, things: Floats) -> Spaces:
    """The flags are per face, where a fitting is a door or window. `things` are box centres."""
    areas = surface.area_vectors()
    density = min(_SAMPLES_PER_M2, _MOST_SAMPLES / np.linalg.norm(areas, axis=1).sum())
    points, faces = surface.samples(density)
    z, is_flat, unnamed = points[:, 2], np.abs(unit(areas)[faces, 2]) > 0.7, ~is_named[faces]
    origin = points[:, :2].min(axis=0) - 2.5 * _CELL_M
    cells = ((points[:, :2] - origin) // _CELL_M).astype(int)

    def holding(chosen: Bools) -> Bools:
        grid = np.zeros(cells.max(axis=0) + 3, bool)
        grid[tuple(cells[chosen].T)] = True
        return grid

    # A scan has no floor under its furniture. Lintels close the doorways between rooms.
    floor = ndimage.binary_closing(holding((z > -0.1) & (z < 1)), np.ones((3, 3)))
    walls = holding((unnamed | is_fitting[faces]) & ~is_flat & (z > 1.2) & (z < 2.4))
    in_the_way = holding(unnamed & (z > 0.15) & (z < 1.9)) | ~floor
    regions = _regions(floor & ~walls)
    outlines = [_outline(regions == n, origin) for n in range(1, regions.max() + 1)]
    held = [int(shapely.contains_xy(one.buffer(0.2), *things[:, :2].T).sum()) for one in outlines]
    rooms: list[Room] = []
    inside, taken = np.zeros_like(floor), shapely.Polygon()
    for row in np.argsort(np.negative(held), kind="stable")[:MAX_ROOMS].tolist():
        outline, own = outlines[row], ndimage.binary_fill_holes(regions == row + 1)
        if held[row] and outline.area >= _LEAST_M2 and outline.intersection(taken).area < 0.01:
            above = z[own[tuple(cells.T)] & is_flat & unnamed & (z > 1.9)]
            height = float(np.percentile(above, 25)) if len(above) > density else _USUAL_HEIGHT_M
            corners = shapely.get_coordinates(outline)[:-1].round(3).tolist()
            name = f"space-{len(rooms) + 1}"
            rooms.append(Room(id=name, type="space", floor=corners, height=round(height, 2)))
            inside, taken = inside | own, taken.union(outline)
    if not rooms:
        raise InputError("has no open floor near its named objects to film from")
    return Spaces(tuple(rooms), _rectangles(in_the_way & inside, origin))


def _regions(free: Bools) -> Ints:
    """Numbered from 1. Each grows from a place that is wider than a doorway."""
    regions: Ints = ndimage.label(ndimage.distance_transform_edt(free) > _HALF_A_DOOR_CELLS)[0]
    cross = ndimage.generate_binary_structure(2, 1)
    for _ in range(_GROWTH_CELLS):
        regions = np.where(regions > 0, regions, ndimage.grey_dilation(regions, footprint=cross))
        regions = regions * free
    return regions


def _outline(region: Bools, origin: Floats) -> shapely.Polygon:
    contours = cv2.findContours(region.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = (max(contours[0], key=cv2.contourArea)[:, 0, ::-1] + 0.5) * _CELL_M + origin
    if len(corners) < 3:
        return shapely.Polygon()
    # Shrinking and growing clears the spurs of no width that a contour can have.
    shape = shapely.make_valid(shapely.Polygon(corners)).buffer(-0.04).buffer(0.04, 1)
    parts = (shapely.Polygon(shapely.get_exterior_ring(part)) for part in shapely.get_parts(shape))
    largest, tolerance = max(parts, key=lambda part: part.area, default=shapely.Polygon()), 0.06
    while shapely.get_num_coordinates(outline := largest.simplify(tolerance)) > MAX_CORNERS:
        tolerance *= 2
    return shapely.Polygon(shapely.get_coordinates(shapely.orient_polygons(outline)))


def _rectangles(filled: Bools, origin: Floats) -> tuple[Vec4, ...]:
    """Runs of cells along y, joined across x while they stay the same."""
    found: list[tuple[int, int, int, int]] = []
    begun: dict[tuple[int, int], int] = {}
    for x, row in enumerate(np.pad(filled, ((0, 1), (1, 1)))):
        runs = {(low, high) for low, high in np.flatnonzero(np.diff(row)).reshape(-1, 2).tolist()}
        found += [(begun.pop(run), run[0], x, run[1]) for run in sorted(begun.keys() - runs)]
        begun = dict.fromkeys(runs, x) | begun
    corners = np.reshape(found, (-1, 4)) * _CELL_M + np.tile(origin, 2)
    return tuple(map(tuple, corners.round(3).tolist()))
