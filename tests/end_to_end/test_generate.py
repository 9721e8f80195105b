import gzip
import json
import os
import re

import pytest

from roomsight import Client, Dataset
from tests.support import ROOT, SHARED, SMALL, SMALL_FLAGS, needs_shared, roomsight
from tests.svc_sim.importers.houses import procthor_house

COUNT = "How many chair(s) are in this room?"
SIZE = "Estimate the largest dimension of the bed (length, width or height) in centimeters."
SIDE = "You stand at the bed and face the tv. Is the lamp on your left or your right?"


def generate(tmp_path, *flags, **options):
    return roomsight("generate", "--out", tmp_path / "out", *SMALL_FLAGS, *flags, **options)


def saved(path, value):
    path.write_text(value if isinstance(value, str) else json.dumps(value))
    return path


@needs_shared
def test_published_questions_on_real_houses(tmp_path):
    exemplars = SHARED / "benchmark-samples/vsibench_questions.jsonl"
    houses = sorted((SHARED / "scenes").glob("*.json"))
    result = roomsight(
        "generate", "--exemplars", exemplars, "--scenes", *houses, "--items", 500, "--out", tmp_path
    )
    assert result.returncode == 0, result.stderr
    made = Dataset(tmp_path)
    assert (len(made), len(made.manifest.counts.by_family), made.manifest.counts.scenes) == (
        500,
        10,
        4,
    )
    assert made.manifest.needs_model == ()
    assert all(item.exemplar for item in made)
    assert roomsight("verify", tmp_path).returncode == 0


def test_exemplars_set_the_kinds_and_their_shares(tmp_path):
    rows = [
        {"id": "count", "question": COUNT},
        {"id": "size", "question": SIZE, "options": ["50", "90", "200", "300"], "count": 5},
        {"id": "side", "question": SIDE},
        {"id": "mood", "question": "What mood is this room in?"},
    ]
    result = generate(
        tmp_path, "--exemplars", saved(tmp_path / "rows.json", rows), "--houses", 2, "--items", 85
    )
    made = Dataset(tmp_path / "out")
    count, side, size = made.manifest.shares
    assert [share.asked for share in (count, side, size)] == [40, 40, 5]
    assert 0 < count.delivered < 40
    assert (side.delivered, size.delivered) == (80 - count.delivered, 5)
    assert re.search(rf"object_counting +40 +{count.delivered}\n", result.stdout)
    assert "object_counting ran out" in result.stdout
    assert re.search("mood: .*needs a model", result.stderr)
    assert {item.exemplar for item in made} == {"count", "size", "side"}
    assert all(len(item.options) == 4 for item in made if item.exemplar == "size")
    assert Client().verify(made).faults == ()


def test_too_few_scenes_give_what_they_can_and_say_why(tmp_path):
    house = saved(tmp_path / "house.json", procthor_house())
    result = roomsight(
        "generate", "--scenes", house, "--items", 100_000, "--out", tmp_path / "out", "--json"
    )
    summary = json.loads(result.stdout)
    assert result.returncode == 0
    assert 100 < summary["items"] < 100_000
    assert all(share["shortfall"] for share in summary["shares"])
    assert len(summary["counts"]["by_family"]) >= 9
    assert f"Only {summary['items']:,} of 100,000" in result.stderr
    asked = [
        (item.family, item.question, item.options and sorted(item.options))
        for item in Dataset(tmp_path / "out")
    ]
    assert len(set(map(str, asked))) == len(asked)


def test_bad_and_repeated_houses_among_many_are_skipped_and_reported(tmp_path):
    broken = procthor_house(extra_m=0.2)
    broken["objects"][0]["position"]["x"] = float("nan")
    lines = [
        *map(json.dumps, (procthor_house(), broken, procthor_house())),
        '{"rooms": [',
        json.dumps(procthor_house(extra_m=0.4)),
    ]
    (tmp_path / "set.jsonl.gz").write_bytes(
        gzip.compress("\n".join([*lines, "never read"]).encode())
    )
    splits = saved(tmp_path / "splits.csv", "scene,split\nset-00000,test\nset-00004,val\n")
    result = generate(
        tmp_path,
        "--scenes",
        tmp_path / "set.jsonl.gz",
        "--max-scenes",
        5,
        "--items",
        20,
        "--splits",
        splits,
    )
    assert result.returncode == 0
    manifest = Dataset(tmp_path / "out").manifest
    assert manifest.splits == {"set-00000": "test", "set-00004": "val"}
    assert len(manifest.skipped) == 3
    for cause in ("line 2: .*NaN", "line 3: is the same house", "line 4: is truncated"):
        assert re.search(rf"set\.jsonl\.gz: {cause}", result.stderr)


def test_a_house_keeps_its_split_and_items_under_any_name(tmp_path):
    made = []
    for name, indent in (("one", None), ("two", 2)):
        house = saved(
            tmp_path / f"{name}.json",
            json.dumps(procthor_house(), indent=indent, sort_keys=bool(indent)),
        )
        made.append(Client().generate(tmp_path / name, scenes=house, items=20, **SMALL))
    assert made[0].manifest.splits["one"] == made[1].manifest.splits["two"]
    assert [item.question for item in made[0]] == [item.question for item in made[1]]


def test_a_user_s_program_makes_items_that_verify(tmp_path):
    assert (
        generate(
            tmp_path, "--programs", ROOT / "examples/programs", "--houses", 1, "--items", 12
        ).returncode
        == 0
    )
    made = Dataset(tmp_path / "out")
    for item in made:
        tall, short = (
            next(o for o in made.scene(item.scene).objects if o.id == name) for name in item.objects
        )
        assert item.answer == max((tall, short), key=lambda one: one.size[2]).category
    assert len(made) == 12
    assert Client().verify(made).faults == ()


def test_without_opengl_it_falls_back_in_one_line(tmp_path):
    # With no driver to load, EGL can make no context.
    no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = generate(tmp_path, "--houses", 1, "--items", 10, "--camera", "orbit", env=no_driver)
    assert result.returncode == 0
    assert sum("Embree" in line for line in result.stderr.splitlines()) == 1
    assert Dataset(tmp_path / "out").manifest.renderer == "embree"
    assert Client().verify(tmp_path / "out").faults == ()


def test_a_dry_run_estimates_and_writes_nothing(tmp_path, dataset):
    result = roomsight(
        "generate", "--houses", 4, "--items", 300, "--dry-run", "--json", "--out", tmp_path / "out"
    )
    estimate = json.loads(result.stdout)
    files = {
        path.stat().st_ino: path.stat().st_size
        for path in dataset.path.rglob("*")
        if path.is_file()
    }
    assert (estimate["items"], estimate["images"]) == (300, dataset.manifest.counts.images)
    assert estimate["disk_bytes"] == pytest.approx(sum(files.values()), rel=0.3)
    assert estimate["seconds"] > 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flag", "contents", "cause"),
    [
        ("--scenes", "", "empty"),
        ("--scenes", json.dumps(procthor_house())[:500], "truncated"),
        ("--scenes", json.dumps([{"question": COUNT}]), "expected a ProcTHOR"),
        ("--scenes", json.dumps(procthor_house()).replace('"y": 0', '"y": NaN', 1), "NaN"),
        ("--exemplars", json.dumps(procthor_house()), "no 'question'"),
        ("--programs", "PROGRAM = 1 / 0", "line 1: ZeroDivisionError"),
        ("--splits", '{"train": NaN}', "train, val or test"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_exits_2_and_leaves_nothing(tmp_path, flag, contents, cause):
    path = saved(tmp_path / ("given.py" if flag == "--programs" else "given.json"), contents)
    result = generate(tmp_path, flag, path)
    assert (result.returncode, result.stdout) == (2, "")
    assert path.name in result.stderr
    assert cause in result.stderr.replace(str(tmp_path), "")
    assert "Traceback" not in result.stderr
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "flags",
    [
        ["--items", 0],
        ["--houses", -1],
        ["--workers", 0],
        ["--like", "x"],
        ["--renderer", "x"],
        ["--scenes", "x.json"],
        ["--reuse", "x"],
        ["--detach"],
    ],
    ids=lambda flags: flags[0],
)
def test_a_bad_flag_exits_2(tmp_path, flags):
    result = generate(tmp_path, *flags, cwd=tmp_path)
    assert result.returncode == 2
    assert len(result.stderr.replace("synthesize: 1/1", "").strip().splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_a_job_guesses_first_only_if_it_may_not_need_every_clip(tmp_path):
    stages = {}
    for items in (2, 60):
        seen = stages[items] = set()
        client = Client(workers=1, on_progress=lambda progress, seen=seen: seen.add(progress.stage))
        assert len(client.generate(tmp_path / str(items), houses=2, items=items, **SMALL)) == items
    assert stages[2] - stages[60] == {"guess", "recheck"}
