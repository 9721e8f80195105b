"""The rooms and areas that a question may name: plain to see, and the only one of their name."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np
import shapely

from roomsight.records.scene import Room, SceneObject
from svc_sim.geometry.boxes import footprint
from svc_sim.programs.knowledge import AREAS, ROOM_SIGNS

_CLOSE_BY_M = 0.7
_ROOM_SEEN = 0.6


def find_areas(things: Sequence[SceneObject], nameable: Set[str]) -> Iterator[dict[str, Any]]:
    for name, (main, *others) in AREAS.items():
        for anchor in (t for t in things if t.category == main and t.id in nameable):
            outline = footprint(anchor)
            members = [
                footprint(thing)
                for thing in things
                if thing.category in others and thing.room == anchor.room
            ]
            close = [one for one in members if one.distance(outline) < _CLOSE_BY_M]
            whole = shapely.oriented_envelope(shapely.union_all([outline, *close]))
            yield _region(name, name, anchor.room, whole, 1.0, [anchor.id])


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
            floor = shapely.Polygon(room.floor)
            yield _region(f"room {room.id}", room.type, room.id, floor, 0.5, signs)


def _region(
    region: str, name: str, room: str | None, shape: Any, reach: float, things: list[str]
) -> dict[str, Any]:
    """Its spots lie `reach` of the way from its middle to its corners."""
    center = shapely.get_coordinates(shape.centroid)[0]
    spots = center + reach * (np.unique(shapely.get_coordinates(shape), axis=0) - center)
    return {
        "id": region,
        "name": name,
        "room": room,
        "center": tuple(center.round(6).tolist()),
        "footprint": tuple(map(tuple, spots.round(6).tolist())),
        "things": tuple(things),
    }
