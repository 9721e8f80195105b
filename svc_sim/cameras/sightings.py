"""What a clip's frames show of each object, judged from their masks and depth alone.

The same measure serves small trial frames, the exported frames, and `verify`.
"""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import shapely

from roomsight.records.base import Record
from roomsight.records.scene import Scene
from svc_sim.assets.mesh import Mesh, surface_samples
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import floor_of
from svc_sim.render.world import Layers

_PIXELS_NEEDED = ((0.4, 0.7, 0.9), (16, 4, 1))
"""Shares shown, and the multiples of `min_pixels` that they need. Under the first, none will do."""
GLIMPSE_PIXELS = 20
"""This much of a look-alike, in any frame, makes a name ambiguous."""
_BOX_POINTS = np.array(list(itertools.product(np.linspace(-0.8, 0.8, 5), repeat=3)))
_EDGE_ON = math.cos(math.radians(72))
"""Seen from nearer the wall than this, a clock, a mirror and a painting all look alike."""
_SLACK_M = 0.02
_FLOOR_SPOTS = 150
_FLOOR_SPOT_HEIGHTS_M = (0.1, 1.0)


class Sightings(Record):
    """By object id, a value per frame. An object that never shows is left out."""

    pixels: dict[str, list[int]]
    shown: dict[str, list[float]]
    """The share of its surface that is in frame and behind nothing else; 0 if seen edge-on."""
    floor_seen: float
    min_pixels: int

    def visible_in(self, thing: str) -> list[int]:
        """Frame numbers, from 1."""
        frames = zip(self.pixels.get(thing, ()), self.shown.get(thing, ()), strict=True)
        return [
            number
            for number, (pixels, shown) in enumerate(frames, 1)
            if pixels and pixels >= self.min_pixels * np.interp(shown, *_PIXELS_NEEDED, left=np.inf)
        ]


def min_pixels(width: int, height: int) -> int:
    """A thousandth of the frame, about 18 pixels square at 640x480, and never under 100."""
    return max(100, round(width * height / 1000))


def measure_sightings(
    scene: Scene, rooms: Sequence[str], frames: Iterable[tuple[Camera, Layers]]
) -> Sightings:
    """Layers may be smaller than their camera says; pixel counts are then scaled up."""
    boxes = Boxes.of(scene.objects)
    indices = np.array([thing.index for thing in scene.objects], int)
    shapes = [[int(digit) for digit in thing.shape or "1" * 125] for thing in scene.objects]
    weights = np.reshape(shapes, (-1, len(_BOX_POINTS)))
    on_wall = np.array([thing.mount == "wall" for thing in scene.objects], bool)
    spots = floor_spots(scene, rooms)
    spots_seen = np.zeros(spots.shape[:2], bool)
    pixels, shown, least = [], [], 0
    for camera, layers in frames:
        least = max(least, min_pixels(camera.width, camera.height))
        scale = camera.width * camera.height / layers.ids.size
        counts = np.bincount(layers.ids.ravel(), minlength=indices.max(initial=0) + 1)[indices]
        rows = np.flatnonzero(counts)
        shares = np.zeros(len(indices))
        showing = _cells_showing(boxes.take(rows), indices[rows], camera, layers) * weights[rows]
        shares[rows] = showing.sum(axis=1) / np.maximum(weights[rows].sum(axis=1), 1)
        toward = boxes.to_local(camera.position[None])[:, 0]
        shares[on_wall & (np.abs(toward[:, 0]) < _EDGE_ON * np.linalg.norm(toward, axis=1))] = 0
        pixels.append(np.rint(counts * scale).astype(int))
        shown.append(shares.round(3))
        inside, _, surface_m, depths = _look_up(spots, camera, layers)
        spots_seen |= inside & (surface_m >= depths - _SLACK_M)
    by_object = zip(scene.objects, np.transpose(pixels), np.transpose(shown), strict=True)
    seen = [(thing.id, counts, shares) for thing, counts, shares in by_object if counts.any()]
    return Sightings(
        pixels={name: counts.tolist() for name, counts, _ in seen},
        shown={name: shares.tolist() for name, _, shares in seen},
        floor_seen=round(float(spots_seen.any(axis=1).mean()), 3),
        min_pixels=least,
    )


def with_shapes(scene: Scene, meshes: Mapping[int, Mesh]) -> Scene:
    """Note where in its box each object really is, so that empty air never counts as shown."""
    things = []
    for thing in scene.objects:
        box = Boxes.of([thing])
        local = box.to_local(surface_samples(meshes[thing.index], 2000))[0] / box.halves[0]
        counts = np.histogramdd(np.clip(local, -1, 1), 5, [(-1, 1)] * 3)[0].ravel()
        shape = "".join(str(digit) for digit in np.ceil(9 * counts / counts.max()).astype(int))
        things.append(thing.model_copy(update={"shape": shape}))
    return scene.model_copy(update={"objects": tuple(things)})


def floor_spots(scene: Scene, rooms: Sequence[str]) -> Floats:
    """Points spread evenly over the plan, each at two heights: (spots, 2, 3)."""
    floor = floor_of(scene, rooms)
    step = (floor.area / _FLOOR_SPOTS) ** 0.5
    left, near, right, far = floor.bounds
    grid = np.mgrid[left + step / 2 : right : step, near + step / 2 : far : step].reshape(2, -1).T
    plan = grid[shapely.contains_xy(floor, grid[:, 0], grid[:, 1])]
    if not len(plan):
        plan = shapely.get_coordinates(floor.representative_point())
    return np.stack(
        [np.pad(plan, ((0, 0), (0, 1)), constant_values=z) for z in _FLOOR_SPOT_HEIGHTS_M], 1
    )


def entry_fractions(boxes: Boxes, origin: Floats, points: Floats) -> Floats:
    """How far along the line from `origin` to each point in a box that line enters the box."""
    start = boxes.to_local(origin[None])
    along = boxes.to_local(points) - start
    along = np.where(np.abs(along) < 1e-9, 1e-9, along)
    near_faces = -np.sign(along) * boxes.halves[:, None]
    return np.asarray(np.clip(((near_faces - start) / along).max(axis=-1), 0, 1))


def _cells_showing(boxes: Boxes, indices: Ints, camera: Camera, layers: Layers) -> Bools:
    points = boxes.spread(_BOX_POINTS)
    inside, ids, surface_m, depths = _look_up(points, camera, layers)
    entry_m = depths * entry_fractions(boxes, camera.position, points)
    unhidden = (ids == indices[:, None]) | (surface_m >= entry_m - _SLACK_M)
    return np.asarray(inside & unhidden)


def _look_up(points: Floats, camera: Camera, layers: Layers) -> tuple[Bools, Ints, Floats, Floats]:
    """For each point: whether it is in frame, the id and depth drawn there, and its own depth."""
    positions, depths = camera.project(points)
    across, down = positions[..., 0] / camera.width, positions[..., 1] / camera.height
    inside = (depths > 0) & (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
    height, width = layers.ids.shape
    pixel = (
        (np.where(inside, down, 0) * height).astype(int),
        (np.where(inside, across, 0) * width).astype(int),
    )
    return inside, layers.ids[pixel], layers.depth_mm[pixel] / 1000, depths
