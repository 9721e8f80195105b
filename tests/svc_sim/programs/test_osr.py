import json
import math

import numpy as np
import pytest

from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.geometry.camera import Camera
from svc_sim.programs import library
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.runtime import open_program
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing, two_rooms

# The room is 6 m by 5 m. Its cells are 0.6 m along x and 0.5 m along y.
FURNITURE = (
    thing("stool", 1.5, 1.25),
    thing("plant", 1.5, 3.75),
    thing("plant", 5.1, 4.25),
    thing("trash can", 3.3, 1.25),
    thing("fan", 5.1, 0.75),
    thing("guitar", 3.3, 4.25),
)
HOUSE = scene(*FURNITURE)
BEYOND = thing("plant", 7.5, 2.5, (0.6, 0.6, 1.2), room="east")


def panorama(house, heading_deg=0):
    cameras = [Camera.all_round(2048, np.array([3, 2.5, 1.5]), math.radians(heading_deg))]
    seen = trial_sightings(World(house, detailed=False), Shoot(("main",), cameras), "panorama")
    layout = measure_layout(house, [room.id for room in house.rooms])
    return gather_facts(house, layout, cameras, seen, camera="panorama", rooms=["main"])


def ask(name, house=HOUSE, heading_deg=0, **slots):
    """The answer, or the reason not to ask."""
    binding = {slot: [value] if isinstance(value, str) else value for slot, value in slots.items()}
    with open_program(library.programs()[f"osr_{name}"]) as session:
        session.enter(panorama(house, heading_deg).plain)
        reply = session.answer([binding])[0]
    assert not reply.options
    return reply.doubt or reply.value


def test_counting():
    assert ask("object_counting", kind="plant") == 2
    assert ask("object_counting", kind="fan") == "only_one"
    assert ask("object_counting_absent", kind="fan") == 1
    assert ask("object_counting_absent", kind="bookshelf") == 0


@pytest.mark.parametrize("name", ["object_counting", "object_counting_absent"])
def test_a_thing_beyond_a_doorway_counts_and_one_on_the_seam_counts_once(name):
    hidden = thing("plant", 7, 0.5, room="east")
    house = two_rooms(*FURNITURE, BEYOND, hidden)
    assert ask(name, house, heading_deg=180, kind="plant") == 3


def test_the_nearest_category():
    kinds = ["fan", "guitar", "plant", "trash can"]
    # From the stool: the trash can 1.4 m, the nearer plant 2.1 m.
    assert ask("relative_distance", anchor="stool-1", kinds=kinds) == "trash can"
    # From the trash can: the stool and the fan are both about 1.4 m.
    kinds = ["fan", "guitar", "plant", "stool"]
    assert ask("relative_distance", anchor="trash can-4", kinds=kinds) == "near_tie"


@pytest.mark.parametrize(
    ("anchor", "kinds", "expected"),
    [
        ("stool-1", ["bookshelf", "fan", "plant"], "plant"),
        ("stool-1", ["bookshelf", "fan", "piano"], "fan"),
        ("stool-1", ["bookshelf", "fireplace", "piano"], "none of them"),
        ("trash can-4", ["bookshelf", "fan", "stool"], "near_tie"),
    ],
)
def test_absent_categories_are_passed_over(anchor, kinds, expected):
    assert ask("relative_distance_absent", anchor=anchor, kinds=kinds) == expected


@pytest.mark.parametrize("name", ["relative_direction", "relative_direction_absent"])
@pytest.mark.parametrize(
    ("stand", "face", "target", "expected"),
    [
        ("stool-1", "plant", "trash can", "right"),  # The farther plant would give front-right.
        ("stool-1", "trash can", "plant", "left"),
        ("trash can-4", "stool", "guitar", "right"),
        ("stool-1", "plant", "guitar", "near_boundary"),  # 31 degrees.
        ("guitar-6", "trash can", "plant", "near_tie"),  # A plant on either side.
    ],
)
def test_directions_go_by_the_closest_instances(name, stand, face, target, expected):
    assert ask(name, stand=stand, face=face, target=target) == expected


@pytest.mark.parametrize("name", ["relative_direction", "relative_direction_absent"])
def test_a_direction_does_not_go_by_what_hangs_from_the_ceiling(name):
    light = thing("ceiling light", 1.5, 3, (0.4, 0.4, 0.1), base=2.5, mount="ceiling")
    slots = {"stand": "stool-1", "face": "ceiling light", "target": "trash can"}
    assert ask(name, scene(*FURNITURE, light), **slots) == "depends_on_the_spot"


def test_a_direction_with_an_absent_category_is_not_found():
    name = "relative_direction_absent"
    assert ask(name, stand="stool-1", face="piano", target="fan") == "not found"
    assert ask(name, stand="stool-1", face="fan", target="piano") == "not found"


@pytest.mark.parametrize(
    ("name", "nothing"),
    [
        ("osr_object_counting_absent", "0"),
        ("osr_relative_distance_absent", "none of them"),
        ("osr_relative_direction_absent", "not found"),
    ],
)
def test_a_variant_mixes_absent_things_with_present_ones(name, nothing):
    kind = Kind(name=name, program=library.programs()[name])
    answers = [one.answer for one in harvest(kind, panorama(HOUSE), 200, seed=0).candidates]
    assert 0.25 <= answers.count(nothing) / len(answers) <= 0.5


@pytest.mark.parametrize(
    ("heading_deg", "expected"),
    [
        (90, {"fan": [[8, 8]], "plant": [[2, 2], [8, 1]], "stool": [[2, 7]]}),
        (0, {"fan": [[8, 1]], "plant": [[1, 1], [2, 7]], "stool": [[7, 7]]}),
    ],
)
def test_the_map_turns_with_the_panorama(heading_deg, expected):
    kinds = ["fan", "plant", "stool"]
    assert ask("cognitive_map", heading_deg=heading_deg, kinds=kinds) == json.dumps(expected)


@pytest.mark.parametrize(
    ("house", "heading_deg", "reason"),
    [
        (HOUSE, 20, "not_square_to_a_wall"),
        (scene(*FURNITURE, thing("fan", 4.25, 3.25)), 0, "near_cell_border"),
        (two_rooms(*FURNITURE, way="open"), 0, "room_is_open"),
        (two_rooms(*FURNITURE, BEYOND), 0, "also_seen_in_another_room"),
    ],
)
def test_a_map_that_could_be_drawn_otherwise_is_not_asked(house, heading_deg, reason):
    assert ask("cognitive_map", house, heading_deg, kinds=["fan", "plant", "stool"]) == reason
