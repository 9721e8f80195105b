"""MMSI-Bench's families, on a room whose answers are worked out on paper.

Picture 1 is taken at (3, 1) along +y, and picture 2 at (4, 2), turned 45 degrees to the right.
The wardrobe and one plant are in both. The bed and bookshelf are only in picture 1, and the desk
and refrigerator only in picture 2.
"""

import math
from functools import cache

import numpy as np
import pytest

from roomsight.questions import Scene
from roomsight.records.scene import Pose
from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.cameras.sightings import with_shapes
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs import library
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.regions import find_areas
from svc_sim.programs.runtime import open_program
from svc_sim.render import World
from tests.svc_sim.rooms import room, scene, thing

BED, SHELF, DESK, FRIDGE, BOX = "bed-1", "bookshelf-2", "desk-3", "refrigerator-4", "box-5"


@cache
def house():
    plain = scene(
        thing("bed", 1.5, 6, (2, 1.5, 0.6)),
        thing("bookshelf", 3.5, 7.7, (0.4, 0.8, 1.2), facing_deg=-90),
        thing("desk", 8, 3, (0.6, 1.1, 0.75), facing_deg=180),
        thing("refrigerator", 9, 6, (0.7, 0.7, 1.8), facing_deg=180),
        thing("box", 3, 4, (0.4, 0.4, 0.4)),
        thing("wardrobe", 6, 7.6, (0.6, 1.2, 2), facing_deg=-90),
        *(thing("plant", x, y, (0.6, 0.6, 0.8)) for x, y in [(1.2, 4), (6, 5.5), (7, 4)]),
        rooms=[room(width=10, depth=8)],
    )
    world = World(plain, detailed=False)
    meshes = {body.index: body.mesh for body in world.bodies}
    shaped = with_shapes(world.scene, meshes)
    return World(shaped, detailed=False), measure_layout(shaped, ["main"], meshes)


def camera(x, y, heading_deg, tilt_deg=12, box_at=None):
    angles = math.radians(heading_deg), math.radians(tilt_deg)
    one = Camera.looking(Lens(), np.array([x, y, 1.5]), *angles)
    if box_at is None:
        return one
    rotation = house()[0].scene.objects[4].rotation
    pose = Pose(object=BOX, center=(*box_at, 0.2), rotation=rotation)
    return one.model_copy(update={"moved": (pose,)})


@cache
def facts(second):
    world, layout = house()
    cameras = [camera(3, 1, 90), camera(*second)]
    seen = trial_sightings(world, Shoot(("main",), cameras), "pair")
    return gather_facts(world.scene, layout, cameras, seen, camera="pair")


def ask(program, second=(4, 2, 45), **binding):
    with open_program(library.programs()[f"mmsi_{program}"]) as session:
        session.enter(facts(second).plain)
        return session.answer([{slot: [str(value)] for slot, value in binding.items()}])[0]


def outcome(*arguments, **binding):
    reply = ask(*arguments, **binding)
    return reply.doubt or reply.value


def test_the_pictures_show_what_the_cases_assume():
    seen = Scene(facts((4, 2, 45)).plain)
    views = [seen.glimpsed_in(seen.thing(name)) for name in (BED, SHELF, DESK, FRIDGE)]
    assert views == [[1], [1], [2], [2]]
    assert [one.category for one in seen.ties()] == ["wardrobe", "plant"]


def test_a_camera_is_placed_among_the_four_directions_of_its_own_kind():
    diagonal = ask("camera_camera", here=1, there=2)
    straight = ask("camera_camera", here=2, there=1)
    assert (diagonal.value, straight.value) == ("front-right", "back")
    assert all("-" in option for option in diagonal.options)
    assert set(straight.options) == {"front", "back", "left", "right"}
    assert outcome("camera_camera", (3.3, 1, 80), here=1, there=2) == "too_close"


def test_pictures_that_share_nothing_are_not_asked_about():
    assert outcome("camera_camera", (4, 2, -10), here=1, there=2) == "views_not_tied"


def test_one_heading_gives_the_other():
    assert outcome("camera_camera_heading", known=1, looks="west", asked=2) == "north-west"
    assert outcome("camera_camera_heading", known=2, looks="north", asked=1) == "north-west"
    at_63_degrees = outcome(
        "camera_camera_heading", (5.5, 1.5, 153), known=1, looks="west", asked=2
    )
    assert at_63_degrees == "near_boundary"


def test_an_object_or_area_is_placed_only_from_a_picture_that_lacks_it():
    assert outcome("camera_object", here=2, target=SHELF) == "front-left"  # 50 degrees left
    assert outcome("camera_object", here=1, target=SHELF) == "one_picture_is_enough"
    assert outcome("camera_region", here=1, target="work area") == "front-right"  # 68 right
    assert outcome("camera_region", here=2, target="work area") == "one_picture_is_enough"


@pytest.mark.parametrize(
    ("program", "looks", "start", "target", "expected"),
    [
        ("object_object", "north", BED, FRIDGE, "east"),
        ("object_object", "west", BED, FRIDGE, "north"),
        ("object_object", "north", DESK, SHELF, "north-west"),
        ("object_object", "north", BED, SHELF, "one_picture_is_enough"),
        ("object_region", "south", "sleeping area", FRIDGE, "west"),
        ("object_region", "south", "work area", FRIDGE, "one_picture_is_enough"),
        ("region_region", "north", "sleeping area", "work area", "south-east"),  # 115 degrees
        ("region_region", "east", "work area", "sleeping area", "north-east"),
    ],
)
def test_compass_directions(program, looks, start, target, expected):
    assert outcome(program, known=1, looks=looks, start=start, target=target) == expected


@pytest.mark.parametrize(
    ("a", "b", "measure", "expected"),
    [
        (SHELF, FRIDGE, "height from its own base to its top", "the refrigerator"),  # 1.2, 1.8
        (SHELF, DESK, "length along its longer side on the floor plan", "the desk"),  # 0.8, 1.1
        (SHELF, FRIDGE, "length along its longer side on the floor plan", "near_tie"),  # 0.8, 0.7
        (BED, FRIDGE, "distance from the floor to its top", "could_be_guessed"),  # 0.6, 1.8
    ],
)
def test_measures_are_compared_across_pictures(a, b, measure, expected):
    assert outcome("attribute_measurement", a=a, b=b, measure=measure) == expected


def test_a_thing_in_both_pictures_is_counted_once():
    reply = ask("attribute_appearance", kind="plant")
    assert (reply.value, reply.doubt) == (3, None)
    assert ("repeat sightings", 1, None) in reply.evidence


@pytest.mark.parametrize(
    ("second", "onward", "back"),
    [
        ((3, 1.8, 90), "moved forward", "moved backward"),
        ((3, 1, 70), "turned right", "turned left"),
        ((3, 1, 90, 27), "tilted down", "tilted up"),
        ((3.8, 1, 110), "moved right and turned left", "moved left and turned right"),
        ((3.6, 1.6, 90), "near_boundary", "near_boundary"),
        ((3.2, 1, 70), "no_plain_move", "no_plain_move"),
    ],
)
def test_camera_motion(second, onward, back):
    assert outcome("motion_camera", second, before=1, after=2) == onward
    assert outcome("motion_camera", second, before=2, after=1) == back


@pytest.mark.parametrize(
    ("box_at", "expected"),
    [
        ((4, 4), "to the right"),
        ((3, 5), "away from the camera"),
        ((3.7, 4.7), "near_boundary"),
        ((3.3, 4), "no_plain_move"),
    ],
)
def test_object_motion_is_told_apart_from_the_cameras(box_at, expected):
    second = (3.3, 1, 85, 12, box_at)
    assert outcome("motion_object", second, thing=BOX, before=1, after=2) == expected


def test_turning_to_one_object_and_then_finding_another():
    # From camera 1, the refrigerator is 50 degrees right, the desk 68 right and the bed 17 left.
    assert outcome("multi_step", here=1, face=FRIDGE, target=BED) == "front-left"
    assert ask("multi_step", here=1, face=DESK, target=BED).doubt is not None


def test_an_objects_front_fixes_the_compass():
    # North is -y, so the refrigerator lies south-west of camera 1.
    asked = {"faces": "north", "here": 1, "goal": FRIDGE, "turn": "90 degrees to the left"}
    assert outcome("multi_step_compass", anchor=SHELF, **asked) == "south-east"
    assert outcome("multi_step_compass", anchor=BOX, **asked) == "no_clear_front"


def test_a_counter_widens_the_cooking_area_but_leaves_its_middle():
    stove = thing("stove", 1, 1, (0.6, 0.6, 0.9))
    things = scene(stove, thing("kitchen counter", 1, 2.3, (0.6, 2, 0.9))).objects
    (area,) = find_areas(things, {"stove-1"})
    assert area["center"] == (1, 1)
    assert set(area["footprint"]) == {(0.7, 0.7), (1.3, 0.7), (1.3, 2.3), (0.7, 2.3), (1, 1)}
