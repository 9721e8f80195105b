"""One house, from its seed to its record."""

from collections.abc import Sequence
from random import Random

from roomsight.hashing import derive_seed
from roomsight.records.scene import Scene
from svc_sim.houses.essentials import add_essentials
from svc_sim.houses.extras import add_extras, top_up_nameable
from svc_sim.houses.layout import Layout
from svc_sim.houses.openings import (
    Hole,
    cut_doors,
    cut_windows,
    keep_doors_clear,
    outside_walls_of,
)
from svc_sim.houses.pieces import STYLES
from svc_sim.houses.placing import hang_ceiling_lights
from svc_sim.houses.plan import Outline, plan_outlines
from svc_sim.houses.records import build_scene
from svc_sim.houses.room_types import MOST_ROOMS, ROOM_TYPES, choose_room_count, choose_room_types

_L_SHAPED_SHARE = 0.27
_MOST_ROOMS_ASKED_AS_ONE = 3
_TRIES_PER_ROOM = 5
_PLANS_PER_BRIEF = 8


def generate_house(seed: int, number: int, rooms: int | None = None) -> Scene:
    """House `number` of the series `seed`, with `rooms` rooms or a random number from 1 to 6."""
    if rooms is not None and not 1 <= rooms <= MOST_ROOMS:
        raise ValueError(f"a house has 1 to {MOST_ROOMS} rooms, not {rooms}")
    rng = Random(derive_seed("house", seed, number))
    count = rooms or choose_room_count(rng)
    while True:
        types = choose_room_types(rng, count)
        main_rooms = [n for n, name in enumerate(types) if ROOM_TYPES[name].is_main]
        notched = main_rooms and rng.random() < _L_SHAPED_SHARE
        l_shaped = rng.choice(main_rooms[:1] + main_rooms) if notched else None
        # These are kept over several plans, or rooms that are hard to fit would be rare.
        for _ in range(_PLANS_PER_BRIEF):
            outlines = plan_outlines(rng, types, l_shaped)
            if outlines and (furnished := _furnish(rng, outlines)):
                return build_scene(f"house-{seed}-{number:05d}", *furnished)


def _furnish(rng: Random, outlines: Sequence[Outline]) -> tuple[list[Layout], list[Hole]] | None:
    height = round(rng.triangular(2.4, 3.3, 2.6), 2)
    holes = cut_doors(rng, outlines)
    if not any(hole.kind == "door" for hole in holes):
        return None
    layouts = []
    for room, outline in enumerate(outlines):
        for _ in range(_TRIES_PER_ROOM):
            layout = Layout(outline, height, rng)
            if keep_doors_clear(layout, room, holes) and add_essentials(layout):
                layouts.append(layout)
                break
        else:
            return None
    window_style = rng.randrange(STYLES)
    whole_house = layouts if len(layouts) <= _MOST_ROOMS_ASKED_AS_ONE else None
    for room, layout in enumerate(layouts):
        holes += cut_windows(layout, room, outside_walls_of(outlines, room), window_style)
        hang_ceiling_lights(layout)
        add_extras(layout, whole_house or [layout])
    for layout in layouts:
        top_up_nameable(layout, whole_house or [layout])
    return layouts, holes
