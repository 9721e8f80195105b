"""All of `train` that needs no torch. tests/heavy/test_training.py takes the real steps."""

import json
import os
import shutil
from importlib.util import find_spec

import pytest

from roomsight import Client, Dataset, InputError
from roomsight.cli import main
from roomsight.client.embedded import Embedded
from roomsight.exporting.houses import houses_of
from roomsight.exporting.turns import turn_of
from roomsight.records.item import SPLITS
from roomsight.records.training import TRAIN_JOB, AdapterRecord, Example, TrainSettings
from roomsight.store import FolderStore
from roomsight.training.spec import settings_from, stage_training

CHOICES = "object_rel_direction_easy"


def resplit(dataset, folder, *splits):
    ignored = shutil.ignore_patterns(".roomsight", "*.jsonl", "manifest.json")
    shutil.copytree(dataset.path, folder, ignore=ignored, copy_function=os.link)
    by_scene = dict(zip(sorted(dataset.manifest.splits), splits, strict=True))
    counts = {}
    for split in SPLITS:
        lines = [item.model_dump_json() + "\n" for item in dataset if by_scene[item.scene] == split]
        (folder / f"{split}.jsonl").write_text("".join(lines))
        counts[split] = len(lines)
    totals = dataset.manifest.counts.model_copy(update={"by_split": counts})
    manifest = dataset.manifest.model_copy(update={"splits": by_scene, "counts": totals})
    (folder / "manifest.json").write_text(manifest.model_dump_json())
    return Dataset(folder)


@pytest.fixture(scope="module")
def data(dataset, tmp_path_factory):
    return resplit(dataset, tmp_path_factory.mktemp("data") / "a", "train", "train", "test", "test")


@pytest.fixture
def stage(tmp_path):
    store = FolderStore(tmp_path / "store")

    def staged(*datasets, test=None, labels=None, **given):
        settings, start = settings_from({"model": "org/name", "frames": 2, **given}, None)
        found = stage_training(store, datasets, test, settings, start, labels)
        return found, examples_in(store, found.spec.examples)

    return staged


def examples_in(store, key):
    lines = store.get(key).splitlines() if key else []
    return {one.id.rpartition("/")[2]: one for one in map(Example.model_validate_json, lines)}


def write_adapter(folder, houses=(), **settings):
    record = AdapterRecord(
        settings=TrainSettings(**{"model": "org/name", **settings}),
        seed=0,
        blind=False,
        examples=1,
        losses=(1.0,),
        seconds=1,
        houses=tuple(houses),
    )
    files = FolderStore(folder)
    files.save("roomsight.json", record)
    files.put("adapter_config.json", b"{}")
    files.put("adapter_model.safetensors", b"weights")
    return folder


def test_examples_are_the_train_split_as_evaluate_asks_it(data, stage):
    _, examples = stage(data)
    items = list(data.items("train"))
    assert set(examples) == {item.id for item in items}
    for item in items:
        example, turn = examples[item.id], turn_of(data, item)
        assert (example.parts[-1].text, example.reply) == (turn.prompt, turn.reply)
        assert example.pictures and not example.blinded().pictures
    assert min(len(example.pictures) for example in examples.values()) == 2
    few, more = (set(stage(data, items=count)[1]) for count in (5, 9))
    assert len(few) == 5 and few < more


def test_a_house_that_any_dataset_holds_out_is_never_trained_on(dataset, data, stage, tmp_path):
    other = resplit(dataset, tmp_path / "b", "train", "val", "train", "train")
    first = min(data.manifest.splits)
    for staged, examples in (stage(data, other), stage(other, test=data, test_items=0)):
        assert set(examples) == {item.id for item in data if item.scene == first}
        assert staged.spec.houses == (data.scene(first).source.content_hash,)
        assert "left out" in staged.notes[0]


def test_an_adapter_hands_on_its_model_its_shape_and_its_houses(data, stage, tmp_path):
    earlier = write_adapter(tmp_path / "one", ["elsewhere"], model="a/b", rank=4, max_pixels=5000)
    spec = stage(data, model=earlier, items=1, test_items=1)[0].spec
    assert (spec.settings.model, spec.settings.rank, spec.settings.max_pixels) == ("a/b", 4, 5000)
    assert spec.start and "elsewhere" in spec.houses and len(spec.houses) == 2
    with pytest.raises(InputError, match="its rank is 4"):
        stage(data, model=earlier, rank=8)
    with pytest.raises(InputError, match="was tuned on 2 of the test houses"):
        stage(data, model=write_adapter(tmp_path / "two", houses_of(data, "test").values()))


def test_a_models_labels_take_the_place_of_geometrys(data, stage, tmp_path):
    item, unread, *_ = data.items("train", CHOICES)
    wrong = next(option for option in item.options if option != item.answer)
    rows = [
        {"id": one.id, "answer": said, "model": "m"}
        for one, said in [(item, wrong), (unread, None)]
    ]
    labels = tmp_path / "labels.jsonl"
    labels.write_text("\n".join(map(json.dumps, rows)))
    for answers, reply in (("named", wrong), ("short", "AB"[item.options.index(wrong)])):
        _, examples = stage(data, labels=labels, answers=answers, test_items=0)
        assert {name: one.reply for name, one in examples.items()} == {item.id: reply}


def test_working_never_numbers_frames_that_are_not_shown(data, stage):
    _, examples = stage(data, answers="worked", families=["obj_appearance_order", CHOICES])
    ordered, turned = (next(data.items("train", one)) for one in ("obj_appearance_order", CHOICES))
    assert "in frame" in ordered.rationale
    assert examples[ordered.id].reply == f"<answer>{turn_of(data, ordered).reply}</answer>"
    assert examples[turned.id].reply == turn_of(data, turned, "worked").reply


def test_flags_override_a_recipe():
    settings, _ = settings_from({"max_pixels": 5000}, "mmsi-bench")
    assert (settings.items, settings.max_pixels) == (6000, 5000) and "7B" in settings.model


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "give --model"),
        (["--model", "./absent"], "no such folder"),
        (["--model", "a/b", "--batch", "0"], "batch"),
        (["--model", "a/b", "--learning-rate", "nan"], "learning_rate"),
        (["--model", "a/b", "--seeds", "1", "1"], "given twice"),
        (["--model", "a/b", "--family", "chairs"], "chairs"),
        pytest.param(
            ["--model", "a/b", "--items", "1", "--test-items", "1"],
            "pip install 'roomsight[train]'",
            marks=pytest.mark.skipif(bool(find_spec("peft")), reason="the extra is installed"),
        ),
    ],
)
def test_bad_input_leaves_nothing(data, tmp_path, capsys, flags, said):
    assert main(["train", str(data.path), "--out", str(tmp_path / "out"), *flags]) == 2
    assert said in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_report_scores_the_replies_that_the_job_gives(data, tmp_path, monkeypatch, capsys):
    """The job is scripted: the first seed is always right, and all the others say nothing."""
    truths, run, jobs = {item.id: item.answer for item in data}, Embedded.run, []

    def scripted(self, kind, spec, staged, out, old):
        if kind != TRAIN_JOB:
            return run(self, kind, spec, staged, out, old)
        jobs.append(write_adapter(out.path / "adapter"))
        for name in ("before", "tuned", "tuned-seed-2"):
            asked = examples_in(staged, spec.questions)
            rows = [{"id": one, "reply": truths[one] * (name == "tuned")} for one in asked]
            text = "\n".join(map(json.dumps, rows))
            FolderStore(out.path).put(f"replies/{name}.jsonl", text.encode())
        return None

    monkeypatch.setattr(Embedded, "run", scripted)
    options = {"model": "a/b", "seeds": [1, 2], "items": 1, "test_items": 16, "frames": 1}
    record = Client(workers=1).train(data, tmp_path, **options).record
    assert (record.questions, record.test_houses) == (16, 2)
    assert {name: one.overall.score for name, one in record.scores.items()} == {
        "before": 0,
        "tuned": 100,
        "tuned-seed-2": 0,
    }
    assert record.gains["before"].points == 100
    flags = ["--model", "a/b", "--seeds", "1", "2", "--items", "1", "--test-items", "16"]
    command = ["train", str(data.path), "--out", str(tmp_path), *flags, "--frames", "1"]
    assert main(command) == 0 and len(jobs) == 1
    assert "mean 50.0, standard deviation 70.7" in capsys.readouterr().out
    assert main([*command, "--rank", "4"]) == 2
    assert "rank was 16, now 4" in capsys.readouterr().err
