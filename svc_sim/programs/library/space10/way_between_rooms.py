"""Which way to head, after the first doorway, on the way from one room to another.

The way is the only one through the fewest doorways, and has at least two. One stands in the first,
facing square into the next room, and takes the bearing of the second doorway's centre: straight on
within 30 degrees, else left or right. It is 10 degrees clear of a boundary, there and 0.5 m farther
in. The room crossed has four corners, and no two rooms are joined by an open wall or a closed door.
"""

from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Region,
    Room,
    Scene,
    Thing,
    bearing,
    floor_distance,
    named_turn,
    points_at,
    region,
    told_turn,
)

WAYS = [("head left", -180, -30), ("keep straight on", -30, 30), ("head right", 30, 180)]


def inward(room: Room, thing: Thing) -> tuple[float, float] | None:
    """The way into the room from the wall that the thing is in, if it is in one."""
    edges = [(room.floor[n - 1], room.floor[n]) for n in range(len(room.floor))]
    sign = 1 if sum([a[0] * b[1] - a[1] * b[0] for a, b in edges]) > 0 else -1
    for a, b in edges:
        length = floor_distance(a, b) or 1
        x, y = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        dx, dy = thing.center[0] - a[0], thing.center[1] - a[1]
        if 0 < dx * x + dy * y < length and abs(dy * x - dx * y) < 0.15:
            return (-y * sign, x * sign)
    return None


def propose(scene: Scene) -> list[dict[str, Any]]:
    rooms = [one for one in scene.regions if one.id == f"room {one.room}"]
    return [{"start": a, "goal": b} for a in rooms for b in rooms if a.id != b.id]


def answer(scene: Scene, start: Region, goal: Region) -> Answer | Decline:
    rooms = {room.id: room for room in scene.rooms}
    ways = [[start.room]]
    while ways and goal.room not in [way[-1] for way in ways]:
        ways = [[*way, to] for way in ways for to in rooms[way[-1]].neighbours if to not in way]
    ways = [way for way in ways if way[-1] == goal.room]
    if len(ways) != 1 or len(ways[0]) < 3:
        return Decline("no_clear_route")
    left, crossed, entered = [rooms[name] for name in ways[0][:3]]
    doorways = [one for one in scene.all("doorway") if inward(crossed, one)]
    first, second = [[one for one in doorways if inward(room, one)] for room in (left, entered)]
    shut = [
        door for door in scene.all("door") if len([r for r in scene.rooms if inward(r, door)]) > 1
    ]
    ahead = inward(crossed, first[0]) if len(first) == len(second) == 1 else None
    if ahead is None or shut:
        return Decline("no_clear_route")
    here, there = first[0].center, second[0].center
    angle = bearing(here, ahead, there)
    name, doubt = named_turn(angle, WAYS)
    later = bearing((here[0] + ahead[0] / 2, here[1] + ahead[1] / 2), ahead, there)
    if named_turn(later, WAYS) != (name, None) or abs(angle) > 100:
        doubt = "near_boundary"
    if len(crossed.floor) > 4:
        doubt = "room_not_rectangular"
    if any(room.open_to for room in scene.rooms):
        doubt = "room_is_open"
    plans = {way[0]: f"Step out of the room, then {way[0]} to the next doorway." for way in WAYS}
    return Answer(
        plans[name or WAYS[0][0]],
        objects=[scene.thing(one.things[0]) for one in (start, goal)],
        options=list(plans.values()),
        evidence=[("doorways", len(ways[0]) - 1, None), ("bearing", angle, "deg")],
        rationale=f"The way from the {start.name} to the {goal.name} passes {len(ways[0]) - 1} "
        f"doorways. Coming out of the first, the second is {floor_distance(here, there):.1f} m "
        f"off and {told_turn(angle)}, so {name}.",
        doubt=doubt,
        drawing=points_at([here[:2], there[:2]], scene.views[0] if scene.views else None),
    )


PROGRAM = Program(
    family="space10/spatial_planning",
    wordings=[
        "I want to walk from the {start} to the {goal} through the fewest doorways. How should I "
        "begin? Left and right are mine as I step out, and straight on is within 30 degrees.",
        "Picture 1 shows {place} from above. Which plan leads from the {start} toward the {goal} "
        "by the fewest doorways? Turns are the walker's, and under 30 degrees is straight on.",
        "A robot must leave the {start} and reach the {goal} by the fewest doorways. Which "
        "instruction fits, using its own left and right, if within 30 degrees is straight on?",
        "Guide a guest from the {start} to the {goal}, through as few doorways as possible. What "
        "do you say first? Use the guest's left and right; up to 30 degrees is straight on.",
    ],
    slots={"start": region(), "goal": region()},
    answer=answer,
    propose=propose,
    camera="tour",
)
