"""Left and right, front and back."""

import re

import numpy as np

from svc_sim.dataset.crosscheck.case import Case, checks
from svc_sim.dataset.crosscheck.witness import Cloud
from svc_sim.geometry.arrays import Floats

_TURNS_DEG = {"front": 0, "ahead": 0, "forward": 0, "left": 90, "right": -90}
_TURNS_DEG |= dict.fromkeys(["back", "behind", "backward"], 180)
_COMPASS_DEG = {"north": 0, "west": 90, "south": 180, "east": -90}


def require_way(
    case: Case, words: str, facing: Floats, way: Floats, doubt_deg: float = 0, ahead: str = "north"
) -> None:
    """Each direction named must be within a quarter turn of `way`, for one who looks `facing`."""
    turned = np.degrees(np.angle(complex(*way[:2]) / complex(*facing[:2])))
    turns = _TURNS_DEG | {name: deg - _COMPASS_DEG[ahead] for name, deg in _COMPASS_DEG.items()}
    for word in re.findall(rf"\b(?:{'|'.join(turns)})\b", words.lower()):
        off = abs((turned - turns[word] + 180) % 360 - 180)
        side = "left" if turned > 0 else "right"
        case.require(off <= 90 + doubt_deg, f"the files give {abs(turned):.0f} degrees {side}")


def line(start: Cloud, end: Cloud) -> tuple[Floats, float]:
    """From one to the other, and by how many degrees the line between their centres may differ."""
    way = (end.middle - start.middle)[:2]
    share = (start.doubt_m + end.doubt_m) / max(float(np.linalg.norm(way)), 1e-9)
    return way, float(np.degrees(np.arcsin(share))) if share < 1 else 180.0


def require_located(
    case: Case, stand: Cloud, face: Cloud, target: Cloud, words: str, ahead: str = "north"
) -> None:
    (facing, doubt), (way, more_doubt) = line(stand, face), line(stand, target)
    require_way(case, words, facing, way, doubt + more_doubt, ahead)


@checks(*(f"object_rel_direction_{level}" for level in ("easy", "medium", "hard")))
@checks("viewspatial_scene_simulation_direction")
def located(case: Case) -> None:
    stand, face, target = map(case.cloud, ("stand", "face", "target"))
    require_located(case, stand, face, target, case.item.answer)


@checks("osr_relative_direction", "osr_relative_direction_absent")
def located_if_there(case: Case) -> None:
    are_there = all(case.witness.instances(case.one(slot)) for slot in ("face", "target"))
    case.require(
        are_there == (case.item.answer != "not found"), "the masks differ on what is there"
    )
    if are_there:
        stand, face, target = map(case.witness.cloud, case.item.objects)
        require_located(case, stand, face, target, case.item.answer)


@checks("route_planning")
def turns(case: Case) -> None:
    path = [case.witness.cloud(name) for name in (case.one("start"), *case.all("stops"))]
    legs = [line(path[0], case.cloud("face")), *map(line, path, path[1:])]
    for back, words in enumerate(reversed(case.item.answer.split(", ")), 1):
        (before, doubt), (after, more_doubt) = legs[-back - 1], legs[-back]
        require_way(case, words, before, after, doubt + more_doubt)


@checks("viewspatial_camera_relative_direction")
def from_the_camera(case: Case) -> None:
    words = case.item.answer.replace("in front", "back").replace("behind", "ahead")
    anchor, target = case.cloud("anchor"), case.cloud("target")
    require_way(case, words, case.witness.heading(1), *line(anchor, target))
    rise, doubt = (target.middle - anchor.middle)[2], (anchor.unseen + target.unseen)[2] / 2 + 0.05
    is_level = "above" not in words and "below" not in words
    case.require(
        is_level or rise * (1 if "above" in words else -1) > -doubt, "depth has it reversed"
    )


@checks("viewspatial_person_relative_direction", "spatialgen_perspective")
def from_its_own_front(case: Case) -> None:
    viewer = case.item.objects[0]
    way, doubt = line(case.witness.cloud(viewer), case.cloud("target"))
    require_way(case, case.item.answer, case.witness.front(viewer), way, doubt)


@checks("viewspatial_camera_object_orientation", "spatialgen_orientation")
def facing(case: Case) -> None:
    words = case.item.answer
    if case.item.program == "spatialgen_orientation":  # There, front is toward the camera.
        words = re.sub("front|back", lambda word: "back" if word[0] == "front" else "front", words)
    require_way(case, words, case.witness.heading(1), case.witness.front(case.item.objects[0]))


@checks("spatialgen_mental_modeling")
def ahead_after_a_turn(case: Case) -> None:
    witness, view = case.witness, int(case.one("stand"))
    ahead = next(t for t in case.all("things") if witness.things[t].category == case.item.answer)
    words = case.one("turn").replace("the other way", "back")
    require_way(case, words, witness.heading(view), *line(witness.lens(view), witness.cloud(ahead)))


@checks("spatialgen_navigation")
def after_a_move(case: Case) -> None:
    item, witness = case.item, case.witness
    end = witness.number_of((item.option_images or ())[(item.options or ()).index(item.answer)])
    is_step = " moves " in item.question
    way = line(witness.lens(1), witness.lens(end))[0] if is_step else witness.heading(end)
    case.require(np.linalg.norm(way) > 0.1, "the camera has not moved for that picture")
    require_way(case, item.question, witness.heading(1), way, -1)


@checks("space10_object_object_relation")
def seen_from_before_it(case: Case) -> None:
    side = re.findall("left|right", case.item.answer)[0]
    facing = -case.witness.front(case.one("anchor"))
    require_way(case, side, facing, *line(case.cloud("anchor"), case.cloud("target")))
