"""What is already in a room, and whether a box can go somewhere without running into it."""

from collections.abc import Collection
from enum import IntEnum

import numpy as np
import shapely

from roomsight.records.scene import Opening, SceneObject
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.importers.piece import Piece
from svc_sim.importers.rooms import Plan

_TOUCH_M = 0.002
_RUG_M = 0.0085
"""Things stand in a rug, not on it."""
_CLEAR_OF_DOORWAY_M = 0.5
_WALKING_HEIGHTS_M = (0.1, 1.9)


class Claim(IntEnum):
    """How firmly a block holds its space. A search respects every claim up to a chosen one."""

    WALL = 0
    SOLID = 1
    WAY = 2
    """Floor that should stay clear in front of a doorway."""
    RESERVED = 3
    """The least room needed by a piece that is yet to be placed."""


class Space:
    """Upright blocks, each a row of: centre (3), half extents (3), heading (2), claim."""

    def __init__(self, plan: Plan, room: str) -> None:
        self.height = plan.rooms[room].height
        self._outline = plan.outlines[room]
        self._blocks: dict[object, Floats] = {}
        self._table: Floats | None = None
        for start, end in plan.walls(room):
            self._add_line(object(), start, end, 0.0, (-1.0, self.height + 1), Claim.WALL)

    def add_opening(self, opening: Opening, filling: SceneObject | None) -> None:
        start, end = np.array(opening.start), np.array(opening.end)
        depth = filling.size[0] if filling else 0.0
        self._add_line(object(), start, end, depth, (opening.bottom, opening.top), Claim.SOLID)
        if opening.kind in ("door", "doorway"):
            self._add_line(
                object(), start, end, 2 * _CLEAR_OF_DOORWAY_M, _WALKING_HEIGHTS_M, Claim.WAY
            )

    def put(self, piece: Piece, claim: Claim) -> None:
        frame, spread = piece.level()
        size = piece.least if claim == Claim.RESERVED else piece.size
        self._set(piece, np.array([*piece.center, *(spread @ size / 2), *frame[:2, 0], claim]))

    def remove(self, piece: Piece) -> None:
        self._blocks.pop(piece, None)
        self._table = None

    def pieces(self) -> list[Piece]:
        return [key for key in self._blocks if isinstance(key, Piece)]

    def admits(
        self, piece: Piece, centers: Floats, sizes: Floats, upto: Claim, ignore: Collection[Piece]
    ) -> Bools:
        """For each centre (n, 3) and size (n, 3): would the piece be in the room, and clear?"""
        frame, spread = piece.level()
        halves = sizes @ spread.T / 2
        if self._table is None:
            self._table = np.array(list(self._blocks.values()))
        wanted = np.array([key not in ignore for key in self._blocks]) & (self._table[:, 8] <= upto)
        blocks = self._table[wanted]
        # Most blocks are far from every trial, and one box round all the trials shows that.
        local = centers @ frame
        low, high = (local - halves).min(axis=0), (local + halves).max(axis=0)
        around = (frame @ (low + high) / 2)[None], (high - low)[None] / 2
        blocks = blocks[_collisions(*around, frame, blocks)[0]]
        clear = ~_collisions(centers, halves, frame, blocks).any(axis=1)
        clear &= centers[:, 2] - halves[:, 2] >= -_TOUCH_M
        clear &= centers[:, 2] + halves[:, 2] <= self.height + _TOUCH_M
        clear[clear] = shapely.contains_xy(self._outline, centers[clear, 0], centers[clear, 1])
        return np.asarray(clear)

    def _add_line(
        self,
        key: object,
        start: Floats,
        end: Floats,
        thickness: float,
        heights: tuple[float, float],
        claim: Claim,
    ) -> None:
        length, (low, high) = float(np.linalg.norm(end - start)), heights
        center = (*(start + end) / 2, (low + high) / 2)
        halves = (length / 2, thickness / 2, (high - low) / 2)
        self._set(key, np.array([*center, *halves, *(end - start) / length, claim]))

    def _set(self, key: object, block: Floats) -> None:
        self._blocks[key] = block
        self._table = None


def _collisions(centers: Floats, halves: Floats, frame: Floats, blocks: Floats) -> Bools:
    """By separating axes, which of n boxes with one heading run into which of m blocks: (n, m)."""
    cos, sin = (blocks[:, 6:8] @ frame[:2, :2]).T
    x, y, z = np.moveaxis((blocks[:, :3] @ frame)[None] - (centers @ frame)[:, None], -1, 0)
    along, across = np.abs(cos), np.abs(sin)
    (a, b, c), (p, q, r) = halves.T[:, :, None], blocks[:, 3:6].T
    return np.asarray(
        (np.abs(z) < c + r - np.where(centers[:, 2:] - c < _TOUCH_M, _RUG_M, _TOUCH_M))
        & (np.abs(x) < a + p * along + q * across - _TOUCH_M)
        & (np.abs(y) < b + p * across + q * along - _TOUCH_M)
        & (np.abs(x * cos + y * sin) < p + a * along + b * across - _TOUCH_M)
        & (np.abs(y * cos - x * sin) < q + a * across + b * along - _TOUCH_M)
    )
