"""Directions that take more than one picture."""

import re

from svc_sim.dataset.crosscheck.case import Case, checks
from svc_sim.dataset.crosscheck.sides import line, require_located, require_way


@checks("mmsi_camera_camera", "mmsi_camera_object")
def from_a_camera(case: Case) -> None:
    witness, here = case.witness, int(case.one("here"))
    is_camera = case.item.program == "mmsi_camera_camera"
    target = witness.lens(int(case.one("there"))) if is_camera else case.cloud("target")
    require_way(case, case.item.answer, witness.heading(here), *line(witness.lens(here), target))


@checks("mmsi_camera_camera_heading")
def heading(case: Case) -> None:
    known, asked = (case.witness.heading(int(case.one(slot))) for slot in ("known", "asked"))
    require_way(case, case.item.answer, known, asked, ahead=case.one("looks"))


@checks("mmsi_object_object")
def by_compass(case: Case) -> None:
    known = case.witness.heading(int(case.one("known")))
    way, doubt = line(case.cloud("start"), case.cloud("target"))
    require_way(case, case.item.answer, known, way, doubt, case.one("looks"))


@checks("mmsi_multi_step")
def after_facing(case: Case) -> None:
    stand = case.witness.lens(int(case.one("here")))
    require_located(case, stand, case.cloud("face"), case.cloud("target"), case.item.answer)


@checks("mmsi_multi_step_compass")
def after_two_turns(case: Case) -> None:
    way, doubt = line(case.witness.lens(int(case.one("here"))), case.cloud("goal"))
    turn = case.one("turn")
    way = -way if "180" in turn else way[::-1] * ((-1, 1) if "left" in turn else (1, -1))
    front = case.witness.front(case.one("anchor"))
    require_way(case, case.item.answer, front, way, doubt, case.one("faces"))


@checks("mmsi_motion_camera")
def camera_moved(case: Case) -> None:
    witness, before, after = case.witness, int(case.one("before")), int(case.one("after"))
    step, *turn = re.split("turned|tilted", case.item.answer)
    facing = witness.heading(before)
    require_way(case, step, facing, line(witness.lens(before), witness.lens(after))[0], -1)
    for words in turn:
        require_way(case, words, facing, witness.heading(after), -1)
        rise = witness.cameras[after - 1].axes[2, 2] - witness.cameras[before - 1].axes[2, 2]
        wrong = "down" if rise > 0 else "up"
        case.require(
            wrong not in words.split(), f"the poses have it tilt {'up' if rise > 0 else 'down'}"
        )


@checks("mmsi_motion_object")
def object_moved(case: Case) -> None:
    witness, before, after = case.witness, int(case.one("before")), int(case.one("after"))
    start, end = (witness.cloud(case.one("thing"), [view]) for view in (before, after))
    words = case.item.answer.replace("toward", "back").replace("away", "ahead")
    require_way(case, words, witness.heading(before), *line(start, end))
