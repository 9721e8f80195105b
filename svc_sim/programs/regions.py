"""The rooms and areas that a question may name: plain to see, and the only one of their name.

A room's middle is its floor's centroid, and its outer spots are halfway from there to its corners.
An area is a rectangle round its main object and the members within 0.7 m; its corners are the
spots.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Room, SceneObject
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.boxes import footprint
from svc_sim.programs.knowledge import AREAS, ROOM_SIGNS

_CLOSE_BY_M = 0.7
_ROOM_SEEN = 0.6
_ARGUABLY_PART = {"stove": ("kitchen counter", "sink"), "sofa": ("armchair", "ottoman")}
"""A viewer may take these, close by, for part of an area. They widen it, but leave its middle."""


def find_areas(things: Sequence[SceneObject], nameable: Set[str]) -> Iterator[dict[str, Any]]:
    for name, (main, *others) in AREAS.items():
        for anchor in (t for t in things if t.category == main and t.id in nameable):
            members = [footprint(anchor), *_close_by(anchor, things, others)]
            arguable = _close_by(anchor, things, _ARGUABLY_PART.get(main, ()))
            center = _rectangle(anchor, members).mean(axis=0)
            spots = _rectangle(anchor, [*members, *(one.centroid for one in arguable)])
            # Twice, so that the main object alone can put a direction in doubt.
            spots = np.vstack([spots, anchor.center[:2], anchor.center[:2]])
            yield _region(name, name, anchor.room, center, spots, [anchor.id])


def find_rooms(
    rooms: Sequence[Room],
    glimpsed: Sequence[Room],
    seen: Mapping[str, float],
    visible: Sequence[SceneObject],
) -> Iterator[dict[str, Any]]:
    """`glimpsed` are all that show, `rooms` among them."""
    types = Counter(room.type for room in glimpsed)
    for room in rooms:
        own = ROOM_SIGNS.get(room.type, ())
        signs = [t.id for t in visible if t.room == room.id and t.category in own]
        # A dining table in the living room would make a second "dining room".
        rivals = [t for t in visible if t.room != room.id and t.category in own]
        if signs and not rivals and types[room.type] == 1 and seen.get(room.id, 1) >= _ROOM_SEEN:
            center = shapely.get_coordinates(shapely.Polygon(room.floor).centroid)[0]
            halfway = (np.unique(room.floor, axis=0) + center) / 2
            yield _region(f"room {room.id}", room.type, room.id, center, halfway, signs)


def _close_by(
    anchor: SceneObject, things: Sequence[SceneObject], kinds: Sequence[str]
) -> list[BaseGeometry]:
    own = footprint(anchor)
    outlines = (footprint(t) for t in things if t.category in kinds and t.room == anchor.room)
    return [one for one in outlines if one.distance(own) < _CLOSE_BY_M]


def _rectangle(anchor: SceneObject, shapes: Sequence[BaseGeometry]) -> Floats:
    """The corners of the least rectangle round the shapes that is square to the anchor."""
    yaw = math.atan2(anchor.rotation[1][0], anchor.rotation[0][0])
    axes = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
    local = shapely.get_coordinates(shapes) @ axes.T
    (back, right), (front, left) = local.min(axis=0), local.max(axis=0)
    return np.asarray([[back, right], [front, right], [front, left], [back, left]] @ axes)


def _region(
    region: str, name: str, room: str | None, center: Floats, spots: Floats, things: list[str]
) -> dict[str, Any]:
    return {
        "id": region,
        "name": name,
        "room": room,
        "center": tuple(center.round(6).tolist()),
        "footprint": tuple(map(tuple, spots.round(6).tolist())),
        "things": tuple(things),
    }
