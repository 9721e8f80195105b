"""All five services at work together. The model is scripted, so this shows the wiring only."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from benchmarks.building import fixtures
from roomsight import Dataset
from roomsight.run import Run
from tests.stack.harness import project, roomsight
from tests.support import SMALL_FLAGS
from tests.svc_agents.scripts import DEFINITION, GAP, SPIN, write_rows
from tests.walk import walk

HERE = Path(__file__).parent
KEY = "sk-a-key-for-this-test-only"


@pytest.fixture(scope="module")
def stack(env):
    models = str(HERE / "scripted_models.yaml")
    with_key = env | {"OPENAI_API_KEY": KEY}
    with project(with_key, HERE / "compose.scripted.yml", models=models, concurrency="1") as stack:
        stack.up()
        yield stack


def rows_of(stack, *command):
    done = roomsight(*command, "--json", "--server", stack.address)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_examples_become_programs_and_those_a_dataset(stack, tmp_path):
    price = {"id": "price", "question": "How much did the sofa cost?"}
    asked = ["--exemplars", write_rows(tmp_path / "rows.jsonl", GAP, price), "--capture", SPIN]
    programs = tmp_path / "programs"
    rows = rows_of(stack, "synthesize", *asked, "--model", "scripted", "--out", programs)
    assert [row["status"] for row in rows] == ["accepted", "refused", "accepted"], rows
    assert rows[0]["definition"] == DEFINITION
    assert "data:image/jpeg" in (programs / rows[0]["folder"] / "preview.html").read_text()

    size = ["--houses", 2, "--items", 6, *SMALL_FLAGS]
    rows_of(stack, "generate", *asked, "--programs", programs, *size, "--out", tmp_path / "data")
    items = list(Dataset(tmp_path / "data"))
    assert {(item.exemplar, item.unit, len(item.images)) for item in items} == {("gap", "in", 3)}
    roomsight("verify", tmp_path / "data", "--server", stack.address)


def test_a_batch_of_prompts_is_answered(stack, tmp_path):
    prompts = write_rows(tmp_path / "prompts.jsonl", {"prompt": "One?"}, {"prompt": "Two?"})
    rows_of(stack, "models", "batch", prompts, "--model", "scripted", "--out", tmp_path / "out")
    replies = (tmp_path / "out" / "replies.jsonl").read_text().splitlines()
    assert [json.loads(line)["reply"] for line in replies] == ["Ready.", "Ready."]


def test_drawings_are_read_and_a_missing_one_fails_alone(stack, tmp_path):
    picture = Image.radial_gradient("L").resize((400, 300)).convert("RGB")
    picture.save(tmp_path / "source.png")
    for x in (80, 200, 320):
        ImageDraw.Draw(picture).circle((x, 150), 12, fill=(0, 255, 0))
    picture.save(tmp_path / "drawn.png")
    case = {"protocol": "instance_marker_count", "source": "source.png"}
    cases = [case | {"id": name, "answer": f"{name}.png"} for name in ("drawn", "lost")]
    drawn, lost = rows_of(stack, "parse", write_rows(tmp_path / "cases.jsonl", *cases))
    assert (drawn["status"], drawn["prediction"]) == ("ok", 3)
    assert "lost.png" in lost["reason"]


def test_models_are_scored_in_words_and_by_drawing_and_under_built_protocols(stack, tmp_path):
    data = tmp_path / "data"
    rows_of(stack, "generate", "--like", "spatialgen", "--houses", 1, "--items", 14, "--out", data)

    def endings(model, mode):
        out = tmp_path / f"{model}-{mode}"
        rows_of(stack, "evaluate", data, "--model", model, "--mode", mode, "--out", out)
        return {item.ending for item in Run(out)}

    assert endings("oracle", "visual") == {"correct"}
    assert endings("scripted", "visual") == {"noncompliant"}
    assert endings("scripted", "text") == {"noncompliant"}
    assert KEY not in stack.logs()

    sat, frozen = tmp_path / "sat", tmp_path / "protocols"
    fixtures.sat(sat, fixtures.pairs_in(Dataset(data), 3))
    models = ["--model", "scripted", "--image-model", "scripted"]
    rows = rows_of(stack, "protocols", "build", sat, "--format", "mapped", *models, "--out", frozen)
    assert [row["status"] for row in rows] == ["reused", "built"], rows
    assert "trials/" in (frozen / "report.html").read_text()
    asked = ["--model", "oracle", "--protocols", frozen, "--out", tmp_path / "run"]
    assert rows_of(stack, "evaluate", sat, *asked)[0]["overall"] == 100
    [suite] = rows_of(
        stack, "suite", sat, "--image-model", "scripted", "oracle", "--out", tmp_path / "suite"
    )
    assert [one["mean"] for one in suite["standings"]] == [0, 100]


def test_the_whole_road(stack, tmp_path):
    model, server = ["--model", "scripted"], ["--server", stack.address]
    walk(lambda *words: roomsight(*words).stdout, tmp_path, model, server)
