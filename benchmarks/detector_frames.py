"""Frames of generated houses' walks, with the boxes that a detector ought to find in them."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from roomsight.records.generation import Capture
from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.assets.libraries import Library, dress
from svc_sim.assets.mesh import Mesh
from svc_sim.cameras.clips import plan_clips
from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.boxes import vertical_span, yaw_rotation
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import walkable
from svc_sim.houses import generate_house
from svc_sim.render import World, choose_renderer, encode_jpeg, open_renderer
from svc_sim.render.frame import decode_image
from svc_sim.render.world import Layers

LEAST_OF_FRAME = 0.01
LEAST_SHOWN = 0.8
_SAME_NAME = (
    *("apple", "backpack", "baseball bat", "bed", "bench", "book", "bottle", "bowl", "cell phone"),
    *("chair", "dining table", "keyboard", "laptop", "microwave", "person", "refrigerator"),
    *("sink", "suitcase", "teddy bear", "tennis racket", "toaster", "toilet", "tv", "vase"),
)
COCO_CLASSES = {name: name for name in _SAME_NAME} | {
    "alarm clock": "clock",
    "armchair": "chair",
    "basketball": "sports ball",
    "conference table": "dining table",
    "monitor": "tv",
    "mug": "cup",
    "office chair": "chair",
    "plant": "potted plant",
    "remote control": "remote",
    "sofa": "couch",
    "stove": "oven",
    "wall clock": "clock",
}
_BASIN_M = 0.35
"""COCO boxes a sink's basin and not what it stands on, so only this much of its top is boxed."""
_TRIAL_SHRINK = 4

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Target:
    thing: SceneObject
    box: Box


@dataclass(frozen=True)
class Picture:
    rgb: Ints
    targets: list[Target]


def pictures(seed: int, houses: int, library: Library | None = None) -> Iterator[Picture]:
    """Each object that a walk shows large and unhidden is a target once.

    With a library, only its models are targets. Without, each house also gets one person.
    """
    for number in range(houses):
        scene = dress(generate_house(seed=seed, number=number), library, seed)
        world = World(scene, library=library)
        cameras = [one for shoot in plan_clips(world, Capture(), seed) for one in shoot.cameras]
        wanted = {thing.index for thing in scene.objects if library is None or thing.model}
        yield from _film(world, _cover(world, cameras, wanted))
        if library is None:
            rng = np.random.default_rng([seed, number])
            yield from itertools.islice(_portraits(scene, cameras, rng), 1)


def targets(world: World, camera: Camera, layers: Layers) -> list[Target]:
    pixels = np.bincount(layers.ids.ravel(), minlength=65536)
    meshes = {body.index: body.mesh for body in world.bodies}
    return [
        Target(thing, _box(thing, camera, layers))
        for thing in world.scene.objects
        if thing.category in COCO_CLASSES
        and pixels[thing.index] >= LEAST_OF_FRAME * layers.ids.size
        and pixels[thing.index] >= LEAST_SHOWN * _pixels_alone(meshes[thing.index], camera)
    ]


def _pixels_alone(mesh: Mesh, camera: Camera) -> float:
    """How many pixels it would fill with nothing in its way, in a frame with no edges."""
    points, depths = camera.project(mesh.vertices)
    if depths.min() <= 0:
        return math.inf
    low, high = points.min(axis=0), points.max(axis=0)
    shares = (np.mgrid[:96, :96].reshape(2, -1).T + 0.5) / 96
    spots = np.pad(low + shares * (high - low), ((0, 0), (0, 1)), constant_values=1)
    rays = (spots @ np.linalg.inv(camera.intrinsics).T @ camera.axes.T).astype(np.float32)
    alone = EmbreeScene()
    TriangleMesh(alone, mesh.vertices[mesh.faces].astype(np.float32))
    hits = alone.run(np.tile(camera.position.astype(np.float32), (len(rays), 1)), rays)
    return float((hits >= 0).mean() * np.prod(high - low))


def _box(thing: SceneObject, camera: Camera, layers: Layers) -> Box:
    mask = layers.ids == thing.index
    if thing.category == "sink":
        heights = camera.position[2] + camera.pixel_rays()[..., 2] * layers.depth_mm / 1000
        basin = mask & (heights > vertical_span(thing)[1] - _BASIN_M)
        mask = basin if basin.any() else mask
    rows, columns = np.nonzero(mask)
    return int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1


def _cover(
    world: World, cameras: Sequence[Camera], wanted: set[int]
) -> Iterator[tuple[Camera, set[int]]]:
    """Few frames that between them show every target, each with the targets that it adds."""
    trials = (camera.shrunk(_TRIAL_SHRINK) for camera in cameras)
    shown = [{t.thing.index for t in targets(world, one, world.trace(one)[0])} for one in trials]
    shown = [indices & wanted for indices in shown]
    while any(shown):
        best = max(range(len(shown)), key=lambda number: len(shown[number]))
        yield cameras[best], shown[best]
        shown = [indices - shown[best] for indices in shown]


def _film(world: World, shots: Iterable[tuple[Camera, set[int]]]) -> Iterator[Picture]:
    with open_renderer(world, choose_renderer("auto")[0]) as renderer:
        for camera, wanted in shots:
            frame = renderer.render(camera)
            kept = [t for t in targets(world, camera, frame.layers) if t.thing.index in wanted]
            rgb = decode_image(encode_jpeg(frame.rgb))
            if kept and rgb is not None:
                yield Picture(rgb, kept)


def _portraits(
    scene: Scene, cameras: Sequence[Camera], rng: np.random.Generator
) -> Iterator[Picture]:
    """A person on free floor, 2 to 4 m ahead of a camera in its room, facing any way."""
    free, kind = walkable(scene, 0.35), CATALOGUE["person"]
    for number in rng.permutation(len(cameras)):
        camera, size = cameras[number], kind.sample_size(rng)
        ahead = camera.axes[:2, 2] / np.linalg.norm(camera.axes[:2, 2])
        x, y = (camera.position[:2] + ahead * rng.uniform(2, 4)).tolist()
        sight = shapely.LineString([camera.position[:2], (x, y)])
        rooms = [room.id for room in scene.rooms if shapely.Polygon(room.floor).contains(sight)]
        if rooms and shapely.contains_xy(free, x, y):
            person = SceneObject(
                id="person",
                index=max(thing.index for thing in scene.objects) + 1,
                category=kind.name,
                room=rooms[0],
                center=(x, y, size[2] / 2),
                size=size,
                rotation=yaw_rotation(rng.uniform(0, math.tau)),
                style=int(rng.integers(2**31)),
            )
            peopled = scene.model_copy(update={"objects": (*scene.objects, person)})
            yield from list(_film(World(peopled), [(camera, {person.index})]))
