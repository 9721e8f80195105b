"""Which of two objects, never in one picture, has the greater measure.

Height is from an object's own base to its top; length is the longer level side of its box; the top
is measured from the floor. The greater is 1.25 to 1.8 times the lesser, and 0.12 m more: a wider
gap could be guessed from the names. Some picture shows 80% of each, none shows a fifth of both, and
shared objects tie the pictures together. Objects whose extent is unclear are left out.
"""

from roomsight.questions import Answer, Decline, Program, Scene, Thing, choice, mask_of, unique

HEIGHT = "height from its own base to its top"
LENGTH = "length along its longer side on the floor plan"
TOP = "distance from the floor to its top"
# With or without its cabinet, handle, tap, pillows or frame?
UNCLEAR = ["sink", "suitcase", "towel", "kitchen counter", "doorway", "bathtub", "ceiling light"]
NO_CLEAR_LENGTH = ["person", "plant", "office chair", "coat rack", "vacuum cleaner", "door", "fan"]


def measured(thing: Thing, measure: str) -> float:
    return {HEIGHT: thing.top - thing.bottom, LENGTH: max(thing.size[:2]), TOP: thing.top}[measure]


def answer(scene: Scene, a: Thing, b: Thing, measure: str) -> Answer | Decline:
    if any(min(scene.shown_in(a, one), scene.shown_in(b, one)) >= 0.2 for one in scene.views):
        return Decline("one_picture_is_enough")
    if not (ties := scene.ties()):
        return Decline("views_not_tied")
    lesser, greater = sorted([a, b], key=lambda thing: measured(thing, measure))
    low, high = measured(lesser, measure), measured(greater, measure)
    unclear = UNCLEAR + (NO_CLEAR_LENGTH if measure == LENGTH else [])
    doubt = None
    if a.category in unclear or b.category in unclear:
        doubt = "unclear_extent"
    elif min(scene.share_shown(a), scene.share_shown(b)) < 0.8:
        doubt = "never_seen_whole"
    elif high < max(1.25 * low, low + 0.12):
        doubt = "near_tie"
    elif high > 1.8 * low:
        doubt = "could_be_guessed"
    return Answer(
        f"the {greater.category}",
        objects=[a, b],
        compared=ties,
        options=[f"the {a.category}", f"the {b.category}"],
        evidence=[(f"{one.category}: {measure}", measured(one, measure), "m") for one in (a, b)],
        rationale=f"Shared objects such as the {ties[0].category} give the pictures one scale. "
        "For the "
        f"{lesser.category} in picture {scene.visible_in(lesser)[0]}, the {measure} is "
        f"{low:.2f} m; for the {greater.category} in picture {scene.visible_in(greater)[0]} it is "
        f"{high:.2f} m. So the answer is the {greater.category}.",
        doubt=doubt,
        drawing=mask_of([greater]),
    )


PROGRAM = Program(
    family="mmsi/attribute_measurement",
    wordings=[
        "The {a} and the {b} are in different pictures. Which has the greater {measure}?",
        "Find the {a} and the {b} in the pictures. For which of them is the {measure} greater?",
        "Judging across the pictures, which has the larger real {measure}: the {a} or the {b}?",
        "Use what the pictures share to compare the {a} with the {b}. If you measured each one's "
        "{measure}, which would give the bigger number?",
    ],
    slots={"a": unique(), "b": unique(), "measure": choice([HEIGHT, LENGTH, TOP])},
    answer=answer,
    unordered=["a", "b"],
    camera="views",
)
