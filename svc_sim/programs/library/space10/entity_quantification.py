"""How many instances there are of each of two categories, in the room or open-plan space.

Every instance is visible, there are at least two of each, and the pictures show 80% of the floor.
Each count is offered beside its partner (2 with 3, 4 with 5, and so on), in all four combinations.
"""

from itertools import combinations

from roomsight.questions import Answer, Program, Scene, Thing, category, points_on

# Stretches of counter may be one or two, and a doorway is as much in the next room.
UNCLEAR = ["kitchen counter", "doorway", "door"]


def propose(scene: Scene) -> list[dict[str, list[str]]]:
    several = [kind for kind in scene.kinds if len(scene.all(kind)) > 1]
    return [{"kinds": list(two)} for two in combinations(several, 2)]


def per_picture(scene: Scene, things: list[Thing]) -> str:
    shown = [number for thing in things for number in scene.visible_in(thing)]
    return ", ".join([str(shown.count(view.number)) for view in scene.views])


def answer(scene: Scene, kinds: list[str]) -> Answer:
    first, second = [scene.all(kind) for kind in kinds]
    one, other = [scene.plural(kind) for kind in kinds]
    blocks = [[len(each) // 2 * 2, len(each) // 2 * 2 + 1] for each in (first, second)]
    doubt = None
    if min(len(first), len(second)) < 2:
        doubt = "only_one"
    elif any(kind in UNCLEAR for kind in kinds):
        doubt = "hard_to_tell_apart"
    elif scene.floor_seen < 0.8:
        doubt = "floor_not_seen"
    return Answer(
        f"{len(first)} {one}, {len(second)} {other}",
        objects=[*first, *second],
        options=[f"{a} {one}, {b} {other}" for a in blocks[0] for b in blocks[1]],
        evidence=[(one, len(first), None), (other, len(second), None)],
        rationale=f"Picture by picture, the {one} in clear view number "
        f"{per_picture(scene, first)}, and the {other} {per_picture(scene, second)}. "
        "Counting each object once, however many pictures show it, gives "
        f"{len(first)} {one} and {len(second)} {other}.",
        doubt=doubt,
        drawing=points_on([*first, *second]),
        fill={"one": one, "other": other},
    )


PROGRAM = Program(
    family="space10/entity_quantification",
    wordings=[
        "Which option gives the right numbers of {one} and of {other} in {place}?",
        "Count the {one} in {place}, and then the {other}. Which tally is right on both?",
        "I am listing the contents of {place}. Which entry has both the {one} and the {other} "
        "counted correctly?",
        "Taking all the pictures together, which pair of counts fits the {one} and the {other} in "
        "{place}?",
    ],
    slots={"kinds": category(2)},
    answer=answer,
    propose=propose,
    camera="corners",
)
