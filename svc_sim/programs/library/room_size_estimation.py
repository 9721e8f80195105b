"""The floor area of the rooms filmed, furniture ignored, in square metres."""

from roomsight.questions import Answer, Decline, Program, Scene, Wording


def answer(scene: Scene) -> Answer | Decline:
    if scene.floor_area is None:
        return Decline("no_room_outlines")
    parts = " and ".join([f"{room.area:.1f} in the {room.type}" for room in scene.rooms])
    total = f"The floor covers {scene.floor_area:.1f} square meters"
    return Answer(
        scene.floor_area,
        evidence=[(f"area of {room.id}", room.area, "m2") for room in scene.rooms],
        rationale=f"{total}: {parts}." if len(scene.rooms) > 1 else f"{total}.",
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
