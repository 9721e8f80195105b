"""In which of eight directions an object lies, for one at an object's centre who faces another's.

The bearing is over 10 degrees inside its 45-degree sector, and stays in it for three of the four
corners of each footprint. Both other centres are at least 0.6 m away, and 0.3 m apart. The options
are the four straight directions or the four diagonal ones.
"""

from roomsight.questions import (
    EIGHT_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    locate,
    points_on,
    told_turn,
    unique,
)

STRAIGHT = ["front", "right", "back", "left"]
DIAGONAL = ["front-right", "back-right", "back-left", "front-left"]


def answer(scene: Scene, stand: Thing, face: Thing, target: Thing) -> Answer | Decline:
    name, angle, doubt = locate(stand, face, target, EIGHT_WAYS)
    if name is None:
        return Decline("same_spot")
    told = "straight ahead" if abs(angle) < 1.5 else told_turn(angle)
    return Answer(
        name,
        objects=[stand, face, target],
        options=STRAIGHT if name in STRAIGHT else DIAGONAL,
        evidence=[("bearing", angle, "deg")],
        rationale=f"For someone at the {stand.category} who faces the {face.category}, the "
        f"{target.category} is {told}. Of the eight directions, that is {name}.",
        doubt=doubt,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="viewspatial/scene_simulation_direction",
    wordings=[
        "Imagine standing at {stand} looking towards {face}, where is {target}?",
        "Picture yourself at the {stand}, turned toward the {face}. Of the eight directions "
        "around you, which points to the {target}?",
        "A visitor is at the {stand} with the {face} straight ahead. Counting diagonals, in which "
        "direction from the visitor is the {target}?",
        "Suppose I am at the {stand} and the {face} is directly to my front. Out of eight "
        "directions, which way from me is the {target}?",
    ],
    slots={"stand": unique(), "face": unique(), "target": unique()},
    answer=answer,
)
