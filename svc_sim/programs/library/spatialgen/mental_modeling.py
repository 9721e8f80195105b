"""What is ahead of someone who stands where one of several pictures was taken, and turns.

After a quarter or half turn, the centre of the right object is within 30 degrees of straight ahead,
and every other option is over 65 degrees off. That picture shows neither the right object nor at
least one wrong one, so the answer is not simply the one left out. Walls in between are ignored.
"""

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    View,
    bearing,
    choice,
    floor_distance,
    points_on,
    told_turn,
    unique,
    view,
)

TURNS = {
    "90 degrees to your left": -90,
    "90 degrees to your right": 90,
    "to face the other way": 180,
}


def answer(scene: Scene, stand: View, turn: str, things: list[Thing]) -> Answer | Decline:
    if not scene.ties():
        return Decline("views_not_tied")
    angles = [bearing(stand.position, stand.heading, thing.center) for thing in things]
    off = [abs((angle - TURNS[turn] + 180) % 360 - 180) for angle in angles]
    row = off.index(min(off))
    ahead = things[row]
    if off[row] > 30 or sorted(off)[1] < 65 or stand.number in scene.glimpsed_in(ahead):
        return Decline("near_tie")
    if len([t for t in things if stand.number not in scene.glimpsed_in(t)]) < 2:
        return Decline("could_be_guessed")
    if min([floor_distance(stand.position, thing.center) for thing in things]) < 0.9:
        return Decline("too_close")
    told = ", ".join([f"the {t.category} {told_turn(angles[n])}" for n, t in enumerate(things)])
    return Answer(
        ahead.category,
        objects=things,
        evidence=[(f"bearing of {t.category}", angles[n], "deg") for n, t in enumerate(things)],
        rationale=f"Picture {scene.visible_in(ahead)[0]} shows the {ahead.category}. Put together, "
        f"the pictures place, from camera {stand.number}: {told}. So after the turn the "
        f"{ahead.category} is ahead.",
        drawing=points_on([ahead]),
    )


def propose(scene: Scene) -> list[dict[str, object]]:
    """The wrong options are out of the picture too, where enough are, so that this is no clue."""
    bindings: list[dict[str, object]] = []
    for stand in scene.views:
        far = [t for t in scene.nameable if floor_distance(stand.position, t.center) >= 0.9]
        far = sorted(far, key=lambda t: stand.number in scene.glimpsed_in(t))
        angles = {t.id: bearing(stand.position, stand.heading, t.center) for t in far}
        for turn, degrees in TURNS.items():
            off = {name: abs((angle - degrees + 180) % 360 - 180) for name, angle in angles.items()}
            wrong = [t for t in far if off[t.id] >= 65][:3]
            for right in [t for t in far if off[t.id] <= 30 and len(wrong) == 3]:
                at = len(bindings) % 4
                things = [*wrong[:at], right, *wrong[at:]]
                bindings.append({"stand": stand, "turn": turn, "things": things})
    return bindings


PROGRAM = Program(
    family="spatialgen/mental_modeling",
    wordings=[
        "These pictures show one place. Stand where picture {stand} was taken, facing as it does, "
        "and turn {turn}. Which of these is now ahead of you, walls aside?",
        "You have just taken picture {stand} of these. Without stepping away, you turn {turn}. "
        "Which object do you face, even if a wall is in between?",
        "Build a mental map from all the pictures. From the viewpoint of picture {stand}, if you "
        "turn {turn}, what is most nearly in front of you, in whatever room?",
        "From the spot of picture {stand}, you turn {turn} and point straight ahead. Ignoring "
        "walls, which of these objects are you most nearly pointing at?",
    ],
    slots={"stand": view(), "turn": choice(list(TURNS)), "things": unique(4)},
    answer=answer,
    options_from="things",
    propose=propose,
    camera="views",
)
