"""Left, right or back, for one who stands at an object's centre and faces another's.

The bearing is over 10 degrees inside its sector, and stays in it for three of the four corners of
each footprint. Both other centres are at least 0.6 m away, and 0.3 m apart. `back` is a turn of 135
degrees or more either way.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, locate, points_on, unique

SECTORS = [("left", -135, 0), ("right", 0, 135), ("back", 135, 225)]


def answer(scene: Scene, stand: Thing, face: Thing, target: Thing) -> Answer | Decline:
    name, angle, doubt = locate(stand, face, target, SECTORS)
    if name is None:
        return Decline("same_spot")
    return Answer(
        name,
        objects=[stand, face, target],
        options=[sector[0] for sector in SECTORS],
        evidence=[("bearing", angle, "deg")],
        rationale=f"From the {stand.category}, facing the {face.category}, the {target.category} "
        f"is {abs(angle):.0f} degrees to the {'right' if angle > 0 else 'left'}. That is "
        f"{'over' if name == 'back' else 'under'} 135 degrees, so it is to the {name}.",
        doubt=doubt,
        drawing=points_on([target]),
    )


PROGRAM = Program(
    family="object_rel_direction_medium",
    wordings=[
        "If I am standing by the {stand} and facing the {face}, is the {target} to my left, right, "
        "or back?\nAn object is to my back if I would have to turn at least 135 degrees in order "
        "to face it.",
        "You stand at the {stand} and face the {face}. Is the {target} to your left, right or "
        "back? Back means that facing it takes a turn of 135 degrees or more.",
        "Someone at the {stand} looks straight at the {face}. Is the {target} to their left, right "
        "or back? It is to their back if it is at least 135 degrees from their line of sight.",
        "I am at the {stand}, facing the {face}. Which way is the {target} for me: left, right, or "
        "back (135 degrees or more either way)?",
    ],
    slots={"stand": unique(), "face": unique(), "target": unique()},
    answer=answer,
)
