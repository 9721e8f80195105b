"""Which of two objects is taller, and which of another two is wider.

Height runs from an object's own bottom to its top. Width is the longer level side of its box. In
each pair the larger is at least 25% and 0.15 m larger, and some picture shows 80% of each object.
A pair is proposed only where the larger one's category is usually under 20% larger, or smaller.
"""

from itertools import permutations
from typing import Any

from roomsight.questions import Answer, Program, Scene, Thing, points_on, unique

# Their boxes take in a tap, handle, rail, headboard or stand, which a viewer may not.
UNCLEAR = ["sink", "bathtub", "suitcase", "towel", "kitchen counter", "bed", "doorway", "guitar"]
UNCLEAR += ["ceiling light", "rug", "pan", "tennis racket", "person"]
# Their width is that of a thin foot, hook or cage, which is hard to judge.
SPINDLY = ["coat rack", "floor lamp", "fan", "vacuum cleaner"]


def height(thing: Thing) -> float:
    return thing.top - thing.bottom


def width(thing: Thing) -> float:
    return max(thing.size[:2])


def differ(a: float, b: float) -> bool:
    return max(a, b) >= max(1.25 * min(a, b), min(a, b) + 0.15)


def is_plain(scene: Scene, thing: Thing) -> bool:
    upright = abs(height(thing) - thing.size[2]) < 0.01
    return upright and thing.category not in UNCLEAR and scene.share_shown(thing) >= 0.8


def propose(scene: Scene) -> list[dict[str, Any]]:
    things = [thing for thing in scene.nameable if is_plain(scene, thing)]
    usual = {thing.id: scene.usual_size(thing.category) or thing.size for thing in things}
    heights = [(t, height(t), usual[t.id][2]) for t in things]
    widths = [(t, width(t), max(usual[t.id][:2])) for t in things if t.category not in SPINDLY]
    tall, wide = [
        [
            sorted([a[0], b[0]], key=lambda thing: thing.category)
            for a, b in permutations(rows, 2)
            if a[1] > b[1] and differ(a[1], b[1]) and a[2] < 1.2 * b[2]
        ]
        for rows in (heights, widths)
    ]
    return [{"tall": one, "wide": two} for one in tall for two in wide]


def answer(scene: Scene, tall: list[Thing], wide: list[Thing]) -> Answer:
    low, high = sorted(tall, key=height)
    slim, broad = sorted(wide, key=width)
    firsts = [f"The {a.category} is taller than the {b.category}" for a, b in (tall, tall[::-1])]
    seconds = [f"the {a.category} is wider than the {b.category}" for a, b in (wide, wide[::-1])]
    doubt = None if differ(height(low), height(high)) else "near_tie"
    doubt = doubt if differ(width(slim), width(broad)) else "near_tie"
    truth = f"{firsts[tall.index(high)]}, and {seconds[wide.index(broad)]}."
    names = sorted({f"the {thing.category}" for thing in [*tall, *wide]})
    return Answer(
        truth,
        objects=[*tall, *wide],
        options=[f"{first}, and {second}." for first in firsts for second in seconds],
        evidence=[(f"height of {t.category}", height(t), "m") for t in tall]
        + [(f"width of {t.category}", width(t), "m") for t in wide],
        rationale=f"The {high.category} is {height(high):.2f} m tall and the {low.category} "
        f"{height(low):.2f} m. The {broad.category} is {width(broad):.2f} m wide and the "
        f"{slim.category} {width(slim):.2f} m. {truth}",
        doubt=doubt if all(is_plain(scene, t) for t in [*tall, *wide]) else "unclear_extent",
        drawing=points_on([high] if high is broad else [high, broad]),
        fill={"things": f"{', '.join(names[:-1])} and {names[-1]}"},
    )


PROGRAM = Program(
    family="space10/size_assessment",
    wordings=[
        "Look at {things}. Which statement is right in both its halves? Height is from an "
        "object's own bottom to its top, and width is its longer horizontal side.",
        "Take an object's height from its own base to its top, and its width along its longer "
        "horizontal side. Which pair of comparisons holds for {things}?",
        "I measured {things}: each from its own bottom to its top for height, and along its "
        "longer horizontal side for width. Which of my notes is correct?",
        "Compare the real sizes of {things}. If height runs from an object's own base to its top, "
        "and width is its longer horizontal side, which is true?",
    ],
    slots={"tall": unique(2), "wide": unique(2)},
    answer=answer,
    propose=propose,
    camera="corners",
)
