import json

import pytest

from roomsight import Client, Dataset, InputError
from roomsight.client.spec import stage_spec
from roomsight.improving.houses import content_hashes
from roomsight.jobs.records import job_id
from roomsight.records.generation import GENERATE_JOB, GenerateSpec
from roomsight.store import FolderStore
from svc_sim.selection.shares import ask, weigh_kinds
from tests.planned_runs import item, planned
from tests.support import roomsight

TINY = {"width": 320, "height": 240, "items": 12}


def run_of(folder, scene="house-0-00001", layout="spatialgen-bench", prefix=""):
    marks = {f"{prefix}counting": "-", f"{prefix}relationship": "+", "juggling": "-"}
    rows = [
        item(f"{family}{n}", mark, family=family, scene=scene, truth=str(n))
        for family, mark in marks.items()
        for n in range(60)
    ]
    return planned(folder, rows, layout=layout).path


def test_a_benchmark_s_weak_family_gets_most_items_in_new_houses(tmp_path):
    flags = [word for name, value in TINY.items() for word in (f"--{name}", value)]
    command = ["generate", "--focus", run_of(tmp_path / "run"), "--houses", 1, "--seed", 0]
    done = roomsight(*command, *flags, "--workers", 1, "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    assert "No family of ours matches 'juggling'" in done.stderr
    assert "Houses of seed 0 are already used" in done.stderr
    assert "Weighted by how run did on toy" in done.stdout
    manifest = Dataset(tmp_path / "out").manifest
    asked = {share.family: share.asked for share in manifest.shares}
    assert asked == {"spatialgen/counting": 11, "spatialgen/relationship": 1}
    assert manifest.counts.by_family["spatialgen/counting"] > manifest.counts.items / 2
    assert manifest.focus.unmapped == ("juggling",)
    assert not any(name.startswith("house-0-") for name in manifest.splits)


def test_a_used_house_is_left_out_under_any_name(dataset, tmp_path):
    houses = tmp_path / "houses"
    houses.mkdir()
    copied = json.loads((dataset.path / "scenes/house-0-00001/scene.json").read_text())
    (houses / "renamed.json").write_text(json.dumps(copied | {"id": "renamed"}))
    copied["source"]["content_hash"] = "another"
    (houses / "new.json").write_text(json.dumps(copied | {"id": "new"}))
    (houses / "asked.json").write_text("{}")
    run = run_of(tmp_path / "run", "Asked", "roomsight", "spatialgen/")
    made = Client(workers=1).generate(
        tmp_path / "out", focus=run, scenes=houses, max_scenes=2, avoid=dataset.path, **TINY
    )
    assert list(made.manifest.splits) == ["new"]
    assert not content_hashes(made) & content_hashes(dataset)
    assert {one.what: one.reason for one in made.manifest.skipped}.items() >= {
        "the run's family juggling": "no program of this job makes it",
        "renamed.json": "is a house of a dataset to avoid",
    }.items()


def test_the_same_run_gives_the_same_job_and_another_gives_other_houses(dataset, tmp_path):
    def spec(**options):
        return stage_spec(FolderStore(tmp_path / "staged"), options)

    run, other = run_of(tmp_path / "run"), run_of(tmp_path / "other")
    assert spec(focus=run) == spec(focus=run)
    assert len({spec(focus=run).seed, spec(focus=other).seed, 0}) == 3
    assert spec(focus=run, seed=5).seed == 5
    assert spec(avoid=dataset.path).seed != 0


def test_a_job_without_a_focus_keeps_its_name():
    assert job_id(GENERATE_JOB, GenerateSpec(houses=6, items=300)) == "0281fdb4b6daed8aa729"


def test_kinds_divide_their_family_s_share_and_counts_come_first():
    families = {"a1": "a", "a2": "a", "b": "b", "untried": "c"}
    weights = weigh_kinds(families, {"a": 80, "b": 20})
    asked = ask(160, {**dict.fromkeys(families), "fixed": 10}, weights)
    assert asked == {"a1": 40, "a2": 40, "b": 20, "untried": 50, "fixed": 10}


def test_bad_input_leaves_no_folder(dataset, tmp_path):
    (tmp_path / "house-0-00001.json").write_text("{}")
    own = planned(tmp_path / "own", [item(0, "-", family="taller")]).path
    for options, cause in (
        ({"focus": dataset.path}, "is not a finished run"),
        ({"avoid": tmp_path / "nowhere"}, "no such folder"),
        ({"focus": own}, "no built-in program makes the run's families, such as 'taller'"),
        ({"avoid": dataset.path, "scenes": tmp_path / "house-0-00001.json"}, "already used"),
    ):
        with pytest.raises(InputError, match=cause):
            Client(workers=1).generate(tmp_path / "out", **options)
        assert not (tmp_path / "out").exists()
