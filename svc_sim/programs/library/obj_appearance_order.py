"""The order in which four categories are first seen in the clip.

Each is plain to see in an earlier frame than the first to show one pixel of any that follows it.
"""

import itertools

from roomsight.questions import Answer, Decline, Program, Scene, category


def answer(scene: Scene, kinds: list[str]) -> Answer | Decline:
    if not all(scene.visible_in(thing) for kind in kinds for thing in scene.all(kind)):
        return Decline("needs_images")
    firsts = [min(scene.all(kind), key=lambda t: scene.visible_in(t)[0]) for kind in kinds]
    firsts = sorted(firsts, key=lambda t: scene.visible_in(t)[0])
    plain = [scene.visible_in(thing)[0] for thing in firsts]
    glimpsed = [min([scene.glimpsed_in(t)[0] for t in scene.all(f.category)]) for f in firsts]
    # Each is plain to see before one pixel of the next shows, so no threshold changes the order.
    clear = all(plain[n] < min(glimpsed[n + 1 :]) for n in range(len(kinds) - 1))
    frames = [(thing.category, plain[n]) for n, thing in enumerate(firsts)]
    return Answer(
        ", ".join([thing.category for thing in firsts]),
        objects=firsts,
        options=[", ".join(order) for order in itertools.permutations(kinds)],
        evidence=[(f"first frame with {kind}", frame, None) for kind, frame in frames],
        rationale="First seen plainly: "
        + ", ".join([f"{k} in frame {n}" for k, n in frames])
        + ".",
        doubt=None if clear else "near_tie",
    )


PROGRAM = Program(
    family="obj_appearance_order",
    wordings=[
        "What will be the first-time appearance order of the following categories in the video: "
        "{kinds}?",
        "In what order do these first come into view: {kinds}?",
        "Sort these by when each is first seen, earliest first: {kinds}.",
        "Going through the frames from first to last, in which order do you first meet these: "
        "{kinds}?",
    ],
    slots={"kinds": category(4)},
    answer=answer,
)
