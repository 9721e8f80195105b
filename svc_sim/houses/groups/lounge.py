"""A sofa that faces the TV, and the seats and tables around it."""

from dataclasses import replace

from svc_sim.houses.blocks import ABOUT, LEFT, Block
from svc_sim.houses.layout import SKIRTING_M, Layout
from svc_sim.houses.pieces import Piece, Placed
from svc_sim.houses.placing import against_wall, beside, hang_over, lay_rug, wall_spots, wall_tv
from svc_sim.houses.tabletops import set_at

_FARTHEST_SOFA_M = 4.9
"""From the TV's wall. In a deeper room the sofa stands free."""
_SIGHT_LINE_M = 0.8


def add_lounge(layout: Layout) -> bool:
    rng, shop = layout.rng, layout.shop
    for attempt in range(6):
        may_stand_free = attempt > 2 or rng.random() < 0.3
        stand = shop.pick("tv stand" if rng.random() < 0.85 else "fireplace")
        if group := _add_sofa_facing(layout, stand, shop.pick("sofa"), may_stand_free):
            break
    else:
        return False
    focus, sofa, table = group
    add_tv(layout, focus)
    if rng.random() < 0.65:
        lay_rug(layout, shop.pick("rug", widest=sofa.piece.width + 0.4), table.spot)
    _flank_table(layout, table)
    if rng.random() < 0.6:
        side_table = shop.pick("side table")
        for _ in range(rng.randint(1, 2)):
            beside(layout, sofa, side_table)
    if rng.random() < 0.4:
        beside(layout, sofa, shop.pick("floor lamp"))
    return True


def add_reading_corner(layout: Layout) -> bool:
    """A row of armchairs by a wall, with a small table after the first."""
    armchair = layout.shop.pick("armchair", widest=0.9)
    last = against_wall(layout, armchair, corner=0.5)
    if last is None:
        return False
    for piece in (layout.shop.pick("side table"), *[armchair] * layout.rng.randint(0, 2)):
        last = beside(layout, last, piece) or last
    return True


def add_tv(layout: Layout, furniture: Placed) -> bool:
    """On the furniture, or on the wall above it."""
    tv = layout.shop.pick("tv", widest=furniture.piece.width - 0.06)
    hung = furniture.category == "fireplace" or layout.rng.random() < 0.35
    if hung and hang_over(layout, furniture, wall_tv(tv)):
        return True
    spot = furniture.back.moved(tv.depth / 2 + 0.04)
    return furniture.category != "fireplace" and bool(set_at(layout, furniture, tv, spot))


def _add_sofa_facing(
    layout: Layout, stand: Piece, sofa: Piece, may_stand_free: bool
) -> tuple[Placed, Placed, Placed] | None:
    rng = layout.rng
    table = layout.shop.pick("coffee table", widest=sofa.width * 0.7)
    if rng.random() < 0.3:
        sofa = replace(sofa, variant="bare")
    for spot in wall_spots(layout, max(stand.width, sofa.width) + 0.5, 14, corner=0):
        distance = layout.distance_to_wall(spot) - SKIRTING_M - 0.02
        if distance > _FARTHEST_SOFA_M:
            if not may_stand_free:
                continue
            distance = min(rng.uniform(3.2, 4.0), distance - 1.0)
        focus = stand.backed_onto(spot)
        seat = sofa.backed_onto(spot.moved(distance, rng.uniform(-0.15, 0.15), ABOUT))
        legroom = rng.uniform(0.32, 0.5)
        between = table.at(seat.spot.moved((sofa.depth + table.depth) / 2 + legroom))
        length = max(distance - sofa.depth - stand.depth, 0.1)
        sight = Block(spot.moved(stand.depth + length / 2), (length, stand.width, 1), _SIGHT_LINE_M)
        if layout.add(focus, seat, between, clear=[sight, seat.block.ahead(legroom)]):
            return focus, seat, between
    return None


def _flank_table(layout: Layout, table: Placed) -> None:
    rng = layout.rng
    armchair = layout.shop.pick("armchair")
    seats = rng.choice(
        [[], [armchair], [armchair], [armchair] * 2, [armchair, layout.shop.pick("ottoman")],
         [layout.shop.pick("sofa", widest=1.7)], [layout.shop.pick("ottoman")]]
    )  # fmt: skip
    sides = rng.sample((1, -1), 2)
    for seat in seats:
        for side in sides * 3:
            away = (table.piece.width + seat.depth) / 2 + rng.uniform(0.4, 0.85)
            spot = table.spot.moved(rng.uniform(0.1, 0.55), side * away, -side * LEFT)
            thing = seat.at(spot if seat.category == "sofa" else spot.facing(table.spot))
            if layout.add(thing, clear=[thing.block.ahead(0.25)], margin=0.08):
                sides.remove(side)
                break
