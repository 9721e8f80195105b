"""Rooms, and questions about their outlines."""

from collections.abc import Sequence

import numpy as np
import shapely

from roomsight.errors import InputError
from roomsight.hashing import derive_seed
from roomsight.records.scene import Room
from svc_sim.geometry.arrays import Floats
from svc_sim.importers import checks
from svc_sim.importers.house_file import HouseFile
from svc_sim.importers.naming import split_words

_LOWEST_CEILING_M = 1.0
_HIGHEST_CEILING_M = 30.0
_STRAY_M = 0.05


class Plan:
    """The rooms of a house, ready for geometry."""

    def __init__(self, rooms: Sequence[Room]) -> None:
        self.rooms = {room.id: room for room in rooms}
        self.outlines = {room.id: shapely.Polygon(room.floor) for room in rooms}
        shapely.prepare(list(self.outlines.values()))

    def room_at(self, x: float, y: float, stray_m: float = _STRAY_M) -> str | None:
        distances = shapely.distance(list(self.outlines.values()), shapely.Point(x, y))
        return list(self.outlines)[distances.argmin()] if distances.min() <= stray_m else None

    def walls(self, room: str) -> Floats:
        """Start and end of each wall: (n, 2, 2)."""
        corners = np.array(self.rooms[room].floor)
        return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)

    def wall_towards(self, room: str, point: Floats, direction: Floats) -> tuple[float, Floats]:
        """The distance to the wall that a ray leaves the room by, and that wall's two ends."""
        walls = self.walls(room)
        along, offset = walls[:, 1] - walls[:, 0], walls[:, 0] - point[:2]
        leaving = direction[0] * along[:, 1] - direction[1] * along[:, 0]
        divisor = np.where(leaving > 1e-9, leaving, np.nan)
        distance = (offset[:, 0] * along[:, 1] - offset[:, 1] * along[:, 0]) / divisor
        share = (offset[:, 0] * direction[1] - offset[:, 1] * direction[0]) / divisor
        hit = (distance >= -_STRAY_M) & (share >= 0) & (share <= 1)
        distance = np.where(hit, distance, np.inf)
        return float(distance.min()), walls[distance.argmin()]


def read_rooms(house: HouseFile) -> list[Room]:
    if not house.walls:
        raise InputError("walls: is empty, so the rooms have no height")
    rooms, outlines = [], []
    for number, room in enumerate(house.rooms):
        place = f"rooms[{number}]"
        if any(earlier.id == room.id for earlier in house.rooms[:number]):
            raise InputError(f"{place}.id: {room.id!r} is also the id of an earlier room")
        if any(abs(point.y) > _STRAY_M for point in room.floor_polygon):
            raise InputError(f"{place}.floorPolygon: is not at height 0; only one storey is read")
        corners = [(round(p.x, 5) + 0.0, round(p.z, 5) + 0.0) for p in room.floor_polygon]
        outline = checks.floor_outline(corners, f"{place}.floorPolygon")
        outlines.append(outline)
        # Without corners in the middle of straight walls, a wall is one edge from end to end.
        ring = shapely.get_coordinates(shapely.orient_polygons(outline.simplify(1e-6)))
        walls = [wall for wall in house.walls if wall.room_id == room.id] or house.walls
        height = max(point.y for wall in walls for point in wall.polygon)
        if not _LOWEST_CEILING_M <= height <= _HIGHEST_CEILING_M:
            raise InputError(
                f"{place}: its walls are {height:.3g} m high; "
                f"expected {_LOWEST_CEILING_M:.0f} to {_HIGHEST_CEILING_M:.0f} m"
            )
        inner = sorted({wall.material for wall in walls if "exterior" not in wall.id})
        rooms.append(
            Room(
                id=room.id,
                type=" ".join(split_words(room.room_type)) or "room",
                floor=tuple((x, y) for x, y in ring[:-1].tolist()),
                height=round(height, 5),
                style=derive_seed("room", room.floor_material, inner),
            )
        )
    checks.require_apart(outlines)
    return rooms
