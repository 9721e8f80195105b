"""Sizes that a house implies without stating them. The catalogue's guess stays on other axes."""

import re
from collections.abc import Sequence

import numpy as np

from svc_sim.importers.house_file import HOLODECK_FLOOR_MARGIN_M
from svc_sim.importers.ledger import Unplaceable
from svc_sim.importers.piece import DEPTH, HEIGHT, SEATS, TABLES, WIDTH, Piece
from svc_sim.importers.rooms import Plan

_FOOT_M = 0.3048
_PROCTHOR_WALL_GAP_M = 0.025
_PROCTHOR_DROP_M = 0.05
"""ProcTHOR puts what can break this far above its support."""
_BREAKABLE = frozenset({"bottle", "bowl", "cell phone", "laptop", "mug", "plate", "statue", "vase"})
_SEAT_TO_EDGE_M = 0.19
"""From a seat's centre to its table's edge: between tucked in (0.13) and clear of it (0.28)."""
_SEAT_REACH_M = 0.45
_TURNED_SEAT = 1.25
"""How much deeper a seat's outline is for being a little askew."""
_TALLEST_TABLE = 1.6
"""Times the catalogue's. Anything taller has shelves on top."""


def size_piece(piece: Piece, holodeck: bool, plan: Plan, seats: Sequence[Piece]) -> None:
    """Set the size that fitting starts from. A support is sized before the things on it."""
    if not piece.exact:
        if piece.mount == "floor":
            _size_standing(piece, plan, seats)
        elif piece.mount == "wall":
            _size_hanging(piece, plan)
        elif piece.mount == "ceiling":
            drop = plan.rooms[piece.room].height - piece.file_center[2]
            _offer(piece, HEIGHT, 2 * drop, "its distance from the ceiling", most=1.2)
        elif piece.support is not None:
            _size_resting(piece, piece.support, holodeck)
        _keep_proportions(piece)
    _require_recognisable(piece)


def share_evidence(pieces: Sequence[Piece]) -> None:
    """Give every use of an asset the extents that walls and seats imply for any of them."""
    uses: dict[tuple[str, str, str], list[Piece]] = {}
    for piece in pieces:
        if not piece.exact and piece.outline is None and piece.upright:
            uses.setdefault((piece.asset, piece.category.name, piece.mount), []).append(piece)
    for group in uses.values():
        for axis in (DEPTH, WIDTH):
            # A wall may be farther off than the object's side, but never nearer.
            known = (piece for piece in group if axis in piece.implied)
            if best := min(known, key=lambda piece: piece.size[axis], default=None):
                for piece in group:
                    piece.size[axis] = best.size[axis]
                    piece.implied.setdefault(axis, "another use of its asset")


def set_limits(piece: Piece) -> None:
    """Widen a guess to go under the things on it, and say how far it may shrink."""
    if piece.exact:
        piece.least = piece.size.copy()
        return
    piece.least = np.minimum(0.6 * piece.size, piece.category.smallest)
    if piece.mount == "floor" and piece.upright:
        piece.least = np.minimum(0.8 * piece.size, piece.category.smallest)
        piece.least[HEIGHT] = piece.size[HEIGHT]
        for axis in (DEPTH, WIDTH):
            reaches = (
                2 * abs(piece.file_offset(thing)[axis]) + 0.8 * thing.size[:2].min()
                for thing in piece.load
            )
            most = 1.3 * piece.category.largest[axis]
            needed = max((reach for reach in reaches if reach <= most), default=0.0)
            if needed > piece.size[axis] and axis not in piece.implied:
                piece.size[axis], piece.implied[axis] = needed, "the things on it"


def _offer(piece: Piece, axis: int, extent: float, source: str, most: float) -> bool:
    """Take an implied extent unless it is implausible, and so implies nothing."""
    plausible = 0.45 * piece.category.smallest[axis] <= extent <= most
    if plausible:
        piece.size[axis], piece.implied[axis] = extent, source
    return plausible


def _take_outline(piece: Piece, margin: float) -> None:
    if piece.outline is not None and piece.upright:
        extents = np.ptp(piece.outline @ piece.rotation[:2, :2], axis=0) - margin
        for axis in (DEPTH, WIDTH):
            if extents[axis] > 0.002:
                piece.size[axis], piece.implied[axis] = extents[axis], "its footprint"


def _size_standing(piece: Piece, plan: Plan, seats: Sequence[Piece]) -> None:
    if not piece.upright:
        return
    category = piece.category
    if category.name != "rug":
        # With a footprint it surely stands on the floor, however tall that makes it.
        stretch = 1.7 if piece.outline is None else 4.0
        tallest = category.largest[HEIGHT] * (
            _TALLEST_TABLE if category.name in TABLES else stretch
        )
        tallest = min(tallest, plan.rooms[piece.room].height)
        _offer(piece, HEIGHT, 2 * piece.file_center[2], "its centre", most=tallest)
    _take_outline(piece, HOLODECK_FLOOR_MARGIN_M)
    if category.mount == "wall":
        # Most of a standing mirror's footprint is its stand, which ours lacks.
        piece.size[DEPTH] = category.largest[DEPTH]
        piece.implied.pop(DEPTH, None)
    if feet := re.fullmatch(r"Countertop_[A-Za-z]+_(\d\d?)x(\d\d?)", piece.asset):
        for axis, count in zip((WIDTH, DEPTH), feet.groups(), strict=True):
            _offer(piece, axis, int(count) * _FOOT_M, "its asset id", most=5.0)
    elif piece.outline is None:
        _measure_from_walls(piece, plan)
        if category.name in TABLES:
            _measure_from_seats(piece, seats, plan)


def _measure_from_walls(piece: Piece, plan: Plan) -> None:
    """ProcTHOR backs furniture on to a wall, and often into a corner."""
    front, left = piece.rotation[:, 0], piece.rotation[:, 1]
    if 0.01 < abs(front[0]) < 0.9999:
        return
    back, *sides = (
        2 * (plan.wall_towards(piece.room, piece.center, way)[0] - _PROCTHOR_WALL_GAP_M)
        for way in (-front, left, -left)
    )
    largest, typical = piece.category.largest, piece.category.typical
    deepest = min(1.7 * largest[DEPTH], typical[DEPTH] + 0.65)
    if _offer(piece, DEPTH, back, "the wall behind it", most=deepest):
        widest = min(1.6 * largest[WIDTH], largest[WIDTH] + 0.25)
        _offer(piece, WIDTH, min(sides), "the wall beside it", most=widest)


def _measure_from_seats(table: Piece, seats: Sequence[Piece], plan: Plan) -> None:
    extents: dict[int, float] = {}
    for seat in seats:
        offset = table.file_offset(seat)[:2]
        heading = (seat.rotation[:, 0] @ table.rotation)[:2]
        axis = int(np.abs(heading).argmax())
        facing = heading[axis] * offset[axis] < 0
        in_line = abs(offset[1 - axis]) < table.category.largest[1 - axis] / 2
        near = abs(offset[axis]) < table.category.largest[axis] / 2 + _SEAT_REACH_M
        if seat.room == table.room and facing and in_line and near:
            outward = table.rotation[:, axis] * np.sign(offset[axis])
            wall, _ = plan.wall_towards(table.room, table.center, outward)
            seat_room = _TURNED_SEAT * seat.category.smallest[DEPTH]
            extent = 2 * min(abs(offset[axis]) - _SEAT_TO_EDGE_M, wall - seat_room)
            extents[axis] = min(extent, extents.get(axis, extent))
    for axis, extent in extents.items():
        # A wall gives the true extent, unless a seat stands between it and the table.
        if axis not in table.implied or table.size[axis] > extent + 0.25:
            _offer(table, axis, extent, "the seats round it", most=np.inf)


def _size_hanging(piece: Piece, plan: Plan) -> None:
    if re.search(r"\dV$", piece.asset):  # AI2-THOR's mark for an upright picture.
        piece.size[[WIDTH, HEIGHT]] = np.sort(piece.size[1:])
    if piece.category.name == "tv":
        piece.size[DEPTH] = 0.07
        piece.size[HEIGHT] = 0.58 * piece.size[WIDTH]
    behind, _ = plan.wall_towards(piece.room, piece.center, -piece.rotation[:, 0])
    if 0.002 < behind < max(0.06, piece.category.largest[DEPTH] / 2):
        piece.size[DEPTH], piece.implied[DEPTH] = 2 * behind, "the wall behind it"
    guessed_width = piece.size[WIDTH]
    _take_outline(piece, margin=0.0)
    piece.size[DEPTH] = min(piece.size[DEPTH], 2.5 * piece.category.largest[DEPTH])
    scaled = piece.size[HEIGHT] * piece.size[WIDTH] / guessed_width
    tallest = np.inf if piece.category.tied_axes else piece.category.largest[HEIGHT]
    piece.size[HEIGHT] = min(scaled, tallest)


def _size_resting(piece: Piece, support: Piece, holodeck: bool) -> None:
    category = piece.category
    if category.mount == "floor":
        piece.size = (piece.size + 2 * np.array(category.smallest)) / 3
    if not (piece.upright and support.category.flat_top):
        return
    height = 2 * (piece.file_center[2] - support.file_center[2] - support.half_height())
    heights = [height]
    if not holodeck and category.name in _BREAKABLE:
        # Some assets of these kinds cannot break.
        heights.append(height - 2 * _PROCTHOR_DROP_M)
    usable = [value for value in heights if value > 0]
    if usable:
        height = min(usable, key=lambda value: abs(np.log(value / category.typical[HEIGHT])))
        _offer(piece, HEIGHT, height, "its centre", most=1.4 * category.largest[HEIGHT])


def _keep_proportions(piece: Piece) -> None:
    """Round things stay round, and screens keep their shape, when one extent becomes known."""
    tied = ["xyz".index(axis) for axis in piece.category.tied_axes]
    known = [axis for axis in tied if axis in piece.implied]
    if known and piece.mount != "wall":
        typical = np.array(piece.category.typical)
        scale = float(np.mean(piece.size[known] / typical[known]))
        for axis in set(tied) - set(known):
            piece.size[axis] = min(typical[axis] * scale, 1.25 * piece.category.largest[axis])


def _require_recognisable(piece: Piece) -> None:
    category, longest = piece.category, piece.size.max()
    too_tall = category.name in TABLES and (
        piece.size[HEIGHT] > _TALLEST_TABLE * category.largest[HEIGHT]
    )
    if too_tall or not 0.25 * max(category.smallest) <= longest <= 3 * max(category.largest):
        extents = " x ".join(f"{extent:.2f}" for extent in piece.size)
        raise Unplaceable(f"measures {extents} m; ours would not look like a {category.name}")


def seats_among(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.category.name in SEATS and piece.mount == "floor"]
