"""Lays a thing on the drawn surface of its support, as near as can be to where the file has it."""

import numpy as np

from svc_sim.geometry.arrays import Floats
from svc_sim.importers.ledger import Unplaceable
from svc_sim.importers.piece import HEIGHT, TABLES, Piece
from svc_sim.importers.space import Claim, Space
from svc_sim.importers.surfaces import FlatTop, MeshTop
from svc_sim.importers.trials import Trials, trials_for

Surface = FlatTop | MeshTop

_SOFT = frozenset({"bed", "sofa", "armchair", "chair", "office chair", "ottoman", "dog bed"})
_HARD = frozenset({"stool", "bench", "toilet", "sink", "stove", "bathtub", "cart", "plate"})
_HAS_A_BACK = frozenset({"sofa", "armchair", "chair", "office chair"})
_SOFT_GIVE_M, _HARD_GIVE_M = 0.035, 0.012
_FARTHEST_MOVE_M = 0.3
_MID_AIR_M = 0.6
_HIGHEST_SEAT_SHARE = 0.8
_TOP_SHELF_M = 0.2
_MOST_TRIALS = 330


def require_in_view(piece: Piece, support: Piece) -> None:
    """Refuse what the file shuts away, leaves in the air, or puts where ours holds nothing."""
    kind = support.category
    offset = support.file_offset(piece)
    top = support.size[HEIGHT] / 2
    if offset[HEIGHT] - piece.half_height() > top + _MID_AIR_M:
        raise Unplaceable(f"hangs in mid-air over {support.id}")
    if (np.abs(offset[:2]) > support.size[:2] / 2 + _FARTHEST_MOVE_M).any():
        raise Unplaceable(f"is not over {support.id}, which the file says it is on")
    if not support.upright or not (kind.flat_top or kind.name in _SOFT | _HARD):
        raise Unplaceable(f"is in or on {support.id}, and our {kind.name} has no place for it")
    if kind.open_shelves or support.always_on_top or kind.name in _SOFT:
        return
    if kind.name in TABLES:
        # A rack on a desk makes its box taller than its top.
        top = min(top, kind.typical[HEIGHT] - 0.05 - top)
    elif not kind.flat_top:
        top = 0.0 if kind.name == "sink" else -top
    if offset[HEIGHT] < top - 0.005:
        raise Unplaceable(f"is inside {support.id}, where it cannot be seen")


def surface_of(support: Piece) -> Surface:
    kind = support.category
    if kind.flat_top and not kind.open_shelves and not support.variant:
        return FlatTop(support.as_object())
    give = _SOFT_GIVE_M if kind.name in _SOFT else _HARD_GIVE_M
    return MeshTop(support.as_object(), give, kind.open_shelves)


def rest(piece: Piece, support: Piece, surface: Surface, space: Space) -> None:
    ignore = {piece, *_beneath(support)}
    if piece.exact:
        # A chair tucked under a table has a box that reaches over the top, but no mesh there.
        ignore |= {other for other in space.pieces() if other.exact and other.mount == "floor"}
    trials = trials_for(piece, _FARTHEST_MOVE_M)
    for some, claim in ((trials.where(trials.moves == 0), Claim.RESERVED), (trials, Claim.SOLID)):
        if found := _search(piece, support, surface, space, some, claim, ignore):
            piece.shrunk = not np.array_equal(found[1], piece.size)
            piece.center, piece.size = found
            return
    raise Unplaceable(f"has no room on {support.id}, as we draw it")


def _beneath(piece: Piece) -> list[Piece]:
    return [piece, *_beneath(piece.support)] if piece.support else [piece]


def _usable_heights(piece: Piece, support: Piece) -> tuple[float, float]:
    """The range of heights, in the support's frame, that the piece may end up lying at."""
    top = support.size[HEIGHT] / 2
    if support.category.name in _HAS_A_BACK:
        # Otherwise a remote control could end up along the top of a sofa's back.
        return -top, _HIGHEST_SEAT_SHARE * 2 * top - top
    if support.category.open_shelves and support.file_offset(piece)[HEIGHT] > top:
        return top - _TOP_SHELF_M, np.inf
    return -top, np.inf


def _search(
    piece: Piece,
    support: Piece,
    surface: Surface,
    space: Space,
    trials: Trials,
    claim: Claim,
    ignore: set[Piece],
) -> tuple[Floats, Floats] | None:
    spots = ((trials.centers - support.center) @ support.rotation)[:, :2]
    halves = trials.sizes @ np.abs(support.rotation.T @ piece.rotation).T / 2
    wanted = piece.file_center[2] - piece.half_height() - support.center[2]
    lowest, highest = _usable_heights(piece, support)
    over = np.flatnonzero((np.abs(spots) < support.size[:2] / 2).all(axis=1))
    for row in over[:_MOST_TRIALS]:
        levels = [z for z in surface.levels(spots[row], halves[row]) if lowest <= z <= highest]
        for level in sorted(levels, key=lambda level: abs(level - wanted)):
            center = np.append(trials.centers[row, :2], support.center[2] + level + halves[row, 2])
            if space.admits(piece, center[None], trials.sizes[row][None], claim, ignore)[0]:
                return center, trials.sizes[row]
    return None
