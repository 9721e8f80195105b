"""Scenes of a few boxes, as a researcher would write them to try the importer."""

import numpy as np
import pytest
import trimesh
from scipy.spatial.transform import Rotation

from roomsight import InputError
from tests.mesh_fixtures import TO_Y_UP, Y_UP, edit_header, imported, save_glb, save_json

CHAIR, TABLE, SOFA, SMALL = (0.5, 0.5, 0.9), (1.5, 0.9, 0.75), (2, 0.9, 0.85), (0.1, 0.1, 0.1)
Z_UP = np.eye(3)


def box(size, x=0, y=0, bottom=0):
    return trimesh.creation.box(size).apply_translation((x, y, bottom + size[2] / 2))


FLOOR, WALL = ("Floor", box((6, 6, 0.1), bottom=-0.1)), ("Wall", box((6, 0.1, 2.6), 0, -3.05))
ROOM = [FLOOR, ("Table", box(TABLE)), ("sofa", box(SOFA, 0, 2.5))]
ALONG_THE_WALL = [
    *(FLOOR, WALL, ("sofa", box(SOFA, 0, -2.55))),
    *(("chair", box(CHAIR, 2, -2.75)), ("Table", box(TABLE, -2, -2.55))),
]


def write(path, rows, turn=TO_Y_UP):
    """Each row is a name, a mesh or None for a group, and perhaps the name of its parent."""
    scene, matrix = trimesh.Scene(), np.eye(4)
    matrix[:3, :3] = turn
    for name, mesh, *parent in rows:
        if mesh is None:
            scene.graph.update(name, *parent, matrix=np.eye(4))
        else:
            scene.add_geometry(mesh.copy().apply_transform(matrix), name, f"data {name}", *parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(scene.export(file_type="glb"))
    return path


def kinds(path):
    return sorted(thing.category + "?" * thing.vague for thing in imported(path).scene.objects)


def pair(gap, parent):
    return [(f"chair_{n}", box(CHAIR, 2, n * (0.5 + gap)), parent) for n in (1, 2)]


@pytest.mark.parametrize(
    ("rows", "more"),
    [
        ([("Chair", None), *pair(0.1, "Chair")], ["chair", "chair"]),
        ([("Chair", None), *pair(0, "Chair")], ["chair?"]),
        ([("Chair", box(CHAIR, 2)), *pair(0.1, "Chair")], ["chair"] * 3),
        ([("Chair", None), pair(0, "Chair")[0]], ["chair"]),
        ([("cup", box(SMALL, bottom=0.75), "Table")], ["mug?"]),
        ([("Painting", box((0.6, 0.03, 0.8), 0, 2.9, 0.88), "sofa")], ["painting?"]),
        (
            [("Bookshelf", box((0.9, 0.3, 1.7), 2)), ("Shelf", box((0.9, 0.3, 1), 2), "Bookshelf")],
            ["bookshelf"],
        ),
        ([("Box001", box((0.3, 0.3, 0.3)), "Table")], []),
        ([("TV_Wall", box((2.5, 0.1, 2.4), 0, -3))], ["tv?"]),
        ([("Desk", box((1.4, 0.7, 0.04), 2, -2, 0.7))], ["desk?"]),
    ],
)
def test_nodes_are_counted_as_a_person_would_or_are_vague(rows, more, tmp_path):
    assert kinds(write(tmp_path / "a.glb", ROOM + rows)) == sorted(["sofa", "table", *more])


@pytest.mark.parametrize(
    ("child", "more"),
    [
        (("aquarium", box((0.6, 0.3, 0.5), bottom=0.75)), []),
        (("Chair_ikea", box(CHAIR, 1)), ["chair?"]),
    ],
)
def test_a_table_that_may_hold_something_else_is_vague(child, more, tmp_path):
    assert kinds(write(tmp_path / "a.glb", [*ROOM, (*child, "Table")])) == [*more, "sofa", "table?"]


def test_a_group_named_for_a_thing_keeps_its_floor(tmp_path):
    rows = [("TV_Room", None), *((*row, "TV_Room") for row in ROOM)]
    assert kinds(write(tmp_path / "a.glb", rows)) == ["sofa", "table"]


def test_a_carpet_may_be_the_floor(tmp_path):
    rows = [("Carpet", FLOOR[1]), *ROOM[1:]]
    assert kinds(write(tmp_path / "a.glb", rows)) == ["rug?", "sofa", "table"]


def test_a_wall_that_furniture_lines_is_no_floor(tmp_path):
    with pytest.raises(InputError, match="--scene-up=z"):
        imported(write(tmp_path / "a.glb", ALONG_THE_WALL, Z_UP))
    hung = ("cabinet", box((0.9, 0.4, 0.7), 0, -2.8, 1.4))
    assert len(kinds(write(tmp_path / "b.glb", [*ALONG_THE_WALL, hung]))) == 4


def test_a_wrong_axis_is_refused_though_it_was_given(tmp_path):
    rows = [*ROOM, WALL, ALONG_THE_WALL[3]]
    with pytest.raises(InputError, match="--scene-up=z"):
        imported(write(tmp_path / "a.glb", rows, Z_UP), up="y")


def test_a_scene_may_be_turned_but_not_tilted(tmp_path):
    turned, tilted = Rotation.from_euler("zx", [(30, 0), (0, 5)], degrees=True).as_matrix()
    table = imported(write(tmp_path / "a.glb", ROOM, TO_Y_UP @ turned)).scene.objects[0]
    assert sorted(table.size) == pytest.approx(sorted(TABLE), abs=0.002)
    with pytest.raises(InputError, match="slopes by 5 degrees"):
        imported(write(tmp_path / "b.glb", ROOM, TO_Y_UP @ tilted))


def test_copies_that_would_not_be_drawn_are_refused(tmp_path):
    file = write(tmp_path / "a.glb", ROOM)
    edit_header(file, lambda header: header.update(extensionsUsed=["EXT_mesh_gpu_instancing"]))
    with pytest.raises(InputError, match="a node for each"):
        imported(file)


def write_habitat(folder, names, stage=Y_UP, table=None):
    """Chairs, with no dataset config and no object configs."""
    write(folder / "stages/room.glb", [FLOOR])
    save_json(folder / "stages/room.stage_config.json", stage)
    for name in names:
        write(folder / f"objects/{name}.glb", [("0", box(CHAIR))])
    rows = [{"template_name": name, "translation": [x, 0.45, 0]} for x, name in enumerate(names)]
    scene = {"stage_instance": {"template_name": "room"}, "object_instances": rows}
    save_json(folder / "scenes/a.scene_instance.json", scene)
    if table:
        (folder / "semantics").mkdir()
        (folder / "semantics/objects.csv").write_text(table)
    return folder


def test_a_template_s_name_warns_of_a_look_alike(tmp_path):
    assert kinds(write_habitat(tmp_path, ["chair", "chair_ikea"])) == ["chair", "chair?"]


def test_a_table_s_more_exact_label_is_used(tmp_path):
    table = "id,main_category,wnsynsetkey\nAA,chair,swivel_chair.n.01\nbb,chair,\n"
    assert kinds(write_habitat(tmp_path, ["aa", "bb"], table=table)) == ["chair", "office chair"]


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["chair"], {"stage": {}}, "A stage is z up unless"),
        (["obj_a"], {}, "it names 'obj_a'"),
        (["aa"], {"table": "id,label\naa,chair\n"}, "no column main_category"),
    ],
)
def test_a_small_dataset_s_fault_is_named(names, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        imported(write_habitat(tmp_path, names, **options))


def write_hm3d(folder, more="", turn=Z_UP):
    painted, lines = [], ["HM3D Semantic Annotations"]
    for number, (name, mesh) in enumerate(ROOM, 1):
        painted.append((name, trimesh.Trimesh(mesh.vertices @ turn.T, mesh.faces)))
        painted[-1][1].visual.vertex_colors = (16 * number, 0, 255)
        lines.append(f'{number},0x{number}000FF,"{name}",0')
    save_glb(folder / "a.semantic.glb", painted)
    (folder / "a.semantic.txt").write_text("\n".join([*lines, more]))
    return write(folder / "a.glb", ROOM, Z_UP)


def test_labels_that_share_a_colour_are_not_trusted(tmp_path):
    assert kinds(write_hm3d(tmp_path, '9,3000FF,"bed",0')) in (
        ["bed?", "table"],
        ["sofa?", "table"],
    )


def test_a_semantic_mesh_with_other_axes_is_refused(tmp_path):
    with pytest.raises(InputError, match="need the same axes"):
        imported(write_hm3d(tmp_path, turn=TO_Y_UP))


def test_an_ascii_ply_with_fractions_for_colours(tmp_path):
    whole = trimesh.util.concatenate([mesh for _, mesh in ROOM])
    lines = [
        *("ply", "format ascii 1.0", "element vertex 24"),
        *(f"property float {name}" for name in ("x", "y", "z", "red", "green", "blue")),
        *("element face 36", "property list uchar int vertex_indices", "property int object_id"),
        "end_header",
        *(f"{x} {y} {z} 0.5 0.5 0.5" for x, y, z in whole.vertices),
        *(f"3 {a} {b} {c} {n // 12}" for n, (a, b, c) in enumerate(whole.faces)),
    ]
    objects = [{"id": n, "class_name": name} for n, (name, _) in enumerate(ROOM)]
    info = save_json(tmp_path / "info_semantic.json", {"objects": objects})
    (tmp_path / "mesh_semantic.ply").write_text("\n".join(lines))
    assert imported(info).scenery[0].mesh.colors == pytest.approx(0.5)
    (tmp_path / "mesh_semantic.ply").write_text("\n".join([*lines[:-1], "4 0 1 3 2 0"]))
    with pytest.raises(InputError, match="triangulate it"):
        imported(info)
