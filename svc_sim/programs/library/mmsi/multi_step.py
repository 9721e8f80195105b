"""The quadrant of an object, for one who stands where a picture was taken and faces another object.

Bearings are on the floor plan, to centres at least 1 m away. The answer is at least 15 degrees from
a boundary, and three quarters of each object's corners agree. The object faced is at least 30
degrees off that picture's heading. No picture shows a fifth of both objects, and shared objects tie
the pictures together.
"""

from roomsight.questions import (
    QUADRANTS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    bearing,
    direction,
    floor_distance,
    heading,
    named_turn,
    points_on,
    sector,
    told_turn,
    unique,
    view,
)


def answer(scene: Scene, here: View, face: Thing, target: Thing) -> Answer | Decline:
    turn = bearing(here.position, here.heading, face.center)
    if abs(turn) < 30:
        return Decline("too_close")
    if any(min(scene.shown_in(face, v), scene.shown_in(target, v)) >= 0.2 for v in scene.views):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    spot = here.position
    name, angle, doubt = direction(here, heading(spot, face.center), target, QUADRANTS)
    if name is None:
        return Decline("same_spot")
    readings = [
        sector(bearing(spot, heading(spot, p), target.center), QUADRANTS) for p in face.footprint
    ]
    if min(floor_distance(spot, one.center) for one in (face, target)) < 1:
        doubt = "too_close"
    elif 4 * readings.count(name) < 3 * len(readings):
        doubt = "depends_on_the_spot"
    before = bearing(spot, here.heading, target.center)
    return Answer(
        name,
        objects=[face, target],
        compared=ties,
        options=[one[0] for one in QUADRANTS],
        evidence=[
            ("turn", turn, "deg"),
            ("bearing before", before, "deg"),
            ("bearing", angle, "deg"),
        ],
        rationale=f"Lining the pictures up by shared objects such as the {ties[0].category} puts "
        f"the {face.category} {told_turn(turn)} of camera {here.number}, and the {target.category} "
        f"{told_turn(before)}. After turning to the {face.category}, the {target.category} is "
        f"{told_turn(angle)}: {name}.",
        doubt=doubt or named_turn(angle, QUADRANTS, 15)[1],
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="mmsi/multi_step",
    wordings=[
        "Stand where picture {here} was taken, then turn on the spot until you face the {face}. "
        "Where is the {target} now, relative to you?",
        "After taking picture {here}, I swivel to look straight at the {face}. In which of my "
        "quadrants is the {target} then?",
        "The camera of picture {here} stays in place but is swung round to point at the {face}. "
        "From its new point of view, where is the {target}?",
        "Work out where picture {here} was shot from. Someone there is facing the {face}. In which "
        "direction from them is the {target}?",
    ],
    slots={"here": view(), "face": unique(), "target": unique()},
    answer=answer,
    camera="views",
)
