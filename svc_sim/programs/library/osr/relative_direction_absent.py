"""In a panorama: at an object, facing the closest of one category, where the closest of another is.

If either category is absent, the answer is `not found`. One is absent only if not a pixel shows of
it, or of anything that could be taken for it.

"Closest" is by the gap from the object stood at, among the instances that show in whatever room. It
must beat each other instance by 0.4 m and by 20% of the latter's distance, both by gap and between
centres on the floor plan. The bearing between centres is over 10 degrees inside its 45-degree
sector, and stays in it for three of the four corners of each footprint. Both other centres are at
least 0.6 m away, and 0.3 m apart. None of the three hangs from the ceiling, where its place on the
floor plan is hard to judge.
"""

from itertools import permutations
from typing import Any

from roomsight.questions import (
    EIGHT_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    floor_distance,
    locate,
    maybe_category,
    points_on,
    told_turn,
    unique,
)

WAYS = "front, back, left, right, front-left, front-right, back-left, or back-right"
# Each is often there and often missing, so that its name does not give the answer away.
COMMON = (
    "armchair, bookshelf, cart, coat rack, coffee machine, desk, dining table, fan, fireplace, "
    "floor lamp, guitar, laundry basket, mirror, plant, radiator, rug, stool, table lamp, towel, "
    "trash can, tv, wall clock, wardrobe"
)


def closest(scene: Scene, stand: Thing, kind: str) -> tuple[Thing, bool]:
    """The instance nearest to `stand`, and whether it is plainly so."""
    first, *others = sorted(scene.all(kind), key=lambda t: scene.gap(stand, t))
    gap, reach = scene.surface_gap(stand, first), floor_distance(stand.center, first.center)
    pairs = [(gap, scene.gap(stand, other)) for other in others]
    pairs += [(reach, floor_distance(stand.center, other.center)) for other in others]
    return first, all(far - near >= max(0.4, 0.2 * far) for near, far in pairs)


def propose(scene: Scene) -> list[dict[str, Any]]:
    """Sound questions, and a copy of each with one category changed to a missing one.

    Selection thins out the commonest answer, which leaves about a third of them `not found`.
    """
    present = [kind for kind in COMMON.split(", ") if kind in scene.kinds]
    missing = [kind for kind in COMMON.split(", ") if kind in scene.missing]
    pairs = list(permutations(present, 2))
    triples = [(s, f, t) for s in scene.nameable for f, t in pairs if s.category not in (f, t)]
    sound: list[dict[str, Any]] = []
    for stand, face, target in triples[:: len(triples) // 120 + 1]:
        reply = answer(scene, stand, face, target)
        if isinstance(reply, Answer) and reply.doubt is None:
            sound.append({"stand": stand, "face": face, "target": target})
    changed = [
        {**one, ("face", "target")[n % 2]: missing[n % len(missing)]}
        for n, one in enumerate(sound if missing else [], len(scene.things))
    ]
    return sound + changed


def answer(scene: Scene, stand: Thing, face: str, target: str) -> Answer | Decline:
    absent = [kind for kind in (face, target) if not scene.all(kind)]
    if absent:
        return Answer(
            "not found",
            objects=[stand],
            evidence=[(f"count of {kind}", len(scene.all(kind)), None) for kind in (face, target)],
            rationale=f"The panorama shows the {stand.category} but no {' and no '.join(absent)}, "
            "so the answer is not found.",
        )
    (ahead, plain_ahead), (goal, plain_goal) = [closest(scene, stand, k) for k in (face, target)]
    name, angle, doubt = locate(stand, ahead, goal, EIGHT_WAYS)
    if name is None:
        return Decline("same_spot")
    if any(thing.mount == "ceiling" for thing in (stand, ahead, goal)):
        doubt = doubt or "depends_on_the_spot"
    gaps = [scene.gap(stand, ahead), scene.gap(stand, goal)]
    return Answer(
        name,
        objects=[stand, ahead, goal],
        compared=scene.all(face) + scene.all(target),
        evidence=[
            (f"gap to {face}", gaps[0], "m"),
            (f"gap to {target}", gaps[1], "m"),
            ("bearing", angle, "deg"),
        ],
        rationale=f"From the {stand.category}, the closest {face} is {gaps[0]:.1f} m away and the "
        f"closest {target} {gaps[1]:.1f} m. Facing that {face}, the {target} is "
        f"{told_turn(angle)}: {name}.",
        doubt=doubt if plain_ahead and plain_goal else "near_tie",
        drawing=points_on([goal]),
    )


PROGRAM = Program(
    family="osr/relative_direction_absent",
    wordings=[
        "I am at the {stand} in this panorama, facing the {face} closest to me. Is the closest "
        "{target} to my " + WAYS + '? If it shows no {face} or no {target}, reply "not found".',
        "You are at the {stand} in this panorama, turned toward the {face} nearest to you. Which "
        "way from you is the {target} nearest to you? Reply " + WAYS + '; or "not found" if '
        "either is not in view.",
        "Someone at the {stand} in this 360-degree picture looks straight at the {face} closest "
        "to them. For them, where is the closest {target}: " + WAYS + '? Say "not found" if the '
        "picture lacks any of these objects.",
        'This picture wraps right around the camera. Answer "not found" if an object that I name '
        "does not appear in it. Move to the {stand}, and from there face the nearest {face}. Is "
        "the nearest {target} then to your " + WAYS + "?",
    ],
    slots={"stand": unique(), "face": maybe_category(), "target": maybe_category()},
    answer=answer,
    propose=propose,
    camera="panorama",
)
