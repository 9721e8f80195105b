"""The cameras that take one picture, and the person."""

import math
from collections import Counter

import numpy as np
import pytest
import shapely

from svc_sim.cameras.clips import trial_sightings
from svc_sim.cameras.takes import with_person
from svc_sim.cameras.takes.close_up import USEFUL_PARTS
from svc_sim.geometry.boxes import footprint
from svc_sim.geometry.staging import staged
from tests.svc_sim import oracle
from tests.svc_sim.cameras.takes import (
    HOUSES,
    bearing_deg,
    heading_deg,
    nearest_point,
    stands_free,
    takes,
    tilt_deg,
    visible,
    world_of,
)
from tests.svc_sim.rooms import room, scene, two_rooms


@pytest.mark.parametrize("house", HOUSES)
def test_a_photo_shows_several_things_and_none_fills_it(house):
    for shoot in takes(house, "photo"):
        assert 5 < tilt_deg(*shoot.cameras) < 25
        assert len(*visible(house, shoot)) >= 3
        pixels = trial_sightings(world_of(house), shoot).pixels
        assert max(max(counts) for counts in pixels.values()) < 640 * 480 / 2


@pytest.mark.parametrize("house", HOUSES)
def test_a_close_up_shows_a_useful_part_of_a_near_object(house):
    world, kinds = world_of(house), set()
    for shoot in takes(house, "close-up", 6):
        seen = trial_sightings(world, shoot, "close-up")
        subjects = {
            one.category
            for one in world.scene.objects
            if 0.9 <= math.dist(one.center, shoot.cameras[0].position) <= 2.5
            and seen.visible_in(one.id)
            and set(seen.parts.get(one.id, ())) & set(USEFUL_PARTS)
        }
        assert subjects
        kinds |= subjects
    assert len(kinds) >= 4


@pytest.mark.parametrize("house", HOUSES)
def test_an_overlook_shows_walks_that_must_bend(house):
    bent = []
    for shoot in takes(house, "overlook"):
        (camera,) = shoot.cameras
        assert camera.position[2] == pytest.approx(2.2)
        assert 30 <= tilt_deg(camera) <= 45
        floor = trial_sightings(world_of(house), shoot, "overlook").open_floor
        bent.append(any(len(walk.points) > 2 for walk in floor.walks))
    assert np.mean(bent) >= 0.75


@pytest.mark.parametrize("house", HOUSES)
def test_a_panorama_is_square_to_the_walls_and_shows_most_of_its_room(house):
    home = world_of(house).scene
    found = takes(house, "panorama", 20)
    for name in {shoot.rooms[0] for shoot in found}:
        places = [shoot.cameras[0].position for shoot in found if shoot.rooms == (name,)]
        assert len(places) <= 3
        assert all(math.dist(a, b) >= 1.2 for n, a in enumerate(places) for b in places[:n])
    headings = [nearest_point(heading_deg(*one.cameras), 90) for one in found[:4]]
    assert len({point for point, _ in headings}) == len(headings)
    assert max(off for _, off in headings) < 0.01
    shown = []
    for shoot in found[:3]:
        (in_sight,) = visible(house, shoot)
        shown += [one.id in in_sight for one in home.objects if one.room in shoot.rooms]
    assert np.mean(shown) > 0.75


@pytest.mark.parametrize("house", HOUSES)
def test_a_posed_person_is_whole_and_among_objects(house):
    world = world_of(house)
    for shoot in takes(house, "person")[:3]:
        (camera,) = shoot.cameras
        (pose,) = camera.moved
        assert stands_free(staged(world.scene, camera.moved), pose.object)
        assert 2 <= math.dist(pose.center[:2], camera.position[:2]) <= 4
        assert trial_sightings(world, shoot).shown[pose.object][0] > 0.93
        assert len(*visible(house, shoot)) >= 4


def test_a_person_faces_and_looks_each_way_evenly():
    facings, gazes = Counter(), Counter()
    for (camera,) in (shoot.cameras for shoot in takes("four rooms", "person", 32)):
        (pose,) = camera.moved
        front = np.array(pose.rotation)[:, 0]
        facing, off = nearest_point(bearing_deg(camera, front), 45)
        assert off < 8
        assert abs(bearing_deg(camera, pose.center - camera.position)) < 15
        gazes[pose.variant] += 1
        facings[facing] += not pose.variant
        if pose.variant:
            assert abs(oracle.turn_left(pose.center, pose.center + front, camera.position)) < 50.1
    assert facings == dict.fromkeys(range(0, 360, 45), 2)
    assert gazes == {"": 16, "look-left": 4, "look-right": 4, "look-up": 4, "look-down": 4}


@pytest.mark.parametrize("house", HOUSES)
def test_an_added_person_stands_free_and_away_from_doors(house):
    home = world_of(house).scene
    *others, person = home.objects
    assert (person.id, person.index) == ("person-1", max(one.index for one in others) + 1)
    assert stands_free(home, person.id)
    for way in (way for way in home.openings if way.kind in ("door", "doorway")):
        assert shapely.LineString([way.start, way.end]).distance(footprint(person)) > 0.55
    assert with_person(home, seed=5) is home


def test_a_person_is_seeded_and_needs_space():
    assert with_person(two_rooms(), 1) == with_person(two_rooms(), 1) != with_person(two_rooms(), 2)
    cupboard = scene(rooms=[room(width=0.6, depth=0.6)])
    assert with_person(cupboard, 0) is cupboard
