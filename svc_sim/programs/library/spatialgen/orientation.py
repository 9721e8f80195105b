"""Which of eight ways a marked object with a plain front faces, as the camera sees it.

`front` is toward the camera, `back` away from it, and `left` and `right` are the picture's. The way
is the same, by 7 degrees or more, against the camera's axis and against its line to the object.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    heading,
    named_turn,
    points_on,
    told_turn,
    turn_between,
    unnamed,
    ways,
)

# Clockwise from straight away from the camera.
WAYS = ["back", "back-right", "right", "front-right", "front", "front-left", "left", "back-left"]
PLAIN_FROM_ANY_SIDE = ["chair", "office chair", "armchair", "sofa", "toilet", "person", "laptop"]
PLAIN_FROM_THE_FRONT = ["tv", "monitor", "refrigerator", "stove", "microwave", "piano", "dresser"]
PLAIN_FROM_THE_FRONT += ["washing machine", "dryer", "bookshelf", "wardrobe", "teddy bear"]


def answer(scene: Scene, thing: Thing) -> Answer | Decline:
    photo = scene.views[0]
    if thing.front is None or thing.category not in PLAIN_FROM_ANY_SIDE + PLAIN_FROM_THE_FRONT:
        return Decline("no_clear_front")
    spot = scene.spot(thing, photo)
    if spot is None or spot.inset < 0.01 or spot.share < 0.01:
        return Decline("too_small_to_mark")
    angle = turn_between(photo.heading, thing.front)
    sighted = turn_between(heading(photo.position, thing.center), thing.front)
    name, doubt = named_turn(angle, ways(WAYS), 7)
    if name is None or named_turn(sighted, ways(WAYS), 7) != (name, None):
        return Decline("near_boundary")
    if thing.category in PLAIN_FROM_THE_FRONT and not name.startswith("front"):
        return Decline("no_clear_front")
    if thing.variant.startswith("look"):
        return Decline("no_clear_front")
    return Answer(
        name,
        objects=[thing],
        options=WAYS[WAYS.index(name) % 2 :: 2],
        evidence=[("turn from the camera's axis", angle, "deg")],
        rationale=f"The front of the {thing.category} points {told_turn(angle)} of the way that "
        f"the camera looks, where 180 would be straight at the camera. So it faces {name}.",
        doubt=doubt or ("never_seen_whole" if scene.shown_in(thing, photo) < 0.7 else None),
        drawing=points_on([thing], photo),
        marks=[("A", spot)],
    )


TERMS = "Front is toward the camera, back is away from it, and left and right are the picture's."
PROGRAM = Program(
    family="spatialgen/orientation",
    wordings=[
        "Which way is the object marked A facing? " + TERMS,
        "In which direction does the front of the object marked A point? " + TERMS,
        TERMS + " On those terms, how is the object marked A oriented?",
        "Imagine an arrow coming out of the front of object A. Where does it point? " + TERMS,
    ],
    slots={"thing": unnamed()},
    answer=answer,
    camera="photo",
)
