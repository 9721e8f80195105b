"""The compass direction that one faces after two turns, with north fixed by an object's front.

One stands where a picture was taken, faces an object's centre at least 1.5 m away, then turns a
quarter left, a quarter right or right round. If that is nearest to north, east, south or west,
those four are offered; otherwise the four diagonals. Three quarters of the object's corners agree.
The object that fixes north is furniture with a plain front, which some picture that it is visible
in sees from within 70 degrees. No picture shows a fifth of both objects, and shared objects tie the
pictures together.
"""

from roomsight.questions import (
    COMPASS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    bearing,
    choice,
    direction,
    floor_distance,
    nearest_ways,
    sector,
    told_turn,
    unique,
    view,
)

TURNS = {"90 degrees to the left": -90, "90 degrees to the right": 90, "180 degrees": 180}
PLAIN_FRONT = [
    *["sofa", "armchair", "tv", "refrigerator", "stove", "toilet", "wardrobe", "dresser"],
    *[
        "bookshelf",
        "fireplace",
        "washing machine",
        "painting",
        "mirror",
        "wall clock",
        "whiteboard",
    ],
]


def answer(
    scene: Scene, anchor: Thing, faces: str, here: View, goal: Thing, turn: str
) -> Answer | Decline:
    front = anchor.front
    if front is None or anchor.category not in PLAIN_FRONT:
        return Decline("no_clear_front")
    eyes = [scene.views[number - 1].position for number in scene.visible_in(anchor)]
    if not any(abs(bearing(anchor.center, front, eye)) < 70 for eye in eyes):
        return Decline("no_clear_front")
    if any(min(scene.shown_in(anchor, v), scene.shown_in(goal, v)) >= 0.2 for v in scene.views):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    sectors = nearest_ways(bearing(here.position, front, goal.center), faces)
    first, angle, doubt = direction(here, front, goal, sectors)
    name = sector(angle + TURNS[turn], sectors)
    if first is None or name is None:
        return Decline("same_spot")
    return Answer(
        name,
        objects=[anchor, goal],
        compared=ties,
        options=[one[0] for one in sectors],
        evidence=[(f"bearing from {faces}", angle, "deg"), ("turn right", TURNS[turn], "deg")],
        rationale=f"The front of the {anchor.category} gives {faces}. From camera {here.number}, "
        f"the {goal.category} lies {told_turn(angle)} of {faces}, which is about {first}. Turning "
        f"{turn} from {first} gives {name}.",
        doubt="too_close" if floor_distance(here.position, goal.center) < 1.5 else doubt,
    )


PROGRAM = Program(
    family="mmsi/multi_step",
    wordings=[
        "The front of the {anchor} faces {faces}. You stand where picture {here} was taken, face "
        "the {goal}, then turn {turn}. Which way are you facing now?",
        "Suppose that the {anchor} faces {faces}. From the spot where picture {here} was shot, I "
        "look at the {goal} and then turn {turn}. In which compass direction do I end up looking?",
        "The camera of picture {here} is swung to point at the {goal}, and then turned {turn}. If "
        "the front of the {anchor} points {faces}, where does the camera point now?",
        "Take the way that the {anchor} faces as {faces}. A robot where picture {here} was "
        "taken aims itself at the {goal}, then rotates {turn}. What is its final heading?",
    ],
    slots={
        "anchor": unique(),
        "faces": choice(COMPASS),
        "here": view(),
        "goal": unique(),
        "turn": choice(list(TURNS)),
    },
    answer=answer,
    camera="views",
)
