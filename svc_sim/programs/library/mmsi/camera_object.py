"""The quadrant, from one picture's camera, of an object that shows only in other pictures.

The bearing is that of the object's centre on the floor plan, from the camera's heading. It is at
least 15 degrees from a boundary, and three quarters of the object's corners agree. The object is at
least 0.6 m away, and no pixel of it is in that picture. Shared objects tie the pictures together.
"""

from roomsight.questions import (
    QUADRANTS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    direction,
    floor_distance,
    named_turn,
    points_on,
    told_turn,
    unique,
    view,
)


def answer(scene: Scene, here: View, target: Thing) -> Answer | Decline:
    if here.number in scene.glimpsed_in(target):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    name, angle, doubt = direction(here, here.heading, target, QUADRANTS)
    if name is None:
        return Decline("same_spot")
    apart = floor_distance(here.position, target.center)
    return Answer(
        name,
        objects=[target],
        compared=ties,
        options=[sector[0] for sector in QUADRANTS],
        evidence=[("bearing", angle, "deg"), ("distance", apart, "m")],
        rationale=f"The {target.category} shows in picture {scene.visible_in(target)[0]}, and "
        f"shared objects such as the {ties[0].category} tie the pictures together. It is "
        f"{apart:.1f} m from camera {here.number} and {told_turn(angle)}: {name}.",
        doubt=doubt or named_turn(angle, QUADRANTS, 15)[1],
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="mmsi/camera_object",
    wordings=[
        "The {target} cannot be seen in picture {here}. As you take that picture, in which "
        "direction from you is it?",
        "Stand where picture {here} was taken and look the same way. Where is the {target}, "
        "relative to you?",
        "Use the other pictures to find the {target}. In which quadrant is it, from the point of "
        "view of the camera of picture {here}?",
        "I am taking picture {here}, and the {target} is out of my sight. Which way is it from me?",
    ],
    slots={"here": view(), "target": unique()},
    answer=answer,
    camera="views",
)
