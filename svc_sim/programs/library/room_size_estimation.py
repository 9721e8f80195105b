"""The floor area of the rooms filmed, furniture ignored, in square metres.

The frames show at least 80% of the floor plan.
"""

from roomsight.questions import Answer, Decline, Program, Room, Scene, Wording, floor_distance


def told(room: Room) -> str:
    sides = [floor_distance(room.floor[n - 1], corner) for n, corner in enumerate(room.floor)]
    covers = f"covers {room.area:.1f} square meters"
    # Only in a rectangle is the area the product of the sides at each of two opposite corners.
    if len(sides) == 4 and all(abs(sides[n] * sides[n + 1] - room.area) < 0.01 for n in (0, 2)):
        short, long = sorted(sides[:2])
        return f"The {room.type} is about {long:.1f} by {short:.1f} m, so it {covers}."
    return f"The {room.type} {covers}."


def answer(scene: Scene) -> Answer | Decline:
    if scene.floor_area is None:
        return Decline("no_room_outlines")
    steps = [told(room) for room in scene.rooms]
    if len(steps) != 1:
        steps.append(f"In all, the floor covers {scene.floor_area:.1f} square meters.")
    return Answer(
        scene.floor_area,
        evidence=[(f"area of {room.id}", room.area, "m2") for room in scene.rooms],
        rationale=" ".join(steps),
        doubt="floor_not_seen" if scene.floor_seen < 0.8 else None,
    )


PROGRAM = Program(
    family="room_size_estimation",
    wordings=[
        Wording(
            "What is the size of this room (in square meters)? \n"
            "If multiple rooms are shown, estimate the size of the combined space.",
            whole_house=True,
        ),
        "What is the size of {place} (in square meters)?",
        "What is the total floor area of {place}, in square meters?",
        "Counting the floor under the furniture too, how many square meters does {place} cover?",
    ],
    slots={},
    answer=answer,
    unit="m2",
    decimals=1,
)
