"""Kitchen runs, islands, bathroom fittings and laundry machines."""

from collections.abc import Sequence
from dataclasses import replace

from svc_sim.houses.blocks import ABOUT
from svc_sim.houses.layout import Layout
from svc_sim.houses.pieces import Piece
from svc_sim.houses.placing import against_wall, beside, hang_over, wall_spots

_SEAM_M = 0.012
_COUNTER = "kitchen counter"
# Two counters never meet, as they would look like one.
_KITCHENS: tuple[tuple[tuple[str, ...], ...], ...] = (
    (("refrigerator", _COUNTER, "sink", _COUNTER, "stove"),),
    (("refrigerator", _COUNTER, "stove", _COUNTER, "sink", _COUNTER),),
    (("sink", _COUNTER, "stove"), ("refrigerator",)),
    (("refrigerator", "sink", _COUNTER, "stove"),),
    ((_COUNTER, "sink", _COUNTER, "stove"), ("refrigerator",)),
    ((_COUNTER, "stove", _COUNTER), ("refrigerator", _COUNTER, "sink")),
    ((_COUNTER, "sink", _COUNTER), ("refrigerator", _COUNTER, "stove", _COUNTER)),
    (("stove", _COUNTER, "sink"), ("refrigerator", _COUNTER)),
)


def add_kitchen(layout: Layout) -> bool:
    counter = layout.shop.pick(_COUNTER)
    runs = layout.rng.choice(_KITCHENS)
    return all(any(_add_kitchen_run(layout, run, counter) for _ in range(4)) for run in runs)


def add_island(layout: Layout) -> bool:
    """A free-standing counter with stools along its back."""
    rng = layout.rng
    stool, count = layout.shop.pick("stool"), rng.randint(1, 5)
    stool = replace(stool, height=max(stool.height, 0.6))
    pitch = stool.width + 0.14
    width = round(max(count * pitch, 1.1) + rng.uniform(0, 0.3), 3)
    counter = replace(layout.having(_COUNTER)[0].piece, width=width)
    for _ in range(24):
        island = counter.at(layout.random_spot())
        stools = [
            stool.at(island.back.moved(-stool.depth / 2 - 0.08, (n - (count - 1) / 2) * pitch))
            for n in range(count)
        ]
        behind = [each.block.behind(0.3) for each in stools]
        if layout.add(island, *stools, clear=behind, margin=0.4):
            return True
    return False


def add_bathroom(layout: Layout) -> bool:
    rng, shop = layout.rng, layout.shop
    if rng.random() < 0.85:
        any(against_wall(layout, shop.pick("bathtub"), corner=1) for _ in range(3))
    sink = shop.pick("sink", widest=0.9)
    basin = against_wall(layout, sink)
    toilet = shop.pick("toilet")
    for spot in wall_spots(layout, toilet.width + 0.4, 24):
        if basin and layout.add(seat := toilet.backed_onto(spot), margin=0.2):
            break
    else:
        return False
    if rng.random() < 0.9:
        hang_over(layout, basin, shop.pick("mirror", widest=sink.width + 0.1, tallest=0.9))
    if rng.random() < 0.7:
        cabinet = shop.pick("cabinet", widest=0.7, tallest=0.95)
        if not beside(layout, basin, cabinet):
            against_wall(layout, cabinet)
    if rng.random() < 0.5:
        beside(layout, seat, shop.pick("plunger"))
    if rng.random() < 0.4:
        beside(layout, seat, shop.pick("trash can", widest=0.28, tallest=0.4))
    return True


def add_laundry(layout: Layout) -> bool:
    rng = layout.rng
    washer = layout.shop.pick("washing machine")
    machines = [washer] * rng.choice((1, 1, 1, 2, 3) if layout.floor.area > 8 else (1,))
    machines += [replace(washer, category="dryer")] * rng.choice((0, 1, 1, 1, 2))
    if not _add_run(layout, machines, seam=0.05):
        return False
    if rng.random() < 0.5:
        against_wall(layout, layout.shop.pick("sink", widest=0.8))
    return True


def add_piano(layout: Layout) -> bool:
    piano, stool = layout.shop.pick("piano"), layout.shop.pick("stool", tallest=0.55)
    for spot in wall_spots(layout, piano.width, 16, corner=0.1):
        seat = stool.at(spot.moved(piano.depth + stool.depth / 2 + 0.12, turn=ABOUT))
        if layout.add(piano.backed_onto(spot), seat, reach=[seat.block.behind(0.45)], margin=0.15):
            return True
    return False


def _add_kitchen_run(layout: Layout, run: Sequence[str], counter: Piece) -> bool:
    """Counters take up what the appliances leave of a wall."""
    rng = layout.rng
    pieces = [_kitchen_unit(layout, name, counter) for name in run]
    counters = run.count(_COUNTER)
    fixed = sum(piece.width for piece in pieces if piece is not counter)
    spare = max(wall.length for wall in layout.walls) - 0.15 - fixed - 0.6 * counters
    if spare < 0:
        return False
    for n, piece in enumerate(pieces):
        if piece is counter:
            extra = min(spare / counters, 1.9) * rng.uniform(0.25, 1)
            pieces[n] = replace(counter, width=round(0.6 + extra, 3))
    return _add_run(layout, pieces, _SEAM_M)


def _kitchen_unit(layout: Layout, category: str, counter: Piece) -> Piece:
    if category == "sink":
        # A narrower one may be drawn as a pedestal basin. Its box includes the tap.
        width = round(layout.rng.uniform(0.76, 0.95), 3)
        return Piece(category, 0.57, width, round(counter.height + 0.15, 3), counter.style)
    return counter if category == _COUNTER else layout.shop.pick(category, widest=0.85)


def _add_run(layout: Layout, pieces: Sequence[Piece], seam: float) -> bool:
    """Side by side along one wall, in this order from either end."""
    length = sum(piece.width + seam for piece in pieces) - seam
    for spot in wall_spots(layout, length, 16, corner=0.8):
        row, edge, side = [], -length / 2, layout.rng.choice((1, -1))
        for piece in pieces:
            row.append(piece.backed_onto(spot.moved(left=side * (edge + piece.width / 2))))
            edge += piece.width + seam
        if layout.add(*row, margin=0.3):
            return True
    return False
