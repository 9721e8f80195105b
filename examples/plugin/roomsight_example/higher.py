"""Which of two objects has its top farther above the floor."""

from roomsight.questions import Answer, Program, Scene, Thing, unique


def answer(scene: Scene, a: Thing, b: Thing) -> Answer:
    low, high = sorted([a, b], key=lambda thing: thing.top)
    lead = high.top - low.top
    return Answer(
        high.category,
        options=[a.category, b.category],
        evidence=[("difference in the height of their tops", lead, "m")],
        rationale=f"The top of the {high.category} is {lead:.1f} m above the {low.category}'s.",
        doubt="near_tie" if lead < 0.2 else None,
    )


PROGRAM = Program(
    family="example/higher_top",
    wordings=["Whose top is farther above the floor: that of the {a} or of the {b}?"],
    slots={"a": unique(), "b": unique()},
    answer=answer,
    unordered=["a", "b"],
)
