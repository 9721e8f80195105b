"""Which of four categories has the instance in a panorama whose box is closest to an object's.

Every instance that shows, in whatever room, is compared and must be plainly visible. The least gap
is at least 0.15 m, and beats the next category's by 0.4 m and by 20% of the latter.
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
    elif runner_up - scene.surface_gap(anchor, winner) < max(0.4, 0.2 * runner_up):
        doubt = "near_tie"
    gaps = ", ".join([f"{t.category} {scene.gap(anchor, t):.1f} m" for t in nearest])
    return Answer(
        winner.category,
        objects=[anchor, *nearest],
        compared=[thing for kind in kinds for thing in scene.all(kind)],
        evidence=[(f"gap to {t.category}", scene.gap(anchor, t), "m") for t in nearest],
        rationale=f"The gaps to the {anchor.category} are: {gaps}. "
        f"The closest is the {winner.category}.",
        doubt=doubt,
        drawing=points_on([winner]),
    )


PROGRAM = Program(
    family="osr/relative_distance",
    wordings=[
        "Measuring from the closest point of each object, which of these objects ({kinds}) is the "
        "closest to the {anchor} in this PANORAMA?",
        "In this panorama, which of these ({kinds}) leaves the smallest gap to the {anchor}? Of "
        "several of a kind, take the nearest. Reply with its name.",
        "Find the {anchor} in this 360-degree picture. Measured between closest points in the "
        "real space, which kind of object comes nearest to it? Reply with one of: {kinds}.",
        "This picture wraps right around the camera. Which of the following could be reached by "
        "the shortest straight line from any part of the {anchor}? Name one: {kinds}.",
    ],
    slots={"anchor": unique(), "kinds": category(4)},
    answer=answer,
    camera="panorama",
)
