"""The turns on a route of straight, unobstructed legs from one landmark to the next.

A turn left or right is of 45 to 125 degrees. A turn back is of 155 or more, and only comes first.
Each turn is the same at the landmark's centre and at the spot beside it where the walker stands.
If the walk starts with a turn, the thing first faced is at least 0.8 m from both.
"""

import itertools
import re
from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    Wording,
    bearing,
    floor_distance,
    heading,
    path_through,
    sector,
    told_turn,
    unique,
)

# The gaps between these ranges are the margin: a slight turn, or a sharp one, has no name.
TURNS = [("Turn Left", -125, -45), ("Turn Right", 45, 125), ("Turn Back", 155, 205)]
NAMES = [turn[0] for turn in TURNS]


def turn_at(scene: Scene, before: Thing, here: Thing, after: Thing) -> str | None:
    """The turn must be the same at the landmark's centre and where the robot really stops."""
    stop = scene.stop_before(before, here)
    if stop is None or scene.stop_before(here, after) is None:
        return None
    ahead = heading(before.center, here.center)
    turn = sector(bearing(here.center, ahead, after.center), TURNS[:2])
    return turn if turn == sector(bearing(stop, ahead, after.center), TURNS) else None


def first_turn(scene: Scene, start: Thing, face: Thing, goal: Thing) -> str | None:
    """The turn must be the same at the start's centre and at the side that the robot leaves by."""
    side = scene.stop_before(goal, start)
    if side is None or min([floor_distance(p, face.center) for p in (side, start.center)]) < 0.8:
        return None
    turns = [
        sector(bearing(spot, heading(spot, face.center), goal.center), TURNS)
        for spot in (start.center, side)
    ]
    return turns[0] if turns[0] == turns[1] else None


def told_step(path: list[Thing], face: Thing, n: int, turn: str | None) -> str:
    here, after = path[n], path[n + 1]
    ahead = heading(path[n - 1].center, here.center) if n else heading(here.center, face.center)
    stance = f"coming from the {path[n - 1].category}" if n else f"facing the {face.category}"
    return (
        f"At the {here.category}, {stance}, the {after.category} is "
        f"{told_turn(bearing(here.center, ahead, after.center))}, so {str(turn).lower()}."
    )


def answer(scene: Scene, start: Thing, face: Thing, stops: list[Thing]) -> Answer | Decline:
    if not scene.rooms:
        return Decline("no_room_outlines")
    path = [start, *stops]
    turns = [] if face == stops[0] else [first_turn(scene, start, face, stops[0])]
    choices = [NAMES] * len(turns) + [NAMES[:2]] * (len(stops) - 1)
    turns += [turn_at(scene, path[n - 1], path[n], path[n + 1]) for n in range(1, len(stops))]
    if not turns or None in turns:
        return Decline("no_clear_route")
    steps = [s for t in stops for s in ("[please fill in]", f"Go forward until the {t.category}")]
    steps = steps[1:] if face == stops[0] else steps
    told = [told_step(path, face, len(stops) - len(turns) + n, t) for n, t in enumerate(turns)]
    return Answer(
        ", ".join([str(turn) for turn in turns]),
        objects=[start, *([] if face in stops else [face]), *stops],
        options=[", ".join(option) for option in itertools.product(*choices)],
        evidence=[
            (f"leg to {stop.category}", floor_distance(path[n].center, stop.center), "m")
            for n, stop in enumerate(stops)
        ],
        rationale=" ".join(told),
        fill={
            "goal": stops[-1].category,
            "steps": " ".join([f"{n + 1}. {step}" for n, step in enumerate(steps)]),
        },
        drawing=path_through([thing.center[:2] for thing in path]),
    )


def propose(scene: Scene) -> list[dict[str, Any]]:
    """Routes of one to three legs. Random landmarks would seldom make one."""
    marks = scene.nameable
    paths = [[a, b] for a in marks for b in marks if scene.stop_before(a, b) is not None]
    routes: list[dict[str, Any]] = []
    for legs, most in ((1, 40), (2, 150), (3, 100)):
        paths = paths if legs == 1 else paths[:: len(paths) // most + 1]
        for n, path in enumerate(paths[:: len(paths) // most + 1]):
            faces = [f for f in marks if f != path[0] and first_turn(scene, path[0], f, path[1])]
            faces = [faces[(n + k) % len(faces)] for k in (0, 1)] if faces else []
            for face in faces + ([path[1]] if legs == 3 else []):
                routes.append({"start": path[0], "face": face, "stops": path[1:]})
        paths = [
            [*path, mark]
            for path in (paths if legs < 3 else [])
            for mark in marks
            if mark not in path and turn_at(scene, path[-2], path[-1], mark)
        ]
    return routes


def read(texts: dict[str, str]) -> dict[str, Any] | None:
    steps = [step.strip(" .") for step in re.split(r"\d+\. ", texts["steps"])[1:]]
    stops = [step[21:] for step in steps if step.startswith("go forward until the ")]
    expected = [s for stop in stops for s in ("[please fill in]", f"go forward until the {stop}")]
    if not stops or steps != (expected[1:] if stops[0] == texts["face"] else expected):
        return None
    return {"start": texts["start"], "face": texts["face"], "stops": stops}


ACTIONS = (
    "You want to navigate to the {goal}. You will perform the following actions (Note: for each "
    "[please fill in], choose either 'turn back,' 'turn left,' or 'turn right.'): {steps}. "
    "You have reached the final destination."
)
PROGRAM = Program(
    family="route_planning",
    wordings=[
        "You are a robot beginning at the {start} and facing the {face}. " + ACTIONS,
        "A robot at the {start} faces the {face} and must reach the {goal}. Its plan is: {steps}. "
        "Which turns, from the robot's point of view, fill the blanks in order?",
        "You stand at the {start}, facing the {face}, and follow these directions to the {goal}: "
        "{steps}. Each blank is a turn to your left, to your right, or back. What are they?",
        "Complete the directions from the {start} to the {goal} for a walker who starts out facing "
        "the {face}: {steps}. Give the walker's own turns, in order.",
        Wording("You are a robot beginning at {start} facing {face}. " + ACTIONS, loose=True),
    ],
    slots={"start": unique(), "face": unique(), "stops": unique(3)},
    answer=answer,
    propose=propose,
    read=read,
)
