"""A point on the part of an object that serves a purpose, such as a seat, a handle or a tap.

The part is wholly in frame, fills at least 0.05% of the picture, and is under 70% of what shows of
its object. The answer is its innermost pixel, and any point of the target mask is right.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    choice,
    mask_of,
    unique,
)

CUPBOARDS = ["refrigerator", "wardrobe", "cabinet", "dresser", "nightstand", "microwave", "door"]
PARTS = {
    "rest your weight on when sitting": (
        "seat",
        ["chair", "office chair", "armchair", "sofa", "stool"],
    ),
    "grip to open it": ("handle", [*CUPBOARDS, "tv stand", "safe", "stove"]),
    "grip to lift it": ("handle", ["mug", "kettle", "pan", "pot", "suitcase"]),
    "press to flush it": ("handle", ["toilet"]),
    "turn to change its setting": ("knob", ["stove", "washing machine", "dryer", "radiator"]),
    "set a pan on for cooking": ("burner", ["stove"]),
    "work to run the water": ("tap", ["sink", "bathtub"]),
    "press to type": ("key", ["laptop"]),
    "press to play a note": ("key", ["piano"]),
    "look at to watch a video": ("screen", ["laptop"]),
    "pour from": ("spout", ["kettle"]),
    "lean your back on": ("back", ["chair", "office chair", "armchair"]),
}


def answer(scene: Scene, thing: Thing, use: str) -> Answer | Decline:
    photo, (part, kinds) = scene.views[0], PARTS[use]
    whole, spot = scene.spot(thing, photo), scene.spot(thing, photo, part)
    if thing.category not in kinds or whole is None or spot is None:
        return Decline("not_visible")
    if spot.share < 0.0005 or spot.inset < 0.001 or spot.share > 0.7 * whole.share:
        return Decline("too_small_to_mark")
    if min(spot.bounds) < 0.01 or max(spot.bounds) > 0.99:
        return Decline("never_seen_whole")
    text = f"[{spot.x:.3f}, {spot.y:.3f}]"
    return Answer(
        text,
        objects=[thing],
        evidence=[("share of the object in view", spot.share / whole.share, None)],
        rationale=f"The part of the {thing.category} that you would {use} is the {part}. It makes "
        f"up {100 * spot.share / whole.share:.0f}% of what shows of it, and {text} is on it.",
        drawing=mask_of([thing], photo, part),
    )


def propose(scene: Scene) -> list[dict[str, object]]:
    things = scene.nameable
    return [
        {"thing": t, "use": use} for use in PARTS for t in things if t.category in PARTS[use][1]
    ]


FORM = " Answer as [x, y], each from 0 to 1, measured from the top left corner."
PROGRAM = Program(
    family="spatialgen/affordance",
    wordings=[
        "Which part of the {thing} would you {use}? Point to it." + FORM,
        "Point to a part of the {thing} that you would {use}." + FORM,
        "Look at the {thing}. Where is a part that you would {use}?" + FORM,
        "On the {thing}, find what you would {use}, and give one point on it." + FORM,
    ],
    slots={"thing": unique(), "use": choice(list(PARTS))},
    answer=answer,
    propose=propose,
    camera="close-up",
)
