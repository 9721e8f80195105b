import numpy as np
import pytest
import trimesh

from svc_sim.assets import place_mesh
from svc_sim.assets.libraries import dress
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.render import World, open_renderer
from svc_sim.render.gl import gl_fault
from tests.support import require
from tests.svc_sim.assets.libraries import models as made
from tests.svc_sim.rooms import scene, thing

CHAIR, TABLE, SOFA = (0.52, 0.45, 0.9), (0.9, 1.5, 0.75), (0.91, 2, 0.86)
EAST = Camera.looking(Lens(320, 240), np.array([1.0, 2.5, 1.3]), heading=0.0, tilt=0.2)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    rows = [
        ("chair", made.glb(made.chair())),
        ("chair", made.glb(made.chair()), {"author": "Bo"}),
        ("dining table", made.glb(made.table())),
        ("sofa", made.glb(made.sofa(seat_m=0.45))),
    ]
    return made.library_of(made.write_folder(tmp_path_factory.mktemp("models"), *rows))


def models_of(library, *things):
    return [one.model for one in dress(scene(*things), library, 0).objects]


def test_a_model_exactly_fills_its_box_and_faces_its_way(library):
    house = scene(thing("chair", 2, 3, CHAIR, facing_deg=90))
    (chair,) = dress(house, library, 0).objects
    assert chair.model_copy(update={"model": None}) == house.objects[0]
    points = place_mesh(chair, library).vertices
    assert points.min(axis=0) == pytest.approx((1.775, 2.74, 0), abs=1e-5)
    assert points.max(axis=0) == pytest.approx((2.225, 3.26, 0.9), abs=1e-5)
    assert points[points[:, 2] > 0.89, 1].max() < 2.8
    assert place_mesh(chair, library).skin is not None
    assert place_mesh(chair).skin is None


def test_one_style_gets_one_model_and_only_those_used_are_credited(library):
    house = scene(*(thing("chair", 1 + n % 4, 1 + n // 4, CHAIR, style=n // 2) for n in range(16)))
    dressed = dress(house, library, 0)
    chosen = [one.model for one in dressed.objects]
    assert chosen[::2] == chosen[1::2]
    assert set(chosen) == {"0.glb", "1.glb"}
    assert [(c.author, c.library) for c in dressed.credits] == [("Ada", "mine"), ("Bo", "mine")]
    assert dress(house, library, 0) == dressed != dress(house, library, 1)
    assert dress(dressed, None, 0) == house


@pytest.mark.parametrize(
    "one",
    [
        thing("dining table", 3, 3, (0.9, 2.4, 0.75)),
        thing("dining table", 3, 3, (1.1, 1.3, 0.75), variant="round"),
        thing("sofa", 3, 3, SOFA, variant="bare"),
        thing("desk", 3, 3, TABLE),
    ],
)
def test_the_built_in_mesh_stays_where_no_model_suits(library, one):
    assert models_of(library, one) == [None]


@pytest.mark.parametrize(("base", "model"), [(0.45, "3.glb"), (0.5, None), (0.4, None)])
def test_a_thing_on_a_sofa_neither_floats_nor_is_buried(library, base, model):
    book = thing("book", 3.3, 3.1, (0.2, 0.15, 0.03), base=base, support="sofa-1")
    assert models_of(library, thing("sofa", 3, 3, SOFA, facing_deg=90), book)[0] == model


def test_a_table_may_have_things_on_it_but_not_under_it(library):
    table, size = thing("dining table", 3, 3, TABLE), (0.2, 0.2, 0.2)
    on_top = thing("box", 3, 3.5, size, base=0.75, support="dining table-1")
    assert models_of(library, table, on_top)[0] == "2.glb"
    assert models_of(library, table, thing("box", 3, 3.5, size))[0] is None


def draw(house, library, renderer):
    require(renderer != "gl" or gl_fault() is None, "OpenGL")
    with open_renderer(World(dress(house, library, 0), library=library), renderer) as opened:
        return opened.render(EAST)


@pytest.mark.parametrize("renderer", ["gl", "embree"])
def test_a_picture_is_drawn_the_right_way_round(tmp_path, renderer):
    library = made.library_of(made.write_folder(tmp_path, ("painting", made.glb(made.painting()))))
    house = scene(thing("painting", 3, 2.5, (0.03, 1.0, 0.8), facing_deg=180, base=0.5))
    frame = draw(house, library, renderer)
    rows, columns = (np.quantile(n, (0.25, 0.75)).astype(int) for n in np.nonzero(frame.layers.ids))
    seen = (frame.rgb[np.ix_(rows, columns)] > 110) * 255
    assert seen.tolist() == np.array([[made.RED, made.GREEN], [made.BLUE, made.YELLOW]]).tolist()


def test_the_renderers_agree_on_open_inside_out_and_glass_models(tmp_path):
    open_ended, inside_out = made.chair(), made.chair()
    open_ended.update_faces(open_ended.face_normals[:, 2] < 0.5)
    inside_out.invert()
    rows = [
        ("chair", made.glb(open_ended)),
        ("office chair", made.glb(inside_out)),
        ("dining table", made.glb(made.tinted(made.table(), (255, 255, 255, 20)))),
    ]
    library = made.library_of(made.write_folder(tmp_path, *rows))
    house = scene(
        thing("chair", 3, 1.5, CHAIR, facing_deg=180),
        thing("office chair", 3, 3.5, CHAIR, facing_deg=180),
        thing("dining table", 4, 2.5, TABLE),
    )
    assert all(one.model for one in dress(house, library, 0).objects)
    gl, embree = draw(house, library, "gl"), draw(house, library, "embree")
    for index in (1, 2, 3):
        ours, theirs = gl.layers.ids == index, embree.layers.ids == index
        assert (ours & theirs).sum() > 0.98 * (ours | theirs).sum() > 500
    assert (np.abs(gl.layers.depth_mm.astype(int) - embree.layers.depth_mm) <= 3).mean() > 0.99
    mended = library.mesh("1.glb")
    assert trimesh.Trimesh(mended.vertices, mended.faces).volume > 0.4


def test_glass_that_only_covers_something_is_taken_away(tmp_path):
    pane = made.tinted(made.block((0, 0, 0.034), (0.75, 0.6, 0.036)), (255, 255, 255, 30))
    folder = made.write_folder(tmp_path, ("painting", made.glb(made.painting(), pane)))
    assert made.library_of(folder).models["0.glb"].triangles == 12
