"""Which of two marked points, each well inside an object, is nearer the camera.

The farther is at least 25% and 0.4 m farther, both along the camera's axis and in a straight line.
Neither is on a window, mirror or doorway, where it could mean what is seen beyond. The target holds
the points A and B, in that order.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    distance,
    points_on,
    unnamed,
)


def answer(scene: Scene, a: Thing, b: Thing) -> Answer | Decline:
    view = scene.views[0]
    if any(thing.category in ("window", "mirror", "doorway") for thing in (a, b)):
        return Decline("unclear_extent")
    first, second = scene.spot(a, view), scene.spot(b, view)
    if first is None or second is None or min(first.inset, second.inset) < 0.015:
        return Decline("too_small_to_mark")
    if abs(first.x - second.x) + abs(first.y - second.y) < 0.15:
        return Decline("too_close")
    near, far = (first, second) if first.depth < second.depth else (second, first)
    ranges = [distance(view.position, spot.position) for spot in (near, far)]
    clear = all(y > max(1.25 * x, x + 0.4) for x, y in [(near.depth, far.depth), ranges])
    letter = "A" if near is first else "B"
    return Answer(
        f"point {letter}",
        objects=[a, b],
        options=["point A", "point B"],
        evidence=[("depth of A", first.depth, "m"), ("depth of B", second.depth, "m")],
        rationale=f"Point A is on the {a.category}, {first.depth:.1f} m deep, and point B is on "
        f"the {b.category}, {second.depth:.1f} m deep. So {letter} is closer.",
        doubt=None if clear else "near_tie",
        drawing=points_on([a, b], view),
        marks=[("A", first), ("B", second)],
    )


PROGRAM = Program(
    family="spatialgen/depth",
    wordings=[
        "Two points are circled in the picture, labeled A and B. Which is closer to the camera?",
        "Which of the two ringed points, A or B, is nearer to the viewer?",
        "Look at the surfaces at the centers of rings A and B. Which is nearer the camera?",
        "Of the marked points A and B, which lies at the smaller depth from the camera?",
    ],
    slots={"a": unnamed(), "b": unnamed()},
    answer=answer,
    unordered=["a", "b"],
    camera="photo",
)
