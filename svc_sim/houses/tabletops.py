"""Small things, and the furniture that each is found on."""

import math

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses.blocks import ABOUT, LEFT, Spot
from svc_sim.houses.layout import Layout
from svc_sim.houses.pieces import Piece, Placed

HIGHEST_TOP_M = 1.32
"""Things on anything higher are hard to see from eye level."""
_EDGE_M = 0.02
_BETWEEN_M = 0.04
_THINGS_PER_M2 = 4
_SCREENING_M2 = 0.06
"""Anything with a larger face than this hides what is behind it."""

_TABLES = ("dining table", "conference table", "coffee table")
_SIDEBOARDS = ("dresser", "cabinet", "shelving unit", "bookshelf")
_LEDGES = (*_SIDEBOARDS, "fireplace", "tv stand", "side table")
_COUNTER = ("kitchen counter",)
_EATING = (*_COUNTER, "dining table")
_ANY = (*_TABLES, *_SIDEBOARDS, "desk", "side table", "nightstand")
_UTILITY = ("washing machine", "dryer", "cabinet", "shelving unit")
_FOUND_ON = {
    "laptop": ("desk", *_TABLES),
    "table lamp": ("nightstand", "side table", "desk", "dresser", "cabinet"),
    "microwave": _COUNTER,
    "toaster": _COUNTER,
    "kettle": (*_COUNTER, "cabinet"),
    "coffee machine": (*_COUNTER, "cabinet"),
    "pot": _EATING,
    "pan": _COUNTER,
    "bowl": (*_EATING, "coffee table", "cabinet"),
    "plate": _EATING,
    "mug": (*_TABLES, *_COUNTER, "desk", "side table", "nightstand"),
    "bottle": (*_TABLES, *_COUNTER, "desk", "side table", "cabinet", "shelving unit"),
    "spray bottle": (*_UTILITY, *_COUNTER),
    "soap dispenser": (*_UTILITY, *_COUNTER),
    "vase": (*_LEDGES, *_TABLES),
    "book": _ANY,
    "teddy bear": (*_SIDEBOARDS, "nightstand"),
    "alarm clock": ("nightstand", "dresser", "desk"),
    "telephone": ("desk", "conference table", "side table", "cabinet", "nightstand"),
    "cell phone": (*_TABLES, "desk", "side table", "nightstand"),
    "remote control": ("coffee table", "side table", "nightstand", "conference table"),
    "tennis racket": _SIDEBOARDS,
    "apple": (*_EATING, "coffee table", "desk"),
    "bread": _EATING,
    "candle": (*_LEDGES, "dining table", "coffee table", "nightstand"),
    "statue": _LEDGES,
    "tissue box": (*_ANY, *_UTILITY),
    "toilet paper": _UTILITY,
    "paper towel roll": (*_COUNTER, *_UTILITY),
    "photo frame": (*_LEDGES, "desk", "nightstand"),
    "printer": ("cabinet", "desk", "shelving unit"),
    "plant": (*_LEDGES, *_TABLES, *_COUNTER, "desk"),
}


def set_somewhere(layout: Layout, piece: Piece) -> Placed | None:
    """On furniture that suits it, more often where there is much room."""
    tops = [t for t in layout.having(*_FOUND_ON[piece.category]) if t.block.top <= HIGHEST_TOP_M]
    spare = {top: _spare_places(layout, top) for top in tops}
    tops = [top for top in tops if spare[top] > 0]
    tops.sort(key=lambda top: layout.rng.expovariate(spare[top]))
    return next((thing for top in tops[:4] if (thing := set_on(layout, top, piece))), None)


def stack(layout: Layout, piece: Piece) -> Placed | None:
    """On a larger one of its kind that stands on the floor."""
    for below in layout.having(piece.category):
        if below.mount == "floor" and (thing := set_at(layout, below, piece, below.spot)):
            return thing
    return None


def set_on(layout: Layout, support: Placed, piece: Piece) -> Placed | None:
    """Anywhere on `support`, except that large things go at the back."""
    rng = layout.rng
    if piece.depth > support.piece.depth and not CATALOGUE[piece.category].has_front:
        return set_at(layout, support, piece, support.spot.moved(turn=LEFT))
    spare_x = (support.piece.depth - piece.depth) / 2 - _EDGE_M
    spare_y = (support.piece.width - piece.width) / 2 - _EDGE_M
    if min(spare_x, spare_y) < 0:
        return None
    one_sided = CATALOGUE[support.category].has_front or support.category == "side table"
    for _ in range(8):
        forward, left = rng.uniform(-spare_x, spare_x), rng.uniform(-spare_y, spare_y)
        turn = rng.uniform(-0.35, 0.35)
        if one_sided and _screens(piece):
            forward, turn = -spare_x * (support.piece.variant != "round"), 0
        elif not CATALOGUE[piece.category].has_front and rng.random() < 0.7:
            turn = rng.uniform(-math.pi, math.pi)
        elif not one_sided and forward < 0:
            turn += ABOUT
        if thing := set_at(layout, support, piece, support.spot.moved(forward, left, turn)):
            return thing
    return None


def set_at(layout: Layout, support: Placed, piece: Piece, spot: Spot) -> Placed | None:
    thing = piece.on(support, spot)
    offsets = [support.spot.offset_to(*corner) for corner in thing.block.corners()]
    half_depth, half_width = (side / 2 - _EDGE_M + 1e-6 for side in support.piece.size[:2])
    if support.piece.variant == "round":
        fits = all(math.hypot(*offset) <= half_depth for offset in offsets)
    else:
        fits = all(abs(x) <= half_depth and abs(y) <= half_width for x, y in offsets)
    hidden_depth = half_depth + min(x for x, _ in offsets)
    hides = _screens(piece) and CATALOGUE[support.category].has_front and hidden_depth > 0.03
    hidden = [thing.block.behind(hidden_depth)] if hides else []
    return thing if fits and layout.add(thing, clear=hidden, margin=_BETWEEN_M) else None


def _spare_places(layout: Layout, top: Placed) -> int:
    places = 2 + round(top.piece.depth * top.piece.width * _THINGS_PER_M2)
    return places - sum(thing.support is top for thing in layout.placed)


def _screens(piece: Piece) -> bool:
    return piece.width * piece.height > _SCREENING_M2
