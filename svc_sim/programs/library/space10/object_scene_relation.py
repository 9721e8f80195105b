"""Which quarter of a room holds an object's centre, for one whose back is to a named wall.

The wall is the one behind an anchor: its back is within 0.25 m of it, and the viewer looks the way
that it faces. The room is a rectangle (97% of the one round it, square to that way), halved from
side to side and from near to far. The centre is at least 0.5 m and 15% of the room's extent
from both dividing lines, and the footprint crosses neither. The pictures show 80% of the floor.
Shared objects tie the pictures together.
"""

from collections.abc import Sequence

from roomsight.questions import Answer, Decline, Program, Scene, Thing, points_on, unique

BACKED = ["sofa", "tv", "tv stand", "wardrobe", "dresser", "cabinet", "bookshelf", "refrigerator"]
BACKED += ["stove", "sink", "toilet", "washing machine", "dryer", "piano", "fireplace", "painting"]
BACKED += ["mirror", "whiteboard", "projector screen", "wall clock"]


def spread(points: Sequence[Sequence[float]], way: Sequence[float]) -> tuple[float, float]:
    along = [point[0] * way[0] + point[1] * way[1] for point in points]
    return min(along), max(along)


def told(half: str, side: str) -> str:
    return f"It is in the {half} half of the room, on the {side} side."


def answer(scene: Scene, anchor: Thing, thing: Thing) -> Answer | Decline:
    if len(scene.rooms) != 1:
        return Decline("room_is_open")
    room, ahead = scene.rooms[0], anchor.front
    if ahead is None or anchor.category not in BACKED:
        return Decline("no_clear_front")
    if spread(anchor.footprint, ahead)[0] - spread(room.floor, ahead)[0] > 0.25:
        return Decline("not_against_a_wall")
    shares, spans, doubt = [], [], None
    for way in (ahead, (ahead[1], -ahead[0])):
        start, end = spread(room.floor, way)
        low, high = spread(thing.footprint, way)
        center, middle = spread([thing.center], way)[0], (start + end) / 2
        if low < middle < high or abs(center - middle) < max(0.5, 0.15 * (end - start)):
            doubt = "near_boundary"
        shares.append((center - start) / (end - start))
        spans.append(end - start)
    if room.area < 0.97 * spans[0] * spans[1]:
        doubt = "room_not_rectangular"
    elif scene.floor_seen < 0.8:
        doubt = "floor_not_seen"
    truth = told("far" if shares[0] > 0.5 else "near", "right" if shares[1] > 0.5 else "left")
    out, across = shares[0] * spans[0], shares[1] * spans[1]
    return Answer(
        truth,
        objects=[anchor, thing],
        options=[told(half, side) for half in ("near", "far") for side in ("left", "right")],
        evidence=[
            ("from the wall behind", out, "m"),
            ("room depth", spans[0], "m"),
            ("from the left wall", across, "m"),
            ("room width", spans[1], "m"),
        ],
        rationale=f"From the wall behind the {anchor.category}, the room is {spans[0]:.1f} m deep "
        f"and {spans[1]:.1f} m wide. The {thing.category} is {out:.1f} m out from that wall and "
        f"{across:.1f} m from the left one. {truth}",
        doubt=doubt or (None if scene.ties() else "views_not_tied"),
        drawing=points_on([thing]),
    )


PROGRAM = Program(
    family="space10/object_scene_relation",
    wordings=[
        "Stand with your back to the wall behind the {anchor}, at the middle of that wall, and "
        "look across the room. As you see it, which part of the room is the {thing} in?",
        "I am halfway along the wall behind the {anchor}, with my back to that wall. From my point "
        "of view, where in the room is the {thing}?",
        "Someone leans back against the middle of the wall behind the {anchor}. For that person, "
        "which quarter of the room holds the {thing}?",
        "Call the wall behind the {anchor} the near wall, and look into the room from its middle. "
        "Using your own left and right, which statement locates the {thing}?",
    ],
    slots={"anchor": unique(), "thing": unique()},
    answer=answer,
    camera="corners",
)
