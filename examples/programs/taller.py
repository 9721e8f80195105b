"""Which of two objects is taller."""

from roomsight.questions import Answer, Program, Scene, Thing, unique


def answer(scene: Scene, a: Thing, b: Thing) -> Answer:
    short, tall = sorted([a, b], key=lambda thing: thing.top - thing.bottom)
    lead = (tall.top - tall.bottom) - (short.top - short.bottom)
    return Answer(
        tall.category,
        options=[a.category, b.category],
        evidence=[("difference in height", lead, "m")],
        rationale=f"The {tall.category} is {lead:.1f} m taller than the {short.category}.",
        doubt="near_tie" if lead < 0.15 else None,
    )


PROGRAM = Program(
    family="taller_object",
    wordings=["From its own base to its top, which is taller: the {a} or the {b}?"],
    slots={"a": unique(), "b": unique()},
    answer=answer,
    unordered=["a", "b"],
)
