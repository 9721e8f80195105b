"""The moves and shrinkings to try on a piece, least noticeable first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.importers.piece import DEPTH, HEIGHT, WIDTH, Piece

_STEPS_M = (0.015, 0.03, 0.045, 0.065, 0.09, 0.12, 0.16, 0.2, 0.25, 0.3)
_ANY_WAY = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_SIDEWAYS = ((0, 1), (0, -1))
_MOVE_COST_PER_M = 4.0
_GUESS_COST, _IMPLIED_COST = 1.0, 5.0
"""For losing the whole of an extent: so 5 cm of movement costs as much as a fifth of a guess."""


@dataclass(frozen=True)
class Trials:
    centers: Floats
    sizes: Floats
    moves: Floats
    """How far each centre is from where the piece started."""

    def where(self, keep: Bools) -> "Trials":
        return Trials(self.centers[keep], self.sizes[keep], self.moves[keep])


def trials_for(piece: Piece, farthest_m: float) -> Trials:
    """Trials keep the centre's height. Hanging things move along their wall only."""
    ways = np.array(_SIDEWAYS if piece.mount == "wall" else _ANY_WAY, float)
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    steps = np.array([step for step in _STEPS_M if step <= farthest_m])
    local = np.vstack([np.zeros((1, 2)), (steps[:, None, None] * ways).reshape(-1, 2)])
    shifts, moves = local @ piece.level()[0][:, :2].T, np.linalg.norm(local, axis=1)
    sizes = _sizes(piece)
    weights = [_IMPLIED_COST if axis in piece.implied else _GUESS_COST for axis in range(3)]
    costs = ((1 - sizes / piece.size) @ weights)[:, None] + _MOVE_COST_PER_M * moves
    size, shift = np.divmod(np.argsort(costs.round(6), axis=None, kind="stable"), len(moves))
    return Trials(piece.center + shifts[shift], sizes[size], moves[shift])


def _sizes(piece: Piece) -> Floats:
    if piece.exact:
        return piece.size[None]
    groups: Sequence[Sequence[int]]
    tied = piece.category.tied_axes
    if piece.mount == "wall":
        groups = [(WIDTH, HEIGHT)] if "yz" in tied else [(WIDTH,), (HEIGHT,)]
    elif piece.mount == "floor" and piece.upright:
        groups = [(DEPTH, WIDTH)] if "xy" in tied else [(DEPTH,), (WIDTH,)]
    elif piece.category.name in ("tv", "monitor"):
        groups = [(DEPTH,), (WIDTH, HEIGHT)]
    else:
        groups = [(DEPTH, WIDTH, HEIGHT) if "yz" in tied else (DEPTH, WIDTH)]
    # Trials on furniture are made one by one, so there are fewer.
    shares = (0, 0.2, 0.5, 1) if piece.support else (0, 0.06, 0.15, 0.3, 0.5, 0.75, 1)
    sizes = piece.size[None]
    for group in groups:
        slack = (piece.size - piece.least) * np.isin(range(3), group)
        sizes = (sizes[:, None] - np.outer(shares, slack)).reshape(-1, 3)
    return sizes
