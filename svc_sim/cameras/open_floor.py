"""Spots of open floor that one frame shows, and the walks between them that it shows too."""

import numpy as np
import shapely

from roomsight.records.base import Record
from roomsight.records.scene import Scene, Vec2
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import floor_of, walkable
from svc_sim.geometry.routes import shortest_ways
from svc_sim.render.world import Layers

_GRID = np.stack(np.meshgrid(np.linspace(0.08, 0.92, 22), np.linspace(0.12, 0.92, 17)), -1)
_RING = np.stack(np.meshgrid(np.linspace(-0.02, 0.02, 7), np.linspace(-0.025, 0.025, 7)), -1)
_MOST_SPOTS = 12
_LEAST_APART_M = 0.6
_FARTHEST_M = 7.0
_RUG_M = 0.04
_LEAST_SHOWN = 0.8


class Walk(Record):
    start: int
    goal: int
    points: list[Vec2]
    length: float
    rival: float | None


class OpenFloor(Record):
    spots: list[Vec2]
    walks: list[Walk]


def measure_open_floor(scene: Scene, camera: Camera, layers: Layers) -> OpenFloor:
    # The ring that marks a spot must lie wholly on the floor, and not be seen through slats.
    rays = camera.rays_through(_GRID.reshape(-1, 1, 2) + _RING.reshape(-1, 2))
    rays = rays[(rays[..., 2] < -0.05).all(axis=1)]
    rings = (camera.position - rays * (camera.position[2] / rays[..., 2:]))[..., :2]
    clear = _shows(rings.reshape(-1, 2), camera, layers).reshape(rings.shape[:2]).all(axis=1)
    spots = rings[clear, rings.shape[1] // 2].round(3)
    spots = spots[np.linalg.norm(spots - camera.position[:2], axis=1) < _FARTHEST_M]
    free = walkable(scene, corners=1)
    spots = spots[shapely.contains_xy(free.buffer(-0.03), spots[:, 0], spots[:, 1])]
    spots = _spread_out(spots, camera)
    if len(spots) < 2:
        return OpenFloor(spots=spots.tolist(), walks=[])
    nearby = floor_of(scene).intersection(shapely.MultiPoint(spots).convex_hull.buffer(2.5, 2))
    walks = []
    for (start, goal), way in shortest_ways(free.intersection(nearby), spots).items():
        steps = shapely.get_coordinates(shapely.segmentize(shapely.LineString(way.points), 0.1))
        in_frame = layers.look_up(np.pad(steps, ((0, 0), (0, 1))), camera)[0].all()
        if in_frame and _shows(steps, camera, layers).mean() >= _LEAST_SHOWN:
            points, length = way.points.round(3).tolist(), round(way.length, 3)
            walks.append(
                Walk(start=start, goal=goal, points=points, length=length, rival=way.rival)
            )
    return OpenFloor(spots=spots.tolist(), walks=walks)


def _shows(spots: Floats, camera: Camera, layers: Layers) -> Bools:
    points = np.pad(spots, ((0, 0), (0, 1)), constant_values=_RUG_M)
    inside, _, surface_m, depths = layers.look_up(points, camera)
    return np.asarray(inside & (surface_m >= depths - 0.03))


def _spread_out(spots: Floats, camera: Camera) -> Floats:
    """Each is the farthest from those before it, and from the camera's feet."""
    chosen: list[int] = []
    distances = np.linalg.norm(spots - camera.position[:2], axis=1)
    while len(chosen) < _MOST_SPOTS and distances.max(initial=0) > _LEAST_APART_M:
        chosen.append(int(distances.round(4).argmax()))
        distances = np.minimum(distances, np.linalg.norm(spots - spots[chosen[-1]], axis=1))
    return spots[chosen]
