"""Which of four pictures shows the view after a stated step or turn of the camera.

Each option is the view after a different pure move: a step forward, back, left or right, or a turn
on the spot to the left or right.
"""

from roomsight.questions import (
    FOUR_WAYS,
    Answer,
    Decline,
    Program,
    Scene,
    View,
    bearing,
    floor_distance,
    from_camera,
    named_turn,
    turn_between,
    view,
)

STEPS = {"front": "forward", "back": "backward", "left": "to its left", "right": "to its right"}


def move(start: View, end: View) -> tuple[str, float] | None:
    """Its name and size, if it is only a step or only a turn."""
    turn, step = (
        turn_between(start.heading, end.heading),
        floor_distance(start.position, end.position),
    )
    if step < 0.05 and abs(turn) > 15:
        return "turn right" if turn > 0 else "turn left", abs(turn)
    way, doubt = named_turn(bearing(start.position, start.heading, end.position), FOUR_WAYS, 35)
    return (way, step) if way and not doubt and step > 0.3 and abs(turn) < 2 else None


def told(name: str, size: float) -> str:
    if name in STEPS:
        return f"moves {size:.1f} m {STEPS[name]} without turning"
    return f"turns {size:.0f} degrees to its {name[5:]} on the spot"


def answer(scene: Scene, end: View) -> Answer | Decline:
    start, others = scene.views[0], scene.views[1:]
    moves = [found for found in [move(start, one) for one in others] if found is not None]
    if end == start or len(others) < 2 or len({name for name, _ in moves}) < len(others):
        return Decline("no_clear_move")
    name, size = moves[end.number - 2]
    pairs = [(t, scene.spot(t, start), scene.spot(t, end)) for t in scene.things]
    shared = [(t, a, b) for t, a, b in pairs if a and b and 1 in scene.visible_in(t)]
    if not shared:
        return Decline("not_visible")
    # The middle of a thing that the frame cuts is a different point of it in each picture.
    whole = [row for row in shared if all(0.01 < x < 0.99 for x in row[1].bounds + row[2].bounds)]
    thing, before, after = max(whole or shared, key=lambda row: min(row[1].share, row[2].share))
    depths = [from_camera(one, thing.center)[1] for one in (start, end)]
    ahead = f"goes from {depths[0]:.1f} m to {depths[1]:.1f} m"
    if name in ("left", "right"):
        ahead = f"stays {depths[0]:.1f} m"
    return Answer(
        end,
        objects=[thing],
        options=others,
        evidence=[("size of the move", size, "m" if name in STEPS else "deg")],
        rationale=f"When the camera {told(name, size)}, the {thing.category} goes from "
        f"{100 * before.x:.0f}% to {100 * after.x:.0f}% of the way across the picture, and "
        f"{ahead} ahead. The right option is the one that shows it there.",
        fill={"move": told(name, size)},
    )


PROGRAM = Program(
    family="spatialgen/navigation",
    wordings=[
        "The camera that took this picture {move}. Which option picture shows what it sees then?",
        "Start from the view shown. If the camera {move}, which option picture is its new view?",
        "Which option picture would be taken next, if this camera {move}?",
        "A robot's camera sees this, and then {move}. Pick the option picture that it now sees.",
    ],
    slots={"end": view()},
    answer=answer,
    camera="choices",
)
