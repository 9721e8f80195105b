"""Where the person looks, relative to their own body: ahead, left, right, up or down.

The answer is the pose of the head, which is straight, turned 75 degrees aside, or tipped at least
35 degrees. The face must point within 90 degrees of the line to the camera, on the floor plan. The
person must be 90% unhidden, and span at least 45% of the picture's height.
"""

from roomsight.questions import Answer, Decline, Program, Scene, bearing

# By variant: the answer, the head's turn to the right in degrees, and the pose in words.
GAZES = {
    "": ("straight ahead", 0, "level and in line with the chest"),
    "look-left": ("left", -75, "turned toward their own left shoulder"),
    "look-right": ("right", 75, "turned toward their own right shoulder"),
    "look-up": ("up", 0, "tipped back, with the chin raised"),
    "look-down": ("down", 0, "tipped forward, with the chin lowered"),
}


def answer(scene: Scene) -> Answer | Decline:
    people = [thing for thing in scene.nameable if thing.category == "person"]
    if not people or people[0].front is None or people[0].variant not in GAZES:
        return Decline("no_person")
    person, view = people[0], scene.views[0]
    name, turn, pose = GAZES[person.variant]
    to_camera = bearing(person.center, people[0].front, view.position)
    spot = scene.spot(person, view)
    is_large = spot is not None and spot.bounds[3] - spot.bounds[1] >= 0.45
    is_plain = is_large and scene.shown_in(person, view) >= 0.9
    faces_us = abs((to_camera - turn + 180) % 360 - 180) <= 90
    side = "left" if to_camera < 0 else "right"
    seen_from = "the front" if abs(to_camera) < 22.5 else f"their {side} side"
    if 22.5 <= abs(to_camera) < 67.5 or abs(to_camera) > 112.5:
        seen_from = f"their {'front' if abs(to_camera) < 90 else 'back'}-{side}"
    return Answer(
        name,
        objects=[person],
        options=[gaze[0] for gaze in GAZES.values()],
        evidence=[("bearing of the camera", to_camera, "deg"), ("turn of the head", turn, "deg")],
        rationale=f"The person's body is seen from {seen_from}. "
        f"Their head is {pose}, so they are looking {name}.",
        doubt=None if is_plain and faces_us else "face_not_seen",
    )


PROGRAM = Program(
    family="viewspatial/person_object_orientation",
    wordings=[
        "Imagine that you are the person in this picture. Relative to your own body, which way "
        "are you looking?",
        "From the person's own point of view, with their chest pointing straight ahead, where is "
        "their gaze directed?",
        "Compare the person's head with their body. In their own frame, not the camera's, which "
        "way are they looking?",
        "If you copied this person's pose exactly, which way would your face point, relative to "
        "your own shoulders?",
    ],
    slots={},
    answer=answer,
    camera="person",
)
