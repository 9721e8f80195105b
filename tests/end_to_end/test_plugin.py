"""examples/plugin, installed by pip and used from the command line."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from roomsight import Dataset
from tests.support import ROOT, SMALL_FLAGS, roomsight


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("plugin")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "-q", "--target", home / "site", ROOT / "examples/plugin"], check=True)
    (broken := home / "site/broken-1.dist-info").mkdir()
    (broken / "METADATA").write_text("Name: broken\nVersion: 1\n")
    groups = (f"[roomsight.{group}]\nlost = gone:LOST\n" for group in ("exports", "benchmarks"))
    (broken / "entry_points.txt").write_text("".join(groups))
    (home / "models.yaml").write_text("models: {sure: {backend: constant, model: B}}")
    path = os.pathsep.join(map(str, (home / "site", ROOT)))
    env = os.environ | {"PYTHONPATH": path, "ROOMSIGHT_MODELS": str(home / "models.yaml")}

    def run(folder, *words):
        done = roomsight(*words, "--json", cwd=folder, env=env)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_its_family_is_made_and_goes_out_in_its_format(run, tmp_path):
    size = ["--houses", 1, "--items", 5, *SMALL_FLAGS]
    run(tmp_path, "generate", "--like", "example", *size, "--out", "data")
    items = list(Dataset(tmp_path / "data"))
    assert [item.family for item in items] == ["example/higher_top"] * 5
    assert roomsight("verify", tmp_path / "data").returncode == 0  # With no plugin installed.
    run(tmp_path, "export", "data", "--format", "flashcards", "--out", "cards")
    cards = (tmp_path / "cards/cards.txt").read_text().splitlines()
    assert [card.split("\t")[1] for card in cards] == [
        "AB"[item.options.index(item.answer)] for item in items
    ]


def test_its_provider_is_scored_on_its_benchmark(run, tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "a.png")
    rows = (f"Which?,a.png,\"['x', 'y']\",{right}\n" for right in "ABBB")
    (tmp_path / "rows.csv").write_text("riddle,photo,picks,right_pick\n" + "".join(rows))
    assert run(tmp_path, "evaluate", "rows.csv", "--model", "sure", "--out", "run")["overall"] == 75


def test_its_protocol_reads_a_drawing(run, tmp_path):
    picture = Image.radial_gradient("L").resize((400, 300)).convert("RGB")
    picture.save(tmp_path / "source.png")
    ImageDraw.Draw(picture).circle((100, 150), 8, fill="blue")
    picture.save(tmp_path / "drawn.png")
    case = {"id": 1, "protocol": "blue_dot", "source": "source.png", "answer": "drawn.png"}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))
    read = run(tmp_path, "parse", "cases.jsonl")["prediction"]
    assert read == pytest.approx([0.25, 0.5], abs=0.01)
