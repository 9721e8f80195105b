"""Doorways between rooms, the front door, and windows."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from svc_sim.houses.blocks import ABOUT, Block, Spot
from svc_sim.houses.layout import Layout
from svc_sim.houses.pieces import STYLES, Piece, Placed
from svc_sim.houses.plan import Outline
from svc_sim.houses.room_types import ROOM_TYPES
from svc_sim.houses.walls import Wall, outside_walls, party_walls, walls_of

_FRAME_DEPTH_M = 0.12
_JAMB_M = 0.18
_DOOR_CLEARANCE_M = 0.9
_WINDOW_CLEARANCE_M = 0.5
_WINDOW_MARGIN_M = 0.3
_NARROW_WINDOW_M = 0.75
_SHARED_ROOMS = ("hallway", "living room", "kitchen", "dining room", "meeting room")
_WINDOW_COUNT_WEIGHTS = {True: (0.4, 3, 3, 2.5, 2, 1.5), False: (3, 4, 1.5)}
"""Of 0, 1, 2... windows, by whether the room is a main one."""


@dataclass(frozen=True)
class Hole:
    """An opening's frame, which faces into the first of `rooms`."""

    kind: Literal["door", "doorway", "window"]
    frame: Placed
    rooms: tuple[int, ...]


def cut_doors(rng: Random, outlines: Sequence[Outline]) -> list[Hole]:
    """The front door, a doorway into each further room, and some more between shared rooms."""
    walls = [walls_of(outline.floor) for outline in outlines]
    height, style = round(rng.uniform(2.0, 2.15), 2), rng.randrange(STYLES)
    door = Piece("door", _FRAME_DEPTH_M, round(rng.uniform(0.82, 1.05), 2), height, style)
    outside = [wall for wall in outside_walls_of(outlines, 0) if wall.length > 1.45]
    holes = [Hole("door", _frame_in(rng, rng.choice(outside), door), (0,))] if outside else []
    for first, second in itertools.combinations(range(len(outlines)), 2):
        shared = party_walls(walls[second], walls[first])
        wall = max(shared, key=lambda stretch: stretch.length, default=None)
        if wall is None or wall.length < 1.45:
            continue
        both_shared = {outlines[first].type, outlines[second].type} <= set(_SHARED_ROOMS)
        if outlines[second].entered_from == first or (both_shared and rng.random() < 0.45):
            widest = min(1.6 if both_shared else 1.0, wall.length - 2 * _JAMB_M)
            width = round(rng.triangular(0.85, widest, 0.9), 2)
            doorway = Piece("doorway", _FRAME_DEPTH_M, width, height, style)
            holes.append(Hole("doorway", _frame_in(rng, wall, doorway), (second, first)))
    return holes


def outside_walls_of(outlines: Sequence[Outline], room: int) -> list[Wall]:
    others = [w for n, other in enumerate(outlines) if n != room for w in walls_of(other.floor)]
    return outside_walls(walls_of(outlines[room].floor), others)


def keep_doors_clear(layout: Layout, room: int, doors: Sequence[Hole]) -> bool:
    for door in doors:
        if room in door.rooms:
            spot = door.frame.spot.moved(turn=0 if room == door.rooms[0] else ABOUT)
            frame = Block(spot, door.frame.piece.size)
            space = _space_before(layout, frame, _DOOR_CLEARANCE_M)
            if not layout.add_frame(frame, space, is_solid=door.kind == "door", is_entrance=True):
                return False
    return True


def cut_windows(layout: Layout, room: int, outside: Sequence[Wall], style: int) -> list[Hole]:
    """Matching windows, wherever the furniture so far leaves an outside wall bare."""
    rng = layout.rng
    is_main = ROOM_TYPES[layout.type].is_main
    weights = _WINDOW_COUNT_WEIGHTS[is_main]
    count = min(rng.choices(range(len(weights)), weights)[0], round(layout.floor.area / 4))
    lowest_sill = 0.8 if is_main and layout.type != "kitchen" else 1.12
    sill = round(lowest_sill + rng.uniform(0, 0.22), 2)
    height = round(min(rng.uniform(2.0, 2.5), layout.height - 0.25) - sill, 2)
    width = round(rng.uniform(0.7, 2.3 - 0.22 * count if is_main else 1.1), 2)
    window = Piece("window", _FRAME_DEPTH_M, width, height, style)
    narrow = replace(window, width=_NARROW_WINDOW_M)
    frames = _fit_windows(layout, outside, window, sill, count)
    frames = frames or _fit_windows(layout, outside, narrow, sill, count)
    return [Hole("window", frame, (room,)) for frame in frames]


def _fit_windows(
    layout: Layout, outside: Sequence[Wall], window: Piece, sill: float, count: int
) -> list[Placed]:
    rng = layout.rng
    frames: list[Placed] = []
    for wall in rng.sample(outside, len(outside)) * 2:
        wanted = rng.randint(1, count - len(frames)) if len(frames) < count else 0
        for spot in _window_spots(rng, wall, window.width, wanted):
            frame = window.at(spot, sill, "wall")
            space = _space_before(layout, frame.block, _WINDOW_CLEARANCE_M)
            apart = all(not frame.block.overlaps(other.block, 0.3) for other in frames)
            if apart and layout.add_frame(frame.block, space, is_solid=True, is_entrance=False):
                frames.append(frame)
                wanted -= 1
                if not wanted:
                    break
    return frames


def _window_spots(rng: Random, wall: Wall, width: float, wanted: int) -> list[Spot]:
    """Evenly spaced spots, then random ones in case those are taken."""
    low, high = _WINDOW_MARGIN_M + width / 2, wall.length - _WINDOW_MARGIN_M - width / 2
    if high < low or not wanted:
        return []
    even = [wall.length * (n + 0.5) / wanted for n in range(wanted)]
    marks = [*even, *(rng.uniform(low, high) for _ in range(5))]
    return [wall.spot(round(mark, 2)) for mark in marks if low <= mark <= high]


def _frame_in(rng: Random, wall: Wall, piece: Piece) -> Placed:
    """Doors are mostly near a corner, which leaves long walls for furniture."""
    margin = _JAMB_M + piece.width / 2
    along = margin + (wall.length - 2 * margin) * rng.betavariate(0.45, 0.45)
    return piece.at(wall.spot(round(along, 2)), 0, "wall")


def _space_before(layout: Layout, frame: Block, depth: float) -> Block:
    size = (depth, frame.width + 0.16, layout.height - frame.bottom)
    return Block(frame.spot.moved(depth / 2), size, frame.bottom)
