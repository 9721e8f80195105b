"""Where an object is, in eight directions, for someone on a seat who faces the way that it faces.

The bearing runs between the centres of their boxes, and is 10 degrees from any other answer.
"""

from roomsight.questions import (
    EIGHT_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    direction,
    points_on,
    told_turn,
    turn_between,
    unique,
    unnamed,
)

SEATS = ["chair", "office chair", "armchair", "sofa", "toilet"]
WAYS = [way[0] for way in EIGHT_WAYS]


def answer(scene: Scene, seat: Thing, target: Thing) -> Answer | Decline:
    photo = scene.views[0]
    spot = scene.spot(seat, photo)
    if seat.category not in SEATS or seat.front is None or target.mount == "ceiling":
        return Decline("no_clear_front")
    if spot is None or spot.inset < 0.01 or scene.shown_in(seat, photo) < 0.7:
        return Decline("too_small_to_mark")
    name, angle, doubt = direction(seat, seat.front, target, EIGHT_WAYS)
    if name is None:
        return Decline("same_spot")
    facing = turn_between(photo.heading, seat.front)
    return Answer(
        name,
        objects=[seat, target],
        options=WAYS[WAYS.index(name) % 2 :: 2],
        evidence=[("turn of the seat from the camera", facing, "deg"), ("bearing", angle, "deg")],
        rationale=f"The {seat.category} faces {told_turn(facing)} of the way that the camera "
        f"looks. Facing that way, the {target.category} is {told_turn(angle)}: {name}.",
        doubt=doubt,
        drawing=points_on([target], photo),
        marks=[("A", spot)],
    )


def propose(scene: Scene) -> list[dict[str, Thing]]:
    seats = [t for t in scene.things if t.category in SEATS and scene.visible_in(t)]
    return [{"seat": s, "target": t} for s in seats for t in scene.nameable if t != s]


PROGRAM = Program(
    family="spatialgen/perspective",
    wordings=[
        "Imagine sitting on the seat marked A, facing the way it faces. In which direction is the "
        "{target} from you?",
        "Someone sits squarely in the middle of seat A. From their point of view, where is the "
        "{target}?",
        "Take the place of a person who sits on the seat marked A and looks straight ahead. Which "
        "way is the {target}?",
        "Going by the front, left and right of someone on seat A, not by the camera's, where does "
        "the {target} lie?",
    ],
    slots={"seat": unnamed(), "target": unique()},
    answer=answer,
    propose=propose,
    camera="photo",
)
