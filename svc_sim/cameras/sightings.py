"""What a clip's frames show of each object, judged from their masks and depth alone.

The same measure serves small trial frames, the exported frames, and `verify`.
"""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
import shapely
from pydantic import Field

from roomsight.records.base import Record
from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets.mesh import Mesh, surface_samples
from svc_sim.cameras.open_floor import OpenFloor, measure_open_floor
from svc_sim.cameras.places import Place, object_places, part_places
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import floor_of
from svc_sim.geometry.staging import staged
from svc_sim.render.cutaway import is_above_roof
from svc_sim.render.world import Layers

RULES = 3
"""The current edition. The second added `KNOWN_BY_THE_FRONT`; the third reworded stills."""
_PIXELS_NEEDED = ((0.4, 0.7, 0.9), (16, 4, 1))
"""Shares shown, and the multiples of `min_pixels` that they need. Under the first, none will do."""
GLIMPSE_PIXELS = 20
"""This much of a look-alike, in any frame, makes a name ambiguous."""
_BOX_POINTS = np.array(list(itertools.product(np.linspace(-0.8, 0.8, 5), repeat=3)))
_EDGE_ON = math.cos(math.radians(72))
"""Seen from nearer the wall than this, a clock, a mirror and a painting all look alike."""
KNOWN_BY_THE_FRONT = frozenset(
    [
        "safe",
        "washing machine",
        "dryer",
        "microwave",
        "refrigerator",
        "wardrobe",
        "cabinet",
        "dresser",
    ]
)
"""From the side or the back, each of these is a plain box."""
_GLANCING = math.sin(math.radians(8))
_PLAIN_FROM_ABOVE = frozenset(
    ["bed", "sofa", "armchair", "bathtub", "toilet", "sink", "stove", "plant", "rug"]
)
"""From straight above, tables, cupboards and machines are all just rectangles."""
_STEEP = math.sin(math.radians(60))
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
    rooms_seen: dict[str, float] = Field(default_factory=dict)
    """`floor_seen`, room by room."""
    places: dict[str, dict[int, Place]] = Field(default_factory=dict)
    """By object id and frame number."""
    parts: dict[str, dict[str, Place]] = Field(default_factory=dict)
    """By object id and part name, in the first frame, if that has a layer of parts."""
    open_floor: OpenFloor | None = None
    """Of the first frame, where asked for."""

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
    scene: Scene,
    rooms: Sequence[str],
    frames: Iterable[tuple[Camera, Layers]],
    *,
    open_floor: bool = False,
    rules: int = RULES,
) -> Sightings:
    """Layers may be smaller than their camera says; pixel counts are then scaled up."""
    names = {thing.index: thing.id for thing in scene.objects}
    indices = np.array(list(names), int)
    spots = floor_spots(scene, rooms)
    spots_seen = np.zeros(spots.shape[:2], bool)
    pixels, shown, least, floor = [], [], 0, None
    places: dict[str, dict[int, Place]] = {}
    parts: dict[str, dict[str, Place]] = {}
    for number, (camera, layers) in enumerate(frames, 1):
        now = staged(scene, camera.moved)
        least = max(least, _least_pixels(camera))
        scale = camera.width * camera.height / layers.ids.size
        counts = _pixel_counts(layers.ids, indices.max(initial=0) + 1)[indices]
        rows = np.flatnonzero(counts)
        shares = np.zeros(len(indices))
        shares[rows] = _shares_shown(now, [now.objects[row] for row in rows], camera, layers, rules)
        pixels.append(np.rint(counts * scale).astype(int))
        shown.append(shares.round(3))
        inside, _, surface_m, depths = layers.look_up(spots, camera)
        spots_seen |= inside & (surface_m >= depths - _SLACK_M)
        for index, place in object_places(layers).items():
            places.setdefault(names[index], {})[number] = place
        if number == 1:
            for (index, part), place in part_places(layers).items():
                parts.setdefault(names[index], {})[part] = place
            floor = measure_open_floor(now, camera, layers) if open_floor else None
    by_object = zip(scene.objects, np.transpose(pixels), np.transpose(shown), strict=True)
    seen = [(thing.id, counts, shares) for thing, counts, shares in by_object if counts.any()]
    covered = np.asarray(spots_seen.any(axis=1))
    rooms_seen = {}
    for room in (room for room in scene.rooms if room.id in rooms):
        own = shapely.contains_xy(shapely.Polygon(room.floor), spots[:, 0, 0], spots[:, 0, 1])
        rooms_seen[room.id] = round(float(covered[own].sum() / max(own.sum(), 1)), 3)
    return Sightings(
        pixels={name: counts.tolist() for name, counts, _ in seen},
        shown={name: shares.tolist() for name, _, shares in seen},
        floor_seen=round(float(covered.mean()), 3),
        min_pixels=least,
        rooms_seen=rooms_seen,
        places=places,
        parts=parts,
        open_floor=floor,
    )


def _pixel_counts(ids: Ints, size: int) -> Ints:
    """By index. A mask is mostly long runs, so it is those that are counted."""
    flat = ids.ravel()
    ends = np.append(np.flatnonzero(flat[1:] != flat[:-1]), len(flat) - 1)
    return np.bincount(flat[ends], np.diff(ends, prepend=-1), size).astype(int)


def _least_pixels(camera: Camera) -> int:
    if camera.is_panoramic:  # As for a photo with as many pixels to a degree.
        return min_pixels(round(camera.width / 3.2), round(camera.height / 2.1))
    return min_pixels(camera.width, camera.height)


def _shares_shown(
    scene: Scene, things: Sequence[SceneObject], camera: Camera, layers: Layers, rules: int
) -> Floats:
    boxes = Boxes.of(things)
    weights = np.reshape([_weights(thing.shape) for thing in things], (-1, len(_BOX_POINTS)))
    indices = np.array([thing.index for thing in things], int)
    showing = _cells_showing(boxes, indices, camera, layers) * weights
    shares = showing.sum(axis=1) / np.maximum(weights.sum(axis=1), 1)
    on_wall = np.array([thing.mount == "wall" for thing in things], bool)
    toward = boxes.to_local(_far_eye(camera)[None])[:, 0]
    shares[on_wall & (np.abs(toward[:, 0]) < _EDGE_ON * np.linalg.norm(toward, axis=1))] = 0
    if rules >= 2:
        boxy = np.array([thing.category in KNOWN_BY_THE_FRONT for thing in things], bool)
        ahead = toward[:, 0] - boxes.halves[:, 0]
        shares[boxy & (ahead < _GLANCING * np.linalg.norm(toward[:, :2], axis=1))] = 0
    shares[np.array([thing.vague for thing in things], bool)] = 0
    is_steep = -camera.axes[2, 2] > _STEEP
    if is_steep and (camera.is_orthographic or is_above_roof(scene, camera.position)):
        shares[np.array([thing.category not in _PLAIN_FROM_ABOVE for thing in things], bool)] = 0
    return np.asarray(shares)


def _far_eye(camera: Camera) -> Floats:
    """Parallel rays see every object from the same side, as from very far away."""
    return camera.position - camera.axes[:, 2] * (1e4 if camera.is_orthographic else 0)


@lru_cache(maxsize=4096)
def _weights(shape: str | None) -> Ints:
    return np.array([int(digit) for digit in shape or "1" * 125])


def with_shapes(scene: Scene, meshes: Mapping[int, Mesh]) -> Scene:
    """Note where in its box each object really is, so that empty air never counts as shown."""
    things = []
    for thing in scene.objects:
        box = Boxes.of([thing])
        local = box.to_local(surface_samples(meshes[thing.index], 2000))[0] / box.halves[0]
        cells = np.clip((local + 1) * 2.5, 0, 4).astype(int)
        counts = np.bincount(cells @ (25, 5, 1), minlength=125)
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
    start = boxes.to_local(origin[None] if origin.ndim == 1 else origin)
    along = boxes.to_local(points) - start
    along = np.where(np.abs(along) < 1e-9, 1e-9, along)
    near_faces = -np.sign(along) * boxes.halves[:, None]
    return np.asarray(np.clip(((near_faces - start) / along).max(axis=-1), 0, 1))


def _cells_showing(boxes: Boxes, indices: Ints, camera: Camera, layers: Layers) -> Bools:
    points = boxes.spread(_BOX_POINTS)
    inside, ids, surface_m, depths = layers.look_up(points, camera)
    entry_m = depths * entry_fractions(boxes, camera.eyes_on(points), points)
    unhidden = (ids == indices[:, None]) | (surface_m >= entry_m - _SLACK_M)
    return np.asarray(inside & unhidden)
