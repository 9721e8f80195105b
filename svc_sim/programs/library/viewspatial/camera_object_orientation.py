"""Which of eight ways the person's body faces, where `front` is the way that the camera looks.

So one who faces the camera faces `back`, and left and right are the picture's. The turn from the
camera's level heading is over 10 degrees inside its 45-degree sector, and the turn from the line of
sight to the person is in the same sector. The options are the four straight directions or the four
diagonal ones.
"""

from roomsight.questions import (
    EIGHT_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    heading,
    named_turn,
    path_through,
    sector,
    told_turn,
    turn_between,
)

STRAIGHT = ["front", "right", "back", "left"]
DIAGONAL = ["front-right", "back-right", "back-left", "front-left"]


def answer(scene: Scene) -> Answer | Decline:
    people = [thing for thing in scene.nameable if thing.category == "person"]
    if not people or people[0].front is None:
        return Decline("no_person")
    person, front, view = people[0], people[0].front, scene.views[0]
    angle = turn_between(view.heading, front)
    name, doubt = named_turn(angle, EIGHT_WAYS)
    if name is None:
        return Decline("near_boundary")
    if sector(turn_between(heading(view.position, person.center), front), EIGHT_WAYS) != name:
        doubt = "near_boundary"
    x, y, z = person.center
    told = "in line with" if abs(angle) < 1.5 else f"turned {told_turn(angle)} of"
    return Answer(
        name,
        objects=[person],
        options=STRAIGHT if name in STRAIGHT else DIAGONAL,
        evidence=[("turn from the camera's heading", angle, "deg")],
        rationale=f"The person's body is {told} the way that the camera looks. "
        f"With that way as front, they face {name}.",
        doubt=doubt,
        drawing=path_through([(x, y, z), (x + 0.6 * front[0], y + 0.6 * front[1], z)], view),
    )


PROGRAM = Program(
    family="viewspatial/camera_object_orientation",
    wordings=[
        'Call the way that the camera looks "front", so that someone facing the camera faces '
        "\"back\". In the camera's frame, which way does the person's body face?",
        "Which way is the person's body turned, whatever their head is doing? Use the picture's "
        'left and right; "front" is into the scene and "back" is toward the camera.',
        'You are behind the camera, and "front" is straight ahead of you, away from the lens. In '
        "your own frame, in which direction does the person's chest point?",
        "Going by the body and not the head, in which direction is the person facing? Directions "
        'are the viewer\'s: "front" means away from the viewer, and "back" toward the viewer.',
    ],
    slots={},
    answer=answer,
    camera="person",
)
