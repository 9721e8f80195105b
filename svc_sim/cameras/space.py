"""Where a lens may be, and routes between such places."""

import itertools
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.sparse import coo_array, csgraph
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Scene
from svc_sim.cameras.sightings import floor_spots
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.floor import floor_of, passages, solid_walls, walkable

LENS_CLEARANCE_M = 0.15
_CELL_M = 0.1
_MOST_CELLS = 20_000
_ROOMY_M = 0.5
_SMOOTHING_PASSES = 40


class NoSpaceError(Exception):
    """There is nowhere to put the camera."""


class Airspace:
    """The places, at one height, that are inside some rooms and clear of walls and objects."""

    def __init__(self, scene: Scene, rooms: Sequence[str], height_m: float) -> None:
        self.scene = scene
        self.rooms = [room for room in scene.rooms if room.id in rooms]
        lowest_lintel = min((way.top for way in passages(scene) if way.top > 1), default=np.inf)
        headroom = min(lowest_lintel, *(room.height for room in self.rooms))
        self.height_m = min(height_m, max(headroom - 0.25, headroom / 2))
        self.floor = floor_of(scene, rooms).buffer(0.01, join_style="mitre")
        self.area = self.floor.difference(solid_walls(scene).buffer(LENS_CLEARANCE_M + 0.05))
        frames = {way.object for way in passages(scene)}
        self._boxes = Boxes.of([thing for thing in scene.objects if thing.id not in frames])
        # A doorway's box is mostly air, so a path may cross it; but no frame is taken inside.
        self._doorways = Boxes.of([thing for thing in scene.objects if thing.id in frames])

    def lifted(self, spots: Floats) -> Floats:
        return np.pad(spots, ((0, 0), (0, 1)), constant_values=self.height_m)

    def is_clear(self, spots: Floats) -> Bools:
        inside = shapely.contains_xy(self.area, spots[:, 0], spots[:, 1])
        for rows in np.array_split(np.arange(len(spots)), len(spots) // 1000 + 1):
            distances = self._boxes.distances_to(self.lifted(spots[rows]))
            inside[rows] &= (distances >= LENS_CLEARANCE_M).all(axis=0)
        return np.asarray(inside)

    def allows_a_frame(self, spots: Floats) -> Bools:
        outside_doorways = (self._doorways.distances_to(self.lifted(spots)) >= 0.06).all(axis=0)
        return np.asarray(self.is_clear(spots) & outside_doorways)


class WalkGrid:
    """The largest connected piece of floor that a walker can reach, as a graph of cells."""

    def __init__(self, air: Airspace, *, over_furniture: bool = True) -> None:
        self.air = air
        # Where furniture leaves no way through, a hand-held camera can still pass above it.
        pieces = [self._largest_piece(walkable(air.scene).intersection(air.floor))]
        if over_furniture and not self._serves_every_room(pieces[0][1]):
            pieces.append(self._largest_piece(air.area))
        self._area, self.spots, self._graph = max(pieces, key=lambda piece: len(piece[1]))
        if not len(self.spots):
            raise NoSpaceError
        self.is_whole = self._serves_every_room(self.spots)

    def routes_from(self, cells: Sequence[int]) -> tuple[Floats, Ints]:
        """Per start cell: the cost of reaching each cell, and the cell before it."""
        costs, before = csgraph.dijkstra(self._graph, False, cells, return_predecessors=True)
        return costs, before

    def path_through(self, cells: Sequence[int]) -> Floats:
        """A smooth line on the plan that passes near each cell in turn."""
        _, before = self.routes_from(cells)
        trail = [cells[0]]
        for row, (_, goal) in enumerate(itertools.pairwise(cells), 1):
            while trail[-1] != goal:
                trail.append(int(before[row, trail[-1]]))
        path = self.spots[trail]
        for _ in range(_SMOOTHING_PASSES if len(path) > 2 else 0):
            eased = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
            free = shapely.contains_xy(self._area, eased[:, 0], eased[:, 1])
            path[1:-1][free] = eased[free]
        return path

    def _serves_every_room(self, spots: Floats) -> bool:
        """Whether the spots come within a few steps of most of each room."""
        if not len(spots):
            return False
        nearest = KDTree(spots)
        for room in self.air.rooms:
            if not shapely.contains_xy(shapely.Polygon(room.floor), spots[:, 0], spots[:, 1]).any():
                return False
            distances, _ = nearest.query(floor_spots(self.air.scene, [room.id])[:, 0, :2])
            if (distances <= 1.5).mean() < 0.7:
                return False
        return True

    def _largest_piece(self, area: BaseGeometry) -> tuple[BaseGeometry, Floats, coo_array]:
        left, near, right, far = self.air.floor.bounds
        cell_m = min(0.3, max(_CELL_M, (self.air.floor.area / _MOST_CELLS) ** 0.5))
        grid = np.mgrid[left:right:cell_m, near:far:cell_m].transpose(1, 2, 0)
        free = shapely.contains_xy(area, grid[..., 0], grid[..., 1])
        free[free] = self.air.is_clear(grid[free])
        spots = grid[free]
        if not len(spots):
            return area, spots, coo_array((0, 0))
        numbers = np.full((free.shape[0] + 2, free.shape[1] + 2), -1)
        numbers[1:-1, 1:-1][free] = np.arange(len(spots))
        columns, rows = np.nonzero(numbers >= 0)
        steps = ((1, 0), (0, 1), (1, 1), (1, -1))
        ends = np.concatenate([numbers[columns + x, rows + y] for x, y in steps])
        starts = np.tile(np.arange(len(spots)), len(steps))[ends >= 0]
        ends = ends[ends >= 0]
        # Cramped cells cost more, which keeps routes to the middle of the free floor.
        cramped = 1 - np.minimum(
            shapely.distance(area.boundary, shapely.points(spots)) / _ROOMY_M, 1
        )
        costs = np.linalg.norm(spots[starts] - spots[ends], axis=1) * (
            1 + cramped[starts] + cramped[ends]
        )
        graph = coo_array((costs, (starts, ends)), shape=(len(spots), len(spots))).tocsr()
        _, pieces = csgraph.connected_components(graph, directed=False)
        kept = np.flatnonzero(pieces == np.bincount(pieces).argmax())
        return area, spots[kept], graph[kept][:, kept]
