import json
import signal
import subprocess
import sys

import pytest

from roomsight import Client, InputError
from roomsight.cli import main
from tests.exported import cut, one_of_each

KILLED_AT_THE_END = """
import os, signal, sys
from roomsight import Client
kill = lambda progress: os.kill(os.getpid(), signal.SIGKILL)
Client(on_progress=kill).export(sys.argv[1], sys.argv[2], format="ms-swift")
"""


def test_the_result_says_how_to_use_the_export(mixed, tmp_path, capsys):
    assert main(["export", str(mixed.path), "--format", "trl", "--out", str(tmp_path / "a")]) == 0
    said = capsys.readouterr().out
    flags = ["--format", "trl", "--out", str(tmp_path / "b"), "--json"]
    assert main(["export", str(mixed.path), *flags]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary == json.loads((tmp_path / "b" / "export.json").read_text())
    assert summary["usage"] in said
    assert summary["usage"] in (tmp_path / "a" / "README.md").read_text()
    files = [path for path in (tmp_path / "a").rglob("*") if path.is_file()]
    again = [tmp_path / "b" / path.relative_to(tmp_path / "a") for path in files]
    assert [path.read_bytes() for path in files] == [path.read_bytes() for path in again]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--format csv", "there is no format 'csv'; use one of: hub,"),
        ("--format hub --family counting", "there is no 'counting'"),
        ("--format hub --source hm3d", "they are from: roomsight"),
        ("--format hub --split dev", "'train', 'val' or 'test'"),
        ("--format hub --split val", "nothing to export"),
        ("--format hub --limit 0", "should be 1 or more"),
        ("--format hub --video --family spatialgen", "generate --video"),
        ("--format hub --labels none.jsonl", "none.jsonl"),
        ("--format hub --labels x --answers worked", "needs short answers"),
        ("--format trl --video", "--video does not apply to trl"),
        ("--format lmms-eval --labels x", "--labels does not apply"),
        ("--format provise --family osr/cognitive_map", "can hold none"),
    ],
)
def test_bad_input_exits_2_and_leaves_nothing(mixed, tmp_path, capsys, flags, cause):
    assert main(["export", str(mixed.path), "--out", str(tmp_path / "out"), *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("fault", ["cannot be read", "is damaged", "is a link to outside"])
def test_a_bad_picture_is_named(every_family, tmp_path, fault):
    (item,) = items = one_of_each(every_family, "spatialgen/counting")
    dataset = cut(every_family, tmp_path / "data", items)
    picture, real = dataset.images(item)[0], every_family.images(item)[0]
    picture.unlink()
    if "damaged" in fault:
        picture.write_bytes(real.read_bytes()[:5000])
    elif "link" in fault:
        picture.symlink_to(real)
    with pytest.raises(InputError, match=f"{picture.name}: {fault}"):
        Client().export(dataset, tmp_path / "out", format="hub")
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_nothing_is_overwritten(mixed, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for out, cause in ((tmp_path, "already holds other"), (tmp_path / "README.md", "is a file")):
        with pytest.raises(InputError, match=cause):
            Client().export(mixed, out, format="hub")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_second_export_to_the_same_folder_is_refused(mixed, tmp_path):
    def intrude(progress):
        with pytest.raises(InputError, match="another export is writing"):
            Client().export(mixed, tmp_path / "out", format="hub")

    summary = Client(on_progress=intrude).export(mixed, tmp_path / "out", format="qwen-vl")
    assert summary.items == len(mixed)
    assert (tmp_path / "out" / "train.jsonl").is_file()


def test_ctrl_c_leaves_nothing(mixed, tmp_path):
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Client(on_progress=interrupt).export(mixed, tmp_path / "out", format="hub")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["new", "."])
def test_a_kill_leaves_nothing_in_sight_and_the_next_export_clears_it(mixed, tmp_path, name):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_THE_END, mixed.path, tmp_path / name])
    assert killed.returncode == -signal.SIGKILL
    assert [path.name[0] for path in tmp_path.iterdir()] == ["."]
    Client().export(mixed, tmp_path / name, format="trl")
    assert not list(tmp_path.glob(".*"))
    made = {path.name for path in (tmp_path / name).iterdir()}
    assert made == {"README.md", "data", "export.json"}
