"""How the camera moved from one picture to the other: a step, a turn on the spot, or both.

A step is at least 0.4 m on the floor plan, named from the heading before it and at least 15 degrees
from a boundary. A turn is at least 10 degrees: left or right, or else a tilt up or down. What is
not named is next to nothing: under 0.05 m, or 3 degrees. The options are four steps, four turns, or
the true step and its opposite with each way of turning. Shared objects tie the pictures together.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    View,
    bearing,
    floor_distance,
    named_turn,
    told_turn,
    turn_between,
    view,
    ways,
)

STEPS = ["moved forward", "moved right", "moved backward", "moved left"]
TURNS = ["turned left", "turned right", "tilted up", "tilted down"]


def answer(scene: Scene, before: View, after: View) -> Answer | Decline:
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    metres = floor_distance(before.position, after.position)
    yaw, dip = turn_between(before.heading, after.heading), after.tilt - before.tilt
    limits = [(metres, 0.05, 0.4), (abs(yaw), 3, 10), (abs(dip), 3, 10)]
    steps, turns, tilts = [size >= least for size, _, least in limits]
    if any(nil <= size < least for size, nil, least in limits) or tilts == (steps or turns):
        return Decline("no_plain_move")
    evidence = [("step", metres, "m"), ("turn right", yaw, "deg"), ("tilt down", dip, "deg")]
    name = TURNS[2 + int(dip > 0)] if tilts else TURNS[int(yaw > 0)]
    swing = f"{abs(dip):.0f} degrees {'down' if dip > 0 else 'up'}" if tilts else told_turn(yaw)
    options, doubt = TURNS, None
    how = f"Near and far things shift alike, so the camera stayed in place and swung {swing}"
    if steps:
        angle = bearing(before.position, before.heading, after.position)
        step, doubt = named_turn(angle, ways(STEPS), 15)
        evidence.append(("bearing of the step", angle, "deg"))
        how = f"Near things change more than far ones: the camera {step} by {metres:.1f} m"
        if turns:
            both = STEPS[STEPS.index(str(step)) % 2 :: 2]
            options = [f"{one} and {turn}" for one in both for turn in TURNS[:2]]
            name, how = f"{step} and {name}", f"{how}, and its heading swung {swing}"
        else:
            name, options, how = str(step), STEPS, f"{how}, with its heading unchanged"
    return Answer(
        name,
        objects=ties,
        options=options,
        evidence=evidence,
        rationale=f"Follow the {ties[0].category} and the things nearby from picture "
        f"{before.number} to picture {after.number}. {how}. So it {name}.",
        doubt=doubt,
    )


PROGRAM = Program(
    family="mmsi/motion_camera",
    wordings=[
        "Picture {before} was taken first, then picture {after}. From its own point of view at the "
        "start, what did the camera do in between?",
        "How did the camera get from picture {before} to picture {after}? Directions are the "
        "camera's own in picture {before}.",
        "I took picture {before}, and a moment later picture {after}. Going by my left and right "
        "at the start, which best describes what my camera did?",
        "A first-person video starts on picture {before} and ends on picture {after}. Which motion "
        "did the camera make, relative to the way it faced at first?",
    ],
    slots={"before": view(), "after": view()},
    answer=answer,
    camera="move",
)
