"""What was made of a user's scene: a sheet to look at, and what was not understood."""

import colorsys
import math
from collections.abc import Iterator

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.generation import Capture, Skipped
from roomsight.records.meshes import Inspection
from roomsight.records.scene import Scene, SceneObject
from svc_sim.cameras.clips import plan_clips
from svc_sim.cameras.places import object_places
from svc_sim.cameras.sightings import with_shapes
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.geometry.boxes import footprint
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import floor_of, solid_walls
from svc_sim.programs import library
from svc_sim.programs.needs import UNMET, camera_need, program_need
from svc_sim.programs.runtime import describe
from svc_sim.render import Frame, World, encode_jpeg
from svc_sim.render.culling import Culler
from svc_sim.render.embree import EmbreeRenderer
from svc_sim.scans import Imported

_VIEW = Capture(width=480, height=360, frames=12)
_ROWS, _COLUMNS = 3, 2
_PLAN_PX = _ROWS * _VIEW.height
_INK, _FLOOR, _GREY = (40, 40, 40), (243, 238, 228), (150, 150, 150)
_LEAST_NAMED_SHARE = 0.002


def inspect(found: Imported) -> Inspection:
    world = World(found.scene, bodies=found.scenery)
    world.scene = scene = with_shapes(world.scene, {one.index: one.mesh for one in world.bodies})
    shoots = list(plan_clips(world, _VIEW, seed=0))
    walked = [camera for shoot in shoots for camera in shoot.cameras]
    count = min(len(walked), _ROWS * _COLUMNS)
    cameras = [walked[(2 * n + 1) * len(walked) // (2 * count)] for n in range(count)]
    source = scene.source
    notes = [*source.doubted, *source.dropped, *source.substituted]
    return Inspection(
        scene=scene.id,
        origin=source.origin,
        rooms=len(scene.rooms),
        categories=tuple(sorted(thing.category for thing in scene.objects if not thing.vague)),
        not_understood=(
            *(Skipped(what=note.object, reason=note.detail) for note in notes),
            *(
                Skipped(what=f"room {room}", reason="has no space for the camera")
                for shoot in shoots
                for room in (() if shoot.cameras else shoot.rooms)
            ),
        ),
        declined=tuple(dict.fromkeys(_declined() if scene.scan else ())),
        sheet=encode_jpeg(np.hstack([_plan(scene, cameras), _views(world, cameras)]), 88),
        scene_file=found.scene.model_dump_json(indent=1).encode(),
    )


def _declined() -> Iterator[Skipped]:
    for program in library.programs().values():
        spec = describe(program)
        if need := program_need(program) or camera_need(spec.camera or "walk"):
            yield Skipped(what=spec.family, reason=UNMET[need])


def _plan(scene: Scene, cameras: list[Camera]) -> Ints:
    picture = np.full((_PLAN_PX, _PLAN_PX, 3), 255, np.uint8)
    outlines = [footprint(thing) for thing in scene.objects]
    low, high = shapely.total_bounds([floor_of(scene), *outlines]).reshape(2, 2)
    scale = (_PLAN_PX - 120) / (high - low).max()

    def pixels(points: Floats) -> Ints:
        return np.asarray((points - (low + high) / 2) * (scale, -scale) + _PLAN_PX / 2, np.int32)

    def draw(shape: BaseGeometry, color: tuple[int, ...], width: int = 0) -> None:
        for part in shapely.get_parts(shape):
            lines = [
                pixels(shapely.get_coordinates(one))
                for one in (*shapely.get_rings(part),) or [part]
            ]
            if part.area and not width:
                cv2.fillPoly(picture, lines, color)
            else:
                cv2.polylines(picture, lines, False, color, width or 3, cv2.LINE_AA)

    draw(floor_of(scene), _FLOOR)
    draw(solid_walls(scene), _GREY if scene.scan else _INK)
    for thing, outline in zip(scene.objects, outlines, strict=True):
        draw(outline, _color(thing), 2)
    for thing in scene.objects:
        if thing.mount == "floor" or len(scene.objects) < 40:
            _write(picture, _name(thing), pixels(np.array(thing.center[:2])), _color(thing))
    for number, camera in enumerate(cameras, 1):
        ahead = camera.axes[:2, 2] / np.linalg.norm(camera.axes[:2, 2]) * 36 / scale
        start, end = pixels(camera.position[:2] + np.array([0 * ahead, ahead]))
        cv2.arrowedLine(picture, start.tolist(), end.tolist(), _INK, 2, cv2.LINE_AA, tipLength=0.3)
        _write(picture, str(number), start, _INK)
    metres = 10 ** math.floor(math.log10(400 / scale))
    cv2.line(picture, (30, _PLAN_PX - 20), (30 + round(metres * scale), _PLAN_PX - 20), _INK, 3)
    _write(picture, f"{metres:g} m", np.array([50, _PLAN_PX - 38]), _INK)
    return picture


def _views(world: World, cameras: list[Camera]) -> Ints:
    culler = Culler(world)
    in_sight = {world.bodies[n] for camera in cameras for n in culler.candidates(camera)}
    renderer = EmbreeRenderer(world, lit=in_sight)
    tiles = np.full((_ROWS * _COLUMNS, _VIEW.height, _VIEW.width, 3), 255, np.uint8)
    for number, camera in enumerate(cameras):
        tiles[number] = _labelled(renderer.render(camera), world.scene)
        _write(tiles[number], str(number + 1), np.array([14, 14]), _INK)
    return np.vstack([np.hstack(list(row)) for row in np.split(tiles, _ROWS)])


def _labelled(frame: Frame, scene: Scene) -> Ints:
    picture, ids = frame.rgb.copy(), frame.layers.ids
    places = object_places(frame.layers)
    shown = [thing for thing in scene.objects if thing.index in places]
    for thing in shown:
        mask = (ids == thing.index).astype(np.uint8)
        outlines = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(picture, outlines, -1, _color(thing), 1, cv2.LINE_AA)
    for thing in shown:
        x, y, _, _, share, *_ = places[thing.index]
        if share > _LEAST_NAMED_SHARE:
            _write(picture, _name(thing), np.multiply((x, y), ids.shape[::-1]), _color(thing))
    return picture


def _name(thing: SceneObject) -> str:
    return f"{thing.category}?" if thing.vague else thing.category


def _color(thing: SceneObject) -> tuple[int, ...]:
    rgb = colorsys.hsv_to_rgb(thing.index * 0.618 % 1, 0.9, 0.7)
    return (110, 110, 110) if thing.vague else tuple(round(255 * part) for part in rgb)


def _write(picture: Ints, text: str, middle: Floats | Ints, color: tuple[int, ...]) -> None:
    font = cv2.FONT_HERSHEY_SIMPLEX, 0.45
    (wide, high), _ = cv2.getTextSize(text, *font, 1)
    x = int(np.clip(middle[0] - wide / 2, 2, picture.shape[1] - wide - 2))
    y = int(np.clip(middle[1] + high / 2, high + 2, picture.shape[0] - 4))
    cv2.rectangle(picture, (x - 2, y - high - 2), (x + wide + 2, y + 4), (255, 255, 255), -1)
    cv2.putText(picture, text, (x, y), *font, color, 1, cv2.LINE_AA)
