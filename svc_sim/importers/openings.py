"""Doors, windows and missing walls, from wall coordinates to the plan."""

import math
from typing import Literal

import numpy as np
import shapely

from roomsight.errors import InputError
from roomsight.hashing import derive_seed
from roomsight.records.scene import Opening, SceneObject, Vec2
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.boxes import yaw_rotation
from svc_sim.geometry.floor import ON_WALL_M
from svc_sim.importers.frames import as_vec3
from svc_sim.importers.house_file import FileHole, FileWall, HouseFile
from svc_sim.importers.ledger import Ledger, Unplaceable
from svc_sim.importers.rooms import Plan

_FRAME_DEPTH_M = 0.12
_SMALLEST_HOLE_M = 0.1
_AJAR = 0.5


def read_openings(
    house: HouseFile, plan: Plan, ledger: Ledger
) -> tuple[list[Opening], list[SceneObject]]:
    """Every opening, and the objects that fill them, which are yet to be given their indices."""
    openings = _missing_walls(house, plan)
    fillings = []
    walls = {wall.id: wall for wall in house.walls}
    for group, holes in (("doors", house.doors), ("windows", house.windows)):
        for number, hole in enumerate(holes):
            ends, bottom, top = _locate(hole, walls, f"{group}[{number}]")
            name = ledger.claim_id(hole.id)
            try:
                opening, filling = _cut(hole, name, group == "windows", ends, bottom, top, plan)
                if any(_overlap(opening, other) for other in openings):
                    raise Unplaceable("overlaps another opening in the same wall")
            except Unplaceable as reason:
                ledger.drop(name, str(reason), group.removesuffix("s"))
            else:
                openings.append(opening)
                fillings.append(filling)
    return openings, fillings


def _base_line(wall: FileWall) -> Floats:
    """The wall's two lowest points, in file order, on which wall coordinates depend."""
    lowest = sorted(range(len(wall.polygon)), key=lambda number: wall.polygon[number].y)[:2]
    return np.array([wall.polygon[number].ours()[:2] for number in sorted(lowest)])


def _locate(hole: FileHole, walls: dict[str, FileWall], place: str) -> tuple[Floats, float, float]:
    box = hole.bounding_box
    corners = hole.hole_polygon or ([box.min, box.max] if box else None)
    if corners is None:
        raise InputError(f"{place}.holePolygon: is missing")
    along, heights = [corner.x for corner in corners], [corner.y for corner in corners]
    if hole.wall0 in walls:
        start, end = _base_line(walls[hole.wall0])
        length = math.dist(start, end)
        if length < 1e-6:
            raise InputError(f"{place}.wall0: wall {hole.wall0!r} has no length")
        ends = start + np.outer([min(along), max(along)], (end - start) / length)
    elif segment := hole.door_segment or hole.window_segment:
        ends = np.array(segment)  # Holodeck deletes the walls between rooms that it joins.
    else:
        raise InputError(f"{place}.wall0: there is no wall {hole.wall0!r}")
    return ends, min(heights), max(heights)


def _sides(ends: Floats, plan: Plan) -> dict[str, Floats]:
    """The rooms that have a wall along this line, each with the direction that leads into it."""
    along = (ends[1] - ends[0]) / math.dist(*ends)
    line = shapely.LineString(ends)
    sides = {}
    for inward in (np.array([-along[1], along[0]]), np.array([along[1], -along[0]])):
        x, y = ends.mean(axis=0) + inward * ON_WALL_M
        room = plan.room_at(x, y, stray_m=0)
        if room is not None and plan.outlines[room].exterior.buffer(ON_WALL_M).covers(line):
            sides[room] = inward
    return sides


def _cut(
    hole: FileHole, name: str, is_window: bool, ends: Floats, bottom: float, top: float, plan: Plan
) -> tuple[Opening, SceneObject]:
    width = math.dist(*ends)
    sides = _sides(ends, plan) if width >= _SMALLEST_HOLE_M else {}
    if not sides:
        raise Unplaceable("its hole is not in the wall of any room")
    bottom, top = max(bottom, 0.0), min(top, *(plan.rooms[room].height for room in sides))
    if top - bottom < _SMALLEST_HOLE_M:
        raise Unplaceable("its hole has no height between the floor and the ceiling")
    rooms = sorted(sides, key=lambda room: room != hole.room0)
    kind: Literal["door", "doorway", "window"] = "window"
    if not is_window:
        is_open = "frame" in hole.asset_id.lower() or (hole.openness or 0) >= _AJAR
        # Nothing is drawn outside the house, so a way out stays shut.
        kind = "doorway" if is_open and len(rooms) == 2 else "door"
    inward = sides[rooms[0]]
    opening = Opening(
        kind=kind,
        start=_as_vec2(ends[0]),
        end=_as_vec2(ends[1]),
        bottom=round(bottom, 5),
        top=round(top, 5),
        rooms=tuple(rooms),
        object=name,
    )
    filling = SceneObject(
        id=name,
        index=1,
        category=kind,
        room=rooms[0],
        center=as_vec3(np.append(ends.mean(axis=0), (bottom + top) / 2)),
        size=as_vec3(np.array([_FRAME_DEPTH_M, width, top - bottom])),
        rotation=yaw_rotation(math.atan2(inward[1], inward[0])),
        mount="wall",
        style=derive_seed("asset", hole.asset_id),
    )
    return opening, filling


def _missing_walls(house: HouseFile, plan: Plan) -> list[Opening]:
    lines = [_base_line(wall) for wall in house.walls if wall.empty]
    lines += [np.array(ends) for ends in house.open_walls.segments] if house.open_walls else []
    openings: list[Opening] = []
    # Each side of a wall is listed, and the longer covers the shorter.
    for ends in sorted(lines, key=lambda ends: -math.dist(*ends)):
        rooms = sorted(_sides(ends, plan)) if math.dist(*ends) >= _SMALLEST_HOLE_M else []
        if len(rooms) == 2:
            opening = Opening(
                kind="open",
                start=_as_vec2(ends[0]),
                end=_as_vec2(ends[1]),
                bottom=0.0,
                top=max(plan.rooms[room].height for room in rooms),
                rooms=tuple(rooms),
            )
            if not any(_overlap(opening, other) for other in openings):
                openings.append(opening)
    return openings


def _overlap(first: Opening, second: Opening) -> bool:
    if first.bottom >= second.top or second.bottom >= first.top:
        return False
    if not set(first.rooms) & set(second.rooms):
        return False
    length = math.dist(first.start, first.end)
    x, y = (np.array(first.end) - first.start) / length
    along, off = ((np.array([second.start, second.end]) - first.start) @ [[x, -y], [y, x]]).T
    shared = min(along.max(), length) - max(along.min(), 0)
    return bool(np.abs(off).max() < ON_WALL_M and shared > 0.01)


def _as_vec2(point: Floats) -> Vec2:
    return round(float(point[0]), 5) + 0.0, round(float(point[1]), 5) + 0.0
