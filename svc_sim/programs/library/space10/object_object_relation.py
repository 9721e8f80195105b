"""Which side of an anchor a target is on, and whether it is nearer the anchor than another object.

The side is for one who stands before the anchor and looks at its front, which some picture shows
from within 65 degrees. The target's centre is 40 to 140 degrees round from that front, and its
whole footprint is at least 0.3 m to that side of the anchor's centre. Nearness is the gap between
boxes: the smaller is 0.15 m or more, and the larger exceeds it by at least 0.5 m and 25% of itself.
Shared objects tie the pictures together.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, bearing, points_on, unique

PLAIN_FRONTS = ["sofa", "armchair", "tv", "tv stand", "wardrobe", "dresser", "cabinet", "bookshelf"]
PLAIN_FRONTS += ["refrigerator", "stove", "sink", "toilet", "washing machine", "dryer", "piano"]
PLAIN_FRONTS += ["fireplace", "painting", "mirror", "whiteboard", "projector screen", "wall clock"]


def answer(scene: Scene, anchor: Thing, target: Thing, other: Thing) -> Answer | Decline:
    front, center = anchor.front, anchor.center
    if front is None or anchor.category not in PLAIN_FRONTS:
        return Decline("no_clear_front")
    # Its own left is the right of one who faces it.
    offsets = [(y - center[1]) * front[0] - (x - center[0]) * front[1] for x, y in target.footprint]
    angle = bearing(center, front, target.center)
    side = "right" if angle < 0 else "left"
    near, far = sorted([target, other], key=lambda thing: scene.gap(anchor, thing))
    least, most = scene.gap(anchor, near), scene.gap(anchor, far)
    cameras = [scene.views[number - 1].position for number in scene.visible_in(anchor)]
    doubt = None
    if not any(abs(bearing(center, front, camera)) <= 65 for camera in cameras):
        doubt = "no_clear_front"
    elif not 40 <= abs(angle) <= 140 or (min(offsets) < 0.3 and max(offsets) > -0.3):
        doubt = "near_boundary"
    elif least < 0.15 or "ceiling" in (target.mount, other.mount):
        doubt = "too_close"
    elif most - scene.surface_gap(anchor, near) < max(0.5, 0.25 * most):
        doubt = "near_tie"

    def told(way: str, reach: str) -> str:
        where = f"The {target.category} is to the {way} of the {anchor.category}"
        return f"{where}, and {reach} it than the {other.category} is."

    truth = told(side, "nearer to" if near is target else "farther from")
    across = abs(sum(offsets) / len(offsets))
    return Answer(
        truth,
        objects=[anchor, target, other],
        options=[told(a, b) for a in ("left", "right") for b in ("nearer to", "farther from")],
        evidence=[(f"offset to the {side}", across, "m")]
        + [(f"gap to {t.category}", scene.gap(anchor, t), "m") for t in (target, other)],
        rationale=f"Facing the {anchor.category}, the {target.category} is {across:.1f} m to the "
        f"{side}. The {near.category} is {least:.1f} m from the {anchor.category} and the "
        f"{far.category} {most:.1f} m. {truth}",
        doubt=doubt or (None if scene.ties() else "views_not_tied"),
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="space10/object_object_relation",
    wordings=[
        "You stand before the {anchor} and face its front. Using your own left and right, and "
        "distances between closest points, which statement about the {target} and the {other} is "
        "true?",
        "I am looking straight at the front of the {anchor}. Which description of the {target} "
        "and the {other} is right, with left and right as I see them and distance as the gap "
        "between objects?",
        "Someone faces the front of the {anchor}. Which statement places the {target} correctly, "
        "compared with the {other}? Left and right are that person's, and distances run between "
        "closest points.",
        "Face the {anchor} from its front. Going by your left and right, and by the gaps between "
        "objects, how do the {target} and the {other} relate to it?",
    ],
    slots={"anchor": unique(), "target": unique(), "other": unique()},
    answer=answer,
    camera="corners",
)
