"""How many rooms of the house are of either of two types.

Each room counted visibly holds the furniture that marks its type (`SIGNS`), and no other room holds
any of that furniture. The house has two or more rooms, each with 60% of its floor shown, and none
joined to another by an open wall.
"""

from roomsight.questions import Answer, Decline, Program, Scene, choice, points_at

SIGNS = {
    "bedroom": ["bed"],
    "bathroom": ["toilet", "bathtub"],
    "kitchen": ["stove", "refrigerator"],
    "living room": ["sofa"],
    "dining room": ["dining table", "conference table"],
    "office": ["desk", "conference table"],
    "laundry room": ["washing machine", "dryer"],
}


def answer(scene: Scene, a: str, b: str) -> Answer | Decline:
    if a == b or len(scene.rooms) < 2:
        return Decline("only_one")
    rooms = [room for room in scene.rooms if room.type in (a, b)]
    signs, told, doubt = [], [], None
    for room in scene.rooms:
        wanted = SIGNS[room.type] if room in rooms else SIGNS[a] + SIGNS[b]
        held = [t for t in scene.things if t.room == room.id and t.category in wanted]
        shown = [t for t in held if scene.visible_in(t)]
        if room in rooms and shown:
            signs.append(shown[0])
            told.append(f"one {room.type} with its {shown[0].category}")
        elif room in rooms or held:
            doubt = "room_type_unclear"
    if any(room.open_to for room in scene.rooms):
        doubt = "room_is_open"
    if min([room.seen for room in scene.rooms]) < 0.6:
        doubt = "floor_not_seen"
    counts = [(kind, len([room for room in rooms if room.type == kind])) for kind in (a, b)]
    told += [f"no {kind}" for kind, count in counts if count == 0]
    return Answer(
        len(rooms),
        objects=signs,
        evidence=[(f"{kind}s", count, None) for kind, count in counts],
        rationale=f"The {len(scene.rooms)} rooms include {', and '.join(told)}. "
        f"That makes {len(rooms)}.",
        doubt=doubt,
        drawing=points_at([room.center for room in rooms], scene.views[0] if scene.views else None),
    )


PROGRAM = Program(
    family="space10/scene_quantification",
    wordings=[
        "Picture 1 shows {place} from above, and the rest show its rooms. How many {a}s and {b}s "
        "does it have in all?",
        "Add the number of {a}s in {place} to the number of {b}s. What is the total?",
        "Going by their furniture, how many of the rooms in {place} are either {a}s or {b}s?",
        "Counting {a}s and {b}s together, how many such rooms does {place} have?",
    ],
    slots={"a": choice(list(SIGNS)), "b": choice(list(SIGNS))},
    answer=answer,
    unordered=["a", "b"],
    camera="tour",
    choices=4,
)
