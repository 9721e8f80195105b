import json

import cv2
import pytest

from roomsight import Client, InputError
from roomsight.cli import main
from tests.support import SMALL
from tests.svc_sim.assets.libraries import models as made
from tests.svc_sim.rooms import scene, thing


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ROOMSIGHT_ASSETS_DIR", str(tmp_path / "home"))
    monkeypatch.setenv("ROOMSIGHT_SWEETHOME3D_DIR", str(tmp_path / "debian"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(["assets", *map(str, words)]) == status
        out, errors = capsys.readouterr()
        return errors if status else out

    return run


def chairs(folder, **cells):
    chair = made.glb(made.chair())
    return made.write_folder(folder, ("chair", chair, cells), ("lamp", chair))


def test_add_list_sheet_and_remove(run, tmp_path):
    folder = chairs(tmp_path / "My Chairs")
    assert "1.glb (1): 'lamp' is no category" in run("add", folder)
    assert "already a library 'my-chairs'" in run("add", folder, status=2)
    assert run("list") == "my-chairs: 1 model in 1 category; 1 left out\n"
    assert json.loads(run("list", "my-chairs", "--json"))["models"][0]["author"] == "Ada"
    assert json.loads(run("sheet", "my-chairs", "--json")) == {"out": "my-chairs.png"}
    assert cv2.imread("my-chairs.png")[20:170, 20:170].std() > 10
    assert "already exists" in run("sheet", "my-chairs", status=2)
    run("sheet", "--category", "couch", "--category", "bed", "--out", "two.jpg")
    assert cv2.imread("two.jpg").shape[1] == 2 * cv2.imread("my-chairs.png").shape[1]
    run("remove", "my-chairs")
    assert run("list") == ""


def test_bad_input_changes_nothing(run, tmp_path):
    (tmp_path / "cut.sh3f").write_bytes(b"PK\x03\x04")
    (tmp_path / "empty").mkdir()
    assert "cut.sh3f: is not a zip file" in run("add", "cut.sh3f", status=2)
    assert "no catalogue" in run("add", "empty", status=2)
    assert "no such file" in run("add", "absent", status=2)
    assert "not a library's name" in run("add", chairs(tmp_path / "a"), "--name", "../a", status=2)
    assert "not a library's name" in run("remove", "../cut", status=2)
    assert "apt-get install sweethome3d-furniture" in run("sheet", "sweethome3d", status=2)
    assert run("list") == ""
    with pytest.raises(InputError, match="there is no library 'mine'"):
        Client().generate("out", assets="mine")
    assert not (tmp_path / "out").exists()


def test_debian_s_library_needs_no_adding(run, tmp_path):
    (tmp_path / "debian").mkdir()
    made.write_sh3f(tmp_path / "debian/Scopia.sh3f", ("Chair", made.obj(made.chair())))
    assert "converted on first use" in run("list")
    assert [model.author for model in Client().assets.get("sweethome3d").models] == ["Renée"]
    assert run("list").startswith("sweethome3d: 1 model")


def test_a_dataset_shows_a_library_s_models_and_credits_them(tmp_path):
    things = [thing("chair", 2, 1 + n, (0.5, 0.46, 0.88)) for n in range(3)]
    house = scene(*things, thing("sofa", 5, 2.5, (0.9, 2, 0.85), facing_deg=180))
    (tmp_path / "house.json").write_text(house.model_dump_json())
    client, job = Client(workers=1), {"scenes": "house.json", "items": 4, "assets": "mine", **SMALL}
    library = client.assets.add(chairs(tmp_path / "mine", author="<b>Ada | Bo"))
    dataset = client.generate("out", **job)

    objects = json.loads(next(dataset.path.glob("scenes/*/scene.json")).read_text())["objects"]
    assert [one.get("model") for one in objects] == ["0.glb"] * 3 + [None]
    assert r"| 0 | \<b\>Ada \| Bo | CC0 | mine |" in (dataset.path / "README.md").read_text()
    recorded = [(one.name, one.sha256) for one in dataset.manifest.inputs if one.role == "assets"]
    assert recorded == [("mine", library.sha256)]

    client.assets.remove("mine")
    assert client.verify(dataset).faults == ()
    client.assets.add(chairs(tmp_path / "mine", author="Cy"))
    with pytest.raises(InputError, match=r"other settings \(assets\)"):
        client.generate("out", **job)
