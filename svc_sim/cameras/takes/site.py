"""What all takes of one house share: where a lens may stand, and what there is to see."""

import math
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Room
from svc_sim.assets.mesh import surface_samples
from svc_sim.cameras.sightings import floor_spots
from svc_sim.cameras.space import LENS_CLEARANCE_M, Airspace
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.floor import walkable
from svc_sim.render.world import World

_PROBES = 24
_SPOT_STEP_M = 0.2
_MOST_SPOTS = 600
_FITTINGS = {"door": 0.4, "doorway": 0.3, "window": 0.4, "ceiling light": 0.2, "rug": 0.4}
"""Their worth in a picture, beside 1 for any other object."""


class Site:
    """Arrays have a row per object, in the scene's order. Nothing here is random."""

    def __init__(self, world: World) -> None:
        self.world, self.scene = world, world.scene
        self.things = world.scene.objects
        self.rooms = {room.id: room for room in self.scene.rooms}
        self.floors = {room.id: shapely.Polygon(room.floor) for room in self.scene.rooms}
        self.boxes = Boxes.of(self.things)
        self.indices = np.array([thing.index for thing in self.things], int)
        self.worth = np.array([_FITTINGS.get(thing.category, 1.0) for thing in self.things])
        self.on_wall = np.array([thing.mount == "wall" for thing in self.things], bool)
        x, y, z = self.boxes.halves.T * 2
        self.girth_m = np.sqrt((x * y + y * z + z * x) / 3)
        """The side of a square that looks about as large."""
        self.meshes = {body.index: body.mesh for body in world.bodies}
        self._air = Airspace(self.scene, list(self.rooms), 1.5).area
        self._spots: dict[str, Floats] = {}
        self._patches: dict[str, Floats] = {}

    @cached_property
    def probes(self) -> Floats:
        """Points just inside each object's surface: (objects, probes, 3)."""
        samples = [surface_samples(self.meshes[thing.index], _PROBES) for thing in self.things]
        centers = self.boxes.centers[:, None]
        return np.asarray(centers + 0.9 * (np.reshape(samples, (-1, _PROBES, 3)) - centers))

    @cached_property
    def walkable(self) -> BaseGeometry:
        area = walkable(self.scene, corners=1)
        shapely.prepare(area)
        return area

    def rows_in(self, room: str) -> Ints:
        return np.flatnonzero([thing.room == room for thing in self.things])

    def room_at(self, position: Floats) -> str:
        point = shapely.Point(position[:2])
        return min(self.floors, key=lambda room: self.floors[room].distance(point))

    def is_clear(self, positions: Floats) -> Bools:
        """Whether a lens fits at each of (n, 3)."""
        clear = np.asarray(shapely.contains_xy(self._air, positions[:, 0], positions[:, 1]))
        if clear.any():
            low, high = positions[clear].min(axis=0), positions[clear].max(axis=0)
            reach = np.abs(self.boxes.rotations) @ self.boxes.halves[..., None] + LENS_CLEARANCE_M
            apart = np.abs(self.boxes.centers - (low + high) / 2) - (high - low) / 2
            near = self.boxes.take(np.flatnonzero((apart <= reach[..., 0]).all(axis=1)))
            clear[clear] = (near.distances_to(positions[clear]) > LENS_CLEARANCE_M).all(axis=0)
        for room in self.rooms.values():
            if (too_high := positions[:, 2] > room.height - LENS_CLEARANCE_M).any():
                clear &= ~(too_high & inside(self.floors[room.id], positions))
        return clear

    def spots(self, room: str) -> Floats:
        """A grid of places on the plan that are off the walls: (n, 2)."""
        if room not in self._spots:
            self._spots[room] = grid_in(self._air.intersection(self.floors[room]))
        return self._spots[room]

    def patches(self, room: str) -> Floats:
        """The points by which a room's floor counts as seen: (n, 2 heights, 3)."""
        if room not in self._patches:
            self._patches[room] = floor_spots(self.scene, [room])
        return self._patches[room]


@lru_cache(maxsize=1)
def site_of(world: World) -> Site:
    return Site(world)


def inside(area: BaseGeometry, points: Floats) -> Bools:
    return np.asarray(shapely.contains_xy(area, points[..., 0], points[..., 1]))


def grid_in(area: BaseGeometry, step_m: float = _SPOT_STEP_M) -> Floats:
    if area.is_empty or not area.area:
        return np.empty((0, 2))
    step = max(step_m, (area.area / _MOST_SPOTS) ** 0.5)
    left, near, right, far = area.bounds
    across, along = (
        np.linspace(low + 0.02, high - 0.02, min(400, math.ceil((high - low) / step) + 1))
        for low, high in ((left, right), (near, far))
    )
    grid = np.stack(np.meshgrid(across, along), -1).reshape(-1, 2).round(3)
    return grid[inside(area, grid)]


def lifted(spots: Floats, height_m: float) -> Floats:
    return np.concatenate([spots, np.full((*spots.shape[:-1], 1), height_m)], -1)


def toward(angles: Floats | float) -> Floats:
    """Unit steps on the plan, (..., 2), for radians anticlockwise from +x."""
    return np.stack([np.cos(angles), np.sin(angles)], -1)


def bearing(offsets: Floats) -> Floats:
    return np.asarray(np.arctan2(offsets[..., 1], offsets[..., 0]))


def wrapped(angles: Floats) -> Floats:
    """From -pi to pi."""
    return (angles + math.pi) % math.tau - math.pi


def wall_heading(*rooms: Room) -> float:
    """One of the four headings that are square to the greatest length of wall."""
    edges = np.concatenate([np.roll(room.floor, -1, axis=0) - room.floor for room in rooms])
    angles, lengths = bearing(edges), np.linalg.norm(edges, axis=1)
    square = np.abs(wrapped(4 * (angles[:, None] - angles))) < 0.02
    return float(angles[(square @ lengths).round(6).argmax()] % (math.pi / 2))
