import io
import math

import numpy as np
import pytest
from PIL import Image

from roomsight.records.generation import Capture
from svc_sim.cameras.clips import plan_clips
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.houses import generate_house
from svc_sim.render import World, open_renderer
from svc_sim.render.frame import decode_image, encode_jpeg, encode_png
from svc_sim.render.gl import gl_fault
from tests.support import require
from tests.svc_sim.rooms import scene, thing, two_rooms

LENS = Lens(320, 240)
EAST = Camera.looking(LENS, np.array([1.0, 2.5, 1.3]), heading=0.0, tilt=0.0)


@pytest.fixture
def with_gl():
    require(gl_fault() is None, "OpenGL")


@pytest.fixture(params=["gl", "embree"])
def draw(request):
    if request.param == "gl":
        request.getfixturevalue("with_gl")

    def draw(house, camera=EAST):
        with open_renderer(World(house), request.param) as renderer:
            return renderer.render(camera)

    return draw


@pytest.mark.parametrize("number", [0, 3])
def test_the_two_renderers_agree(with_gl, number):
    world = World(generate_house(seed=5, number=number, rooms=3))
    shoot = next(plan_clips(world, Capture(frames=10, width=320, height=240, scope="house"), 0))
    with open_renderer(world, "gl") as gl, open_renderer(world, "embree") as embree:
        for camera in shoot.cameras:
            a, b = gl.render(camera), embree.render(camera)
            assert (a.layers.ids == b.layers.ids).mean() > 0.997
            assert (np.abs(a.layers.depth_mm.astype(int) - b.layers.depth_mm) <= 3).mean() > 0.99
            assert np.abs(a.rgb.astype(int) - b.rgb).mean() < 4
            assert (a.layers.depth_mm > 0).mean() > 0.999, "the house leaks"


def test_depth_is_along_z_in_millimetres(draw):
    depth = draw(scene()).layers.depth_mm
    assert np.abs(depth[100:140, 100:220].astype(int) - 4998).max() <= 1
    floor_m = 1.3 * LENS.focal_px / (239.5 - 120)
    assert depth[239, 160] == pytest.approx(floor_m * 1000, abs=3)


def test_what_is_on_the_left_and_low_is_drawn_left_and_low(draw):
    # Facing east (+x), north (+y) is on the left.
    ids = draw(scene(thing("basketball", 4, 3.5, size=(0.3, 0.3, 0.3)))).layers.ids
    rows, columns = np.nonzero(ids == 1)
    assert columns.mean() + 0.5 == pytest.approx(160 - LENS.focal_px / 3, abs=1)
    assert rows.mean() + 0.5 == pytest.approx(120 + LENS.focal_px * 1.15 / 3, abs=1)


def test_large_indices_survive_rendering_and_png(draw):
    house = scene(thing("refrigerator", 4, 2.5, size=(0.7, 0.7, 1.8)))
    house = house.model_copy(
        update={"objects": (house.objects[0].model_copy(update={"index": 40_001}),)}
    )
    stored = decode_image(encode_png(draw(house).layers.ids))
    assert stored.dtype == np.uint16
    assert set(np.unique(stored)) == {0, 40_001}


def test_a_wall_hides_what_a_doorway_shows(draw):
    house = two_rooms(thing("plant", 8, 2.5, room="east"), thing("stool", 8, 4.5, room="east"))
    assert set(np.unique(draw(house).layers.ids)) == {0, 1}


def test_furniture_casts_a_contact_shadow(draw):
    down = Camera.looking(LENS, np.array([2.0, 2.5, 1.5]), heading=0.0, tilt=math.radians(40))
    bare = draw(scene(), down).rgb
    furnished = draw(scene(thing("dresser", 3.8, 2.5, (0.5, 1.2, 0.9), facing_deg=180)), down)
    (x, y), _ = down.project(np.array([3.5, 2.5, 0.0]))
    foot = np.s_[int(y) : int(y) + 4, int(x) - 10 : int(x) + 10]
    assert not furnished.layers.ids[foot].any()
    assert furnished.rgb[foot].mean() < 0.9 * bare[foot].mean()


def test_a_cut_jpeg_is_not_an_image():
    jpeg = encode_jpeg(np.full((40, 40, 3), (200, 10, 10), np.uint8))
    assert decode_image(jpeg)[0, 0].tolist() == pytest.approx([200, 10, 10], abs=3)
    assert decode_image(jpeg[:-20]) is None


@pytest.mark.parametrize("kind", [np.uint8, np.uint16])
@pytest.mark.parametrize("shape", [(1, 1), (7, 13), (480, 640)])
def test_a_layer_s_png_reads_back_in_two_decoders(kind, shape):
    layer = np.random.default_rng(0).integers(np.iinfo(kind).max + 1, size=shape).astype(kind)
    data = encode_png(layer[::-1])
    assert np.array_equal(decode_image(data), layer[::-1]) and decode_image(data).dtype == kind
    assert np.array_equal(Image.open(io.BytesIO(data)), layer[::-1])
