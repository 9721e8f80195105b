"""How many instances of a category a panorama shows, in whatever room; asked if two or more.

Every instance that shows at all must be plainly visible. One that crosses the seam counts once.
Kitchen counters are not counted, since stretches either side of a stove may be one or two.
"""

from roomsight.questions import Answer, Program, Scene, bearing, category, points_on, told_turn


def answer(scene: Scene, kind: str) -> Answer:
    things, view = scene.all(kind), scene.views[0]
    angles = sorted([bearing(view.position, view.heading, thing.center) for thing in things])
    doubt = "only_one" if len(things) < 2 else None
    return Answer(
        len(things),
        objects=things,
        evidence=[("count", len(things), None), *[("bearing", a, "deg") for a in angles]],
        rationale=f"Measured from the middle of the panorama, there is one {kind} "
        f"{', one '.join([told_turn(angle) for angle in angles])}. That makes {len(things)}.",
        doubt="hard_to_tell_apart" if kind == "kitchen counter" else doubt,
        drawing=points_on(things, view),
    )


PROGRAM = Program(
    family="osr/object_counting",
    wordings=[
        "How many {kind:plural} does this panorama show, including any seen through a doorway? "
        "Reply with a number.",
        "The left and right edges of this 360-degree picture join. Counting each once, how many "
        "{kind:plural} appear anywhere in it?",
        "Count the {kind:plural} in view in this panorama, whichever room they are in. What is "
        "the total?",
        "This picture wraps right around the camera. How many different {kind:plural} appear in "
        "it, in this room or beyond?",
    ],
    slots={"kind": category()},
    answer=answer,
    least=2,
    camera="panorama",
)
