"""Scenes of meshes, from the command line to a verified dataset."""

import json

import pytest
import trimesh
from PIL import Image

from roomsight import Client, Dataset, InputError
from tests import mesh_fixtures as made
from tests.support import SMALL, SMALL_FLAGS, roomsight


def test_a_habitat_dataset_gives_items_that_verify_and_says_what_it_cannot_serve(tmp_path):
    config = made.write_instances(tmp_path / "my hssd é", made.house())
    out = tmp_path / "out"
    flags = ["--like", "all", "--items", 60, "--workers", 1, *SMALL_FLAGS]
    done = roomsight("generate", "--scenes", config.parent, "--out", out, *flags)
    assert done.returncode == 0, done.stderr
    dataset, client = Dataset(out), Client(workers=1)
    assert len(dataset) == 60 and client.verify(dataset).faults == ()
    why = {share.family: share.shortfall for share in dataset.manifest.shares}
    assert "outlines" in why["room_size_estimation"]
    assert "which way things face" in why["spatialgen/orientation"]
    assert not [item for item in dataset if "this room" in item.question]
    assert "CC BY-NC" in (out / "README.md").read_text()
    with pytest.raises(InputError, match="give the mesh files"):
        client.generate(tmp_path / "again", scenes=out, items=5, **SMALL)


def test_a_look_alike_that_is_in_doubt_keeps_its_category_from_being_named(tmp_path):
    world = made.house(1)
    largest = max(
        world.scene.objects, key=lambda thing: thing.size[0] * thing.size[1] * thing.size[2]
    )
    x, y, z = largest.center
    piece = trimesh.creation.box((0.3, 0.3, 0.3)).apply_translation((x, 2 * z + 0.2, -y))
    named = {}
    for name, extra in (("plain", []), ("doubted", [(f"{largest.category} leg", piece)])):
        file = made.write_glb(tmp_path / name, world, extra=extra)
        dataset = Client(workers=1).generate(
            tmp_path / f"{name}-out", scenes=file, items=200, **SMALL
        )
        named[name] = any(largest.category in item.question for item in dataset)
    assert named == {"plain": True, "doubted": False}


def test_inspect_draws_each_scene_and_lists_what_it_could_not_read(tmp_path):
    fish = trimesh.creation.box((0.3, 0.3, 0.3)).apply_translation((1, 2, -1))
    made.write_glb(tmp_path / "in", made.house(1), extra=[("Aquarium", fish)])
    (tmp_path / "in/own.json").write_text(made.house(1).scene.model_dump_json())
    (tmp_path / "in/cut.glb").write_bytes((tmp_path / "in/flat.glb").read_bytes()[:9000])
    done = roomsight("scenes", "inspect", "in", "--json", cwd=tmp_path)
    assert done.returncode == 1 and "Skipped cut.glb: " in done.stderr
    flat, own = map(json.loads, done.stdout.splitlines())
    assert [one["what"] for one in flat["not_understood"]] == ["Aquarium"]
    assert flat["categories"] == own["categories"] and flat["declined"] and not own["declined"]
    assert Image.open(tmp_path / flat["sheet"]).size == (2040, 1080)
    again = roomsight("scenes", "inspect", "in", "--out", "inspection", cwd=tmp_path)
    assert again.returncode == 2 and "already holds other files" in again.stderr


def test_a_dry_run_reads_the_meshes_too(tmp_path):
    file = made.write_glb(tmp_path, made.house(1), made.TO_Y_UP * 100)
    assert Client(workers=1).estimate(scenes=file, scene_unit="cm", items=10, **SMALL).items == 10


def scaled(scene, by):
    for thing in scene["objects"]:
        thing.update({key: [by * value for value in thing[key]] for key in ("center", "size")})
    for room in scene["rooms"]:
        room["floor"] = [[by * x, by * y] for x, y in room["floor"]]


def y_up(scene):
    for thing in scene["objects"]:
        x, y, z = thing["center"]
        thing["center"] = [x, z, y]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda scene: scaled(scene, 100), "in centimetres"),
        (lambda scene: scaled(scene, 3.28), "probably in feet"),
        (y_up, "its up axis is probably wrong"),
        (lambda scene: scene["objects"][0].update(size=[1, 0, 1]), "{id}.*a size on every side"),
        (lambda scene: scene["objects"][0].update(size=[1, -1, 1]), "{id}.*negative size"),
        (lambda scene: scene["objects"][0].update(size=[1, float("nan"), 1]), "NaN.*{id}"),
    ],
)
def test_an_edited_scene_file_gets_the_likely_cause(change, message, tmp_path):
    scene = made.house(1).scene.model_dump(mode="json")
    change(scene)
    file = made.save_json(tmp_path / "scene.json", scene)
    with pytest.raises(InputError, match=message.format(id=scene["objects"][0]["id"])):
        Client().inspect_scenes(file, tmp_path / "out")
    assert not (tmp_path / "out").exists()
