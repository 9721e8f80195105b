"""Telling the name of a kind of object from a phrase that asks something else.

"Chair legs", "empty chairs" and "bedrooms" all fit the blank in "How many ... are in this room?",
so a name is accepted only if it is known to be one.
"""

import re

from svc_sim.assets.catalogue import find_category, squash


def _words(text: str) -> frozenset[str]:
    return frozenset(squash(word) for word in text.split(","))


_THINGS = _words(
    """air conditioner, aquarium, bag, ball, banana, basket, bathrobe, bicycle, bike, binder,
    blanket, blender, blind, board, boiler, boot, broom, brush, bucket, cable, calendar, can,
    candle holder, case, chandelier, charger, chest, clock, cloth, coat, computer, computer tower,
    container, copier, crate, crib, curtain, desktop, dish rack, dishwasher, dispenser, doll,
    drum, dumbbell, easel, egg, extinguisher, faucet, folder, fork, freezer, glass, globe,
    hair dryer, hanger, hat, headphone, helmet, iron, jacket, jar, jug, key, knife, ladder, lamp,
    lantern, light, locker, machine, magazine, map, mattress, mop, mouse, newspaper, notebook,
    paper, pen, pencil, phone, pitcher, potato, power strip, purse, rack, radio, range hood,
    router, scale, scanner, screen, seat, shoe, shower, slipper, soap, socket, speaker, sponge,
    spoon, stand, stapler, switch, table, tablet, tap, teapot, tomato, toothbrush, toy, tray,
    treadmill, tripod, umbrella, urinal, wallet, watch, water cooler, whisk"""
)
_PURPOSES = _words(
    """bar, bath, bathroom, bed, bedside, book, cardboard, ceiling, clothes, coat, coffee, computer,
    conference, cutting, desk, dining, drying, exhaust, file, filing, fire, floor, flower, fruit,
    garbage, ironing, kitchen, laundry, light, mobile, office, paper, recycling, sewing, shoe,
    shopping, shower, side, soap, storage, table, tea, towel, trash, tv, wall, water, wine"""
)
"""Words that make another kind of thing, where an adjective would pick some out of a kind."""
_PLACEHOLDER = re.compile(r"\{\w+\}|(?:obj(?:ect)?|item|category)[ _]?(?:\d|[a-d])|[a-dx-z]")


def is_object_name(name: str) -> bool:
    first, _, rest = name.partition(" ")
    is_compound = first in _PURPOSES and _is_thing(rest)
    return _is_thing(name) or is_compound or _PLACEHOLDER.fullmatch(name) is not None


def _is_thing(name: str) -> bool:
    singulars = {name, name.removesuffix("s"), name.removesuffix("es"), re.sub("ves$", "fe", name)}
    return any(find_category(one) or squash(one) in _THINGS for one in singulars)
