"""Houses and takes that the tests share, and measures that owe nothing to the planner."""

import json
import math
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely

from roomsight.records.generation import Capture
from svc_sim.cameras.clips import trial_layers, trial_sightings
from svc_sim.cameras.sightings import with_shapes
from svc_sim.cameras.takes import plan_takes, with_person
from svc_sim.geometry.boxes import footprint
from svc_sim.houses import generate_house
from svc_sim.importers import import_scene
from svc_sim.render import World
from tests.svc_sim import oracle

HOUSES = ["one room", "two rooms", "four rooms", "imported"]
_IMPORTED = Path(__file__).parents[4] / "shared" / "scenes" / "procthor_2room.json"


@cache
def world_of(house):
    if house != "imported":
        rooms = {"one room": 1, "two rooms": 2, "four rooms": 4}[house]
        scene = generate_house(seed=21, number=rooms, rooms=rooms)
    elif _IMPORTED.exists():
        scene = import_scene(json.loads(_IMPORTED.read_text()), _IMPORTED.stem)
    else:
        pytest.skip("needs the shared scenes")
    world = World(with_person(scene, seed=0), detailed=False)
    shaped = with_shapes(world.scene, {body.index: body.mesh for body in world.bodies})
    return World(shaped, detailed=False, bodies=world.bodies)


@cache
def takes(house, camera, count=4, **capture):
    found = plan_takes(world_of(house), camera, Capture(**capture), count, seed=0)
    assert found
    return found


def visible(house, shoot):
    """Per view, the ids of the objects that a question may name."""
    world = world_of(house)
    seen = trial_sightings(world, shoot)
    frames = range(1, len(shoot.cameras) + 1)
    return [{name for name in seen.pixels if n in seen.visible_in(name)} for n in frames]


def heading_deg(camera):
    return math.degrees(math.atan2(camera.axes[1, 2], camera.axes[0, 2]))


def tilt_deg(camera):
    return -math.degrees(math.asin(camera.axes[2, 2]))


def signed(degrees):
    return (degrees + 180) % 360 - 180


def bearing_deg(camera, offset):
    """Left of the camera's heading."""
    return signed(math.degrees(math.atan2(offset[1], offset[0])) - heading_deg(camera))


def nearest_point(degrees, step):
    """The nearest multiple of `step` from 0 to 360, and how far off it is."""
    point = round(degrees / step) * step
    return point % 360, abs(degrees - point)


def change(first, second):
    """Metres stepped, the step's bearing, and degrees turned left and down."""
    step = second.position - first.position
    turn = signed(heading_deg(second) - heading_deg(first))
    return np.linalg.norm(step), bearing_deg(first, step), turn, tilt_deg(second) - tilt_deg(first)


def overlap_by_depth(world, first, second):
    """By looking each pixel up in the other view's depth picture, not by casting rays to it."""
    shares = []
    for one, other in ((first, second), (second, first)):
        depths = trial_layers(world, one).depth_mm / 1000
        points = one.position + one.shrunk(one.width / 128).pixel_rays() * depths[..., None]
        inside, _, surface_m, own_m = trial_layers(world, other).look_up(points, other)
        shares.append((inside & (surface_m > 0.97 * own_m)).mean())
    return np.mean(shares)


def stands_free(scene, name):
    """On its room's floor, and touching nothing but a rug."""
    one = next(thing for thing in scene.objects if thing.id == name)
    floor = next(room.floor for room in scene.rooms if room.id == one.room)
    near = [
        other
        for other in scene.objects
        if other is not one and other.category != "rug"
        if footprint(other).distance(footprint(one)) < 0.1
    ]
    return (
        abs(one.center[2] - one.size[2] / 2) < 0.03
        and shapely.Polygon(floor).contains(footprint(one))
        and all(oracle.gap(dict(one), dict(other)) > 0.01 for other in near)
    )
