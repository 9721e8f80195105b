"""Ways to place one object: along a wall, beside another, hung up, or on the floor."""

from collections.abc import Iterator
from dataclasses import replace

from svc_sim.houses.blocks import ABOUT, LEFT, Block, Spot
from svc_sim.houses.layout import HEADROOM_M, HUNG_GAP_M, SKIRTING_M, Layout
from svc_sim.houses.pieces import Piece, Placed

_ELBOW_ROOM_M = 0.1
"""Between unrelated things, so that two of a kind never read as one."""
_APPROACH_M = 0.5
_BY_WALL_M = 0.12
_SPREAD_OUT_M = {"floor lamp": 1.8, "trash can": 1.2, "plant": 0.7, "radiator": 0.6}
_HUNG_OVER = {
    "painting": ("sofa", "bed", "dresser", "fireplace", "piano", "cabinet", "bench", "desk"),
    "mirror": ("dresser", "fireplace", "cabinet"),
}
_NOTHING_HUNG_OVER = ("stove", "sink", "refrigerator", "wardrobe", "tv")
_HUNG_MIDDLE_M = {"wall clock": (1.7, 2.1), "towel": (1.05, 1.3), "tv": (1.25, 1.55)}
_EYE_LEVEL_M = (1.4, 1.65)
_WALL_TV_DEPTH_M = 0.06
_WALL_TV_ASPECT = 0.58


def wall_spots(layout: Layout, width: float, tries: int, corner: float = 0.3) -> Iterator[Spot]:
    """Spots at the skirting for the back of something this wide; a share of them in corners."""
    rng = layout.rng
    for _ in range(tries):
        wall = layout.random_wall()
        low = width / 2 + SKIRTING_M + 0.02
        high = wall.length - low
        if low <= high:
            along = rng.choice((low, high)) if rng.random() < corner else rng.uniform(low, high)
            yield wall.spot(along, SKIRTING_M + 0.005)


def has_wall_behind(layout: Layout, thing: Placed) -> bool:
    """Along its whole width: a wall may end at the inner corner of an L."""
    ends = (thing.back.moved(0, side * thing.piece.width / 2, ABOUT) for side in (1, -1))
    return all(0 < layout.distance_to_wall(end) < _BY_WALL_M for end in ends)


def against_wall(
    layout: Layout, piece: Piece, corner: float = 0.3, tries: int = 24
) -> Placed | None:
    """Back to a wall, where one can walk up to it."""
    for spot in wall_spots(layout, piece.width, tries, corner):
        if thing := stand(layout, piece.backed_onto(spot)):
            return thing
    return None


def stand(layout: Layout, thing: Placed) -> Placed | None:
    """Add `thing` if one can walk up to it, and it does not crowd another of its kind."""
    apart = _SPREAD_OUT_M.get(thing.category, 0)
    if any(thing.block.overlaps(twin.block, apart) for twin in layout.having(thing.category)):
        return None
    approach = thing.block.ahead(_APPROACH_M, HEADROOM_M)
    return thing if layout.add(thing, reach=[approach], margin=_ELBOW_ROOM_M) else None


def near(layout: Layout, piece: Piece, *categories: str) -> Placed | None:
    """Along the same wall as something of one of these categories, and close to it."""
    rng = layout.rng
    neighbours = [thing for thing in layout.having(*categories) if thing.mount == "floor"]
    for neighbour in rng.sample(neighbours, len(neighbours)):
        for side in rng.sample((1, -1), 2):
            thing = next_to(neighbour, piece, side, _ELBOW_ROOM_M + rng.uniform(0.02, 0.15))
            if has_wall_behind(layout, thing) and stand(layout, thing):
                return thing
    return None


def under_window(layout: Layout, piece: Piece) -> Placed | None:
    for window in layout.rng.sample(layout.windows, len(layout.windows)):
        if thing := stand(layout, piece.backed_onto(window.spot.moved(SKIRTING_M + 0.005))):
            return thing
    return None


def across_corner(layout: Layout, piece: Piece) -> Placed | None:
    """In a corner, facing out along the diagonal."""
    out = (piece.depth + piece.width) / 8**0.5 + SKIRTING_M + 0.02
    for wall in layout.rng.sample(layout.walls, len(layout.walls)):
        if layout.distance_to_wall(wall.spot(out, out).moved(turn=LEFT)) > out + 0.01:
            continue  # The corner that juts into an L.
        if thing := stand(layout, piece.at(wall.spot(out, out).moved(turn=-LEFT / 2))):
            return thing
    return None


def next_to(neighbour: Placed, piece: Piece, side: int, gap: float) -> Placed:
    """To the left (1) or right (-1), with their backs in line."""
    across = (neighbour.piece.width + piece.width) / 2 + gap
    return piece.backed_onto(neighbour.back.moved(left=side * across))


def beside(layout: Layout, neighbour: Placed, piece: Piece) -> Placed | None:
    for side in layout.rng.sample((1, -1), 2):
        thing = next_to(neighbour, piece, side, layout.rng.uniform(0.06, 0.16))
        if layout.add(thing, clear=[thing.block.ahead(0.3, HEADROOM_M)], margin=0.03):
            return thing
    return None


def hang(layout: Layout, piece: Piece) -> Placed | None:
    """Pictures and mirrors go over furniture if they can."""
    rng = layout.rng
    if piece.category in _HUNG_OVER and rng.random() < 0.8:
        below = layout.having(*_HUNG_OVER[piece.category])
        for furniture in rng.sample(below, len(below)):
            if thing := hang_over(layout, furniture, piece):
                return thing
    middle = rng.uniform(*_HUNG_MIDDLE_M.get(piece.category, _EYE_LEVEL_M))
    avoided = [thing.block for thing in layout.having(*_NOTHING_HUNG_OVER)]
    for spot in wall_spots(layout, piece.width + 0.4, 24, corner=0):
        column = Block(spot, (0.4, piece.width, layout.height))
        if any(column.overlaps(block) for block in avoided):
            continue
        if thing := hang_at(layout, piece, spot, middle - piece.height / 2):
            return thing
    return None


def hang_over(layout: Layout, furniture: Placed, piece: Piece) -> Placed | None:
    if piece.width > furniture.piece.width + 0.25:
        return None
    lowest = 0.8 if piece.category == "tv" else _EYE_LEVEL_M[0] - piece.height / 2
    bottom = max(furniture.block.top + 0.08, lowest) + layout.rng.uniform(0.03, 0.2)
    return hang_at(layout, piece, furniture.back, bottom)


def hang_at(layout: Layout, piece: Piece, spot: Spot, bottom: float) -> Placed | None:
    """On the wall just behind `spot`, if there is one, with nothing in front to hide it."""
    gap = layout.distance_to_wall(spot.moved(turn=ABOUT))
    if not 0 < gap < _BY_WALL_M or bottom + piece.height > layout.height - 0.15:
        return None
    thing = piece.at(spot.moved(HUNG_GAP_M + piece.depth / 2 - gap), bottom, "wall")
    if not has_wall_behind(layout, thing):
        return None
    view = Block(thing.spot.moved(piece.depth / 2 + 0.3), (0.6, *piece.size[1:]), bottom)
    return thing if layout.add(thing, clear=[view], margin=0.12) else None


def wall_tv(tv: Piece) -> Piece:
    height = round(tv.width * _WALL_TV_ASPECT, 3)
    return replace(tv, depth=_WALL_TV_DEPTH_M, height=height, variant="wall")


def lay_rug(layout: Layout, piece: Piece, middle: Spot | None = None) -> Placed | None:
    """Centred on `middle`, or else on open floor."""
    for _ in range(1 if middle else 16):
        rug = piece.at(middle or layout.random_spot())
        if (middle or layout.is_empty(rug.block)) and layout.add_rug(rug):
            return rug
    return None


def hang_ceiling_lights(layout: Layout) -> None:
    """Matching lights, in an even grid over the room."""
    most = max(1, min(6, int(layout.floor.area / 4.5)))
    count = 1 if layout.rng.random() < 0.45 else layout.rng.randint(1, most)
    rows = 2 if count in (4, 6) and layout.type != "hallway" else 1
    west, south, east, north = layout.floor.bounds
    across, up = (count // rows, rows) if east - west > north - south else (rows, count // rows)
    spots = [
        Spot(west + (east - west) * (i + 0.5) / across, south + (north - south) * (j + 0.5) / up, 0)
        for i in range(across)
        for j in range(up)
    ]
    light = layout.shop.pick("ceiling light", tallest=layout.height - 2.15)
    for spot in (*spots, *(layout.random_spot() for _ in range(12))):
        if spot not in spots and layout.having("ceiling light"):
            break
        thing = light.at(spot, layout.height - light.height, "ceiling")
        if layout.is_inside(thing.block, 0.4):
            layout.add(thing, margin=0.2)
