"""Which rooms a house has, how large they are, and which opens into which."""

from dataclasses import dataclass
from random import Random

MOST_ROOMS = 6
_ROOM_COUNT_WEIGHTS = (0.22, 0.22, 0.2, 0.14, 0.12, 0.10)
_WORKPLACE_SHARE = 0.12


@dataclass(frozen=True)
class RoomType:
    area_m2: tuple[float, float]
    narrowest_m: float
    entered_from: tuple[str, ...]
    aspect: tuple[float, float] = (1.0, 1.6)
    is_main: bool = True
    """People spend time here, so it is fully furnished and may be L-shaped."""


_HUBS = ("hallway", "living room", "office")
ROOM_TYPES = {
    "living room": RoomType((17, 36), 3.7, ("hallway",)),
    "bedroom": RoomType((11, 22), 3.1, ("hallway", "living room", "dining room")),
    "kitchen": RoomType((10, 21), 2.8, (*_HUBS, "dining room")),
    "dining room": RoomType((13, 23), 3.5, ("living room", "kitchen")),
    "office": RoomType((10, 26), 2.9, (*_HUBS, "dining room")),
    "meeting room": RoomType((19, 36), 4.0, _HUBS),
    "bathroom": RoomType((4.5, 9), 1.9, (*_HUBS, "bedroom"), is_main=False),
    "laundry room": RoomType((5, 10), 2.0, ("hallway", "kitchen", "bathroom"), is_main=False),
    "storage room": RoomType((5, 11), 2.0, ("hallway", "kitchen", "office"), is_main=False),
    "hallway": RoomType((8, 14), 1.8, (), aspect=(2.0, 3.5), is_main=False),
}

_SINGLE_ROOMS = {
    "living room": 5, "bedroom": 5, "kitchen": 3, "office": 3, "dining room": 2,
    "meeting room": 2, "bathroom": 1, "laundry room": 0.5,
}  # fmt: skip
_PAIRS = {
    ("living room", "bedroom"): 4, ("living room", "kitchen"): 4, ("bedroom", "bathroom"): 4,
    ("kitchen", "dining room"): 2, ("living room", "office"): 1, ("kitchen", "laundry room"): 1,
    ("living room", "dining room"): 1, ("living room", "bathroom"): 1,
}  # fmt: skip
_HOME_SPARES = {"bedroom": 4, "dining room": 3, "office": 3, "laundry room": 2, "storage room": 1}
_WORKPLACE_SPARES = {"office": 3, "kitchen": 3, "bathroom": 3, "storage room": 2}


def choose_room_count(rng: Random) -> int:
    return rng.choices(range(1, MOST_ROOMS + 1), _ROOM_COUNT_WEIGHTS)[0]


def choose_room_types(rng: Random, count: int) -> list[str]:
    """The first is the entrance, and each of the others can be entered from an earlier one."""
    if count == 1:
        return rng.choices(list(_SINGLE_ROOMS), list(_SINGLE_ROOMS.values()))
    hallway = ["hallway"] if count >= 5 and rng.random() < 0.5 else []
    if rng.random() < _WORKPLACE_SHARE:
        return _fill(rng, [*hallway, "office", "meeting room"], _WORKPLACE_SPARES, count)
    if count == 2:
        return list(rng.choices(list(_PAIRS), list(_PAIRS.values()))[0])
    basics = ["kitchen", "bedroom", "bathroom"]
    if count == 3:
        basics.remove(rng.choice(basics))
    return _fill(rng, [*hallway, "living room", *basics], _HOME_SPARES, count)


def _fill(rng: Random, types: list[str], spares: dict[str, int], count: int) -> list[str]:
    spares = dict(spares)
    while len(types) < count:
        types += rng.choices(list(spares), list(spares.values()))
        if types[-1] not in ("bedroom", "office"):
            del spares[types[-1]]
    return types
