"""The distance between the closest points of two objects' boxes, in metres.

It is at least 0.5 m, and the gap between the drawn shapes exceeds it by at most 5 cm or 5%,
whichever is more.
"""

from roomsight.questions import Answer, Program, Scene, Thing, distance, points_on, unique


def answer(scene: Scene, a: Thing, b: Thing) -> Answer:
    gap = scene.gap(a, b)
    doubt = None
    if gap < 0.5:
        doubt = "too_close"
    elif scene.surface_gap(a, b) - gap > max(0.05, 0.05 * gap):
        doubt = "shapes_differ_from_boxes"
    return Answer(
        gap,
        objects=[a, b],
        evidence=[("gap", gap, "m")],
        rationale=f"The centers of the {a.category} and the {b.category} are "
        f"{distance(a.center, b.center):.1f} m apart. Allowing for their own sizes, their closest "
        f"points are {gap:.1f} m apart.",
        doubt=doubt,
        drawing=points_on([a, b]),
    )


PROGRAM = Program(
    family="object_abs_distance",
    wordings=[
        "Measuring from the closest point of each object, what is the distance between the {a} "
        "and the {b} (in meters)?",
        "In meters, how wide is the smallest gap between the {a} and the {b}?",
        "How far is the {a} from the {b} at their closest points? Answer in meters.",
        "What is the shortest straight-line distance from any part of the {a} to any part of "
        "the {b}, in meters?",
    ],
    slots={"a": unique(), "b": unique()},
    answer=answer,
    unit="m",
    decimals=1,
    least=0.5,
    unordered=["a", "b"],
)
