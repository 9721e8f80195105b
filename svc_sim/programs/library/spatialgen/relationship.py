"""Whether a statement about two objects in one picture is true.

Left and right hold in the picture, where the two do not overlap sideways, and in the room, by
0.3 m. Nearer and farther hold by 0.5 m and 20% between centres, and for the nearest corners too.
The target is a point on each, the subject first.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    choice,
    distance,
    floor_distance,
    from_camera,
    points_on,
    unique,
)

LEFT, RIGHT = "to the left of", "to the right of"
NEARER, FARTHER = "closer to the camera than", "farther from the camera than"


def answer(scene: Scene, a: Thing, b: Thing, relation: str) -> Answer | Decline:
    photo = scene.views[0]
    first, second = scene.spot(a, photo), scene.spot(b, photo)
    if first is None or second is None:
        return Decline("not_visible")
    if relation in (LEFT, RIGHT):
        values = [from_camera(photo, t.center)[0] for t in (a, b)]
        one, other = (first, second) if values[0] < values[1] else (second, first)
        clear = abs(values[0] - values[1]) > 0.3 and one.bounds[2] <= other.bounds[0]
        told = [f"{100 * spot.x:.0f}% of the way across the picture" for spot in (first, second)]
    else:
        values = [distance(photo.position, t.center) for t in (a, b)]
        near, far = (a, b) if values[0] < values[1] else (b, a)
        corners = [
            min([floor_distance(photo.position, p) for p in t.footprint]) for t in (near, far)
        ]
        ahead = [from_camera(photo, t.center)[1] for t in (near, far)]
        clear = max(values) > max(1.2 * min(values), min(values) + 0.5)
        clear = clear and corners[1] > corners[0] + 0.2 and ahead[1] > ahead[0] + 0.3
        told = [f"{x:.1f} m from the camera" for x in values]
    holds = (values[0] < values[1]) == (relation in (LEFT, NEARER))
    what = "offset to the right" if relation in (LEFT, RIGHT) else "distance"
    return Answer(
        "yes" if holds else "no",
        objects=[a, b],
        options=["yes", "no"],
        evidence=[(f"{what} of {t.category}", values[n], "m") for n, t in enumerate([a, b])],
        rationale=f"The {a.category} is {told[0]}, and the {b.category} is {told[1]}. "
        f"So the {a.category} is {'' if holds else 'not '}{relation} the {b.category}.",
        doubt=None if clear else "near_tie",
        drawing=points_on([a, b], photo),
    )


PROGRAM = Program(
    family="spatialgen/relationship",
    wordings=[
        "As this picture shows them, is the {a} {relation} the {b}?",
        "Is this caption true of the picture? The {a} is {relation} the {b}.",
        "Seen from the camera, would it be right to say that the {a} is {relation} the {b}?",
        "Someone who took this photo says that the {a} is {relation} the {b}. Are they right?",
    ],
    slots={"a": unique(), "b": unique(), "relation": choice([LEFT, RIGHT, NEARER, FARTHER])},
    answer=answer,
    camera="photo",
)
