"""Everything that varies from one room of a type to the next.

A question can name only what is alone of its kind, and can count only what is not. So a room
gets a few categories in numbers and many once, and avoids those that others could be taken for.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib import resources

import yaml

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses.layout import Layout
from svc_sim.houses.pieces import Piece, Placed
from svc_sim.houses.placing import across_corner, against_wall, hang, lay_rug, near, under_window
from svc_sim.houses.room_types import ROOM_TYPES
from svc_sim.houses.tabletops import set_somewhere, stack

_TABLE = yaml.load(
    resources.files("svc_sim.houses").joinpath("extras.yaml").read_text("utf-8"),
    getattr(yaml, "CSafeLoader", yaml.SafeLoader),
)
_POOLS: Mapping[str, Mapping[str, Mapping[str, float]]] = _TABLE["rooms"]
_REPEATS: Mapping[str, tuple[float, int]] = _TABLE["repeats"]

_NAMEABLE_WANTED = 9
_CROWDED = 32
"""Past this many objects, a room gets nothing more in numbers."""
_CLASH_WEIGHT = 0.15
_COMMON_WEIGHT = 3
"""In a small room, only categories at least this likely come in numbers."""
_MATCHING = ("stool", "bookshelf", "radiator", "candle", "plate", "toilet paper", "towel", "apple")
_IN_CORNERS = ("plant", "floor lamp", "coat rack", "trash can", "laundry basket", "baseball bat")
_ACROSS_CORNERS = ("armchair", "fan", "guitar")
_NEIGHBOURS = {
    "box": ("box",),
    "stool": ("stool",),
    "bookshelf": ("bookshelf",),
    "suitcase": ("suitcase", "wardrobe"),
    "backpack": ("desk", "bench", "coat rack"),
    "trash can": ("desk", "kitchen counter", "sink"),
    "laundry basket": ("washing machine", "dryer", "wardrobe", "laundry basket"),
    "floor lamp": ("sofa", "armchair", "desk", "piano"),
    "side table": ("sofa", "armchair", "bench"),
    "washing machine": ("kitchen counter", "sink"),
}
_HARD_FLOORED = ("kitchen", "bathroom")


def add_extras(layout: Layout, scope: Sequence[Layout]) -> None:
    """`scope` is the rooms that questions treat as one with this."""
    rng, area = layout.rng, layout.floor.area
    is_main = ROOM_TYPES[layout.type].is_main
    wanted = {
        "floor": round(rng.uniform(1.5, 3.5) + area * rng.uniform(0.05, 0.13)),
        "wall": rng.choice((1, 1, 2, 2, 3)) if is_main else rng.choice((1, 1, 2)),
        "small": rng.randint(3, 6) + 2 * (layout.type == "kitchen")
        if is_main
        else rng.randint(2, 4),
    }
    for kind, count in wanted.items():
        for category in _shuffled(layout, kind, _claims(scope)):
            if count and _add_some(layout, kind, category, _how_many(layout, kind, category)):
                count -= 1


def top_up_nameable(layout: Layout, scope: Sequence[Layout]) -> None:
    """Add lone things to a main room that has too few which a question could name."""
    if not ROOM_TYPES[layout.type].is_main:
        return
    claims = _claims(scope)
    kinds = ("small", "wall", "floor")
    spares = [(kind, name) for kind in kinds for name in _shuffled(layout, kind, claims)]
    for kind, category in spares:
        if sum(claims[thing.category] == 1 for thing in layout.placed) >= _NAMEABLE_WANTED:
            return
        if not _clashes(category, claims, scope) and _add_some(layout, kind, category, 1):
            claims = _claims(scope)


def _claims(scope: Sequence[Layout]) -> Counter[str]:
    """For each category, how many objects are one or could be taken for one."""
    return Counter(
        name
        for layout in scope
        for thing in layout.placed
        for name in (thing.category, *CATALOGUE[thing.category].confusable_as(thing.piece.variant))
    )


def _clashes(category: str, claims: Counter[str], scope: Sequence[Layout]) -> bool:
    lookalikes = CATALOGUE[category].confusable_with
    return claims[category] > 0 or any(layout.having(*lookalikes) for layout in scope)


def _shuffled(layout: Layout, kind: str, claims: Counter[str]) -> list[str]:
    """The room's pool in a random order, with the likely and unclaimed categories early."""

    def turn(category: str) -> float:
        weight = pool[category]
        # Things that come in numbers are of use when several rooms have them, too.
        if claims[category] and _REPEATS.get(category, (0, 1))[0] < 0.5:
            weight *= _CLASH_WEIGHT
        return layout.rng.expovariate(weight)

    pool = _POOLS[layout.type][kind]
    return sorted((name for name in pool if name in _REPEATS or not layout.having(name)), key=turn)


def _how_many(layout: Layout, kind: str, category: str) -> int:
    chance, most = _REPEATS.get(category, (0, 1))
    is_rare = _POOLS[layout.type][kind][category] < _COMMON_WEIGHT
    if layout.rng.random() >= chance or (is_rare and not ROOM_TYPES[layout.type].is_main):
        return 1
    return max(1, min(layout.rng.randint(2, most), _CROWDED - len(layout.placed)))


def _add_some(layout: Layout, kind: str, category: str, count: int) -> bool:
    """True if at least one found a place."""
    model = _pick(layout, category) if category in _MATCHING else None
    added = 0
    for _ in range(count):
        added += _add_one(layout, kind, category, model) is not None
        if not added:
            break
    return added > 0


def _pick(layout: Layout, category: str) -> Piece:
    if layout.type == "bathroom":
        return layout.shop.pick(category, 0.75, tallest=0.5 if category == "stool" else 1.1)
    return layout.shop.pick(category)


def _add_one(layout: Layout, kind: str, category: str, model: Piece | None) -> Placed | None:
    rng, shop = layout.rng, layout.shop
    if category == "plant" and rng.random() < 0.35:
        thing = set_somewhere(layout, shop.pick(category, tallest=0.5))
        if thing:
            return thing
    piece = model or _pick(layout, category)
    if kind == "small":
        return set_somewhere(layout, piece)
    if kind == "wall":
        return hang(layout, piece)
    if category == "rug":
        widest = 1.3 if layout.type in _HARD_FLOORED else 0.8 + layout.floor.area / 12
        return lay_rug(layout, shop.pick(category, widest))
    corner = 0.6 if category in _IN_CORNERS else 0 if category == "fireplace" else 0.2
    return _in_usual_place(layout, piece) or against_wall(layout, piece, corner)


def _in_usual_place(layout: Layout, piece: Piece) -> Placed | None:
    category = piece.category
    if category in _ACROSS_CORNERS:
        return across_corner(layout, piece)
    if category == "radiator":
        return under_window(layout, piece)
    if category == "box" and layout.rng.random() < 0.35:
        return stack(layout, piece)
    if category in _NEIGHBOURS and layout.rng.random() < 0.75:
        return near(layout, piece, *_NEIGHBOURS[category])
    return None
