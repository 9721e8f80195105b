import numpy as np
import pytest

from roomsight.records.scene import Opening
from svc_sim.render import World
from svc_sim.render.lighting import Lighting
from tests.svc_sim.rooms import scene, thing

WEST_WINDOW = {"kind": "window", "start": (0, 1.5), "end": (0, 3.5), "bottom": 0.9, "top": 2.1}


def styled(style, *things, window=False):
    house = scene(*things)
    room = house.rooms[0].model_copy(update={"style": style})
    openings = (Opening(**WEST_WINDOW, rooms=(room.id,)),) if window else ()
    return World(house.model_copy(update={"rooms": (room,), "openings": openings}))


def light_on(world, body):
    """Per vertex and channel, lit colour over own colour."""
    return Lighting(world).lit_colors(body) / body.mesh.colors


def floor_light(world, wanted=lambda x, y: x > -1):
    shell = world.bodies[-1]
    x, y, _ = shell.mesh.vertices.T
    on_floor = shell.mesh.parts == shell.mesh.part_names.index("floor")
    return light_on(world, shell)[on_floor & wanted(x, y)].mean(axis=0)


def test_rooms_differ_in_warmth_brightness_and_direction_and_none_is_dark():
    worlds = [styled(style) for style in range(16)]
    red, green, blue = np.transpose([floor_light(world) for world in worlds])
    assert (red / blue).min() < 1 and (red / blue).max() > 1.15
    assert green.max() > 1.08 * green.min()
    east_over_west = [
        floor_light(world, lambda x, _: x > 4)[1] / floor_light(world, lambda x, _: x < 2)[1]
        for world in worlds
    ]
    assert min(east_over_west) < 0.97 and max(east_over_west) > 1.03
    assert min(np.percentile(light_on(world, world.bodies[-1]), 5) for world in worlds) > 0.4


@pytest.mark.parametrize("style", range(3))
def test_daylight_falls_on_the_side_that_faces_the_window(style):
    def west_over_east(window):
        world = styled(style, thing("box", 2, 2.5, (0.5, 0.5, 1.2)), window=window)
        box = world.bodies[0]
        light, facing = light_on(world, box)[:, 1], box.mesh.normals[:, 0]
        return np.median(light[facing < -0.9]) / np.median(light[facing > 0.9])

    assert west_over_east(window=True) > west_over_east(window=False)


def test_furniture_shades_the_rug_under_it():
    rug, table = thing("rug", 3, 2.5, (2, 3, 0.007)), thing("dining table", 3, 2.5, (0.9, 1.5, 0.7))
    bare, covered = styled(0, rug), styled(0, rug, table)
    under = (np.abs(bare.bodies[0].mesh.vertices - (3, 2.5, 0.007)) < (0.3, 0.3, 1e-4)).all(axis=1)
    before, after = (light_on(world, world.bodies[0])[under].mean() for world in (bare, covered))
    assert after < 0.9 * before
