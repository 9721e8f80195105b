"""What every camera promises, and the cameras that show whole rooms."""

import itertools
import math

import numpy as np
import pytest
import shapely

from roomsight.cameras import CAMERAS
from roomsight.records.generation import Capture
from svc_sim.cameras.clips import Shoot, trial_sightings
from svc_sim.cameras.takes import plan_takes, with_person
from svc_sim.geometry.boxes import footprint
from svc_sim.geometry.floor import obstacles, solid_walls
from svc_sim.geometry.staging import staged
from svc_sim.render import World
from tests.svc_sim import oracle
from tests.svc_sim.cameras.takes import HOUSES, bearing_deg, change, takes, visible, world_of
from tests.svc_sim.rooms import room, scene, thing, two_rooms

TAKEN = [name for name in CAMERAS if name not in ("walk", "orbit", "turn")]


def plan(house, camera, count=3, seed=0, **capture):
    return plan_takes(World(house, detailed=False), camera, Capture(**capture), count, seed)


@pytest.mark.parametrize("camera", TAKEN)
@pytest.mark.parametrize("house", HOUSES)
def test_a_lens_is_level_and_in_the_clear(house, camera):
    home = world_of(house).scene
    floors, walls = {one.id: one.floor for one in home.rooms}, solid_walls(home)
    for shoot in takes(house, camera):
        for lens in shoot.cameras:
            assert lens.axes[2, 0] == pytest.approx(0, abs=1e-6)
            assert (lens.width, lens.height) == ((2048, 1024) if lens.is_panoramic else (640, 480))
            if camera in ("top-down", "tour") and lens is shoot.cameras[0]:
                continue
            position = lens.position
            assert any(oracle.is_inside(position, floors[name]) for name in shoot.rooms)
            assert walls.distance(shapely.Point(position[:2])) > 0.15
            for one in staged(home, lens.moved).objects:
                local = (position - one.center) @ one.rotation
                assert (np.abs(local) > np.array(one.size) / 2 + 0.03).any()


@pytest.mark.parametrize("camera", TAKEN)
def test_takes_depend_on_the_seed_and_not_on_earlier_calls(camera):
    home = world_of("one room").scene
    assert plan(home, camera, 4) == takes("one room", camera)
    if camera != "top-down":
        assert plan(home, camera, 4, seed=1) != takes("one room", camera)


@pytest.mark.parametrize("camera", TAKEN)
def test_a_poor_house_gives_few_takes_or_none(camera):
    whole_rooms = camera in ("corners", "top-down", "tour")
    assert len(plan(scene(), camera)) == whole_rooms
    cupboard = scene(thing("box", 0.1, 0.1, (0.1, 0.1, 0.1)), rooms=[room(width=0.3, depth=0.3)])
    assert len(plan(cupboard, camera)) == (camera == "top-down")
    tiny = scene(thing("chair", 0.3, 0.3), rooms=[room(width=1.3, depth=1.2)])
    assert len(plan(with_person(tiny, 0), camera, 200, frames=1, width=64, height=200)) < 50


def test_many_takes_are_all_different_and_favour_furnished_rooms():
    found = takes("four rooms", "photo", 60)
    assert len({shoot.cameras[0] for shoot in found}) == 60
    home = world_of("four rooms").scene
    by_things = sorted(home.rooms, key=lambda r: sum(one.room == r.id for one in home.objects))
    counts = [sum(shoot.rooms == (one.id,) for shoot in found) for one in by_things]
    assert counts[-1] > counts[0]
    assert np.count_nonzero(counts) >= 3


@pytest.mark.parametrize("house", HOUSES)
def test_corners_go_round_each_room_and_show_nearly_all_of_it(house):
    world = world_of(house)
    found = takes(house, "corners")
    assert sorted(r for one in found for r in one.rooms) == sorted(r.id for r in world.scene.rooms)
    shown = []
    for shoot in found:
        assert 4 <= len(shoot.cameras) <= 6
        assert shapely.LinearRing([one.position[:2] for one in shoot.cameras]).is_simple
        seen = trial_sightings(world, shoot)
        assert seen.floor_seen > 0.85
        furniture = [t for t in world.scene.objects if t.room in shoot.rooms and t.mount == "floor"]
        shown += [bool(seen.visible_in(one.id)) for one in furniture]
    assert np.mean(shown) > 0.8


def test_an_l_shaped_room_gets_a_view_from_each_outer_corner():
    floor = ((0, 0), (7, 0), (7, 3), (3, 3), (3, 7), (0, 7))
    (shoot,) = plan(scene(rooms=[room().model_copy(update={"floor": floor})]), "corners")
    nearest = [min(floor, key=lambda c: math.dist(c, one.position[:2])) for one in shoot.cameras]
    assert sorted(nearest) == sorted(set(floor) - {(3, 3)})


@pytest.mark.parametrize("house", HOUSES)
def test_a_view_from_above_frames_the_house_tightly(house):
    ((camera,),) = (shoot.cameras for shoot in takes(house, "top-down"))
    assert camera.axes[:, 2] == pytest.approx((0, 0, -1))
    corners = np.array([(*c, 0) for one in world_of(house).scene.rooms for c in one.floor])
    points = camera.project(corners)[0] / (640, 480)
    assert 0 < points.min() < points.max() < 1
    assert np.ptp(points, axis=0).max() > 0.85


def test_a_view_from_above_can_be_of_each_room():
    found = plan(two_rooms(), "top-down", scope="room")
    assert [shoot.rooms for shoot in found] == [("main",), ("east",)]
    assert found[1].cameras[0].position[:2] == pytest.approx((8, 2.5))


@pytest.mark.parametrize("house", HOUSES)
def test_a_tour_has_the_plan_and_two_opposite_views_of_each_room(house):
    world = world_of(house)
    (shoot,) = takes(house, "tour")
    above, *rest = shoot.cameras
    assert above.position[2] > 8
    assert len(rest) == 2 * len(world.scene.rooms)
    for one in world.scene.rooms:
        first, second = (c for c in rest if oracle.is_inside(c.position, one.floor))
        assert abs(change(first, second)[2]) > 100
        assert trial_sightings(world, Shoot((one.id,), [first, second])).floor_seen > 0.65


def test_nine_rooms_are_too_many_to_tour():
    assert plan(scene(rooms=[room(f"r{n}", x=6 * n) for n in range(9)]), "tour") == []


@pytest.mark.parametrize("house", HOUSES)
def test_a_path_is_smooth_and_walkable_and_ends_on_a_large_object(house):
    home = world_of(house).scene
    blocked = shapely.union_all([solid_walls(home), *map(footprint, obstacles(home))])
    large = [one for one in home.objects if one.mount == "floor" and max(one.size) > 0.55]
    for shoot in takes(house, "path"):
        assert len(shoot.cameras) == 32
        line = shapely.LineString([one.position[:2] for one in shoot.cameras])
        assert line.length > 2.95
        assert line.distance(blocked) > 0.1
        steps = [change(*two) for two in itertools.pairwise(shoot.cameras)]
        assert max(metres for metres, *_ in steps) < 0.6
        assert max(abs(turn) for _, _, turn, _ in steps) < 25.01
        assert np.median([abs(bearing) for _, bearing, *_ in steps]) < 25
        assert any(footprint(one).distance(shapely.Point(line.coords[0])) < 0.85 for one in large)
        last = shoot.cameras[-1]
        (in_sight,) = visible(house, Shoot(shoot.rooms, [last]))
        goals = [one for one in large if abs(bearing_deg(last, one.center - last.position)) < 1]
        assert in_sight & {one.id for one in goals}
