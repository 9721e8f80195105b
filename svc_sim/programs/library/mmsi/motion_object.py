"""Which way an object was moved across the floor between two pictures, as the earlier one sees it.

Its centre moves at least 0.5 m. The direction is at least 15 degrees from a boundary when taken
from the earlier camera's heading, and the same, by as much, when taken from that camera's line of
sight to the object. The object is visible in both pictures, and things that stay put tie them
together. The camera may move a little too.
"""

from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    bearing,
    floor_distance,
    heading,
    named_turn,
    path_through,
    told_turn,
    unique,
    view,
    ways,
)

MOVES = ["away from the camera", "to the right", "toward the camera", "to the left"]


def propose(scene: Scene) -> list[dict[str, Any]]:
    return [
        {"thing": thing, "before": before, "after": after}
        for thing in scene.things
        for before in scene.views
        for after in scene.views
        if scene.posed(thing, before).center != scene.posed(thing, after).center
    ]


def answer(scene: Scene, thing: Thing, before: View, after: View) -> Answer | Decline:
    start, end = scene.posed(thing, before).center, scene.posed(thing, after).center
    if (metres := floor_distance(start, end)) < 0.5:
        return Decline("no_plain_move")
    if not all(one.number in scene.visible_in(thing) for one in (before, after)):
        return Decline("not_visible")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    angle = bearing(start, before.heading, end)
    name, doubt = named_turn(angle, ways(MOVES), 15)
    along_sight = named_turn(bearing(start, heading(before.position, start), end), ways(MOVES), 15)
    return Answer(
        str(name),
        objects=[thing],
        compared=ties,
        options=MOVES,
        evidence=[("distance moved", metres, "m"), ("bearing of the move", angle, "deg")],
        rationale=f"Against things that stay put, such as the {ties[0].category}, the "
        f"{thing.category} shifts by {metres:.1f} m. Its path is {told_turn(angle)} of the "
        f"way that picture {before.number} looks: it moved {name}.",
        doubt=doubt if along_sight == (name, None) else "near_boundary",
        drawing=path_through([start[:2], end[:2]], before),
    )


PROGRAM = Program(
    family="mmsi/motion_object",
    wordings=[
        "Picture {before} was taken before picture {after}. As seen in picture {before}, which way "
        "was the {thing} mainly moved in between?",
        "Someone shifted the {thing} after picture {before}, and picture {after} shows the result. "
        "From the viewpoint of picture {before}, in which direction did it go?",
        "The camera may have moved a little from picture {before} to picture {after}. Which way "
        "did the {thing} itself move across the floor, as the camera of picture {before} sees it?",
        "You took picture {before}. Later, picture {after} finds the {thing} in a new place. From "
        "where you stood at first, which best describes its movement?",
    ],
    slots={"thing": unique(), "before": view(), "after": view()},
    answer=answer,
    propose=propose,
    camera="motion",
)
