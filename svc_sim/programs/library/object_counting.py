"""How many instances of a category there are.

There are at least two, and all are visible. Kitchen counters are not counted, since two stretches
may be taken for one.
"""

from roomsight.questions import Answer, Program, Scene, category, points_on


def answer(scene: Scene, kind: str) -> Answer:
    things = scene.all(kind)
    doubt = None
    if len(things) < 2:  # Most categories have one instance, so "1" could be guessed.
        doubt = "only_one"
    elif kind == "kitchen counter":  # Stretches either side of a stove may be one, or two.
        doubt = "hard_to_tell_apart"
    firsts = [frame for thing in things for frame in scene.visible_in(thing)[:1]]
    met = ", ".join([f"{firsts.count(n)} in frame {n}" for n in sorted(set(firsts))])
    told = f"New {scene.plural(kind)} come into plain view: {met}. " if firsts else ""
    return Answer(
        len(things),
        objects=things,
        evidence=[("count", len(things), None)],
        rationale=f"{told}Counting each {kind} once, however often it is seen, "
        f"gives {len(things)}.",
        doubt=doubt,
        drawing=points_on(things),
    )


PROGRAM = Program(
    family="object_counting",
    wordings=[
        "How many {kind}(s) are in {place}?",
        "How many {kind:plural} are in {place}?",
        "How many {kind:plural} are there in {place}?",
        "Count the {kind:plural} in {place}. How many are there?",
        "What is the total number of {kind:plural} in {place}?",
    ],
    slots={"kind": category()},
    answer=answer,
    least=2,
)
