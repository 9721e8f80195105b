"""Our own `scene.json`, which may have been written or edited by another program."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from roomsight.errors import InputError
from roomsight.records.scene import Scene
from svc_sim.geometry.identity import layout_hash
from svc_sim.importers import checks
from svc_sim.importers.frames import is_orthonormal


def import_own_scene(document: dict[str, Any]) -> Scene:
    source = document.get("source")
    if isinstance(source, dict) and source.get("content_hash") is None:
        document = {**document, "source": {**source, "content_hash": ""}}
    scene = checks.parse(Scene, document)
    checks.require_at_most(len(scene.rooms), checks.MAX_ROOMS, "rooms", "rooms")
    checks.require_at_most(len(scene.objects), checks.MAX_OBJECTS, "objects", "objects")
    if not scene.rooms and not scene.objects:
        raise InputError("rooms: is empty, and there are no objects")
    checks.require_compact(_points(scene))
    _check_objects(scene)
    _check_openings(scene)
    outlines = [
        checks.floor_outline(room.floor, f"rooms[{number}].floor")
        for number, room in enumerate(scene.rooms)
    ]
    checks.require_apart(outlines)
    rooms = tuple(
        room if outline.exterior.is_ccw else room.model_copy(update={"floor": room.floor[::-1]})
        for room, outline in zip(scene.rooms, outlines, strict=True)
    )
    content_hash = scene.source.content_hash or layout_hash(
        (room.floor for room in rooms), ((thing.category, thing.center) for thing in scene.objects)
    )
    hashed = scene.source.model_copy(update={"content_hash": content_hash})
    return scene.model_copy(update={"rooms": rooms, "source": hashed})


def _points(scene: Scene) -> Iterator[tuple[str, Sequence[float]]]:
    for number, room in enumerate(scene.rooms):
        yield from ((f"rooms[{number}].floor", (x, y, 0.0)) for x, y in room.floor)
        yield f"rooms[{number}].height", (*room.floor[0], room.height)
    for number, opening in enumerate(scene.openings):
        yield f"openings[{number}]", (*opening.start, opening.bottom)
        yield f"openings[{number}]", (*opening.end, opening.top)
    for number, thing in enumerate(scene.objects):
        yield f"objects[{number}].center", thing.center


def _check_objects(scene: Scene) -> None:
    supports = {thing.id: thing.support for thing in scene.objects}
    for number, thing in enumerate(scene.objects):
        rotation = np.array(thing.rotation)
        if not is_orthonormal(rotation):
            raise InputError(f"objects[{number}].rotation: is not three perpendicular unit vectors")
        if np.linalg.det(rotation) < 0:
            raise InputError(f"objects[{number}].rotation: is a mirror image, not a rotation")
        if max(thing.size) > checks.MAX_ACROSS_M:
            raise InputError(f"objects[{number}].size: is over {checks.MAX_ACROSS_M:.0f} m")
        below = thing.support
        for _ in range(checks.MAX_NESTING):
            below = None if below is None else supports[below]
        if below is not None:
            raise InputError(
                f"objects[{number}].support: leads round in a circle, "
                f"or through more than {checks.MAX_NESTING} objects"
            )


def _check_openings(scene: Scene) -> None:
    rooms = {room.id for room in scene.rooms}
    objects = {thing.id for thing in scene.objects}
    for number, opening in enumerate(scene.openings):
        if math.dist(opening.start, opening.end) < 1e-3 or opening.top <= opening.bottom:
            raise InputError(f"openings[{number}]: has no width or no height")
        if unknown := sorted(set(opening.rooms) - rooms):
            raise InputError(f"openings[{number}].rooms: names unknown room {unknown[0]!r}")
        if opening.object is not None and opening.object not in objects:
            raise InputError(f"openings[{number}].object: names unknown object {opening.object!r}")
