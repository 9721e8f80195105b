"""How many rooms of the house hold at least one instance of a category.

There are two or more instances, all visible. The house has two or more rooms, each with 60% of its
floor shown, and none joined to another by an open wall. A hallway is a room.
"""

from roomsight.questions import Answer, Decline, Program, Scene, category, points_at


def answer(scene: Scene, kind: str) -> Answer | Decline:
    things = scene.all(kind)
    if len(things) < 2 or len(scene.rooms) < 2:
        return Decline("only_one")
    rooms = [room for room in scene.rooms if room.id in [thing.room for thing in things]]
    shares = sorted([len([t for t in things if t.room == room.id]) for room in rooms], reverse=True)
    spread = f"The {len(things)} {scene.plural(kind)} are in the same room"
    if len(rooms) > 1:
        others = "".join([f", {share} in another" for share in shares[1:]])
        spread = f"There are {len(things)} {scene.plural(kind)}: {shares[0]} in one room{others}"
    doubt = None
    if kind in ("door", "doorway") or sum(shares) != len(things):
        doubt = "hard_to_tell_apart"
    elif any(room.open_to for room in scene.rooms):
        doubt = "room_is_open"
    elif min([room.seen for room in scene.rooms]) < 0.6:
        doubt = "floor_not_seen"
    return Answer(
        len(rooms),
        objects=things,
        evidence=[("instances", len(things), None), ("rooms", len(rooms), None)],
        rationale=f"{spread}. So the number of rooms is {len(rooms)}.",
        doubt=doubt,
        drawing=points_at([room.center for room in rooms], scene.views[0] if scene.views else None),
    )


PROGRAM = Program(
    family="space10/scene_quantification",
    wordings=[
        "How many rooms of {place}, counting any hallway, have at least one {kind}?",
        "Picture 1 shows {place} from above, and the rest show its rooms. In how many rooms, any "
        "hallway included, is there at least one {kind}?",
        "Over how many different rooms are the {kind:plural} of {place} spread? A hallway counts "
        "as a room.",
        "I want to check every {kind} in {place}. How many rooms have one or more, if a hallway "
        "counts as a room?",
    ],
    slots={"kind": category()},
    answer=answer,
    least=1,
    camera="tour",
    choices=4,
)
