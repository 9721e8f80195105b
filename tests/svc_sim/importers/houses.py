"""Small houses in the generators' own formats. Unity's frame: y is up, and yaw 0 faces +z."""

from typing import Any

Document = dict[str, Any]
HEIGHT = 2.7

_SIZES = {
    "Bed_90": ("Bed", 1.6, 1.0, 2.1),
    "pillow_90": ("Pillow", 0.5, 0.14, 0.35),
    "Side_Table_90": ("SideTable", 0.5, 0.6, 0.4),
    "Desk_Lamp_90": ("DeskLamp", 0.26, 0.46, 0.26),
    "Dresser_90": ("Dresser", 1.3, 0.9, 0.5),
    "Vase_Tall_90": ("Vase", 0.15, 0.3, 0.15),
    "Book_90": ("Book", 0.17, 0.03, 0.24),
    "Armchair_90": ("ArmChair", 0.9, 0.9, 0.85),
    "Floor_Lamp_90": ("FloorLamp", 0.4, 1.7, 0.4),
    "Sofa_90": ("Sofa", 2.1, 0.9, 0.9),
    "Remote_90": ("RemoteControl", 0.05, 0.02, 0.2),
    "TV_Stand_90": ("TVStand", 1.4, 0.5, 0.45),
    "Television_90": ("Television", 1.1, 0.72, 0.22),
    "Dining_Table_90": ("DiningTable", 1.5, 0.76, 0.9),
    "Bowl_90": ("Bowl", 0.2, 0.08, 0.2),
    "Laptop_90": ("Laptop", 0.35, 0.24, 0.28),
    "Chair_90": ("Chair", 0.46, 0.9, 0.5),
    "Fridge_90": ("Fridge", 0.8, 1.8, 0.7),
    "Apple_90": ("Apple", 0.08, 0.09, 0.08),
    "Fork_90": ("Fork", 0.03, 0.02, 0.2),
    "Houseplant_90": ("HousePlant", 0.5, 1.0, 0.5),
    "bin_90": ("GarbageCan", 0.32, 0.5, 0.32),
    "Wall_Decor_Painting_90": ("Painting", 0.8, 0.6, 0.03),
}


def point(x: float, y: float, z: float) -> Document:
    return {"x": x, "y": y, "z": z}


def thing(
    name: str, asset: str, at: tuple[float, float, float], yaw: float = 0, *children: Document
) -> Document:
    """`at` is the centre of the box, as x, height and z."""
    made = {"id": name, "assetId": asset, "position": point(*at), "rotation": point(0, yaw, 0)}
    return {**made, "children": list(children)} if children else made


def shell(rooms: dict[str, tuple[str, list[tuple[float, float]]]]) -> Document:
    """An empty ProcTHOR house. Wall `wall|ROOM|N` runs from the room's corner N to the next."""
    return {
        "metadata": {"schema": "1.0.0"},
        "rooms": [
            {
                "id": name,
                "roomType": kind,
                "floorPolygon": [point(x, 0, z) for x, z in corners],
                "floorMaterial": {"name": f"{kind}Floor"},
            }
            for name, (kind, corners) in rooms.items()
        ],
        "walls": [
            {
                "id": f"wall|{name}|{number}",
                "roomId": name,
                "polygon": [point(x, y, z) for y in (0, HEIGHT) for x, z in ends],
                "material": {"name": "White"},
            }
            for name, (_, corners) in rooms.items()
            for number, ends in enumerate(zip(corners, [*corners[1:], corners[0]], strict=True))
        ],
        "doors": [],
        "windows": [],
        "objects": [],
    }


def hole(
    name: str,
    asset: str,
    wall: str,
    along: tuple[float, float],
    heights: tuple[float, float] = (0, 2.1),
    **more: object,
) -> Document:
    return {
        "id": name,
        "assetId": asset,
        "room0": wall.removeprefix("wall|").rpartition("|")[0],
        "wall0": wall,
        "holePolygon": [point(x, y, 0) for x, y in zip(along, heights, strict=True)],
        **more,
    }


def one_room(*objects: Document) -> Document:
    """A 6 by 5 m ProcTHOR room with no openings."""
    house = shell({"room|1": ("LivingRoom", [(0, 0), (0, 5), (6, 5), (6, 0)])})
    return {**house, "objects": list(objects)}


def procthor_house(extra_m: float = 0.0) -> Document:
    """A furnished bedroom (x 0 to 4) and living room (x 4 to 10), joined by an open door.

    `extra_m` lengthens the living room, which makes it another house with another content hash.
    """
    far = 10 + extra_m
    house = shell(
        {
            "room|2": ("Bedroom", [(0, 0), (0, 5), (4, 5), (4, 0)]),
            "room|3": ("LivingRoom", [(4, 0), (4, 5), (far, 5), (far, 0)]),
        }
    )
    house["doors"] = [
        hole("door|2|3", "Doorway_1", "wall|room|2|2", (3.2, 4.2), openness=1),
        hole("door|1|3", "Doorway_2", "wall|room|3|2", (3.0, 4.0), openness=0),
    ]
    house["windows"] = [hole("window|2|0", "Window_1", "wall|room|2|0", (1.4, 2.6), (0.9, 2.1))]
    pillow = thing("2|0|1", "pillow_90", (1.6, 0.7, 4.6), 180)
    lamp = thing("small|2|0", "Desk_Lamp_90", (2.8, 0.83, 4.78), 180)
    vase = thing("small|2|1", "Vase_Tall_90", (1.0, 1.1, 0.28))
    book_in_drawer = thing("small|2|2", "Book_90", (1.6, 0.3, 0.3))
    remote = thing("small|3|3", "Remote_90", (6.0, 0.5, 4.4), 180)
    tv = thing("3|1|1", "Television_90", (6.2, 0.86, 0.25))
    on_table = [
        thing("small|3|4", "Bowl_90", (8.3, 0.85, 3.2)),
        thing("small|3|5", "Laptop_90", (8.5, 0.93, 2.6), 90),
        thing("small|3|6", "Fork_90", (8.2, 0.77, 2.8)),
    ]
    apple_in_fridge = thing("small|3|7", "Apple_90", (far - 0.45, 1.2, 4.6))
    house["objects"] = [
        thing("2|0|0", "Bed_90", (1.6, 0.5, 3.925), 180, pillow),
        thing("2|1", "Side_Table_90", (2.8, 0.3, 4.775), 180, lamp),
        thing("2|2", "Dresser_90", (1.3, 0.45, 0.275), 0, vase, book_in_drawer),
        thing("2|3", "Armchair_90", (3.525, 0.45, 3.0), 270),
        thing("2|4", "Floor_Lamp_90", (0.25, 0.85, 4.75)),
        thing("3|0", "Sofa_90", (5.9, 0.45, 4.525), 180, remote),
        thing("3|1|0", "TV_Stand_90", (6.2, 0.25, 0.25), 0, tv),
        thing("3|2|0", "Dining_Table_90", (8.4, 0.38, 2.9), 90, *on_table),
        thing("3|2|1", "Chair_90", (7.82, 0.45, 2.9), 80),
        thing("3|2|2", "Chair_90", (8.98, 0.45, 2.9), 275),
        thing("3|3", "Fridge_90", (far - 0.425, 0.9, 4.625), 180, apple_in_fridge),
        thing("3|4", "Houseplant_90", (4.35, 0.5, 2.8), 30),
        thing("3|5", "bin_90", (8.2, 0.25, 0.185)),
        thing("3|6", "Wall_Decor_Painting_90", (5.9, 1.6, 4.985), 180),
    ]
    return house


def asset_size_table() -> Document:
    """True sizes for `procthor_house`, in the layout of `--asset-sizes`."""
    return {
        asset: {"objectType": kind, "boundingBox": point(*extents)}
        for asset, (kind, *extents) in _SIZES.items()
    }


def holodeck_thing(
    name: str,
    asset: int,
    at: tuple[float, float, float],
    yaw: float = 0,
    spans: tuple[float, float] | None = None,
) -> Document:
    """`spans` is the listed footprint along x and z, in metres; small things have none."""
    made = thing(name, f"{asset:032x}", at, yaw)
    if spans is not None:
        made["object_name"] = name.partition(" (")[0]
        made["vertices"] = [
            [100 * (at[0] + x * spans[0] / 2), 100 * (at[2] + z * spans[1] / 2)]
            for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))
        ]
    return made


def holodeck_house() -> Document:
    """An office (x 0 to 5) that is open to a lounge (x 5 to 8)."""
    house = shell(
        {
            "office": ("office", [(0, 0), (0, 4), (5, 4), (5, 0)]),
            "lounge": ("lounge", [(5, 0), (5, 4), (8, 4), (8, 0)]),
        }
    )
    joined = ("wall|office|2", "wall|lounge|0")
    house["walls"] = [wall for wall in house["walls"] if wall["id"] not in joined]
    for wall in house["walls"]:
        wall["polygon"] = [wall["polygon"][number] for number in (0, 2, 3, 1)]
    door = hole("door|0|exterior|office", "Doorway_3", "wall|office|3", (1.0, 2.0), openness=1)
    floor = [
        holodeck_thing("writing desk-0 (office)", 1, (0.345, 0.38, 2.0), 90, (0.8, 1.5)),
        holodeck_thing("desk chair-0 (office)", 2, (1.2, 0.5, 2.0), 270, (0.7, 0.7)),
        holodeck_thing("bookcase-0 (office)", 3, (2.5, 0.9, 3.82), 180, (1.0, 0.45)),
        holodeck_thing("coffee station-0 (lounge)", 4, (7.7, 0.6, 0.8), 270, (0.65, 1.0)),
        holodeck_thing("sofa-0 (lounge)", 5, (6.6, 0.42, 3.545), 180, (2.1, 1.0)),
    ]
    hung = [holodeck_thing("clock-0 (office)", 6, (0.03, 2.0, 2.0), 90, (0.04, 0.36))]
    small = [
        holodeck_thing("book-0|bookcase-0 (office)", 7, (0.4, 0.78, 1.6), 20),
        holodeck_thing("book-0|writing desk-0 (office)", 7, (0.4, 0.78, 1.6), 20),
        holodeck_thing("table lamp-0|writing desk-0 (office)", 8, (0.25, 1.0, 2.45)),
        holodeck_thing("pen holder-0|writing desk-0 (office)", 9, (0.3, 0.82, 2.0)),
        holodeck_thing("mug-0|coffee station-0 (lounge)", 10, (7.7, 1.25, 0.8)),
    ]
    return {
        **house,
        "query": "an office with a lounge",
        "doors": [{**door, "room0": "exterior", "doorSegment": [[4.0, 0.0], [3.0, 0.0]]}],
        "open_walls": {"segments": [[[5, 4], [5, 0]]]},
        "objects": [*floor, *hung, *small],
        "floor_objects": floor,
        "wall_objects": hung,
        "small_objects": small,
    }


def vsi_scene() -> Document:
    """One value of a VSI-Bench box file."""

    def box(center: list[float], size: list[float], axes: list[float]) -> Document:
        return {"centroid": center, "axesLengths": size, "normalizedAxes": axes}

    square = [1, 0, 0, 0, 1, 0, 0, 0, 1]
    return {
        "dataset": "scannet",
        "room_size": 14.5,
        "object_counts": {"table": 1, "trash bin": 2},
        "object_bbox": {
            "table": [box([1, 2, 0.4], [1.6, 0.8, 0.8], [0.6, 0.8, 0, 0.8, -0.6, 0, 0, 0, 1])],
            "trash bin": [box([x, 0, 0.2], [0.3, 0.3, 0.4], square) for x in (0, 3)],
        },
    }
