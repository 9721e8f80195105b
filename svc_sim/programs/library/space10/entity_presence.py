"""Which list of three categories is wholly present in the room, or wholly absent from it.

The six categories form three pairs, each of one present and one absent, and a list takes one from
each pair. Every category is in two of the four lists, so no list stands out. A present one is
visible. An absent one is usual in such a room, and nothing in view could be taken for it. The
pictures show 80% of the floor.
"""

from itertools import combinations
from typing import Any

from roomsight.questions import Answer, Decline, Program, Scene, choice, maybe_category, points_on

STATES = ["present", "absent"]
# Rooms often have these and often lack them, so a name alone tells little.
OPTIONAL = ["armchair", "backpack", "bench", "bookshelf", "cart", "coat rack", "coffee machine"]
OPTIONAL += ["desk", "dog bed", "dresser", "fan", "fireplace", "floor lamp", "guitar", "kettle"]
OPTIONAL += ["laptop", "laundry basket", "mirror", "painting", "piano", "plant", "printer", "rug"]
OPTIONAL += ["radiator", "shelving unit", "stool", "suitcase", "table lamp", "teddy bear", "towel"]
OPTIONAL += ["toaster", "trash can", "vacuum cleaner", "wall clock", "whiteboard"]
MOST_TRIPLES = 12


def triples(names: list[str]) -> list[tuple[str, ...]]:
    found: list[tuple[str, ...]] = list(combinations([n for n in names if n in OPTIONAL], 3))
    return found[:: len(found) // MOST_TRIPLES + 1]


def propose(scene: Scene) -> list[dict[str, Any]]:
    return [
        {"kinds": [name for n in range(3) for name in sorted([here[n], gone[n]])], "state": state}
        for here in triples(scene.kinds)
        for gone in triples(scene.missing)
        for state in STATES
    ]


def answer(scene: Scene, kinds: list[str], state: str) -> Answer | Decline:
    pairs = [sorted(kinds[n : n + 2], key=lambda kind: not scene.all(kind)) for n in (0, 2, 4)]
    here, gone = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if not all(scene.all(kind) for kind in here) or any(scene.all(kind) for kind in gone):
        return Decline("tie")
    right, wrong = (here, gone) if state == "present" else (gone, here)
    lists = [right] + [[(right if n == kept else wrong)[n] for n in range(3)] for kept in range(3)]
    options = [", ".join(sorted(names)) for names in lists]
    things = [thing for kind in here for thing in scene.all(kind)]
    return Answer(
        options[0],
        objects=things,
        options=sorted(options),
        evidence=[(scene.plural(kind), len(scene.all(kind)), None) for kind in kinds],
        rationale=f"The pictures show the {here[0]}, the {here[1]} and the {here[2]}, but no "
        f"{gone[0]}, {gone[1]} or {gone[2]}. So the list that is wholly "
        f"{state} is: {options[0]}.",
        doubt="floor_not_seen" if scene.floor_seen < 0.8 else None,
        drawing=points_on(things) if state == "present" else None,
    )


PROGRAM = Program(
    family="space10/entity_presence",
    wordings=[
        "Some of these are in {place} and some are not: {kinds}. In which list are all three "
        "things {state}?",
        "Look over {place} for the following: {kinds}. Which group is made up only of things that "
        "are {state}?",
        "I searched {place} for six things ({kinds}). On one of these lists, every item turned "
        "out to be {state}. Which list is it?",
        "Check {place} for these objects ({kinds}), and pick the set whose members are all "
        "{state}.",
    ],
    slots={"kinds": maybe_category(6), "state": choice(STATES)},
    answer=answer,
    propose=propose,
    camera="corners",
)
