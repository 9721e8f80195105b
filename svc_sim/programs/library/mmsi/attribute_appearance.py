"""How many different objects of a kind some overlapping pictures show between them.

The kind is one that a home often has several of. It is visible in two or more pictures, and so is
plain to see wherever it is counted: no instance shows only as a sliver. Unless there is just one,
no picture shows a fifth of every instance. Shared objects tie the pictures together.
"""

from roomsight.questions import Answer, Decline, Program, Scene, category, points_on

SEVERAL = [
    *["chair", "office chair", "armchair", "stool", "nightstand", "side table", "bookshelf"],
    *["desk", "cabinet", "shelving unit", "plant", "painting", "window", "table lamp", "box"],
    *["floor lamp", "monitor", "towel", "vase"],
]


def answer(scene: Scene, kind: str) -> Answer | Decline:
    if kind not in SEVERAL:
        return Decline("could_be_guessed")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    things = scene.all(kind)
    counts = [len([t for t in things if v.number in scene.visible_in(t)]) for v in scene.views]
    shows_all = any(all(scene.shown_in(t, v) >= 0.2 for t in things) for v in scene.views)
    needs_several = sum(counts) > max(counts) and (len(things) == 1 or not shows_all)
    seen = [f"{count} in picture {n}" for n, count in enumerate(counts, 1) if count]
    repeats = sum(counts) - len(things)
    return Answer(
        len(things),
        objects=things,
        compared=ties,
        evidence=[("clear sightings", sum(counts), None), ("repeat sightings", repeats, None)],
        rationale=f"Counting {scene.plural(kind)} in clear view gives {', '.join(seen)}. "
        f"Lining the pictures up shows that {repeats or 'none'} of these "
        f"sightings {'is a repeat' if repeats < 2 else 'are repeats'}, which leaves {len(things)}.",
        doubt=None if needs_several else "one_picture_is_enough",
        drawing=points_on(things),
    )


PROGRAM = Program(
    family="mmsi/attribute_appearance",
    wordings=[
        "The pictures overlap. How many different {kind:plural} do they show between them?",
        "Counting each only once, even if several pictures show it, how many {kind:plural} appear?",
        "Some objects appear in more than one of the pictures. How many distinct {kind:plural} can "
        "be seen in all?",
        "Put the overlapping views together. How many separate {kind:plural} are pictured?",
    ],
    slots={"kind": category()},
    answer=answer,
    camera="views",
    choices=4,
    least=1,
)
