"""Objects before and after they are given a place."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from roomsight.records.scene import Mount, Vec3
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses.blocks import Block, Spot

STYLES = 2**31
_ROUND_DIAMETERS_M = {"coffee table": (0.65, 0.85), "side table": (0.38, 0.58)}
_ROUND_SHARE = 0.3


@dataclass(frozen=True)
class Piece:
    """A model of furniture. Put one in several places for a matching set."""

    category: str
    depth: float
    width: float
    height: float
    style: int
    variant: str = ""

    @property
    def size(self) -> Vec3:
        return self.depth, self.width, self.height

    def at(self, spot: Spot, bottom: float = 0, mount: Mount = "floor") -> "Placed":
        return Placed(self, Block(spot, self.size, bottom), mount)

    def backed_onto(self, spot: Spot) -> "Placed":
        """Standing with the middle of its back edge at `spot`."""
        return self.at(spot.moved(self.depth / 2))

    def on(self, support: "Placed", spot: Spot) -> "Placed":
        return Placed(self, Block(spot, self.size, support.block.top), "surface", support)

    def made_round(self, diameter: float) -> "Piece":
        return replace(self, depth=diameter, width=diameter, variant="round")


@dataclass(frozen=True, eq=False)
class Placed:
    piece: Piece
    block: Block
    mount: Mount
    support: "Placed | None" = None

    @property
    def category(self) -> str:
        return self.piece.category

    @property
    def spot(self) -> Spot:
        return self.block.spot

    @property
    def back(self) -> Spot:
        """The middle of the back edge, facing forward."""
        return self.spot.moved(-self.piece.depth / 2)


class Shop:
    """Hands out pieces of random size and style."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._sizes = np.random.default_rng(rng.getrandbits(48))

    def pick(self, category: str, widest: float = np.inf, tallest: float = np.inf) -> Piece:
        """A piece within the limits, or else the nearest that the category's sizes allow."""
        kind = CATALOGUE[category]
        size = np.array(kind.sample_size(self._sizes))
        smallest = np.array(kind.smallest)
        for axis, limit in ((1, widest), (2, tallest)):
            if size[axis] > max(limit, smallest[axis]):
                share = max(limit - smallest[axis], 0) / (size[axis] - smallest[axis])
                share *= self._rng.uniform(0.6, 1)
                name = "xyz"[axis]
                for tied in map("xyz".index, kind.tied_axes if name in kind.tied_axes else name):
                    size[tied] = smallest[tied] + (size[tied] - smallest[tied]) * share
        depth, width, height = size.round(3).tolist()
        piece = Piece(category, depth, width, height, self._rng.randrange(STYLES))
        if category in _ROUND_DIAMETERS_M and self._rng.random() < _ROUND_SHARE:
            return piece.made_round(round(self._rng.uniform(*_ROUND_DIAMETERS_M[category]), 3))
        return piece
