"""Left or right, for one who stands at an object's centre and faces another's.

The bearing is over 10 degrees inside its sector, and stays in it for three of the four corners of
each footprint. Both other centres are at least 0.6 m away, and 0.3 m apart. The turn is at most
125 degrees.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, locate, points_on, unique

SECTORS = [("left", -180, 0), ("right", 0, 180)]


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
        f"is {abs(angle):.0f} degrees to the {'right' if angle > 0 else 'left'}.",
        # Far behind the viewer, "left of the thing faced" has no plain meaning.
        doubt=doubt or ("behind_the_viewer" if abs(angle) > 125 else None),
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="object_rel_direction_easy",
    wordings=[
        "If I am standing by the {stand} and facing the {face}, is the {target} to the left or "
        "the right of the {face}?",
        "You stand at the {stand} and face the {face}. Is the {target} on your left or your right?",
        "For someone at the {stand} who looks straight at the {face}, is the {target} to their "
        "left or to their right?",
        "I am at the {stand}, facing the {face}. To face the {target} instead, is the shorter turn "
        "to my left or my right?",
    ],
    slots={"stand": unique(), "face": unique(), "target": unique()},
    answer=answer,
)
