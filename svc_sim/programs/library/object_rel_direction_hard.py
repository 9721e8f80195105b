"""The quadrant, for one who stands at an object's centre and faces another's.

The bearing is over 10 degrees inside its sector, and stays in it for three of the four corners of
each footprint. Both other centres are at least 0.6 m away, and 0.3 m apart.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, locate, points_on, unique

SECTORS = [
    ("front-left", -90, 0),
    ("front-right", 0, 90),
    ("back-left", -180, -90),
    ("back-right", 90, 180),
]


def answer(scene: Scene, stand: Thing, face: Thing, target: Thing) -> Answer | Decline:
    name, angle, doubt = locate(stand, face, target, SECTORS)
    if name is None:
        return Decline("same_spot")
    return Answer(
        name,
        objects=[stand, face, target],
        options=[sector[0] for sector in SECTORS],
        evidence=[("bearing", angle, "deg")],
        rationale=f"From the {stand.category}, facing the {face.category}, the {target.category} "
        f"is {abs(angle):.0f} degrees to the {'right' if angle > 0 else 'left'}. That is "
        f"{'over' if abs(angle) > 90 else 'under'} 90 degrees, so it is to the {name}.",
        doubt=doubt,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="object_rel_direction_hard",
    wordings=[
        "If I am standing by the {stand} and facing the {face}, is the {target} to my front-left, "
        "front-right, back-left, or back-right?\nThe directions refer to the quadrants of a "
        "Cartesian plane (if I am standing at the origin and facing along the positive y-axis).",
        "You stand at the {stand} and face the {face}. Divide the floor around you into four "
        "quarters. In which of your quarters is the {target}?",
        "Someone at the {stand} looks straight at the {face}. From their point of view, in which "
        "quadrant is the {target}?",
        "I am at the {stand}, facing the {face}. Is the {target} in front of me or in back of me, "
        "and on my left or my right?",
    ],
    slots={"stand": unique(), "face": unique(), "target": unique()},
    answer=answer,
)
