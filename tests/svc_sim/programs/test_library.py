import math
import random

import pytest

from roomsight.records.generation import Capture
from svc_sim.cameras.clips import plan_clips, trial_sightings
from svc_sim.houses import generate_house
from svc_sim.programs import library
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.options import number_options
from svc_sim.programs.runtime import describe, open_program
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing

PROGRAMS = library.programs()
SMALL = (0.2, 0.2, 0.5)


@pytest.fixture(scope="module")
def facts():
    house = generate_house(seed=0, number=2)
    world = World(house, detailed=False)
    shoot = next(plan_clips(world, Capture(), seed=0))
    layout = measure_layout(house, shoot.rooms, {body.index: body.mesh for body in world.bodies})
    return gather_facts(house, layout, shoot.cameras, trial_sightings(world, shoot))


def ask(name, house, meshes=None, **slots):
    binding = {slot: [value] if isinstance(value, str) else value for slot, value in slots.items()}
    with open_program(PROGRAMS[name]) as session:
        session.enter(gather_facts(house, measure_layout(house, ["main"], meshes)).plain)
        return session.answer([binding])[0]


@pytest.mark.parametrize(
    ("left_deg", "easy", "medium", "hard"),
    [
        (40, "left", "left", "front-left"),
        (-40, "right", "right", "front-right"),
        (115, "left", "left", "back-left"),
        (-160, None, "back", "back-right"),
        (5, None, None, None),
        (-85, "right", "right", None),
        (130, None, None, "back-left"),
        (176, None, "back", None),
    ],
)
@pytest.mark.parametrize("facing_deg", [0, 77, 200])
def test_directions_and_their_margins(facing_deg, left_deg, easy, medium, hard):
    def at(degrees, reach):
        return 3 + reach * math.cos(math.radians(degrees)), 2.5 + reach * math.sin(
            math.radians(degrees)
        )

    house = scene(
        thing("stool", 3, 2.5, SMALL),
        thing("plant", *at(facing_deg, 2.2), SMALL),
        thing("vase", *at(facing_deg + left_deg, 1.6), SMALL),
    )
    for level, expected in (("easy", easy), ("medium", medium), ("hard", hard)):
        reply = ask(
            f"object_rel_direction_{level}", house, stand="stool-1", face="plant-2", target="vase-3"
        )
        assert (None if reply.doubt else reply.value) == expected


def test_a_direction_that_depends_on_which_end_is_meant_is_doubted():
    def doubt(length):
        bench = thing("bench", 3.6, 4.3, (length, 0.4, 0.45))
        house = scene(thing("stool", 3, 2.5, SMALL), thing("plant", 5.5, 2.5, SMALL), bench)
        slots = {"stand": "stool-1", "face": "plant-2", "target": "bench-3"}
        reply = ask("object_rel_direction_hard", house, **slots)
        assert reply.value == "front-left"
        return reply.doubt

    assert (doubt(0.8), doubt(2.2)) == (None, "depends_on_the_spot")


def test_a_distance_to_the_empty_corner_of_a_box_is_doubted():
    def doubt(variant):
        table = thing("dining table", 2, 2, (1.4, 1.4, 0.75), variant=variant)
        house = scene(table, thing("safe", 3.7, 3.7, (0.5, 0.5, 0.9)))
        meshes = {body.index: body.mesh for body in World(house, detailed=False).bodies}
        reply = ask("object_abs_distance", house, meshes, a="dining table-1", b="safe-2")
        assert reply.value == pytest.approx(0.75 * 2**0.5)
        return reply.doubt

    assert (doubt(""), doubt("round")) == (None, "shapes_differ_from_boxes")


def test_nearest_takes_the_nearest_instance_and_needs_a_lead():
    def nearest(plant_x):
        house = scene(
            *(thing("safe", 1, 1), thing("stool", 5.5, 4.5), thing("stool", 1, 2)),
            *(thing("plant", plant_x, 1), thing("vase", 4, 4), thing("box", 5, 3)),
        )
        return ask(
            "object_rel_distance", house, anchor="safe-1", kinds=["vase", "stool", "plant", "box"]
        )

    clear = nearest(3)
    assert (clear.value, clear.doubt) == ("stool", None)
    assert clear.objects == ("safe-1", "vase-5", "stool-3", "plant-4", "box-6")
    assert nearest(2.2).doubt == "near_tie"


def test_a_route_names_its_turns_and_never_goes_through_furniture():
    marks = [thing("safe", 1, 1), thing("plant", 1, 4), thing("stool", 5, 1), thing("box", 5, 4)]
    route = {"start": "safe-1", "face": "plant-2", "stops": ["stool-3", "box-4"]}
    assert ask("route_planning", scene(*marks), **route).value == "Turn Right, Turn Left"
    blocked = scene(*marks, thing("sofa", 3, 1, (0.9, 1.8, 0.8)))
    assert ask("route_planning", blocked, **route).doubt == "no_clear_route"


def test_a_size_is_at_any_rank_among_its_options():
    ranks = [0] * 4
    for seed in range(400):
        spec = describe(PROGRAMS["object_size_estimation"])
        ranks[
            sorted(number_options(spec, 84.2, 4, random.Random(seed)), key=float).index("84")
        ] += 1
    assert min(ranks) > 70


def test_small_counts_all_get_the_same_options():
    spec = describe(PROGRAMS["object_counting"])
    offered = [sorted(number_options(spec, n, 4, random.Random(n))) for n in range(2, 7)]
    assert offered == [["2", "3", "4", "5"]] * 4 + [["6", "7", "8", "9"]]


def test_two_kinds_of_one_program_never_ask_the_same_question(facts):
    def ids(part):
        kind = Kind(name=str(part), program=PROGRAMS["object_size_estimation"], part=part)
        return [one.id for one in harvest(kind, facts, 99, seed=0).candidates]

    assert sorted(ids((0, 2)) + ids((1, 2))) == sorted(ids((0, 1)))
    assert 0 < len(ids((0, 2))) < len(ids((0, 1)))


def test_a_route_gives_the_angle_of_each_turn():
    marks = [thing("safe", 1, 1), thing("plant", 1, 4), thing("stool", 5, 1), thing("box", 5, 4)]
    route = {"start": "safe-1", "face": "plant-2", "stops": ["stool-3", "box-4"]}
    assert ask("route_planning", scene(*marks), **route).rationale == (
        "At the safe, facing the plant, the stool is 90 degrees to the right, so turn right. "
        "At the stool, coming from the safe, the box is 90 degrees to the left, so turn left."
    )


def test_a_rectangular_room_is_worked_out_from_its_sides():
    rationale = ask("room_size_estimation", scene()).rationale
    assert rationale.endswith("is about 6.0 by 5.0 m, so it covers 30.0 square meters.")
