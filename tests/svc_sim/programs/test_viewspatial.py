import math

import numpy as np
import pytest

from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs import library
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.runtime import open_program
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing

SMALL = (0.3, 0.3, 0.4)
STRAIGHT = {"front", "back", "left", "right"}
DIAGONAL = {"front-left", "front-right", "back-left", "back-right"}


def ask(name, *things, **slots):
    """The camera is at (0.5, 2.5) and looks along x, so its left is toward greater y."""
    house = scene(*things)
    cameras = [Camera.looking(Lens(), np.array([0.5, 2.5, 1.4]), 0, math.radians(10))]
    seen = trial_sightings(World(house, detailed=False), Shoot(("main",), cameras), "photo")
    facts = gather_facts(house, measure_layout(house, ["main"]), cameras, seen, camera="photo")
    with open_program(library.programs()[f"viewspatial_{name}"]) as session:
        session.enter(facts.plain)
        return session.answer([{slot: [value] for slot, value in slots.items()}])[0]


def person(facing_deg, variant="", x=3):
    return thing("person", x, 2.5, (0.45, 0.55, 1.75), facing_deg, variant=variant)


@pytest.mark.parametrize(
    ("x", "y", "base", "expected"),
    [
        (3.5, 3.7, 0.5, "left"),
        (3.5, 1.3, 0.5, "right"),
        (3.5, 2.5, 1.5, "above"),
        (5.0, 2.5, 0.5, "behind"),
        (2.5, 3.4, 0.5, "in front and left"),
        (3.5, 1.5, 1.5, "above and right"),
        (3.5, 3.7, 1.05, "near_boundary"),  # 0.55 m up for 1.2 m left.
        (3.5, 2.75, 0.5, "depends_on_the_spot"),
    ],
)
def test_one_object_from_another_for_the_camera(x, y, base, expected):
    things = thing("box", 3.5, 2.5, SMALL, base=0.5), thing("vase", x, y, SMALL, base=base)
    reply = ask("camera_relative_direction", *things, anchor="box-1", target="vase-2")
    assert (reply.doubt or reply.value) == expected
    assert len(set(reply.options)) == 4
    assert reply.value in reply.options


def test_a_side_that_perspective_reverses_is_doubted():
    # The vase is 1.25 m farther left, but being far away it is nearer the picture's middle.
    things = thing("box", 2, 3.5, SMALL, base=1), thing("vase", 4.1, 4.75, SMALL, base=2)
    reply = ask("camera_relative_direction", *things, anchor="box-1", target="vase-2")
    assert (reply.value, reply.doubt) == ("behind and left", "looks_otherwise")


def test_what_rests_on_a_thing_is_not_asked_about():
    things = thing("box", 3.5, 2.5), thing("vase", 3.5, 2.5, SMALL, base=0.8, support="box-1")
    reply = ask("camera_relative_direction", *things, anchor="box-1", target="vase-2")
    assert (reply.value, reply.doubt) == ("above", "common_sense")


@pytest.mark.parametrize(
    ("facing_deg", "expected"),
    [(0, "front"), (90, "left"), (180, "back"), (-135, "back-right"), (15, "near_boundary")],
)
def test_the_way_a_person_faces_for_the_camera(facing_deg, expected):
    reply = ask("camera_object_orientation", person(facing_deg, "look-left"))
    assert (reply.doubt or reply.value) == expected
    assert set(reply.options) == (STRAIGHT if reply.value in STRAIGHT else DIAGONAL)


@pytest.mark.parametrize(
    ("facing_deg", "variant", "x", "expected"),
    [
        (180, "", 3, "straight ahead"),
        (180, "look-up", 3, "up"),
        (225, "look-down", 3, "down"),
        (135, "look-left", 3, "left"),  # The face then points 30 degrees past the camera.
        (135, "look-right", 3, "face_not_seen"),  # And here 120 degrees from it.
        (225, "look-right", 3, "right"),
        (0, "", 3, "face_not_seen"),
        (180, "look-up", 5.5, "face_not_seen"),
    ],
)
def test_where_a_person_looks(facing_deg, variant, x, expected):
    reply = ask("person_object_orientation", person(facing_deg, variant, x))
    assert (reply.doubt or reply.value) == expected


@pytest.mark.parametrize(
    ("facing_deg", "expected"),
    [(0, "left"), (180, "right"), (90, "front"), (-45, "back-left"), (20, "near_boundary")],
)
def test_an_object_from_a_person_goes_by_the_body(facing_deg, expected):
    things = person(facing_deg, "look-right"), thing("plant", 3, 4)
    reply = ask("person_relative_direction", *things, target="plant-2")
    assert (reply.doubt or reply.value) == expected


def test_a_picture_without_a_person_is_declined():
    plant = thing("plant", 3, 4)
    assert ask("camera_object_orientation", plant).doubt == "no_person"
    assert ask("person_object_orientation", plant).doubt == "no_person"
    assert ask("person_relative_direction", plant, target="plant-1").doubt == "no_person"


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [(2.5, 2.5, "left"), (5.5, 1, "back-right"), (4, 0.5, "back"), (4.8, 4.5, "near_boundary")],
)
def test_standing_at_one_object_and_facing_another(x, y, expected):
    things = thing("stool", 4, 2.5, SMALL), thing("plant", 4, 4.5, SMALL), thing("box", x, y, SMALL)
    slots = {"stand": "stool-1", "face": "plant-2", "target": "box-3"}
    reply = ask("scene_simulation_direction", *things, **slots)
    assert (reply.doubt or reply.value) == expected
    assert set(reply.options) == (STRAIGHT if reply.value in STRAIGHT else DIAGONAL)
