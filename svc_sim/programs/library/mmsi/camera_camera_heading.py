"""The compass direction in which one picture looks, given that of another.

Headings are on the floor plan, and differ by at least 30 degrees. If the answer is nearest to
north, east, south or west, those four are offered; otherwise the four diagonals. It is within 15
degrees of the direction named. Shared objects tie the pictures together.
"""

from roomsight.questions import (
    COMPASS,
    Answer,
    Decline,
    Program,
    Scene,
    View,
    choice,
    named_turn,
    nearest_ways,
    told_turn,
    turn_between,
    view,
)


def answer(scene: Scene, known: View, looks: str, asked: View) -> Answer | Decline:
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    angle = turn_between(known.heading, asked.heading)
    sectors = nearest_ways(angle, looks)
    name, doubt = named_turn(angle, sectors, 30)
    return Answer(
        str(name),
        objects=ties,
        options=[sector[0] for sector in sectors],
        evidence=[("turn between the cameras", angle, "deg")],
        rationale=f"Shared objects such as the {ties[0].category} show that camera "
        f"{asked.number} is turned {told_turn(angle)} of camera {known.number}. That turn from "
        f"{looks} ends nearest to {name}.",
        doubt="too_close" if abs(angle) < 30 else doubt,
    )


PROGRAM = Program(
    family="mmsi/camera_camera",
    wordings=[
        "If picture {known} looks {looks}, in which compass direction does picture {asked} look?",
        "The camera points {looks} in picture {known}. Which way does it point in picture {asked}?",
        "You faced {looks} to take picture {known}. Which way did you face to take picture "
        "{asked}?",
        "Take the viewing direction of picture {known} to be {looks}. Which option is closest to "
        "the viewing direction of picture {asked}?",
    ],
    slots={"known": view(), "looks": choice(COMPASS), "asked": view()},
    answer=answer,
    camera="corners",
)
