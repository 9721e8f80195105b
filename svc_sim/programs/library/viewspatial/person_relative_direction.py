"""In which of eight directions an object lies for the person, by the way that their body faces.

The bearing between centres, which are at least 0.6 m apart on the floor plan, is over 10 degrees
inside its 45-degree sector. The options are the four straight directions or the four diagonal ones,
and the same option is the nearest for three of the four corners of each footprint.
"""

from roomsight.questions import (
    EIGHT_WAYS,
    FOUR_WAYS,
    QUADRANTS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    bearing,
    direction,
    named_turn,
    points_on,
    sector,
    told_turn,
    turn_between,
    unique,
)

STRAIGHT = ["front", "right", "back", "left"]
DIAGONAL = ["front-right", "back-right", "back-left", "front-left"]
STANCES = {
    "front": "away from the camera",
    "right": "the picture's right",
    "back": "the camera",
    "left": "the picture's left",
    "front-right": "away from the camera and to the picture's right",
    "back-right": "toward the camera and to the picture's right",
    "back-left": "toward the camera and to the picture's left",
    "front-left": "away from the camera and to the picture's left",
}


def answer(scene: Scene, target: Thing) -> Answer | Decline:
    people = [thing for thing in scene.nameable if thing.category == "person"]
    if not people or people[0].front is None:
        return Decline("no_person")
    person, front = people[0], people[0].front
    angle = bearing(person.center, front, target.center)
    name, doubt = named_turn(angle, EIGHT_WAYS)
    offered, _, unclear = direction(
        person, front, target, FOUR_WAYS if name in STRAIGHT else QUADRANTS
    )
    if name is None or offered is None:
        return Decline("same_spot")
    turn = turn_between(scene.views[0].heading, front)
    told = "straight ahead" if abs(angle) < 1.5 else told_turn(angle)
    return Answer(
        name,
        objects=[person, target],
        options=STRAIGHT if name in STRAIGHT else DIAGONAL,
        evidence=[("turn from the camera's heading", turn, "deg"), ("bearing", angle, "deg")],
        rationale=f"The person's body faces {STANCES[sector(turn, EIGHT_WAYS) or 'front']}. For "
        f"them, the {target.category} is {told}, so it is to their {name}.",
        doubt=doubt or unclear,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="viewspatial/person_relative_direction",
    wordings=[
        "From the person's perspective, with the way their body faces as the front, in which "
        "direction is the {target}?",
        "Imagine that you are the person in this picture. Going by your body and not your head, "
        "where is the {target} relative to you?",
        "Take the way that the person's chest points as their front. In their own frame, where "
        "does the {target} lie?",
        "If you stood where the person stands, with your body turned just as theirs is, in which "
        "direction from you would the {target} be?",
    ],
    slots={"target": unique()},
    answer=answer,
    camera="person",
)
