"""What earlier releases stored must open. Add an archive for a new format; never remake one.

first.zip was written by `6917fb4`, and second.zip by the release after it. Pages and step data
are left out. So are weights.
"""

import json
import zipfile
from pathlib import Path

import pyarrow.parquet
import pytest

from roomsight import Client, Dataset, Run
from roomsight.comparing.records import Comparison
from roomsight.comparing.suites import Suite
from roomsight.exporting.records import ExportSummary
from roomsight.improving.records import Agreement, Improvement
from roomsight.jobs.records import load_job
from roomsight.records.llm import ChatReply
from roomsight.store import FolderStore
from roomsight.training.result import Training, read_adapter
from svc_agents.dossier import Dossier
from svc_eval.rewards import score_reward
from svc_llm.cache import load_reply
from svc_parser.registry import defined


@pytest.fixture(autouse=True)
def unpacked(tmp_path, monkeypatch):
    for archive in Path(__file__).with_name("stored").glob("*.zip"):
        with zipfile.ZipFile(archive) as files:
            files.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def holds(new, old):
    """Later releases may add fields, and must lose none."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def is_whole(record, text):
    return holds(record.model_dump(mode="json"), json.loads(text))


@pytest.mark.parametrize(("name", "scene_format"), [("dataset", 1), ("scan", 2)])
def test_a_dataset_opens_whole_verifies_and_exports(name, scene_format):
    dataset = Dataset(name)
    assert is_whole(dataset.manifest, Path(name, "manifest.json").read_text())
    lines = Path(name, "train.jsonl").read_text().splitlines()
    assert all(is_whole(item, line) for item, line in zip(dataset, lines, strict=True))
    [file] = Path(name).glob("scenes/*/scene.json")
    scene = dataset.scene(file.parent.name)
    assert scene.format_version == scene_format and is_whole(scene, file.read_text())
    assert Client().verify(dataset).faults == ()
    assert Client().export([dataset], "again", format="ms-swift").items == len(lines)
    [job] = Path(name).glob(".roomsight/jobs/*")
    assert load_job(FolderStore(Path(name, ".roomsight")), job.name).kind == "sim.generate"


def test_a_run_opens_whole_and_is_compared():
    run = Run("run")
    assert is_whole(run.record, Path("run/run.json").read_text())
    lines = Path("run/items.jsonl").read_text().splitlines()
    assert all(is_whole(item, line) for item, line in zip(run, lines, strict=True))
    assert Client().compare(run).questions == 4


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [
        (Comparison, "comparison/comparison.json"),
        (Dossier, "programs/*/record.json"),
        (Suite, "suite/suite.json"),
        (ExportSummary, "export/export.json"),
        (Agreement, "labels/agreement.json"),
        (Improvement, "improvement/improvement.json"),
    ],
)
def test_a_record_opens_whole(kind, pattern):
    [text] = [file.read_text() for file in Path().glob(pattern)]
    assert is_whole(kind.model_validate_json(text), text)


def test_a_written_program_needs_no_model_again():
    [found] = Client(workers=1).synthesize("programs", exemplars="exemplars.jsonl")
    assert (found.status, found.program) == ("matched", "inches_how_much_space_left_94bbda")


def test_models_their_usage_and_cached_replies(monkeypatch):
    monkeypatch.setenv("ROOMSIGHT_MODELS", "models.yaml")
    monkeypatch.setenv("ROOMSIGHT_STATE", str(Path("state").resolve()))
    assert [model.name for model in Client().models()] == ["scripted"]
    assert [used.calls for used in Client().model_usage()] == [6]
    store = FolderStore(Path("batch/.roomsight"))
    [key] = store.keys("llm/replies/")
    assert load_reply(store, key, ChatReply).text == "Ready."


def test_a_library_of_models(monkeypatch):
    monkeypatch.setenv("ROOMSIGHT_ASSETS_DIR", "libraries")
    assert [model.category for model in Client().assets.get("chairs").models] == ["chair"]


def test_a_protocol_and_a_frozen_set():
    assert list(defined(Path("protocol.yaml").read_text())) == ["red_box"]
    run = Client(workers=1).evaluate("benchmark", "new", model="oracle", protocols="protocols")
    assert run.summary.overall == 100


def test_an_export_s_truths_and_a_model_s_labels():
    [file] = Path("export/data").glob("*.parquet")
    rows = pyarrow.parquet.read_table(file).to_pylist()
    assert score_reward(
        [row["completion"][0]["content"][0]["text"] for row in rows], [row["truth"] for row in rows]
    ) == [1, 1]
    done = Client().export(["scan"], "new", format="trl", labels="labels/labels.jsonl")
    assert list(done.model_labelled) == ["scripted"]


def test_a_training_and_its_adapter_s_record():
    training = Training("training")
    assert is_whole(training.record, Path("training/training.json").read_text())
    text = (training.adapter / "roomsight.json").read_text()
    assert is_whole(read_adapter(training.adapter), text)
