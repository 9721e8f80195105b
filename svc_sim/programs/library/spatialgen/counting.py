"""How many instances of a category one picture shows.

It is asked only if every instance that shows even one pixel is plain to see. The target is a point
on each.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    category,
    points_on,
)


def answer(scene: Scene, kind: str) -> Answer | Decline:
    things, photo = scene.all(kind), scene.views[0]
    if kind == "kitchen counter":  # Stretches either side of a stove may be one, or two.
        return Decline("hard_to_tell_apart")
    spots = [scene.spot(thing, photo) for thing in things]
    across = sorted([spot.x for spot in spots if spot is not None])
    places = ", ".join([f"{100 * x:.0f}%" for x in across])
    return Answer(
        len(things),
        objects=things,
        evidence=[("count", len(things), None)],
        rationale=f"Going across from the left edge, there is one {kind} at "
        f"{'each of ' if len(things) > 1 else ''}{places} of the width. That makes {len(things)}.",
        drawing=points_on(things, photo),
    )


PROGRAM = Program(
    family="spatialgen/counting",
    wordings=[
        "How many {kind:plural} are in the picture?",
        "Count the {kind:plural} that this photo shows. How many are there?",
        "What is the number of {kind:plural} visible in this image?",
        "Including any that are partly hidden, how many {kind:plural} does the picture show?",
    ],
    slots={"kind": category()},
    answer=answer,
    least=1,
    camera="photo",
)
