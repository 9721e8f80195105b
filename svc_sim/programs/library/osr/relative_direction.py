"""In a panorama: at an object, facing the closest of one category, where the closest of another is.

"Closest" is by the gap from the object stood at, among the instances that show in whatever room. It
must beat each other instance by 0.4 m and by 20% of the latter's distance, both by gap and between
centres on the floor plan. The bearing between centres is over 10 degrees inside its 45-degree
sector, and stays in it for three of the four corners of each footprint. Both other centres are at
least 0.6 m away, and 0.3 m apart. None of the three hangs from the ceiling, where its place on the
floor plan is hard to judge.
"""

from roomsight.questions import (
    EIGHT_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    category,
    floor_distance,
    locate,
    points_on,
    told_turn,
    unique,
)

WAYS = "front, back, left, right, front-left, front-right, back-left, or back-right"


def closest(scene: Scene, stand: Thing, kind: str) -> tuple[Thing, bool]:
    """The instance nearest to `stand`, and whether it is plainly so."""
    first, *others = sorted(scene.all(kind), key=lambda t: scene.gap(stand, t))
    gap, reach = scene.surface_gap(stand, first), floor_distance(stand.center, first.center)
    pairs = [(gap, scene.gap(stand, other)) for other in others]
    pairs += [(reach, floor_distance(stand.center, other.center)) for other in others]
    return first, all(far - near >= max(0.4, 0.2 * far) for near, far in pairs)


def answer(scene: Scene, stand: Thing, face: str, target: str) -> Answer | Decline:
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
    family="osr/relative_direction",
    wordings=[
        "If I am standing by the {stand} and facing the closest {face}, is the closest {target} "
        "to my " + WAYS + " in this PANORAMA?",
        "You are at the {stand} in this panorama, turned toward the {face} nearest to you. Which "
        "way from you is the {target} nearest to you? Reply " + WAYS + ".",
        "Someone at the {stand} in this 360-degree picture looks straight at the {face} closest "
        "to them. For them, where is the closest {target}: " + WAYS + "?",
        "This picture wraps right around the camera. Move to the {stand}, and from there face the "
        "nearest {face}. Is the nearest {target} then to your " + WAYS + "?",
    ],
    slots={"stand": unique(), "face": category(), "target": category()},
    answer=answer,
    camera="panorama",
)
