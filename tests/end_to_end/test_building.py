"""From six layouts to frozen protocols and a suite. The planner is scripted."""

import json
import shutil

import pytest

from benchmarks.building.__main__ import truths
from benchmarks.building.fixtures import WRITERS, pairs_in, write_all
from benchmarks.building.painting import painted_scores
from roomsight import Client, InputError
from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.tasks import task_in
from roomsight.cli import main
from roomsight.jobs.execution import execute
from roomsight.jobs.pool import ProcessPool
from roomsight.protocol_sets import load_frozen, ready_sets
from tests.fake_models import Fail, fake_model
from tests.scripted_builder import is_mapping, script

FIXED = {
    "embspatial": {"left": "reused", "right": "reused"},
    "robospatial": {"configuration": "reused", "context": "reused"},
    "sat": {"goal_aim__boolean__accuracy": "reused", "goal_aim__choice__accuracy": "built"},
    "roboafford": {"object reference": "reused"},
}


@pytest.fixture
def in_process(monkeypatch):
    """Starting a worker costs more than these small jobs do. The suite's test starts real ones."""

    def run(pool, steps):
        return ((step, execute(step, pool._store)) for step in steps)

    monkeypatch.setattr(ProcessPool, "run", run)


@pytest.fixture(scope="module")
def sources(every_family, tmp_path_factory):
    return write_all(tmp_path_factory.mktemp("six"), pairs_in(every_family, 6, width=320))


@pytest.fixture(scope="module")
def planner():
    with fake_model(script) as model:
        yield model


def build(capsys, source, out, *flags):
    status = main(["protocols", "build", str(source), "--out", str(out), "--json", *flags])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("layout", WRITERS)
@pytest.mark.usefixtures("in_process")
def test_with_the_readers_off_each_ends_frozen(layout, sources, planner, tmp_path, capsys):
    source, out = sources[layout], tmp_path / "set"
    status, rows = build(capsys, source, out, "--format", "mapped", *planner.flags)
    assert status == 0
    assert all(set(row) == {"task", "status", "protocol", "reason"} for row in rows)
    assert all(row["protocol"] for row in rows)
    assert truths(source, load_frozen(out).mapping) == truths(source, None)
    scores = painted_scores(source, out, tmp_path)
    assert all(right >= 95 and wrong <= 5 for right, wrong in scores.values()), scores
    if layout in FIXED:
        assert {row["task"]: row["status"] for row in rows} == FIXED[layout]
        assert set(scores) == set(FIXED[layout])


@pytest.mark.usefixtures("in_process")
def test_the_planner_is_told_the_same_whatever_the_answers(sources, tmp_path, capsys):
    told = []
    for turn in (0, 1):
        copy = shutil.copytree(sources["omnispatial"], tmp_path / f"copy-{turn}")
        rows = json.loads((copy / "data.json").read_text())
        rows = [row | {"answer": (row["answer"] + turn) % 2} for row in rows]
        (copy / "data.json").write_text(json.dumps(rows))
        with fake_model(script) as model:
            build(capsys, copy, tmp_path / f"set-{turn}", *model.flags)
        told.append(sorted((asked.text, asked.images) for asked in model.asked))
    assert told[0] == told[1]
    assert len(told[0]) == 2


@pytest.mark.usefixtures("in_process")
def test_with_no_model_the_settled_tasks_are_frozen_and_a_change_is_refused(
    sources, tmp_path, capsys
):
    source, out = sources["robospatial"], tmp_path / "set"
    _, rows = build(capsys, source, out)
    assert [(row["status"], row["protocol"]) for row in rows] == [
        ("needs_model", None),
        ("reused", "agentic_point_marker"),
    ]
    page = (out / "report.html").read_text()
    assert "Answer by drawing exactly one small, solid cyan" in page
    assert all(f"trials/{path.name}" in page for path in (out / "trials").iterdir())

    run = Client().evaluate(source, tmp_path / "run", model="oracle", protocols=out)
    assert run.summary.by_family == {"configuration": 0, "context": 100}
    assert run.settings.protocol_set == load_frozen(out).hash
    assert "the protocol set disables the task" in " ".join(run.record.warnings)
    with pytest.raises(InputError, match="drawn under other protocols"):
        Client().score(source, run.path)
    with pytest.raises(InputError, match="is for the layout robospatial"):
        Client().evaluate(sources["sat"], tmp_path / "other", model="oracle", protocols=out)

    file = out / "protocols.yaml"
    text = file.read_text()
    file.write_bytes(f"\ufeff# Mine.\n{text}".replace("\n", "\r\n").encode())
    assert load_frozen(out).hash == run.settings.protocol_set
    file.write_text(text.replace("one small", "one large"))
    with pytest.raises(InputError, match="has changed since it was frozen"):
        Client().evaluate(source, tmp_path / "again", model="oracle", protocols=out)
    assert not (tmp_path / "again").exists()
    anew = Client().build_protocols(source, tmp_path / "anew", start=file)
    assert "one large" in anew.tasks[1].definition


@pytest.mark.usefixtures("in_process")
def test_an_unknown_layout_needs_a_model_or_a_mapping(sources, tmp_path, capsys):
    source = shutil.copytree(sources["roboafford"] / "images", tmp_path / "cups")
    (source / "rows.csv").write_text("Frage;Bild;Zahl\nHow many <b>cups</b>?;00.jpg;2\n")
    status, [row] = build(capsys, source, tmp_path / "set")
    assert (status, row["status"]) == (0, "needs_model")
    assert not (tmp_path / "set").exists()

    start = tmp_path / "start.yaml"
    start.write_text("mapping: {question: Frage, answer: Zahl, images: [Bild]}\n")
    _, [row] = build(capsys, source, tmp_path / "set", "--start", str(start))
    assert row["protocol"] == "instance_marker_count"
    assert "<b>cups" not in (tmp_path / "set" / "report.html").read_text()
    for mode in ("text", "visual"):
        asked = {"model": "oracle", "mode": mode, "protocols": tmp_path / "set"}
        assert Client().evaluate(source, tmp_path / mode, **asked).summary.overall == 100

    (source / "00.jpg").unlink()
    assert (
        main(
            [
                "protocols",
                "build",
                str(source),
                "--out",
                str(tmp_path / "new"),
                "--start",
                str(start),
            ]
        )
        == 2
    )
    assert "00.jpg is missing" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.usefixtures("in_process")
def test_a_build_carries_on_after_an_outage(sources, tmp_path, capsys):
    is_down = [True]

    def flaky(asked):
        return Fail(401) if is_down[0] and "form boolean" in asked.last else script(asked)

    with fake_model(flaky) as model:
        flags = ("--format", "mapped", *model.flags)
        assert build(capsys, sources["sat"], tmp_path, *flags)[0] == 1
        assert not (tmp_path / "protocols.yaml").exists()
        is_down[0], before = False, len(model.asked)
        assert build(capsys, sources["sat"], tmp_path, *flags)[0] == 0
    assert len(model.asked) == before + 1
    assert sum(map(is_mapping, model.asked)) == 1


@pytest.mark.parametrize("layout", WRITERS)
@pytest.mark.usefixtures("in_process")
def test_each_ready_set_has_every_task_of_its_layout(layout, sources, tmp_path):
    assert layout in ready_sets()
    items = open_benchmark(sources[layout]).items()
    assert all(task_in(load_frozen(layout), item).definition for item in items)
    if layout in FIXED:
        scores = painted_scores(sources[layout], layout, tmp_path)
        assert set(scores.values()) == {(100, 0)}


def test_a_suite_ends_in_one_comparison_and_does_only_what_is_missing(sources, tmp_path, capsys):
    unknown = shutil.copytree(sources["roboafford"], tmp_path / "pointing")
    file = unknown / "annotations_normxy.json"
    file.write_text(file.read_text().replace('"category"', '"kind"'))
    is_down, out = [True], tmp_path / "suite"

    def models(asked):
        if is_mapping(asked):
            return script(asked) | {"task": "kind"}
        return Fail(401) if is_down[0] else "A"

    with fake_model(models) as model:
        command = ["suite", str(sources["sat"]), str(unknown), "--out", str(out), "--json"]
        command += ["--model", "fake", "--model-url", model.url, "--image-model", "oracle"]
        command += ["--planner", "fake", "--planner-url", model.url, "--limit", "4"]
        assert main(command) == 1
        first = json.loads(capsys.readouterr().out)
        assert [fault.partition(":")[0] for fault in first["faults"]] == [
            "sat, fake (text)",
            "pointing, fake (text)",
        ]
        is_down[0], before = False, len(model.asked)
        assert main(command) == 0
        assert len(model.asked) == before + 8
        assert main(command) == 0
        assert len(model.asked) == before + 8
    found = json.loads((out / "suite.json").read_text())
    assert [(one["model"], one["mode"]) for one in found["standings"]] == [
        ("fake", "text"),
        ("oracle", "visual"),
    ]
    assert found["standings"][1]["mean"] == 100
    assert "different protocols" not in " ".join(found["benchmarks"][0]["notes"])
    assert [one["protocols"] for one in found["benchmarks"]] == ["sat", "protocols/pointing"]
    assert all((out / one["comparison"] / "report.html").is_file() for one in found["benchmarks"])
