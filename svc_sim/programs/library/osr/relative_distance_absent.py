"""Which of three categories is closest to an object in a panorama, where some or all are absent.

Distance is the gap between boxes, to a category's nearest instance that shows, in whatever room.
Absent categories are passed over; if all are, the answer is `none of them`. One is absent only if
not a pixel shows of it, or of anything that could be taken for it. The least gap is at least
0.15 m, and beats the next category's by 0.4 m and by 20% of the latter.
"""

from itertools import combinations
from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    maybe_category,
    points_on,
    unique,
)

# Each is often there and often missing, so that its name does not give the answer away.
COMMON = (
    "armchair, bookshelf, cart, coat rack, coffee machine, desk, dining table, fan, fireplace, "
    "floor lamp, guitar, laundry basket, mirror, plant, radiator, rug, stool, table lamp, towel, "
    "trash can, tv, wall clock, wardrobe"
)


def propose(scene: Scene) -> list[dict[str, Any]]:
    """For each anchor, lists with none, one, two and all three of their categories there."""
    missing = [kind for kind in COMMON.split(", ") if kind in scene.missing]
    bindings = []
    for number, anchor in enumerate(scene.nameable, len(scene.things)):
        present = [k for k in COMMON.split(", ") if k in scene.kinds and k != anchor.category]
        for turn, count in enumerate([0, 0, 0, 1, 2, 2, 2, 3, 3]):
            parts = [list(combinations(present, count)), list(combinations(missing, 3 - count))]
            if parts[0] and parts[1]:
                kinds = [kind for part in parts for kind in part[(11 * number + turn) % len(part)]]
                bindings.append({"anchor": anchor, "kinds": sorted(kinds)})
    return bindings


def answer(scene: Scene, anchor: Thing, kinds: list[str]) -> Answer | Decline:
    groups = [scene.all(kind) for kind in kinds if scene.all(kind)]
    absent = " and no ".join([kind for kind in kinds if not scene.all(kind)])
    told = f"The panorama shows no {absent}. " if absent else ""
    evidence = [("listed categories in view", len(groups), None)]
    if not groups:
        return Answer("none of them", [anchor], (), evidence, f"{told}So it is none of them.")
    nearest = [min(group, key=lambda t: scene.gap(anchor, t)) for group in groups]
    winner, *others = sorted(nearest, key=lambda t: scene.gap(anchor, t))
    least, doubt = scene.gap(anchor, winner), None
    for runner_up in [scene.gap(anchor, other) for other in others]:
        if least == runner_up:
            return Decline("tie")
        if runner_up - scene.surface_gap(anchor, winner) < max(0.4, 0.2 * runner_up):
            doubt = "near_tie"
    gaps = [(f"gap to {t.category}", scene.gap(anchor, t), "m") for t in nearest]
    spans = ", ".join([f"{scene.gap(anchor, t):.1f} m to the {t.category}" for t in nearest])
    return Answer(
        winner.category,
        objects=[anchor, *nearest],
        compared=[thing for group in groups for thing in group],
        evidence=[*evidence, *gaps],
        rationale=f"{told}From the {anchor.category} it is {spans}. "
        f"The closest is the {winner.category}.",
        doubt="too_close" if least < 0.15 else doubt,
        drawing=points_on([winner]),
    )


PROGRAM = Program(
    family="osr/relative_distance_absent",
    wordings=[
        "Of these ({kinds}), ignore any that this panorama does not show. Which of the rest leaves "
        'the smallest gap to the {anchor}? Reply with its name, or "none of them" if none shows.',
        "Find the {anchor} in this 360-degree picture. Between closest points, which of these "
        "comes nearest to it: {kinds}? Skip any that are not in view; if all are missing, say "
        '"none of them".',
        "This panorama may show all, some or none of these: {kinds}. Name the one in view that is "
        'closest to the {anchor}, edge to edge, or reply "none of them" if not one is in view.',
        "This picture wraps right around the camera. Which of these ({kinds}) appears in it with "
        'the shortest gap to the {anchor}? Give its name, or "none of them" if none appears.',
    ],
    slots={"anchor": unique(), "kinds": maybe_category(3)},
    answer=answer,
    propose=propose,
    camera="panorama",
)
