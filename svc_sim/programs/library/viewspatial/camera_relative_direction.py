"""Where one object is from another, as the camera sees them.

The offset between their centres is split along the camera's right, its level heading (`behind` is
farther along it, `in front` nearer) and the vertical. If the second largest part is under 45% of
the largest, the answer is the largest alone, and is asked only under 35%; the options are the two
ways along the largest and the smallest. Otherwise it is both, asked only over 55%; the options are
the four pairings of those two axes.

Each part in the answer is at least 0.3 m, and at least 80% of the mean of the two boxes' lengths
along it. The centres must agree with it in the picture too, by 5% of its width or height; for
depth, the one behind must be 15% farther from the lens. Where the answer is one part alone, the
wrong axis on offer, unless it is depth, shows in the picture at most half as much as the right
one; or if the right one is depth, by at most 6%. Neither object rests on the other, is a rug or
hangs from the ceiling, since common sense would then say which is higher.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    distance,
    from_camera,
    in_picture,
    points_on,
    unique,
)

SIDE, DEPTH, HEIGHT = 0, 1, 2
NAMES = [["left", "right"], ["in front", "behind"], ["below", "above"]]
TOLD = [["to the left", "to the right"], ["nearer", "farther away"], ["lower", "higher"]]


def lengths(view: View, thing: Thing) -> list[float]:
    corners = [from_camera(view, (*corner, 0)) for corner in thing.footprint]
    flat = [max([c[n] for c in corners]) - min([c[n] for c in corners]) for n in (SIDE, DEPTH)]
    return [*flat, thing.top - thing.bottom]


def answer(scene: Scene, target: Thing, anchor: Thing) -> Answer | Decline:
    view = scene.views[0]
    there, here = in_picture(view, target.center), in_picture(view, anchor.center)
    if there is None or here is None:
        return Decline("never_seen_whole")
    end, start = from_camera(view, target.center), from_camera(view, anchor.center)
    offset = [end[n] - start[n] for n in range(3)]
    least, second, most = sorted(range(3), key=lambda n: round(abs(offset[n]), 6))
    ratio = abs(offset[second]) / max(abs(offset[most]), 0.001)
    axes = [most] if ratio < 0.45 else sorted([most, second], reverse=True)
    name = " and ".join([NAMES[n][int(offset[n] > 0)] for n in axes])
    options = [f"{a} and {b}" for a in NAMES[axes[0]] for b in NAMES[axes[-1]]]
    ranges = [distance(view.position, thing.center) for thing in (target, anchor)]
    apparent = [there[0] - here[0], (ranges[0] - ranges[1]) / min(ranges), here[1] - there[1]]
    doubt = "near_boundary" if 0.35 <= ratio <= 0.55 else None
    if len(axes) == 1:
        options = NAMES[most] + NAMES[least]
        allowed = 0.06 if most == DEPTH else abs(apparent[most]) / 2
        if least != DEPTH and abs(apparent[least]) > allowed:
            doubt = "looks_otherwise"
    spans = [lengths(view, target), lengths(view, anchor)]
    for n in axes:
        if abs(offset[n]) < max(0.3, 0.4 * (spans[0][n] + spans[1][n])):
            doubt = "depends_on_the_spot"
        elif apparent[n] * (1 if offset[n] > 0 else -1) < (0.15 if n == DEPTH else 0.05):
            doubt = "looks_otherwise"
    for one, other in [(target, anchor), (anchor, target)]:
        if one.support == other.id or one.mount == "ceiling" or one.category == "rug":
            doubt = "common_sense"
    told = [f"{abs(offset[n]):.1f} m {TOLD[n][int(offset[n] > 0)]}" for n in (most, second, least)]
    return Answer(
        name,
        objects=[target, anchor],
        options=options,
        evidence=[(f"offset {TOLD[n][1]}", offset[n], "m") for n in range(3)],
        rationale=f"Seen from the camera and measured from the {anchor.category}, the "
        f"{target.category} is {told[0]}, {told[1]} and {told[2]}. So it is mainly {name}.",
        doubt=doubt,
        drawing=points_on([target], view),
    )


PROGRAM = Program(
    family="viewspatial/camera_relative_direction",
    wordings=[
        "From the camera's perspective, which best describes where the {target} is relative to "
        'the {anchor}? "In front" would mean nearer the camera.',
        "You are taking this photo. Compared with the {anchor}, where is the {target}, mainly? "
        'Use your own left and right; "behind" would mean farther from you.',
        "Which best gives the direction from the {anchor} to the {target}, as the camera sees "
        'them? Take "in front" as toward the camera, and "above" as higher off the floor.',
        "For the viewer of this picture, how is the {target} mainly placed with respect to the "
        '{anchor}? Left and right are the viewer\'s, and "behind" would be deeper into the scene.',
    ],
    slots={"target": unique(), "anchor": unique()},
    answer=answer,
    camera="photo",
)
