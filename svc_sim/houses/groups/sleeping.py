"""Beds with their heads to a wall, and what stands round them."""

from svc_sim.houses.blocks import LEFT, Block
from svc_sim.houses.layout import HEADROOM_M, Layout
from svc_sim.houses.pieces import Placed
from svc_sim.houses.placing import has_wall_behind, lay_rug, next_to, wall_spots
from svc_sim.houses.tabletops import set_on

_SINGLE_BED_M = 1.15
_TWIN_SHARE = 0.18


def add_beds(layout: Layout) -> bool:
    rng, shop = layout.rng, layout.shop
    twins = layout.floor.area > 14 and rng.random() < _TWIN_SHARE
    bed = shop.pick("bed", widest=_SINGLE_BED_M) if twins else shop.pick("bed")
    nightstand = shop.pick("nightstand")
    sides = rng.sample((1, -1), 1 if twins else rng.choice((0, 1, 1, 1, 2, 2, 2, 2)))
    width = bed.width + (2 * nightstand.width + 0.2 if len(sides) == 2 else 0)
    corner = 0.6 if bed.width < _SINGLE_BED_M and len(sides) < 2 else 0
    for spot in wall_spots(layout, width, 40, corner):
        first = bed.backed_onto(spot)
        gap = rng.uniform(0.11, 0.2) if twins else rng.uniform(0.04, 0.1)
        stands = [next_to(first, nightstand, side, gap) for side in sides]
        beds = [first, *([next_to(stands[0], bed, sides[0], gap + 0.08)] if twins else [])]
        if not all(has_wall_behind(layout, thing) for thing in (*beds, *stands)):
            continue
        reach = [_bedside(first, rng.choice(sides or (1, -1)))] if not stands else []
        feet = [each.block.ahead(0.3, HEADROOM_M) for each in beds]
        bench = _bench_for(layout, first) if not twins and rng.random() < 0.25 else []
        if layout.add(*beds, *stands, *bench, reach=reach, clear=[] if bench else feet):
            _dress(layout, first, stands)
            return True
    return False


def _bedside(bed: Placed, side: int) -> Block:
    spot = bed.spot.moved(0, side * (bed.piece.width / 2 + 0.3), side * LEFT)
    return Block(spot, (0.6, 1.0, HEADROOM_M))


def _bench_for(layout: Layout, bed: Placed) -> list[Placed]:
    bench = layout.shop.pick(layout.rng.choice(("bench", "ottoman")), bed.piece.width)
    return [bench.backed_onto(bed.spot.moved(bed.piece.depth / 2 + 0.08))]


def _dress(layout: Layout, bed: Placed, stands: list[Placed]) -> None:
    rng = layout.rng
    if stands and rng.random() < 0.65:
        lamp = layout.shop.pick("table lamp", widest=0.28)
        for stand in stands[: rng.randint(1, 2)]:
            set_on(layout, stand, lamp)
    if rng.random() < 0.35:
        rug = layout.shop.pick("rug")
        if rug.width > bed.piece.width + 0.4:
            lay_rug(layout, rug, bed.spot.moved(bed.piece.depth / 2 - 0.15))
