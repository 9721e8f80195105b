"""Which of four purposes is served by the object nearest to an anchor, by the gap between boxes.

What serves a purpose comes from the table of uses; the slots pick one purpose for each of four
categories. The winner plainly serves its purpose, and is at least 0.15 m from the anchor. Whatever
serves another option, even arguably, is farther by at least 0.5 m and 25% of its own gap. The
anchor itself serves none of the four, even arguably.
Shared objects tie the pictures together.
"""

from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    Use,
    category,
    number,
    points_on,
    unique,
)

VARIANTS = [0, 1]


def use_of(scene: Scene, anchor: Thing, kind: str, variant: float) -> Use | None:
    # A ceiling light serves from where it is, and a door may belong to the next room.
    uses = [u for u in scene.uses if kind in u.by and not {"ceiling light", "door"} & set(u.by)]
    uses = [use for use in uses if anchor.category not in use.by + use.arguably]
    return uses[int(variant) % len(uses)] if uses else None


def nearest(scene: Scene, anchor: Thing, kinds: tuple[str, ...]) -> tuple[float, Thing]:
    serving = [(scene.gap(anchor, t), t) for t in scene.things if t.category in kinds]
    return min(serving, key=lambda row: round(row[0], 4))


def is_clear(least: float, rival: float) -> bool:
    return rival - least >= max(0.5, 0.25 * rival)


def propose(scene: Scene) -> list[dict[str, Any]]:
    found = []
    for row, anchor in enumerate(scene.nameable):
        variant = VARIANTS[row % 2]
        plain, loose = {}, {}
        for kind in scene.kinds:
            use = use_of(scene, anchor, kind, variant)
            if use is not None:
                plain[kind] = nearest(scene, anchor, use.by)[0]
                loose[kind] = nearest(scene, anchor, use.by + use.arguably)[0]
        for kind, least in plain.items():
            far = [other for other in loose if is_clear(least, loose[other])]
            for n in range(len(far) - 2):
                kinds = sorted([kind, *far[n : n + 3]])
                found.append({"anchor": anchor, "kinds": kinds, "variant": variant})
    return found


def answer(scene: Scene, anchor: Thing, kinds: list[str], variant: float) -> Answer | Decline:
    uses = [use for use in [use_of(scene, anchor, kind, variant) for kind in kinds] if use]
    if len({use.purpose for use in uses}) < 4 or anchor.mount == "ceiling":
        return Decline("no_plain_use")
    uses = sorted(uses, key=lambda use: round(nearest(scene, anchor, use.by)[0], 4))
    things = [nearest(scene, anchor, use.by)[1] for use in uses]
    gaps = [scene.gap(anchor, thing) for thing in things]
    rival = min([nearest(scene, anchor, use.by + use.arguably)[0] for use in uses[1:]])
    doubt = "too_close" if gaps[0] < 0.15 else None
    if not is_clear(scene.surface_gap(anchor, things[0]), rival):
        doubt = "near_tie"
    rows = [f"to {uses[n].purpose}, the {things[n].category} at {gaps[n]:.1f} m" for n in range(4)]
    purposes = sorted([use.purpose for use in uses])
    return Answer(
        uses[0].purpose,
        objects=[anchor, things[0]],
        compared=things[1:],
        options=purposes,
        evidence=[(f"gap to {uses[n].purpose}", gaps[n], "m") for n in range(4)],
        rationale=f"From the {anchor.category}, the nearest things that serve are: "
        f"{'; '.join(sorted(rows))}. The {things[0].category} is closest, so the answer is to "
        f"{uses[0].purpose}.",
        doubt=doubt or (None if scene.ties() else "views_not_tied"),
        drawing=points_on([things[0]]),
        fill={"purposes": f"{', '.join(purposes[:-1])}, or {purposes[-1]}"},
    )


PROGRAM = Program(
    family="space10/function_reasoning",
    wordings=[
        "I am at the {anchor} in {place}, and I might {purposes}. For which of these is the thing "
        "that I need the smallest gap away from the {anchor}?",
        "It takes some object in {place} to {purposes}. Measuring between closest points, which "
        "could I do nearest to the {anchor}?",
        "Think of what I would use in {place} to {purposes}. Which activity's object leaves the "
        "smallest gap to the {anchor}?",
        "I want to {purposes}, using something in {place} that is as close to the {anchor} as can "
        "be, edge to edge. Which should I choose?",
    ],
    slots={"anchor": unique(), "kinds": category(4), "variant": number(VARIANTS)},
    answer=answer,
    propose=propose,
    camera="corners",
)
