"""Which of four categories has the instance whose box is closest to an object's.

The least gap is at least 0.15 m. Even measured between the drawn shapes, it is less than the next
by at least 0.3 m and 10% of that one.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, category, points_on, unique


def answer(scene: Scene, anchor: Thing, kinds: list[str]) -> Answer | Decline:
    nearest = [min(scene.all(kind), key=lambda t: scene.gap(anchor, t)) for kind in kinds]
    winner, second = sorted(nearest, key=lambda t: scene.gap(anchor, t))[:2]
    least, runner_up = scene.gap(anchor, winner), scene.gap(anchor, second)
    if least == runner_up:
        return Decline("tie")
    doubt = None
    if least < 0.15:
        doubt = "too_close"
    elif runner_up - scene.surface_gap(anchor, winner) < max(0.3, 0.1 * runner_up):
        doubt = "near_tie"
    gaps = ", ".join([f"{t.category} {scene.gap(anchor, t):.1f} m" for t in nearest])
    return Answer(
        winner.category,
        objects=[anchor, *nearest],
        evidence=[(f"gap to {t.category}", scene.gap(anchor, t), "m") for t in nearest],
        rationale=f"The gaps to the {anchor.category} are: {gaps}. "
        f"The {winner.category} is closest.",
        doubt=doubt,
        drawing=points_on([winner]),
    )


PROGRAM = Program(
    family="object_rel_distance",
    wordings=[
        "Measuring from the closest point of each object, which of these objects ({kinds}) is the "
        "closest to the {anchor}?",
        "Which of these leaves the smallest gap to the {anchor}? Where there are several of a "
        "kind, take the nearest.",
        "Measured between closest points, which kind of object comes nearest to the {anchor}?",
        "Starting from any part of the {anchor}, which of these could be reached by the shortest "
        "straight line?",
    ],
    slots={"anchor": unique(), "kinds": category(4)},
    answer=answer,
    options_from="kinds",
)
