import itertools

import numpy as np
import pytest
import shapely

from roomsight.records.generation import Capture
from svc_sim.cameras.clips import plan_clips, trial_sightings
from svc_sim.geometry.floor import solid_walls
from svc_sim.houses import generate_house
from svc_sim.render import World
from tests.svc_sim import oracle
from tests.svc_sim.rooms import room, scene, thing, two_rooms


def shoots(house, **capture):
    return list(plan_clips(World(house, detailed=False), Capture(**capture), seed=0))


def turns_deg(cameras):
    pairs = itertools.pairwise(camera.axes[:, 2] for camera in cameras)
    return [oracle.turn_left((0, 0), a, b) for a, b in pairs]


@pytest.mark.parametrize("camera", ["walk", "orbit", "turn"])
@pytest.mark.parametrize("number", range(5))
def test_a_lens_is_never_in_a_wall_or_an_object(camera, number):
    house = generate_house(seed=11, number=number)
    floors = {one.id: one.floor for one in house.rooms}
    found = shoots(house, camera=camera)
    assert sorted(name for shoot in found for name in shoot.rooms) == sorted(floors)
    for shoot in found:
        assert len(shoot.cameras) == 32
        for position in (camera.position for camera in shoot.cameras):
            assert any(oracle.is_inside(position, floors[name]) for name in shoot.rooms)
            assert solid_walls(house).distance(shapely.Point(position[:2])) > 0.15
            for one in house.objects:
                local = np.array(one.rotation).T @ (position - one.center)
                assert (np.abs(local) > np.array(one.size) / 2 + 0.03).any()


@pytest.mark.parametrize("rooms", [1, 2, 3])
def test_a_walk_is_smooth_and_sees_what_there_is_to_see(rooms):
    house = generate_house(seed=12, number=rooms, rooms=rooms)
    world = World(house, detailed=False)
    (shoot,) = plan_clips(world, Capture(scope="house"), seed=0)
    positions = np.array([camera.position for camera in shoot.cameras])
    assert np.linalg.norm(np.diff(positions, axis=0), axis=1).max() < 0.65
    assert max(map(abs, turns_deg(shoot.cameras))) < 30.01
    assert not shapely.LineString(positions[:, :2]).intersects(solid_walls(house))
    assert all(any(oracle.is_inside(p, one.floor) for p in positions) for one in house.rooms)
    seen = trial_sightings(world, shoot)
    furniture = [one for one in house.objects if one.mount == "floor"]
    assert np.mean([bool(seen.visible_in(one.id)) for one in furniture]) >= 0.9
    assert seen.floor_seen > 0.8


def test_an_orbit_looks_across_its_centre():
    (shoot,) = shoots(scene(thing("dining table", 3, 2.5, (1, 1.6, 0.75))), camera="orbit")
    positions = np.array([camera.position for camera in shoot.cameras])
    center = positions.mean(axis=0)
    assert center[:2] == pytest.approx((3, 2.5), abs=0.01)
    assert np.ptp(np.linalg.norm(positions - center, axis=1)) < 1e-5
    for camera in shoot.cameras:
        ahead = camera.position + camera.axes[:, 2]
        assert oracle.turn_left(camera.position, ahead, center) == pytest.approx(0, abs=0.01)


def test_a_turn_stays_put_and_goes_right_round():
    (shoot,) = shoots(scene(thing("sofa", 1, 2.5, (0.9, 2, 0.8))), camera="turn", frames=8)
    assert len({tuple(camera.position) for camera in shoot.cameras}) == 1
    assert np.abs(turns_deg(shoot.cameras)) == pytest.approx([45] * 7, abs=0.01)


@pytest.mark.parametrize(
    ("way", "capture", "expected"),
    [
        ("doorway", {}, [("main", "east")]),
        ("doorway", {"scope": "room"}, [("main",), ("east",)]),
        ("doorway", {"frames": 8}, [("main",), ("east",)]),
        ("door", {}, [("main",), ("east",)]),
        ("open", {"scope": "room"}, [("main", "east")]),
    ],
)
def test_what_one_clip_films(way, capture, expected):
    assert [shoot.rooms for shoot in shoots(two_rooms(way=way), **capture)] == expected


@pytest.mark.parametrize("camera", ["walk", "orbit", "turn"])
def test_a_cupboard_of_a_room_is_not_filmed(camera):
    (shoot,) = shoots(scene(rooms=[room(width=0.3, depth=0.3)]), camera=camera)
    assert shoot.cameras == []


def test_one_frame_is_a_clip():
    assert len(shoots(scene(thing("plant", 1, 1)), frames=1)[0].cameras) == 1
