"""Which of four objects ends up leftmost, rightmost, nearest or farthest, after two swaps.

The first two objects trade places, and then the second and the third. The place asked about leads
the other three by 10% of the picture's width and 0.3 m, or by 0.5 m and 15% of its distance.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    choice,
    distance,
    from_camera,
    points_on,
    unique,
)

LEFT, RIGHT = "farthest to the left in the picture", "farthest to the right in the picture"
NEAR, FAR = "closest to the camera", "farthest from the camera"


def answer(scene: Scene, a: Thing, b: Thing, c: Thing, d: Thing, which: str) -> Answer | Decline:
    photo, things = scene.views[0], [a, b, c, d]
    if any(t.mount not in ("floor", "surface") or t.category == "rug" for t in things):
        return Decline("cannot_be_moved")
    if any(t.support == other.id for t in things for other in things):
        return Decline("cannot_be_moved")
    places = []
    for thing in things:
        spot, (right, ahead, _) = scene.spot(thing, photo), from_camera(photo, thing.center)
        if spot is None:
            return Decline("not_visible")
        across = (right, spot.bounds[0], spot.bounds[2])
        away = distance(photo.position, thing.center)
        places.append(across if which in (LEFT, RIGHT) else (away, ahead, spot.depth))
    sign = 1 if which in (LEFT, NEAR) else -1
    row = min(range(4), key=lambda n: sign * places[n][0])
    step = max(0.5, 0.15 * places[row][0])
    margins = (0.3, 0.1, 0.1) if which in (LEFT, RIGHT) else (step, step, 0.2)
    leads = [
        sign * (places[n][k] - places[row][k]) - margins[k]
        for n in range(4)
        if n != row
        for k in range(3)
    ]
    between, last = [b, a, c, d][row], [c, a, b, d][row]
    steps = [
        f"the {new.category} takes that place" if new != old else f"the {old.category} stays"
        for old, new in [(things[row], between), (between, last)]
    ]
    return Answer(
        last.category,
        objects=things,
        options=[thing.category for thing in things],
        evidence=[(f"place of {t.category}", places[n][0], "m") for n, t in enumerate(things)],
        rationale=f"The {things[row].category} starts out {which}. In the first swap {steps[0]}, "
        f"and in the second {steps[1]}. So it is the {last.category}.",
        doubt="near_tie" if min(leads) < 0 else None,
        drawing=points_on([last], photo),
    )


PROGRAM = Program(
    family="spatialgen/multihop",
    wordings=[
        "Swap the places of the {a} and the {b}, then swap the {b} and the {c}. The {d} stays "
        "put. Which of the four is now {which}?",
        "Leave the {d} where it is. The {a} trades places with the {b}, and after that the {b} "
        "trades places with the {c}. Of these four, which ends up {which}?",
        "Step 1: the {a} and the {b} change places. Step 2: the {b} and the {c} change places. "
        "Afterward, among those three and the {d}, which is {which}?",
        "Imagine exchanging the {b} with the {a}, and next exchanging the {c} with the {b}. "
        "Counting the {d} as well, which of the four would be {which}?",
    ],
    slots={
        "a": unique(),
        "b": unique(),
        "c": unique(),
        "d": unique(),
        "which": choice([LEFT, RIGHT, NEAR, FAR]),
    },
    answer=answer,
    camera="photo",
)
