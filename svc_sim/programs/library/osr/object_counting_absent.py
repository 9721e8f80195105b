"""How many instances of a category a panorama shows, in whatever room, where it may show none.

Every instance that shows at all must be plainly visible. One that crosses the seam counts once. The
answer is 0 only if not a pixel shows of the category, or of anything that could be taken for it.
Kitchen counters are not counted.
"""

from roomsight.questions import (
    Answer,
    Program,
    Scene,
    bearing,
    maybe_category,
    points_on,
    told_turn,
)

# Each is often there and often missing, so that its name does not give the answer away.
COMMON = (
    "armchair, bookshelf, cart, coat rack, coffee machine, desk, dining table, fan, fireplace, "
    "floor lamp, guitar, laundry basket, mirror, plant, radiator, rug, stool, table lamp, towel, "
    "trash can, tv, wall clock, wardrobe"
)


def propose(scene: Scene) -> list[dict[str, str]]:
    """One missing category for every two that are there."""
    present = [kind for kind in COMMON.split(", ") if kind in scene.kinds]
    missing = [kind for kind in COMMON.split(", ") if kind in scene.missing]
    first = len(scene.things) % max(len(missing), 1)
    missing = (missing[first:] + missing[:first])[: (len(present) + 1) // 2]
    return [{"kind": kind} for kind in present + missing]


def answer(scene: Scene, kind: str) -> Answer:
    things, view = scene.all(kind), scene.views[0]
    angles = sorted([bearing(view.position, view.heading, thing.center) for thing in things])
    found = f"Measured from the middle of the panorama, there is one {kind} "
    found += ", one ".join([told_turn(angle) for angle in angles])
    if not things:
        found = f"All the way around, the panorama shows no {kind}"
    return Answer(
        len(things),
        objects=things,
        evidence=[("count", len(things), None), *[("bearing", a, "deg") for a in angles]],
        rationale=f"{found}. That makes {len(things)}.",
        doubt="hard_to_tell_apart" if kind == "kitchen counter" else None,
        drawing=points_on(things, view),
    )


PROGRAM = Program(
    family="osr/object_counting_absent",
    wordings=[
        "How many {kind:plural}, if any, does this panorama show, including any seen through a "
        "doorway? Reply with a number, which is 0 if it shows none.",
        "The left and right edges of this 360-degree picture join. Counting each once, how many "
        "{kind:plural} appear anywhere in it? Say 0 if none does.",
        "Search this panorama for {kind:plural}, whichever room they are in. How many are in "
        "view? If you find none, answer 0.",
        "This picture wraps right around the camera, and may or may not show any {kind:plural}. "
        "How many appear in it? Use 0 for none.",
    ],
    slots={"kind": maybe_category()},
    answer=answer,
    propose=propose,
    camera="panorama",
)
