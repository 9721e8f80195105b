"""A point on the instance that a phrase picks out of two or more of its category.

The leftmost or rightmost leads by 6% of the picture's width at both of its sides. The nearest or
farthest leads by 0.5 m and 15%, in a straight line and in depth. The answer is the instance's
innermost pixel, and any point of the target mask is right.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    category,
    choice,
    distance,
    from_camera,
    mask_of,
)

LEFT, RIGHT = "farthest to the left in the picture", "farthest to the right in the picture"
NEAR, FAR = "closest to the camera", "farthest from the camera"


def answer(scene: Scene, kind: str, which: str) -> Answer | Decline:
    photo, things = scene.views[0], scene.all(kind)
    if len(things) < 2 or kind == "kitchen counter":
        return Decline("only_one" if len(things) < 2 else "hard_to_tell_apart")
    rows = []
    for thing in things:
        spot = scene.spot(thing, photo)
        if spot is None:
            return Decline("not_visible")
        depths = (distance(photo.position, thing.center), from_camera(photo, thing.center)[1])
        values = (spot.bounds[0], spot.bounds[2]) if which in (LEFT, RIGHT) else depths
        rows.append((values, thing, spot))
    sign = 1 if which in (LEFT, NEAR) else -1
    rows = sorted(rows, key=lambda row: sign * sum(row[0]))
    best, winner, point = rows[0]
    lead = min([sign * (row[0][n] - best[n]) for row in rows[1:] for n in (0, 1)])
    if which in (LEFT, RIGHT):
        clear, found = lead >= 0.06, [sum(row[0]) / 2 for row in rows]
        told = ", ".join([f"{100 * x:.0f}%" for x in found]) + " of the way across"
    else:
        clear, found = lead >= max(0.5, 0.15 * best[0]), [row[0][0] for row in rows]
        told = ", ".join([f"{x:.1f} m" for x in found]) + " from the camera"
    unit = None if which in (LEFT, RIGHT) else "m"
    text = f"[{point.x:.3f}, {point.y:.3f}]"
    return Answer(
        text,
        objects=[winner],
        compared=things,
        evidence=[(f"place of {kind} {n + 1}", value, unit) for n, value in enumerate(found)],
        rationale=f"The {len(things)} {scene.plural(kind)} are {told}. The first of those is "
        f"the one {which}, and {text} is on it.",
        doubt="too_small_to_mark" if point.inset < 0.004 else None if clear else "near_tie",
        drawing=mask_of([winner], photo),
    )


FORM = " Answer as [x, y], each from 0 to 1, measured from the top left corner."
PROGRAM = Program(
    family="spatialgen/grounding",
    wordings=[
        "Point to the {kind} that is {which}." + FORM,
        "Of the {kind:plural} shown, find the one {which}, and give a point on it." + FORM,
        "Where is the {kind} that is {which}?" + FORM,
        "Give one point that lies on whichever {kind} is {which}." + FORM,
    ],
    slots={"kind": category(), "which": choice([LEFT, RIGHT, NEAR, FAR])},
    answer=answer,
    camera="photo",
)
