"""Room outlines, grown one room at a time against the rooms already there.

Coordinates here are whole decimetres, so that neighbours share their boundaries exactly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import shapely

from roomsight.records.scene import Vec2
from svc_sim.houses.room_types import ROOM_TYPES

Rect = tuple[int, int, int, int]
"""West, south, east, north."""

_TRIES_PER_ROOM = 40
_SNAP_DM = 5
_DOORWAY_WALL_DM = 15
_ENTRANCE_WALL_DM = 35
_NARROWEST_YARD_DM = 16
_L_AREA_GAIN = 1.3


@dataclass(frozen=True)
class Outline:
    """A rectangle, less a `notch` at one corner if the room is L-shaped."""

    type: str
    bounds: Rect
    notch: Rect | None
    shape: shapely.Polygon
    entered_from: int | None

    @property
    def floor(self) -> tuple[Vec2, ...]:
        """The corners in metres, anticlockwise from the lowest."""
        ring = shapely.orient_polygons(self.shape).exterior.coords[:-1]
        corners = [(x / 10, y / 10) for x, y in ring]
        first = corners.index(min(corners))
        return (*corners[first:], *corners[:first])


def plan_outlines(rng: Random, types: Sequence[str], l_shaped: int | None) -> list[Outline] | None:
    """Lay out rooms of these types, room `l_shaped` with a notch. None if they do not fit."""
    width, depth = _sample_extent(rng, types[0], l_shaped == 0, roomy=len(types) == 1)
    rooms = [_outline(rng, types[0], (0, 0, width, depth), l_shaped == 0, None)]
    for number in range(1, len(types)):
        room = _best_neighbour(rng, rooms, types[number], l_shaped == number)
        if room is None:
            return None
        rooms.append(room)
    return rooms


def _sample_extent(rng: Random, type_: str, notched: bool, roomy: bool = False) -> tuple[int, int]:
    kind = ROOM_TYPES[type_]
    area = rng.uniform(*kind.area_m2) * (_L_AREA_GAIN if notched else 1.15 if roomy else 1)
    short = max(math.sqrt(area / rng.uniform(*kind.aspect)), kind.narrowest_m + 0.7 * notched)
    sides = round(short * 10), round(max(area / short, short) * 10)
    return sides if rng.random() < 0.5 else (sides[1], sides[0])


def _outline(rng: Random, type_: str, bounds: Rect, notched: bool, parent: int | None) -> Outline:
    shape = shapely.box(*bounds)
    if not notched:
        return Outline(type_, bounds, None, shape, parent)
    west, south, east, north = bounds
    left, right = _cut_end(rng, west, east)
    bottom, top = _cut_end(rng, south, north)
    notch = (left, bottom, right, top)
    remainder = shape.difference(shapely.box(*notch))
    assert isinstance(remainder, shapely.Polygon)
    return Outline(type_, bounds, notch, remainder, parent)


def _cut_end(rng: Random, low: int, high: int) -> tuple[int, int]:
    cut = round((high - low) * rng.uniform(0.3, 0.48))
    return (low, low + cut) if rng.random() < 0.5 else (high - cut, high)


def _best_neighbour(rng: Random, rooms: list[Outline], type_: str, notched: bool) -> Outline | None:
    """Prefers rooms that share much wall with the house, as built houses are compact."""
    house = shapely.union_all([room.shape for room in rooms])
    scored = []
    for parent, bounds in _candidates(rng, rooms, type_, notched):
        room = _outline(rng, type_, bounds, notched, parent)
        if room.shape.touches(house):
            shared = room.shape.intersection(house).length
            scored.append((shared / room.shape.length + rng.uniform(0, 0.12), room))
    for _, room in sorted(scored, key=lambda pair: -pair[0]):
        if _is_buildable([*rooms, room]):
            return room
    return None


def _candidates(
    rng: Random, rooms: list[Outline], type_: str, notched: bool
) -> Iterator[tuple[int, Rect]]:
    kind = ROOM_TYPES[type_]
    parents = [n for n, room in enumerate(rooms) if room.type in kind.entered_from] or [0]
    if rooms[0].type == "hallway" and 0 in parents:
        parents += [0] * 8
    lines = [[round(point[axis] * 10) for r in rooms for point in r.floor] for axis in (0, 1)]
    extent = _sample_extent(rng, type_, notched)
    for _ in range(_TRIES_PER_ROOM):
        parent = rng.choice(parents)
        floor = rooms[parent].floor
        corner = rng.randrange(len(floor))
        start, end = ([round(v * 10) for v in floor[n]] for n in (corner - 1, corner))
        along = 0 if start[1] == end[1] else 1
        length, reach = extent if rng.random() < 0.5 else extent[::-1]
        low, high = sorted((start[along], end[along]))
        first = rng.choice((low, high - length, rng.randint(low - length + 1, high - 1)))
        outward = 1 if (end[along] > start[along]) == (along == 1) else -1
        wall = start[1 - along]
        sides = _snap(first, lines[along]), _snap(first + length, lines[along])
        ends = sorted((wall, _snap(wall + outward * reach, lines[1 - along])))
        if min(sides[1] - sides[0], ends[1] - ends[0]) >= (kind.narrowest_m + 0.5 * notched) * 10:
            xs, ys = (sides, ends) if along == 0 else (ends, sides)
            yield parent, (xs[0], ys[0], xs[1], ys[1])


def _snap(value: int, lines: list[int]) -> int:
    nearest = min(lines, key=lambda line: abs(line - value))
    return nearest if abs(nearest - value) <= _SNAP_DM else value


def _is_buildable(rooms: list[Outline]) -> bool:
    """The newest room can be entered, leaves an entrance, and makes no courtyard or slit."""
    newest = rooms[-1]
    assert newest.entered_from is not None
    party_walls = shapely.get_parts(newest.shape.intersection(rooms[newest.entered_from].shape))
    if max(shapely.length(party_walls), default=0) < _DOORWAY_WALL_DM:
        return False
    house = shapely.union_all([room.shape for room in rooms])
    if not isinstance(house, shapely.Polygon) or house.interiors:
        return False
    if rooms[0].shape.intersection(house.exterior).length < _ENTRANCE_WALL_DM:
        return False
    half = _NARROWEST_YARD_DM / 2
    closed = house.buffer(half, join_style="mitre").buffer(-half, join_style="mitre")
    return closed.area - house.area < 1
