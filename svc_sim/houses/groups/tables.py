"""Tables with chairs round them, and desks."""

from collections.abc import Iterator
from dataclasses import replace

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses.blocks import ABOUT, LEFT, RIGHT, Spot
from svc_sim.houses.layout import Layout
from svc_sim.houses.pieces import Piece, Placed
from svc_sim.houses.placing import lay_rug, wall_spots
from svc_sim.houses.tabletops import set_at

_BETWEEN_CHAIRS_M = 0.16
_ORIGIN = Spot(0, 0, 0)


def add_dining_set(layout: Layout, most: int = 8) -> bool:
    rng = layout.rng
    seats = [2, *list(range(3, most + 1)) * 2]
    group = _add_table(layout, "dining table", layout.shop.pick("chair"), rng.choice(seats))
    if group is None:
        return False
    table, *chairs = group
    if rng.random() < 0.3:
        plate = layout.shop.pick("plate")
        for chair in rng.sample(chairs, rng.randint(2, len(chairs))):
            _set_before(layout, table, chair, plate)
    if rng.random() < 0.25 and layout.type != "kitchen":
        rug = layout.shop.pick("rug")
        if rug.depth > table.piece.depth + 0.5 and rug.width > table.piece.width + 0.3:
            lay_rug(layout, rug, table.spot)
    return True


def add_meeting_table(layout: Layout) -> Placed | None:
    chair = layout.shop.pick(layout.rng.choice(("chair", "office chair")))
    group = _add_table(layout, "conference table", chair, layout.rng.randint(3, 12))
    return group[0] if group else None


def add_desks(layout: Layout, count: int = 1) -> bool:
    """Matching desks, each with its chair. True if at least one fits."""
    rng, shop = layout.rng, layout.shop
    desk = shop.pick("desk", widest=1.9 if count == 1 else 1.5)
    chair = shop.pick("office chair" if rng.random() < 0.7 else "chair")
    monitor = shop.pick("monitor", widest=0.62)
    added = 0
    for spot in wall_spots(layout, desk.width, 24 * count):
        if count == 1 and layout.type == "office" and rng.random() < 0.3:
            spot = spot.moved(desk.depth + chair.depth + 0.5, turn=ABOUT)
        table = desk.backed_onto(spot)
        away = (desk.depth + chair.depth) / 2 + rng.uniform(0.1, 0.2)
        turn = ABOUT + rng.uniform(-0.25, 0.25)
        seat = chair.at(table.spot.moved(away, rng.uniform(-0.12, 0.12), turn))
        if layout.add(table, seat, clear=[seat.block.behind(0.2)], margin=0.2):
            _equip_desk(layout, table, monitor)
            added += 1
            if added == count:
                break
    return added > 0


def _equip_desk(layout: Layout, desk: Placed, monitor: Piece) -> None:
    rng = layout.rng
    screens = rng.choice((0, 0, 1, 1, 1, 2) if layout.type == "office" else (0, 0, 1))
    if screens * (monitor.width + 0.06) > desk.piece.width:
        screens = 1
    for n in range(screens):
        left = (n - (screens - 1) / 2) * (monitor.width + 0.05)
        set_at(layout, desk, monitor, desk.back.moved(monitor.depth / 2 + 0.05, left))
    if screens or rng.random() < 0.6:
        tool = layout.shop.pick("keyboard" if screens else "laptop")
        forward = (desk.piece.depth - tool.depth) / 2 - 0.07
        set_at(layout, desk, tool, desk.spot.moved(forward, rng.uniform(-0.08, 0.08)))


def _add_table(layout: Layout, category: str, chair: Piece, seats: int) -> list[Placed] | None:
    """The table, then its chairs: a little fewer than `seats` if that many do not fit."""
    rng = layout.rng
    # Going down to whatever fits would leave most tables with two chairs.
    for count in range(seats, max(seats - 3, 1), -1):
        table = layout.shop.pick(category, widest=0.6 + 0.45 * count)
        if category == "dining table" and count <= 4 and rng.random() < 0.4:
            table = table.made_round(round(rng.uniform(0.8 + 0.04 * count, 1.15), 3))
            places = _round_places(table, count)
        else:
            table, places = _oblong_places(layout, table, chair, count)
        if table.width > CATALOGUE[category].largest[1]:
            continue
        places = [_drawn_back(layout, place, chair) for place in places]
        for middle in _table_spots(layout, table):
            chairs = [chair.at(middle.moved(p.x, p.y, p.yaw)) for p in places]
            behind = [each.block.behind(0.25) for each in chairs]
            if layout.add(top := table.at(middle), *chairs, clear=behind, margin=0.25):
                return [top, *chairs]
    return None


def _table_spots(layout: Layout, table: Piece) -> Iterator[Spot]:
    """In the open, long tables mostly along the room; then with the right end to a wall."""
    rng = layout.rng
    lengthwise = max(layout.walls, key=lambda wall: wall.length).spot(0).yaw
    for _ in range(24):
        spot = layout.random_spot()
        is_turned = table.width > 1.4 and rng.random() < 0.85
        yield replace(spot, yaw=lengthwise + rng.choice((0, ABOUT))) if is_turned else spot
    if layout.type in ("kitchen", "living room") and table.variant != "round":
        for spot in wall_spots(layout, table.depth + 1.7, 16):
            yield spot.moved(table.width / 2, turn=RIGHT)


def _round_places(table: Piece, count: int) -> list[Spot]:
    """Spots on the rim that face the middle. Only at these four does the rim reach the box."""
    turns = (0, ABOUT, LEFT, RIGHT)[:count]
    return [_ORIGIN.moved(turn=turn).moved(table.width / 2, turn=ABOUT) for turn in turns]


def _oblong_places(
    layout: Layout, table: Piece, chair: Piece, count: int
) -> tuple[Piece, list[Spot]]:
    """The table, lengthened if need be, and spots on its edge that face it."""
    ends = 1 if count % 2 else 2 * (count > 6 or (count > 2 and layout.rng.random() < 0.45))
    per_side = (count - ends) // 2
    width = max(table.width, round(per_side * (chair.width + _BETWEEN_CHAIRS_M), 3))
    places = [
        Spot(side * table.depth / 2, width * ((n + 0.5) / per_side - 0.5), ABOUT * (side > 0))
        for side in (1, -1)
        for n in range(per_side)
    ]
    heads = [Spot(0, width / 2, RIGHT), Spot(0, -width / 2, LEFT)]
    return replace(table, width=width), places + heads[:ends]


def _drawn_back(layout: Layout, edge: Spot, chair: Piece) -> Spot:
    gap = layout.rng.uniform(0.045, 0.11)
    return edge.moved(-chair.depth / 2 - gap, turn=layout.rng.uniform(-0.1, 0.1))


def _set_before(layout: Layout, table: Placed, chair: Placed, piece: Piece) -> None:
    for step in range(3, 12):
        spot = chair.spot.moved((chair.piece.depth + piece.depth) / 2 + 0.04 * step)
        if set_at(layout, table, piece, spot):
            return
