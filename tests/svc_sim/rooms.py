"""Small scenes whose answers can be worked out on paper."""

import math

from roomsight.records.scene import Opening, Room, Scene, SceneObject, Source
from svc_sim.geometry.boxes import yaw_rotation

SOURCE = Source(origin="test", original_id="test", licence="Apache-2.0", content_hash="test")


def room(name="main", x=0, width=6, depth=5):
    floor = ((x, 0), (x + width, 0), (x + width, depth), (x, depth))
    return Room(id=name, type="living room", floor=floor, height=2.6)


def thing(category, x, y, size=(0.4, 0.4, 0.8), facing_deg=0, base=0.0, room="main", **more):
    rotation = yaw_rotation(math.radians(facing_deg))
    center = (x, y, base + size[2] / 2)
    return dict(category=category, center=center, size=size, rotation=rotation, room=room, **more)


def scene(*things, rooms=None, openings=()):
    objects = [
        SceneObject(id=f"{one['category']}-{index}", index=index, **one)
        for index, one in enumerate(things, 1)
    ]
    rooms = rooms or [room()]
    return Scene(id="test", source=SOURCE, rooms=rooms, objects=objects, openings=openings)


def two_rooms(*things, way="doorway"):
    """`main` is west of x = 6 and `east` is beyond it, with a way through at y = 2 to 3."""
    opening = Opening(kind=way, start=(6, 2), end=(6, 3), bottom=0, top=2.1, rooms=("main", "east"))
    return scene(*things, rooms=[room(), room("east", x=6, width=4)], openings=[opening])
