"""The furniture that makes a room what it is. It goes in before the windows are cut."""

from collections.abc import Callable
from dataclasses import replace

from svc_sim.houses.blocks import ABOUT, LEFT, RIGHT
from svc_sim.houses.groups.fittings import (
    add_bathroom,
    add_island,
    add_kitchen,
    add_laundry,
    add_piano,
)
from svc_sim.houses.groups.lounge import add_lounge, add_reading_corner, add_tv
from svc_sim.houses.groups.sleeping import add_beds
from svc_sim.houses.groups.tables import add_desks, add_dining_set, add_meeting_table
from svc_sim.houses.layout import Layout
from svc_sim.houses.placing import against_wall, hang, hang_at, wall_tv
from svc_sim.houses.tabletops import set_at, set_on, set_somewhere


def add_essentials(layout: Layout) -> bool:
    """False if they do not fit, which may leave the room half furnished."""
    return _BY_ROOM_TYPE[layout.type](layout)


def _living_room(layout: Layout) -> bool:
    if not add_lounge(layout):
        return False
    chance = layout.rng.random
    if layout.floor.area > 28 and chance() < 0.45:
        add_dining_set(layout, most=6)
    if chance() < 0.2:
        add_piano(layout)
    if chance() < 0.15:
        add_desks(layout)
    if layout.floor.area > 25 and chance() < 0.25:
        add_reading_corner(layout)
    return True


def _bedroom(layout: Layout) -> bool:
    if not add_beds(layout):
        return False
    chance = layout.rng.random
    if chance() < 0.85:
        any(against_wall(layout, layout.shop.pick("wardrobe"), corner=0.7) for _ in range(2))
    if chance() < 0.45:
        add_desks(layout)
    dresser = None
    if chance() < 0.65 or len(layout.having("nightstand", "desk")) < 2:
        dresser = against_wall(layout, layout.shop.pick("dresser"))
    if dresser and dresser.piece.height < 1.05 and chance() < 0.35:
        add_tv(layout, dresser)
    return True


def _kitchen(layout: Layout) -> bool:
    if not add_kitchen(layout):
        return False
    chance = layout.rng.random
    if chance() < 0.7:
        set_somewhere(layout, layout.shop.pick("microwave"))
    has_island = chance() < 0.4 and add_island(layout)
    if chance() < (0.3 if has_island else layout.floor.area / 18):
        add_dining_set(layout, most=6)
    return True


def _dining_room(layout: Layout) -> bool:
    if not add_dining_set(layout):
        return False
    against_wall(layout, layout.shop.pick("cabinet", tallest=1.1))
    if layout.rng.random() < 0.15:
        add_piano(layout)
    return True


def _office(layout: Layout) -> bool:
    most = max(1, min(6, int(layout.floor.area / 5.5)))
    if not add_desks(layout, 1 if layout.rng.random() < 0.35 else layout.rng.randint(1, most)):
        return False
    if layout.rng.random() < 0.4:
        hang(layout, layout.shop.pick("whiteboard", widest=1.7))
    if layout.rng.random() < 0.6:
        piece = layout.shop.pick("cabinet", tallest=1.05)
        if cabinet := against_wall(layout, replace(piece, depth=max(piece.depth, 0.48))):
            set_on(layout, cabinet, layout.shop.pick("printer"))
    if layout.floor.area > 18 and len(layout.having("desk")) < 3 and layout.rng.random() < 0.5:
        add_reading_corner(layout)
    return True


def _meeting_room(layout: Layout) -> bool:
    table = add_meeting_table(layout)
    if table is None:
        return False
    rng, shop = layout.rng, layout.shop
    screen = wall_tv(shop.pick("tv"))
    if rng.random() < 0.6:
        screen = shop.pick("projector screen", tallest=layout.height - 1)
    for turn in rng.sample((LEFT, RIGHT), 2):
        ahead = table.spot.moved(turn=turn)
        wall = ahead.moved(layout.distance_to_wall(ahead) - 0.05, turn=ABOUT)
        if hang_at(layout, screen, wall, max(0.75, 1.5 - screen.height / 2)):
            if screen.category == "projector screen":
                set_at(layout, table, shop.pick("projector"), ahead.moved(table.piece.width / 5))
            if rng.random() < 0.6:
                hang(layout, shop.pick("whiteboard"))
            return True
    return False


def _storage_room(layout: Layout) -> bool:
    shelves = layout.shop.pick("shelving unit")
    for _ in range(layout.rng.randint(1, 4)):
        against_wall(layout, shelves)
    return bool(layout.placed)


_BY_ROOM_TYPE: dict[str, Callable[[Layout], bool]] = {
    "living room": _living_room,
    "bedroom": _bedroom,
    "kitchen": _kitchen,
    "dining room": _dining_room,
    "office": _office,
    "meeting room": _meeting_room,
    "bathroom": add_bathroom,
    "laundry room": add_laundry,
    "storage room": _storage_room,
    "hallway": lambda layout: True,
}
