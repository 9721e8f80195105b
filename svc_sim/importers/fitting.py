"""Places pieces one at a time, so that none runs into a wall, a doorway or another."""

import math
from collections.abc import Sequence

import numpy as np

from roomsight.records.scene import Opening, SceneObject
from svc_sim.geometry.arrays import Bools
from svc_sim.importers import resting
from svc_sim.importers.ledger import Ledger, Unplaceable
from svc_sim.importers.piece import DEPTH, SEATS, WIDTH, Piece
from svc_sim.importers.rooms import Plan
from svc_sim.importers.space import Claim, Space
from svc_sim.importers.trials import Trials, trials_for

_FARTHEST_MOVE_M = 0.3
_SLIGHT_MOVE_M = 0.07
_OFF_THE_WALL_M = 0.3
_FLUSH_M = 0.015


def fit_pieces(
    pieces: Sequence[Piece],
    plan: Plan,
    openings: Sequence[Opening],
    fillings: Sequence[SceneObject],
    ledger: Ledger,
) -> list[Piece]:
    """The pieces that found a place, in the order given."""
    spaces = {room: Space(plan, room) for room in plan.rooms}
    filled_by = {filling.id: filling for filling in fillings}
    for opening in openings:
        for room in opening.rooms:
            spaces[room].add_opening(opening, filled_by.get(opening.object or ""))
    for piece in pieces:
        # Seats give way to tables, so they reserve nothing.
        if piece.mount in ("floor", "wall") and piece.category.name not in SEATS:
            spaces[piece.room].put(piece, Claim.RESERVED)
    placed: set[Piece] = set()
    surfaces: dict[Piece, resting.Surface] = {}
    for piece in sorted(pieces, key=_turn_order):
        space, support = spaces[piece.room], piece.support
        try:
            if support is None:
                _fix_to_room(piece, plan, space)
            elif support not in placed:
                raise Unplaceable(f"rests on {support.id}, which was dropped")
            else:
                if support not in surfaces:
                    surfaces[support] = resting.surface_of(support)
                    _reserve_for_load(support, space)
                resting.rest(piece, support, surfaces[support], space)
        except Unplaceable as reason:
            space.remove(piece)
            ledger.drop(piece.id, str(reason), piece.category.name)
        else:
            space.put(piece, Claim.SOLID)
            placed.add(piece)
    return [piece for piece in pieces if piece in placed]


def _turn_order(piece: Piece) -> tuple[int, bool, bool, bool, float]:
    """Supports before their loads; then what is surest and largest first."""
    height, below = 0, piece.support
    while below is not None:
        height, below = height + 1, below.support
    area = round(float(piece.size[DEPTH] * piece.size[WIDTH]), 4)
    return height, not piece.exact, piece.mount != "floor", piece.category.name in SEATS, -area


def _reserve_for_load(support: Piece, space: Space) -> None:
    top = support.center[2] + support.half_height()
    for thing in support.load:
        if support.category.flat_top and not support.category.open_shelves:
            thing.center[2] = top + np.abs(thing.rotation[2]) @ thing.least / 2
        space.put(thing, Claim.RESERVED)


def _fix_to_room(piece: Piece, plan: Plan, space: Space) -> None:
    span = None
    if piece.mount == "wall":
        span = _hang(piece, plan)
    elif piece.mount == "ceiling":
        piece.center[2] = space.height - piece.half_height()
    else:
        piece.center[2] = piece.half_height()
    # With true sizes the file's pose is right, even where boxes overlap, as tucked chairs do.
    claims = [Claim.WALL] if piece.exact else [Claim.RESERVED, Claim.WAY, Claim.SOLID]
    if piece.exact and piece.mount != "floor":
        claims.insert(0, Claim.SOLID)
    start = Trials(piece.center[None], piece.size[None], np.zeros(1))
    if _take_first(piece, _on_wall(start, piece, span), space, claims[0]):
        return
    trials = _on_wall(trials_for(piece, _FARTHEST_MOVE_M), piece, span)
    if piece.mount != "wall":
        half_heights = trials.sizes @ np.abs(piece.rotation[2]) / 2
        trials.centers[:, 2] = (
            half_heights if piece.mount == "floor" else space.height - half_heights
        )
    for claim in claims:
        # Good manners are worth a slight move only. A seat has to leave its table anyway.
        polite = claim != claims[-1] and piece.category.name not in SEATS
        some = trials.where(trials.moves <= _SLIGHT_MOVE_M) if polite else trials
        if _take_first(piece, some, space, claim):
            return
    raise Unplaceable("does not fit between the walls and the things round it")


def _take_first(piece: Piece, trials: Trials, space: Space, claim: Claim) -> bool:
    if not len(trials.moves):
        return False
    clear = space.admits(piece, trials.centers, trials.sizes, claim, ignore={piece})
    if clear.any():
        first = clear.argmax()
        piece.shrunk = not np.array_equal(trials.sizes[first], piece.size)
        piece.center, piece.size = trials.centers[first], trials.sizes[first]
    return bool(clear.any())


def _hang(piece: Piece, plan: Plan) -> tuple[float, float]:
    """Put the piece's back against its wall. Returns where that wall ends, along the piece."""
    frame, spread = piece.level()
    behind, wall = plan.wall_towards(piece.room, piece.center, -frame[:, 0])
    gap = behind - (spread @ piece.size)[DEPTH] / 2
    if gap > _OFF_THE_WALL_M or math.isinf(gap):
        raise Unplaceable("hangs in mid-air, with no wall behind it")
    if not -1e-3 <= gap <= _FLUSH_M:
        piece.center = piece.center - gap * frame[:, 0]
    low, high = sorted(wall @ frame[:2, 1])
    return low, high


def _on_wall(trials: Trials, piece: Piece, span: tuple[float, float] | None) -> Trials:
    """Without the trials that reach past the end of the wall, at a corner that juts out."""
    if span is None:
        return trials
    frame, spread = piece.level()
    along, reach = trials.centers @ frame[:, 1], trials.sizes @ spread[WIDTH] / 2 - 0.005
    within: Bools = (along - reach >= span[0]) & (along + reach <= span[1])
    return trials.where(within)
