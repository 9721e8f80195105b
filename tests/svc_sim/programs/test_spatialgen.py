"""SpatialGen's families, on a room whose answers are worked out on paper.

The picture is taken at (5, 0.5), 1.5 m up, along +y and 15 degrees down, so +x is to its right.
Its focal length is 0.596 of its width, and 0.795 of its height.
"""

import json
import math
from functools import cache

import numpy as np
import pytest

from roomsight.questions import Scene
from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs import library
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.library.spatialgen.feasibility import gap_shows
from svc_sim.programs.runtime import open_program
from svc_sim.render import World
from tests.svc_sim.rooms import room, scene, thing

SEAT, CAN, FRIDGE, PIANO = "armchair-1", "trash can-2", "refrigerator-3", "piano-4"
NEAR_BOX, FAR_BOX, MIRROR, RUG = "box-5", "box-6", "mirror-7", "rug-8"
LEFT, RIGHT = "farthest to the left in the picture", "farthest to the right in the picture"
NEAR, FAR = "closest to the camera", "farthest from the camera"
TALLER, LONGER = "taller, from its own base to its top", "larger along its longest side"
PHOTO = (5, 0.5, 90)


@cache
def house(seat_deg=0, can_x=3.7, fridge_deg=-90):
    return scene(
        thing("armchair", 5, 4, (0.8, 0.8, 0.9), facing_deg=seat_deg),
        thing("trash can", can_x, 3.3, (0.4, 0.4, 0.6)),
        thing("refrigerator", 7, 6, (0.7, 0.7, 1.8), facing_deg=fridge_deg),
        thing("piano", 2.5, 6.5, (0.6, 1.5, 1.2), facing_deg=-90),
        thing("box", 6.3, 3, (0.5, 0.5, 0.4)),
        thing("box", 7.7, 4.9, (0.5, 0.5, 0.4)),
        thing("mirror", 5, 7.97, (0.04, 1, 1), facing_deg=-90, base=1.1, mount="wall"),
        thing("rug", 5, 2.8, (1, 0.8, 0.01)),
        rooms=[room(width=10, depth=8)],
    )


@cache
def facts(camera="photo", poses=(PHOTO,), **changes):
    world = World(house(**changes), detailed=False)
    cameras = [
        Camera.looking(Lens(), np.array([x, y, 1.5]), math.radians(heading), math.radians(15))
        for x, y, heading in poses
    ]
    seen = trial_sightings(world, Shoot(("main",), cameras), camera)
    layout = measure_layout(world.scene, ["main"])
    return gather_facts(world.scene, layout, cameras, seen, camera=camera).plain


def ask(name, plain=None, **slots):
    binding = {k: value if isinstance(value, list) else [str(value)] for k, value in slots.items()}
    with open_program(library.programs()[f"spatialgen_{name}"]) as session:
        session.enter(plain or facts())
        return session.answer([binding])[0]


def outcome(*arguments, **slots):
    reply = ask(*arguments, **slots)
    return reply.doubt or reply.value


def pictured(x, y, z=0.0):
    """Where a point of the room falls in the picture."""
    cos, sin = math.cos(math.radians(15)), math.sin(math.radians(15))
    ahead, below = y - 0.5, 1.5 - z
    depth = ahead * cos + below * sin
    return [0.5 + 0.596 * (x - 5) / depth, 0.5 + 0.795 * (below * cos - ahead * sin) / depth]


def with_floor(a, b, route=None):
    """The facts, with the spots `a` and `b` in place of those that the camera would pick."""
    spots = []
    for name, place in (("a", a), ("b", b)):
        x, y = pictured(*place)
        spots.append(
            {"id": name, "view": 1, "x": x, "y": y, "position": (*place, 0.0), "depth": place[1]}
        )
    return {**facts(), "floor_spots": spots, "routes": {"a": {"b": route}}}


def test_counting_counts_what_is_in_frame():
    assert outcome("counting", kind="box") == 2
    # From (7, 3), the nearer box is beside the camera and out of frame.
    assert outcome("counting", facts(poses=((7, 3, 70),)), kind="box") == 1


def test_depth():
    assert outcome("depth", a=CAN, b=FRIDGE) == "point A"  # 2.8 m ahead, and 5.5 m.
    assert outcome("depth", a=PIANO, b=NEAR_BOX) == "point B"
    assert outcome("depth", a=CAN, b=NEAR_BOX) == "near_tie"  # 2.8 m, and 2.5 m.
    assert outcome("depth", a=CAN, b=MIRROR) == "unclear_extent"


@pytest.mark.parametrize(
    ("a", "b", "measure", "expected"),
    [
        (CAN, FRIDGE, TALLER, "object B"),
        (FRIDGE, PIANO, TALLER, "object A"),  # 1.8 m is 1.5 times 1.2 m.
        (FRIDGE, PIANO, LONGER, "near_tie"),  # But only 1.2 times 1.5 m.
        (RUG, FRIDGE, LONGER, "object B"),
        (RUG, FRIDGE, TALLER, "common_sense"),
    ],
)
def test_size(a, b, measure, expected):
    assert outcome("size", a=a, b=b, measure=measure) == expected


@pytest.mark.parametrize(
    ("a", "relation", "b", "expected"),
    [
        (CAN, "to the left of", FRIDGE, "yes"),
        (CAN, "to the right of", SEAT, "no"),
        (PIANO, "to the left of", CAN, "near_tie"),  # By 1.2 m, but they overlap in the picture.
        (PIANO, "farther from the camera than", CAN, "yes"),
        (PIANO, "closer to the camera than", SEAT, "no"),
        (PIANO, "farther from the camera than", FRIDGE, "near_tie"),  # 6.6 m, and 5.9 m.
    ],
)
def test_relationship(a, relation, b, expected):
    assert outcome("relationship", a=a, b=b, relation=relation) == expected


@pytest.mark.parametrize(("which", "center"), [(NEAR, (6.3, 3, 0.2)), (FAR, (7.7, 4.9, 0.2))])
def test_grounding_points_at_the_instance_picked_out(which, center):
    point = json.loads(outcome("grounding", kind="box", which=which))
    assert point == pytest.approx(pictured(*center), abs=0.04)


def test_grounding_needs_a_clear_lead_over_another_instance():
    # The right edges of the boxes are 88% and 91% of the way across.
    assert outcome("grounding", kind="box", which=RIGHT) == "near_tie"
    assert outcome("grounding", kind="piano", which=LEFT) == "only_one"


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((FRIDGE, CAN, SEAT, PIANO), "armchair"),  # The can takes the place, and hands it on.
        ((CAN, FRIDGE, SEAT, PIANO), "trash can"),
        ((CAN, SEAT, FRIDGE, PIANO), "armchair"),
        ((CAN, SEAT, PIANO, FRIDGE), "refrigerator"),
        ((CAN, SEAT, MIRROR, FRIDGE), "cannot_be_moved"),
    ],
)
def test_multihop_follows_the_refrigerators_place_through_two_swaps(order, expected):
    assert outcome("multihop", which=RIGHT, **dict(zip("abcd", order, strict=True))) == expected


def test_multihop_needs_a_clear_place():
    # The piano is 0.7 m farther than the refrigerator, under 15% of its 6.6 m.
    assert outcome("multihop", a=CAN, b=SEAT, c=PIANO, d=FRIDGE, which=FAR) == "near_tie"


@pytest.mark.parametrize(
    ("seat_deg", "expected"),
    [(0, "right"), (-90, "front"), (135, "back-left"), (20, "near_boundary")],
)
def test_orientation(seat_deg, expected):
    assert outcome("orientation", facts(seat_deg=seat_deg), thing=SEAT) == expected


@pytest.mark.parametrize(
    ("seat_deg", "expected"),
    [(0, "front-left"), (-90, "back-left"), (135, "right"), (20, "near_boundary")],
)
def test_perspective_turns_with_the_seat(seat_deg, expected):
    # The refrigerator is 45 degrees anticlockwise of +x from the armchair.
    assert outcome("perspective", facts(seat_deg=seat_deg), seat=SEAT, target=FRIDGE) == expected


def test_feasibility():
    # From the armchair's corner (4.6, 3.6) to the can's (3.9, 3.5) is 0.71 m.
    gap = {"a": SEAT, "b": CAN}
    assert ask("feasibility", mover=NEAR_BOX, **gap).evidence[0][1] == pytest.approx(0.71, abs=0.01)
    assert outcome("feasibility", mover=NEAR_BOX, **gap) == "yes"  # 0.5 m wide.
    assert outcome("feasibility", mover=PIANO, **gap) == "near_tie"  # 0.6 m, end on.
    assert outcome("feasibility", facts(can_x=4.05), mover=FRIDGE, **gap) == "no"  # 0.7 m in 0.36.
    # Turned 14 degrees to the right, the frame cuts the piano.
    cut = facts(poses=((5, 0.5, 76),), can_x=4.05)
    assert outcome("feasibility", cut, mover=PIANO, **gap) == "never_seen_whole"


def test_feasibility_needs_the_gap_in_sight():
    # From the east, the armchair stands before the gap between it and the can.
    behind = facts(poses=((9, 3.7, 180),), can_x=4.05)
    things = Scene(behind)
    assert not gap_shows(things, things.thing(SEAT), things.thing(CAN))
    things = Scene(facts(can_x=4.05))
    assert gap_shows(things, things.thing(SEAT), things.thing(CAN))


def test_affordance_points_at_the_part():
    close_up = facts("close-up", seat_deg=-90)
    sit, lean = [
        json.loads(outcome("affordance", close_up, thing=SEAT, use=use))
        for use in ("rest your weight on when sitting", "lean your back on")
    ]
    assert sit[1] == pytest.approx(pictured(5, 3.8, 0.42)[1], abs=0.03)
    assert lean[1] == pytest.approx(pictured(5, 4.25, 0.7)[1], abs=0.03)
    assert [sit[0], lean[0]] == pytest.approx([0.5, 0.5], abs=0.06)
    assert outcome("affordance", close_up, thing=SEAT, use="pour from") == "not_visible"


def test_navigation_names_the_move_to_each_option():
    moved = facts("choices", (PHOTO, (5.8, 0.5, 90), (5, 1.5, 90), (5, 0.5, 120)))
    replies = [ask("navigation", moved, end=end) for end in (2, 3, 4)]
    assert [reply.value for reply in replies] == ["2", "3", "4"]
    assert [reply.fill["move"] for reply in replies] == [
        "moves 0.8 m to its right without turning",
        "moves 1.0 m forward without turning",
        "turns 30 degrees to its left on the spot",
    ]
    assert replies[0].objects == (RUG,) and "stays 2.3 m ahead" in replies[0].rationale


@pytest.mark.parametrize("other", [(5.4, 0.5, 90), (4.3, 1.2, 90), (5, 1.5, 100)])
def test_navigation_needs_pure_moves_of_different_kinds(other):
    moved = facts("choices", (PHOTO, (5.8, 0.5, 90), other))
    assert outcome("navigation", moved, end=2) == "no_clear_move"


def test_mental_modeling():
    # From (5, 6) along +x: the refrigerator is ahead, the mirror 90 degrees to the left, the
    # armchair 90 to the right, the trash can 116 to the right, and the piano 169 to the left.
    views = facts("views", (PHOTO, (5, 6, 0)), fridge_deg=-135)
    assert Scene(views).glimpsed_in(Scene(views).thing(FRIDGE)) == [1, 2]

    def faced(turn, *things):
        return outcome("mental_modeling", views, stand=2, turn=turn, things=list(things))

    assert faced("90 degrees to your left", FRIDGE, MIRROR, SEAT, PIANO) == "mirror"
    assert faced("90 degrees to your right", FRIDGE, MIRROR, SEAT, PIANO) == "armchair"
    assert faced("to face the other way", FRIDGE, MIRROR, SEAT, PIANO) == "piano"
    assert faced("90 degrees to your right", FRIDGE, MIRROR, SEAT, CAN) == "near_tie"


def test_mental_modeling_is_not_answered_by_what_the_picture_leaves_out():
    # From (2.5, 3.5) along +x, only the piano, 90 degrees to the left, is out of frame.
    views = facts("views", (PHOTO, (2.5, 3.5, 0)))
    slots = {"stand": 2, "turn": "90 degrees to your left", "things": [PIANO, SEAT, CAN, RUG]}
    assert outcome("mental_modeling", views, **slots) == "could_be_guessed"


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ((5, 2.4), (5, 3), "armchair"),  # Over the rug, and 1.2 m to the armchair.
        ((5.3, 2.4), (5.3, 3), "near_tie"),  # Only 0.1 m inside its edge.
        ((5, 2.4), (5, 3.4), "too_close"),
    ],
)
def test_prediction(a, b, expected):
    assert outcome("prediction", with_floor(a, b), start="a", through="b") == expected


def walk(corners, rival=None):
    length = sum(map(math.dist, corners, corners[1:]))
    floor = with_floor(
        corners[0], corners[-1], {"points": corners, "length": length, "rival": rival}
    )
    return ask("trajectory", floor, start="a", goal="b")


def test_a_trajectory_is_evenly_spaced_on_the_floor():
    # 0.5 m, 1.2 m and 1 m round the armchair, so a point every 0.3 m.
    corners = [(4.1, 3.8), (4.4, 3.4), (5.6, 3.4), (6.2, 4.2)]
    places = [(4.1, 3.8), (4.28, 3.56), (4.5, 3.4), (4.8, 3.4), (5.1, 3.4), (5.4, 3.4)]
    places += [(5.66, 3.48), (5.84, 3.72), (6.02, 3.96), (6.2, 4.2)]
    reply = walk(corners)
    assert reply.doubt is None and reply.objects == (SEAT,)
    assert np.allclose(json.loads(reply.value), [pictured(*p) for p in places], atol=0.006)
    assert "walker's right" in reply.rationale
    assert walk(corners, rival=3.3).doubt == "near_tie"  # Under 1.25 times 2.7 m.
    assert walk([(4.1, 3.5), (4.4, 3.4), (6, 3.4)]).doubt == "nothing_in_the_way"
