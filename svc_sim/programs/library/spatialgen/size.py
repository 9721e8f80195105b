"""Which of two marked objects is really taller, or longer, whatever size it looks in the picture.

Height is from an object's own base to its top, and length is the longest side of its box. One is at
least 1.35 times the other, and 80% of each shows. Neither is a rug, when heights are compared. The
target is the mask of the larger.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    choice,
    mask_of,
    unnamed,
)

# A ring on one of these may be taken for a part of it, or for what is built into it.
UNCLEAR = ["sink", "suitcase", "towel", "kitchen counter", "doorway", "bookshelf", "shelving unit"]
TALLER, LONGER = "taller, from its own base to its top", "larger along its longest side"


def answer(scene: Scene, a: Thing, b: Thing, measure: str) -> Answer | Decline:
    photo = scene.views[0]
    first, second = scene.spot(a, photo), scene.spot(b, photo)
    if first is None or second is None or min(first.inset, second.inset) < 0.012:
        return Decline("too_small_to_mark")
    # A ring on a table's foot may be taken for the rug under it.
    if any(t.category != "rug" and s.position[2] < 0.1 for t, s in [(a, first), (b, second)]):
        return Decline("too_small_to_mark")
    if abs(first.x - second.x) + abs(first.y - second.y) < 0.15:
        return Decline("too_close")
    if any(
        t.category in UNCLEAR or (t.category in ("bed", "sofa") and t.variant != "bare")
        for t in (a, b)
    ):
        return Decline("unclear_extent")
    if measure == TALLER and "rug" in (a.category, b.category):
        return Decline("common_sense")
    if min(scene.shown_in(a, photo), scene.shown_in(b, photo)) < 0.8:
        return Decline("never_seen_whole")
    sizes = [t.top - t.bottom if measure == TALLER else max(t.size) for t in (a, b)]
    letter, larger = ("A", a) if sizes[0] > sizes[1] else ("B", b)
    word = "tall" if measure == TALLER else "long"
    return Answer(
        f"object {letter}",
        objects=[a, b],
        options=["object A", "object B"],
        evidence=[("size of A", sizes[0], "m"), ("size of B", sizes[1], "m")],
        rationale=f"A, the {a.category}, is {first.depth:.1f} m away and {sizes[0]:.2f} m {word}. "
        f"B, the {b.category}, is {second.depth:.1f} m away and {sizes[1]:.2f} m {word}. "
        f"So {letter} is {word}er.",
        doubt="near_tie" if max(sizes) < max(1.35 * min(sizes), min(sizes) + 0.1) else None,
        drawing=mask_of([larger], photo),
        marks=[("A", first), ("B", second)],
    )


PROGRAM = Program(
    family="spatialgen/size",
    wordings=[
        "Two objects are marked A and B. In the real world, which whole object is {measure}?",
        "Which of the objects under rings A and B is really {measure}?",
        "Allowing for how far away each is, which marked object is {measure}: A or B?",
        "If objects A and B stood side by side, which would be {measure}?",
    ],
    slots={"a": unnamed(), "b": unnamed(), "measure": choice([TALLER, LONGER])},
    answer=answer,
    unordered=["a", "b"],
    camera="photo",
)
