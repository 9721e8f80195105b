"""The quadrant, from one picture's camera, of a room or area that other pictures show.

The bearing is that of the region's middle on the floor plan, from the camera's heading. It is at
least 10 degrees from a boundary, and three quarters of the region's outer spots agree. The middle
is at least 0.6 m away. That picture shows under a fifth of each object that the region is known
by. Shared objects tie the pictures together.
"""

from roomsight.questions import (
    QUADRANTS,
    Answer,
    Decline,
    Program,
    Region,
    Scene,
    View,
    direction,
    floor_distance,
    points_on,
    region,
    told_turn,
    view,
)


def answer(scene: Scene, here: View, target: Region) -> Answer | Decline:
    signs = [scene.thing(name) for name in target.things]
    if any(scene.shown_in(sign, here) >= 0.2 for sign in signs):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    name, angle, doubt = direction(here, here.heading, target, QUADRANTS)
    if name is None:
        return Decline("same_spot")
    apart = floor_distance(here.position, target.center)
    return Answer(
        name,
        objects=signs,
        compared=ties,
        options=[sector[0] for sector in QUADRANTS],
        evidence=[("bearing", angle, "deg"), ("distance", apart, "m")],
        rationale=f"The {signs[0].category} in picture {scene.visible_in(signs[0])[0]} marks the "
        f"{target.name}, and shared objects such as the {ties[0].category} tie the pictures "
        f"together. Its middle is {apart:.1f} m from camera {here.number} and "
        f"{told_turn(angle)}: {name}.",
        doubt=doubt,
        drawing=points_on(signs[:1]),
    )


PROGRAM = Program(
    family="mmsi/camera_region",
    wordings=[
        "While you take picture {here}, in which direction from you is the middle of the {target}?",
        "Stand and look as the camera of picture {here} does. In which of your quadrants is the "
        "center of the {target}?",
        "From the point of view of whoever took picture {here}, where does the middle of the "
        "{target} lie?",
        "I have just taken picture {here} and have not moved or turned. Which way from me is the "
        "center of the {target}?",
    ],
    slots={"here": view(), "target": region()},
    answer=answer,
    camera="views",
)
