"""The loop, with real data and scoring. The model is scripted, and so is its training."""

import json
import shutil
from pathlib import Path

import pytest

from roomsight import Client, Dataset, InputError, Run
from roomsight.improving.houses import content_hashes
from roomsight.records.scoring import SavedReply
from roomsight.records.training import AdapterRecord, TrainSettings
from roomsight.training.result import Training, TrainingRecord

SIZE, DISTANCE = "object_size_estimation", "object_abs_distance"
OPTIONS = {"model": "org/model", "houses": 1, "items": 10, "val_items": 24, "test_items": 24}


class Scripted(Client):
    """At first it knows sizes in val houses and distances in test ones; tuned, the reverse too."""

    def __init__(self, stop_at=None):
        super().__init__(workers=1)
        self.asked, self.trained, self.stop_at = [], [], stop_at

    def _ask_as_trained(self, dataset, ids, work, options):
        self.asked.append(str(options["model"]))
        rounds = int(Path(options["model"]).parts[-3][-1]) if self.asked[-1] != "org/model" else 0
        known = [{("val", SIZE), ("test", DISTANCE)}, {("val", DISTANCE), ("test", DISTANCE)}]
        return [
            SavedReply(id=item.id, reply=item.answer if knows else "9999")
            for split in ("val", "test")
            for item in dataset.items(split)
            if item.id in ids
            for knows in [rounds >= 2 or (split, item.family) in known[rounds]]
        ]

    def train(self, data, out, *, model, **options):
        if out.parent.name == self.stop_at:
            raise KeyboardInterrupt
        self.trained.append((Dataset(data), str(model)))
        write_adapter(out / "adapter", ())
        counts = {"examples": len(list(Dataset(data).items("train"))), "steps": 1}
        settings = TrainSettings(model="org/model")
        record = TrainingRecord(tool_version="", job="", settings=settings, datasets=(), **counts)
        (out / "training.json").write_text(record.model_dump_json())
        return Training(out)


def write_adapter(folder, houses):
    folder.mkdir(parents=True)
    figures = {"seed": 0, "blind": False, "examples": 1, "losses": (1,), "seconds": 1}
    record = AdapterRecord(settings=TrainSettings(model="org/model"), houses=houses, **figures)
    (folder / "roomsight.json").write_text(record.model_dump_json())
    (folder / "adapter_config.json").write_text("{}")


@pytest.fixture(scope="module")
def held_out(dataset, tmp_path_factory):
    """Two families of the shared dataset, with two houses for val and two for test."""
    folder = tmp_path_factory.mktemp("held") / "data"
    shutil.copytree(dataset.path, folder, ignore=shutil.ignore_patterns(".roomsight"))
    for program in (folder / "programs").iterdir():
        if program.stem not in (SIZE, DISTANCE):
            program.unlink()
    splits = dict(zip(sorted(dataset.manifest.splits), ["val", "test"] * 2, strict=True))
    items, sizes = [item for item in dataset if item.family in (SIZE, DISTANCE)], {}
    for split in ("train", "val", "test"):
        own = [item.model_dump_json() + "\n" for item in items if splits[item.scene] == split]
        (folder / f"{split}.jsonl").write_text("".join(own))
        sizes[split] = len(own)
    manifest = json.loads((folder / "manifest.json").read_text()) | {"splits": splits}
    manifest["counts"]["by_split"] = sizes
    manifest["settings"]["capture"] |= {"frames": 8, "width": 320, "height": 240}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return Dataset(folder)


def test_rounds_are_steered_by_val_measured_on_test_and_resumed(held_out, tmp_path):
    out, first, second = tmp_path / "out", Scripted(stop_at="round-2"), Scripted()
    options = OPTIONS | {"frames": 1, "max_pixels": 4096}
    with pytest.raises(KeyboardInterrupt):
        first.improve(held_out, out, rounds=3, **options)
    assert len(json.loads((out / "improvement.json").read_text())["rounds"]) == 2
    found = second.improve(held_out, out, rounds=2, **options)

    adapters = [str(out / one.adapter) for one in found.rounds[1:]]
    assert (first.asked, second.asked) == (["org/model", adapters[0]], adapters[1:])
    datasets, starts = zip(*first.trained, *second.trained, strict=True)
    assert starts == ("org/model", adapters[0])
    houses = [content_hashes(one) for one in (held_out, *datasets)]
    assert len(set().union(*houses)) == sum(map(len, houses)) == 6
    assert all(set(one.manifest.splits.values()) == {"train"} for one in datasets)
    asked = [max(one.manifest.shares, key=lambda share: share.asked).family for one in datasets]
    assert asked == [DISTANCE, SIZE]

    assert [one.test.score for one in found.rounds] == [50, 50, 100]
    assert [one.gain and one.gain.points for one in found.rounds] == [None, 0, 50]
    assert found.rounds[0].test.low < 50 < found.rounds[0].test.high
    assert (found.best.number, found.test_houses, found.test_questions) == (2, 2, 24)
    tested = [[item.id for item in Run(out / f"round-{n}/test")] for n in range(3)]
    assert tested[0] == tested[1] == tested[2]
    assert set(tested[0]) <= {item.id for item in held_out.items("test")}
    assert "Score by round" in (out / "report/report.html").read_text()

    assert Scripted().improve(held_out, out, rounds=1, **options) == found
    with pytest.raises(InputError, match=r"other settings \(items was 10, now 11\)"):
        second.improve(held_out, out, **options | {"items": 11})
    (out / ".roomsight/settings.json").write_text('{"format_version": 2}')
    with pytest.raises(InputError, match="format 2 needs a newer Roomsight"):
        second.improve(held_out, out, **options)


def test_bad_input_is_refused_before_any_question(held_out, dataset_copy, tmp_path):
    write_adapter(tmp_path / "adapter", tuple(content_hashes(held_out)))
    client = Scripted()
    for source, changes, cause in (
        (dataset_copy, {}, r"has no (val|test) house"),
        (held_out, {"model": tmp_path / "adapter"}, "was tuned on 4 of the val and test houses"),
        (held_out, {"rounds": 0}, "rounds"),
        (held_out, {"test_items": 0}, "test_items"),
        (held_out, {"batch": 0}, "batch"),
        (held_out, {"scenes": tmp_path / "nowhere"}, "nowhere"),
        (held_out, {"scenes": held_out.path / "scenes"}, "every house is already used"),
    ):
        with pytest.raises(InputError, match=cause):
            client.improve(source, tmp_path / "out", **OPTIONS | changes)
        assert not (tmp_path / "out").exists()
    with pytest.raises(InputError, match="holds other files"):
        client.improve(held_out, dataset_copy.path, **OPTIONS)
    assert not client.asked
