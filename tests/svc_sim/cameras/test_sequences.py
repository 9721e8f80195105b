"""The cameras that take two to five pictures."""

import itertools
from collections import Counter

import numpy as np
import pytest

from svc_sim.cameras.clips import trial_layers, trial_sightings
from svc_sim.cameras.takes.glance import Double, Glance
from svc_sim.cameras.takes.overlap import overlap
from svc_sim.cameras.takes.site import Site
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.geometry.staging import staged
from svc_sim.render import World
from tests.svc_sim.cameras.takes import (
    HOUSES,
    bearing_deg,
    change,
    nearest_point,
    overlap_by_depth,
    stands_free,
    takes,
    visible,
    world_of,
)
from tests.svc_sim.rooms import room, scene


def test_overlap_on_a_flat_wall_is_as_worked_out_on_paper():
    world = World(scene(rooms=[room(width=6, depth=9)]), detailed=False)

    def facing_the_wall(x, y, heading=0.0):
        return Camera.looking(Lens(640, 480, 90), np.array([x, y, 1.3]), heading, 0)

    # From 1 m, a view is 2 m wide.
    here = facing_the_wall(5, 4)
    assert overlap(world, here, here) == 1
    assert overlap(world, here, facing_the_wall(5, 4.5)) == pytest.approx(0.75)
    assert overlap(world, here, facing_the_wall(5.5, 4)) == pytest.approx(1.25 / 2, abs=0.01)
    assert overlap(world, here, facing_the_wall(5, 4, np.pi)) == 0


@pytest.mark.parametrize(
    ("house", "camera", "wanted"),
    [
        *itertools.product(HOUSES, ["pair", "views"], [0.35]),
        *itertools.product(["two rooms"], ["pair", "views"], [0.1, 0.6, 0.8]),
    ],
)
def test_views_overlap_as_asked_and_share_objects(house, camera, wanted):
    for shoot in takes(house, camera, overlap=wanted):
        assert len(shoot.cameras) in ((2,) if camera == "pair" else (3, 2 + len(shoot.rooms)))
        for first, second in itertools.pairwise(shoot.cameras):
            metres, _, turn, _ = change(first, second)
            assert metres >= 0.7
            assert abs(turn) > 9
            found = overlap_by_depth(world_of(house), first, second)
            assert found == pytest.approx(wanted, abs=0.1)
        for before, after in itertools.pairwise(visible(house, shoot)):
            assert len(before & after) >= (2 if wanted >= 0.2 else 1)
            assert before != after


def test_a_pair_steps_and_turns_every_way():
    changes = [change(*shoot.cameras) for shoot in takes("four rooms", "pair", 32)]
    bearings = Counter(nearest_point(bearing, 45)[0] for _, bearing, *_ in changes)
    assert len(bearings) == 8
    assert max(bearings.values()) <= 5
    assert 14 <= sum(turn > 0 for _, _, turn, _ in changes) <= 18


def test_about_half_of_views_cross_into_another_room_and_show_both_floors():
    crossing = [shoot for shoot in takes("four rooms", "views", 10) if len(shoot.rooms) == 2]
    assert 3 <= len(crossing) <= 5
    for shoot in crossing:
        assert min(trial_sightings(world_of("four rooms"), shoot).rooms_seen.values()) >= 0.6


def move_name(first, second, steps_m, turns_deg):
    metres, bearing, turn, nod = change(first, second)
    parts = []
    if metres > 1e-4:
        way, off = nearest_point(bearing, 90)
        assert steps_m[0] - 1e-4 <= metres <= steps_m[1] + 1e-4
        assert off < 0.01
        assert first.position[2] == second.position[2]
        parts.append(f"step {way}")
    for name, angle, (least, most) in (("turn", turn, turns_deg), ("nod", nod, (12, 25))):
        if abs(angle) > 1e-3:
            assert least <= abs(angle) <= most
            parts.append(f"{name} {np.sign(angle)}")
    return tuple(parts)


@pytest.mark.parametrize("house", HOUSES)
def test_a_move_is_pure_and_keeps_objects_in_sight(house):
    for shoot in takes(house, "move"):
        assert move_name(*shoot.cameras, (0.5, 1.2), (15, 40))
        assert len(set.intersection(*visible(house, shoot))) >= 2


def test_moves_come_in_their_shares():
    found = takes("four rooms", "move", 40)
    names = Counter(move_name(*shoot.cameras, (0.5, 1.2), (15, 40)) for shoot in found)
    assert sorted(names.values()) == [1] * 8 + [3] * 4 + [5] * 4
    assert all(names[(f"step {way}",)] == 5 for way in (0, 90, 180, 270))


@pytest.mark.parametrize("house", HOUSES)
def test_choices_are_four_different_moves_from_one_start(house):
    orders = set()
    for shoot in takes(house, "choices"):
        start, *rest = shoot.cameras
        names = tuple(move_name(start, one, (0.7, 1.2), (25, 40)) for one in rest)
        assert len(set(names)) == 4
        assert {len(name) for name in names} == {1}
        at_start, *later = visible(house, shoot)
        assert all(at_start & seen for seen in later)
        orders.add(names)
    assert len(orders) == 4


@pytest.mark.parametrize("house", HOUSES)
def test_one_object_moves_and_is_the_only_one_of_its_kind_in_sight(house):
    world = world_of(house)
    for shoot in takes(house, "motion")[:3]:
        (name,) = {pose.object for camera in shoot.cameras for pose in camera.moved}
        things = {one.id: one for one in world.scene.objects}
        assert all(one.support != name for one in things.values())
        for camera in (camera for camera in shoot.cameras if camera.moved):
            assert camera.moved[0].rotation == things[name].rotation
            assert stands_free(staged(world.scene, camera.moved), name)
        seen = trial_sightings(world, shoot)
        assert seen.visible_in(name) == [1, 2]
        assert [one for one in seen.pixels if things[one].category == things[name].category] == [
            name
        ]
        assert sum(seen.visible_in(one) == [1, 2] for one in seen.pixels) >= 3


def test_objects_move_each_way_evenly_and_half_the_cameras_stay_still():
    homes = {one.id: one.center for one in world_of("four rooms").scene.objects}
    kinds = Counter()
    for first, second in (shoot.cameras for shoot in takes("four rooms", "motion", 16)):
        start = first.moved[0].center if first.moved else homes[second.moved[0].object]
        step = np.subtract(second.moved[0].center, start)
        way, off = nearest_point(bearing_deg(first, step), 90)
        assert off < 15
        assert 0.6 <= np.linalg.norm(step) <= 1.5
        kinds[way, first.camera_to_world == second.camera_to_world] += 1
    assert list(kinds.values()) == [2] * 8


def test_a_double_looks_as_the_posed_object_does():
    world = world_of("two rooms")
    site = Site(world)
    camera = next(
        s.cameras[0] for s in takes("two rooms", "person") if not s.cameras[0].moved[0].variant
    )
    quick = Glance(site, camera, Double.of(site, len(site.things) - 1), rays=128 * 96)
    assert (quick.ids == trial_layers(world, camera).ids).mean() > 0.999
