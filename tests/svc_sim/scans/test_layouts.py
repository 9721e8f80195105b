"""Each layout is written from one of our houses, and must read back as that house."""

import json

import numpy as np
import pytest
import shapely
import trimesh

from roomsight import InputError
from roomsight.records.generation import Capture
from svc_sim.cameras.clips import plan_clips
from svc_sim.geometry.boxes import vertical_span
from svc_sim.geometry.floor import floor_of
from svc_sim.render import World, open_renderer
from svc_sim.render.gl import gl_fault
from svc_sim.scans import load_scenery, save_scenery
from tests import mesh_fixtures as made
from tests.mesh_fixtures import LAYOUTS, house, imported
from tests.support import require


def edit(path, change):
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_house_comes_back_with_its_things_where_they_were(layout, tmp_path):
    original = house()
    found = imported(LAYOUTS[layout](tmp_path, original))
    scene, wanted = found.scene, [t for t in original.scene.objects if t.category != "doorway"]
    assert not scene.source.doubted and not scene.source.dropped
    assert [thing.category for thing in scene.objects] == [thing.category for thing in wanted]
    for ours, true in zip(scene.objects, wanted, strict=True):
        assert vertical_span(ours) == pytest.approx(vertical_span(true), abs=0.004)
        # A round thing's least box may lie at any angle.
        slack = 0.004 if layout in ("hssd", "replicacad") else 0.3 * max(true.size[:2])
        assert ours.center == pytest.approx(true.center, abs=slack)
        assert sorted(ours.size[:2]) == pytest.approx(sorted(true.size[:2]), abs=slack)
    assert len(scene.rooms) == len(original.scene.rooms)
    ours, true = floor_of(scene), floor_of(original.scene)
    assert ours.difference(true).area < 0.01 and ours.area > 0.8 * true.area
    world = World(scene, bodies=found.scenery)
    camera = next(plan_clips(world, Capture(frames=4, width=160, height=120), 0)).cameras[1]
    seen, truth = world.trace(camera)[0], original.trace(camera)[0]
    indices = np.array([0, *(thing.index for thing in wanted)])
    assert (indices[seen.ids] == truth.ids * np.isin(truth.ids, indices)).mean() > 0.96


def test_hssd_repeats_templates_and_stretches_them(tmp_path):
    made.write_instances(tmp_path, house())
    rows = json.loads((tmp_path / "scenes/1234.scene_instance.json").read_text())[
        "object_instances"
    ]
    assert len({row["template_name"] for row in rows}) < len(rows)
    assert any(np.ptp(row["non_uniform_scale"]) > 0.2 for row in rows)


def test_a_label_s_edge_may_cross_a_large_face(tmp_path):
    made.write_hm3d(tmp_path, house(1), textured=False)
    folder = tmp_path / "00001-AbCdEf"
    x, y = shapely.get_coordinates(floor_of(house(1).scene).centroid)[0]
    square = np.add(
        [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)],
        (
            x,
            y,
            made.FLOOR_M + 0.04,
        ),
    )
    paint = np.zeros((20, 20, 3), np.uint8)
    paint[5:11, 2:14] = (1, 2, 250)
    for name in ("AbCdEf.glb", "AbCdEf.semantic.glb"):
        whole = trimesh.load_mesh(folder / name, process=False)
        sheet = trimesh.Trimesh(square, [(0, 1, 2), (0, 2, 3)], process=False)
        made.with_picture(sheet, paint, [(0, 0), (1, 0), (1, 1), (0, 1)])
        made.save_glb(folder / name, [("a", whole), ("b", sheet)])
    with (folder / "AbCdEf.semantic.txt").open("a") as table:
        table.write('\n999,0102FA,"rug",0')
    rug = imported(folder).scene.objects[-1]
    assert sorted(rug.size[:2]) == pytest.approx([0.6, 1.2], abs=0.06)
    assert rug.center[:2] == pytest.approx((x - 0.2, y + 0.2), abs=0.03)


def test_textures_keep_their_way_up_on_both_renderers(tmp_path):
    require(not gl_fault(), "OpenGL")
    x, y = shapely.get_coordinates(floor_of(house(1).scene).centroid)[0]
    corners = np.add([(0, 1, 1), (0, -1, 1), (0, -1, 2), (0, 1, 2)], (x, y, 0))
    picture = np.zeros((512, 512, 3), np.uint8)
    picture[:256, :, 0] = picture[256:, :256, 2] = 255
    sheet = trimesh.Trimesh(corners @ made.TO_Y_UP.T, [(0, 1, 2), (0, 2, 3)], process=False)
    made.with_picture(sheet, picture, [(0, 0), (1, 0), (1, 1), (0, 1)])
    found = imported(made.write_glb(tmp_path, house(1), extra=[("Banner", sheet)]))
    world = World(found.scene, bodies=load_scenery(save_scenery(found.scenery)))
    assert world.bodies[0].mesh.skin.pictures.shape == (2, 512, 512, 3)
    camera = made.looking_along_x(x - 0.3, y)
    for name in ("gl", "embree"):
        with open_renderer(world, name) as renderer:
            rgb = renderer.render(camera).rgb
        assert (rgb[10, 10].argmax(), rgb[-10, 10].argmax(), rgb[-10, -10].max() < 60) == (
            0,
            2,
            True,
        )


def test_another_storey_s_furniture_is_left_out(tmp_path):
    named = made.labelled(house(1))
    upstairs = [
        (
            f"{name} up {n}" if name == "wall" else f"{name}_{n}",
            made.as_trimesh(body.mesh, lift=3.3),
        )
        for n, (name, body) in enumerate(named)
        if name in ("wall", named[0][0])
    ]
    scene = imported(made.write_glb(tmp_path, house(1), extra=upstairs)).scene
    assert len(scene.objects) == len(house(1).scene.objects)
    assert (
        "another storey"
        in {note.object: note.detail for note in scene.source.dropped}[upstairs[0][0]]
    )


def test_something_unnamed_is_in_the_camera_s_way(tmp_path):
    x, y = shapely.get_coordinates(floor_of(house(1).scene).centroid)[0]
    pillar = trimesh.creation.box((0.6, 2.4, 0.6)).apply_translation((x, 1.2, -y))
    found = imported(made.write_glb(tmp_path, house(1), extra=[("Aquarium", pillar)]))
    assert [note.object for note in found.scene.source.dropped] == ["Aquarium"]
    for shoot in plan_clips(World(found.scene, bodies=found.scenery), Capture(frames=24), 0):
        assert shoot.cameras
        assert min(np.abs(one.position[:2] - (x, y)).max() for one in shoot.cameras) > 0.4


@pytest.mark.parametrize(
    ("turn", "message", "framing"),
    [
        (made.TO_Y_UP * 100, "probably in centimetres; give --scene-unit cm", {"metres": 0.01}),
        (made.TO_Y_UP * 1000, "millimetres", {"metres": 0.001}),
        (np.eye(3), "if z is up, not y; give --scene-up=z", {"up": "z"}),
        (-made.TO_Y_UP * (-1, 1, 1), "--scene-up=-y", {"up": "-y"}),
    ],
)
def test_a_wrong_unit_or_axis_is_named_with_its_remedy(turn, message, framing, tmp_path):
    file = made.write_glb(tmp_path, house(1), turn)
    with pytest.raises(InputError, match=message):
        imported(file)
    heights = [thing.size[2] for thing in imported(file, **framing).scene.objects]
    assert heights == pytest.approx([t.size[2] for t in house(1).scene.objects], abs=0.003)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("non_uniform_scale", [1, 0, 1], "its scale is zero"),
        ("translation", [1, float("nan"), 1], "its translation holds NaN"),
        ("rotation", [0, 0, 0, 0], "its rotation is all zeros"),
        ("rotation", "north", "its rotation should be like"),
        ("template_name", "gone", "gone.object_config.json is nowhere"),
    ],
)
def test_a_broken_instance_is_named(field, value, message, tmp_path):
    config = made.write_instances(tmp_path, house(1), "replicaCAD")
    scene = tmp_path / "scenes/1234.scene_instance.json"
    edit(scene, lambda document: document["object_instances"][0].update({field: value}))
    with pytest.raises(InputError, match=f"object '(frl_apartment_|gone).*': {message}"):
        imported(config)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda header: header.update(extensionsUsed=["KHR_texture_basisu"]), "ktxdecompress"),
        (lambda header: header["images"].__setitem__(0, {"uri": "oak.png"}), "'oak.png'"),
        (lambda header: header["images"][0].update(bufferView=0, name="oak"), "'oak' is damaged"),
        (None, "its mesh .* is missing"),
    ],
)
def test_a_missing_mesh_or_texture_is_named_with_its_object(change, message, tmp_path):
    config = made.write_instances(tmp_path, house(1), "replicaCAD")
    file = min((tmp_path / "objects").rglob("*.glb"))
    box = made.with_picture(trimesh.creation.box(), np.ones((4, 4, 3), np.uint8), np.eye(8, 2))
    made.save_glb(file, [("box", box)])
    made.edit_header(file, change) if change else file.unlink()
    with pytest.raises(InputError, match=f"object '{file.stem}': .*{message}"):
        imported(config)


@pytest.mark.parametrize(
    ("size", "fault"), [(0, "zero size"), (-1, "negative size"), (float("nan"), "NaN")]
)
def test_a_scan_does_without_an_object_whose_box_is_broken(size, fault, tmp_path):
    made.write_replica(tmp_path, house(1))
    info = tmp_path / "room_9/habitat/info_semantic.json"
    edit(info, lambda d: d["objects"][1]["oriented_bbox"]["abb"].update(sizes=[1, size, 1]))
    found = imported(tmp_path / "room_9")
    (note,) = found.faults
    assert fault in note.detail and note.object.endswith(" 1")
    assert [thing.index for thing in found.scene.objects if thing.vague] == [1]


@pytest.mark.parametrize(
    ("layout", "gone", "message"),
    [
        ("hm3d", "*.semantic.glb", "AbCdEf.semantic.glb is missing"),
        ("hm3d", "AbCdEf.glb", "which has the colours, is missing"),
        ("replica", "*.ply", "needs mesh_semantic.ply"),
    ],
)
def test_a_scan_s_missing_file_is_named(layout, gone, message, tmp_path):
    LAYOUTS[layout](tmp_path, house(1))
    next(tmp_path.rglob(gone)).unlink()
    with pytest.raises(InputError, match=message):
        imported(tmp_path)
