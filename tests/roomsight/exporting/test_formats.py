import json
import os
import runpy
import shlex
import subprocess
import sys

import datasets
import pandas
import pytest

from roomsight import Client
from roomsight.exporting import writers
from roomsight.exporting.turns import turn_of
from svc_eval.rewards import score_reward
from tests.exported import AWKWARD, cut, json_rows, parquet_rows


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)


def turns(dataset, **options):
    return {item.id: turn_of(dataset, item, **options) for item in dataset}


def contents(paths):
    return [path.read_bytes() for path in paths]


@pytest.mark.parametrize("video", [False, True])
@pytest.mark.parametrize("format", ["llama-factory", "ms-swift", "qwen-vl"])
def test_tags_equal_media_and_answers_are_unchanged(mixed, export, format, video):
    _, folder = export(mixed, format, video=video)
    rows, expected = json_rows(*folder.glob("*.jsonl")), turns(mixed)
    assert sorted(row["id"] for row in rows) == sorted(expected)
    films = 0
    for row in rows:
        chat, turn = row.get("messages") or row["conversations"], expected[row["id"]]
        asked, reply = (message.get("content") or message["value"] for message in chat)
        images = row.get("images") or row.get("image") or []
        videos = row.get("videos") or ([row["video"]] if "video" in row else [])
        assert (asked.count("<image>"), asked.count("<video>")) == (len(images), len(videos))
        assert reply == turn.reply
        if row["id"].startswith("open-"):
            assert reply == row["id"].removeprefix("open-")
        assert videos or contents(folder / name for name in images) == contents(turn.pictures)
        films += sum((folder / name).is_file() for name in videos)
    assert films == (sum(bool(item.video) for item in mixed) if video else 0)


@pytest.mark.parametrize("format", ["llama-factory", "ms-swift", "qwen-vl", "trl"])
def test_a_trainers_command_has_its_own_folder_and_warns_of_test_houses(mixed, export, format):
    for split in ("train", "test"):
        summary, _ = export(mixed, format, splits=[split], limit=1)
        assert '--output_dir "$PWD-tuned"' in summary.usage
        assert any("tunes on test" in note for note in summary.notes) == (split == "test")


def test_llama_factory_names_each_file(mixed, export):
    summary, folder = export(mixed, "llama-factory", video=True)
    info = json.loads((folder / "dataset_info.json").read_text())
    assert {one["file_name"] for one in info.values()} == {f.name for f in folder.glob("*.jsonl")}
    for entry in info.values():
        assert set(entry["columns"]) <= set(json_rows(folder / entry["file_name"])[0])
    assert "--dataset roomsight_train_video,roomsight_train " in summary.usage


@pytest.mark.parametrize("format", ["parquet", "hub"])
def test_datasets_decodes_the_pictures_and_keeps_the_answers(mixed, export, format):
    _, folder = export(mixed, format)
    loaded = datasets.load_dataset(str(folder))
    assert list(loaded) == ["train", "test"]
    rows = loaded["train"]
    if format == "hub":
        rows = runpy.run_path(str(folder / "with_frames.py"))["load"](str(folder))
    for row, item in zip(rows, mixed.items("train"), strict=True):
        assert (row["id"], row["answer"]) == (item.id, item.answer)
        assert len(row["option_images"]) == len(item.option_images or ())
        assert [image.mode for image in row["images"]] == ["RGB"] * len(item.images)


@pytest.mark.parametrize("format", ["parquet", "hub"])
def test_a_video_stands_for_its_frames(mixed, export, format):
    _, folder = export(mixed, format, video=True, families=["object_abs_distance"])
    item = next(mixed.items(family="object_abs_distance"))
    if format == "hub":
        row = runpy.run_path(str(folder / "with_frames.py"))["load"](str(folder))[0]
    else:
        row = datasets.load_dataset(str(folder), split="train")[0]
    assert (row["images"], row["video"]) == ([], (mixed.path / item.video).read_bytes())


def test_a_question_that_numbers_its_pictures_keeps_them(mixed, export, tmp_path):
    item = next(mixed.items(family="object_abs_distance"))
    numbered = item.model_copy(update={"id": "n", "question": "How far is picture 2's door?"})
    _, folder = export(cut(mixed, tmp_path / "data", [item, numbered]), "qwen-vl", video=True)
    assert ["video" in row for row in json_rows(folder / "train.jsonl")] == [True, False]


def test_the_command_that_comes_with_parquet_loads_it(mixed, export, tmp_path):
    summary, folder = export(mixed, "parquet", splits=["test"])
    command = summary.usage.replace("python", shlex.quote(sys.executable), 1)
    settings = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    assert b"num_rows: 1" in subprocess.check_output(command, shell=True, cwd=folder, env=settings)


def test_datasets_does_not_take_one_export_for_another_of_its_name(mixed, export):
    folders = [export(mixed, "trl", splits=["train"], limit=limit)[1] for limit in (1, 2)]
    assert folders[0].name == folders[1].name
    assert [len(datasets.load_dataset(str(one), split="train")) for one in folders] == [1, 2]


def test_hub_stores_each_frame_once_with_its_houses_licence(dataset, export):
    _, folder = export(dataset, "hub")
    distinct = set(contents({path for item in dataset for path in dataset.images(item)}))
    frames = [row["image"]["bytes"] for row in parquet_rows(folder / "frames")]
    assert sorted(frames) == sorted(distinct)
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert len(files) <= 12
    assert sum(path.stat().st_size for path in files) <= 1.2 * sum(map(len, distinct))
    scenes = {row["id"]: (row["source"], row["licence"]) for row in parquet_rows(folder / "scenes")}
    sources = {name: dataset.scene(name).source for name in dataset.manifest.splits}
    assert scenes == {name: (one.origin, one.licence) for name, one in sources.items()}
    assert all(one.licence in (folder / "README.md").read_text() for one in sources.values())


def test_a_full_shard_is_followed_by_another(mixed, export, monkeypatch):
    monkeypatch.setattr(writers, "SHARD_BYTES", 500_000)
    monkeypatch.setattr(writers, "_HELD_BYTES", 200_000)
    _, folder = export(mixed, "parquet")
    assert len(list(folder.glob("data/train-*.parquet"))) > 2
    rows = datasets.load_dataset(str(folder), split="train")
    assert list(rows["id"]) == [item.id for item in mixed.items("train")]


@pytest.mark.parametrize("points", ["0-1", "0-1000", "pixels"])
def test_trls_completions_earn_its_reward(mixed, export, points):
    _, folder = export(mixed, "trl", answers="worked", points=points)
    rows = parquet_rows(folder / "data")
    for row in rows:
        blocks = row["prompt"][0]["content"]
        assert sum(block["type"] == "image" for block in blocks) == len(row["images"])
        assert not any("<image>" in (block["text"] or "") for block in blocks)
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    assert score_reward(completions=columns["completion"], **columns) == [1] * len(mixed)


@pytest.mark.parametrize("points", ["0-1", "0-1000", "pixels"])
def test_the_lmms_eval_task_scores_right_answers_as_right(mixed, export, points):
    _, folder = export(mixed, "lmms-eval", points=points)
    task, docs = runpy.run_path(str(folder / "lmms_task.py")), json_rows(folder / "train.jsonl")

    def overall(reply):
        return task["overall"]([task["process_results"](d, [reply(d)])["overall"] for d in docs])

    assert overall(task["doc_to_target"]) == 100
    assert overall(lambda doc: "I cannot tell") == 0
    doc = next(doc for doc in docs if doc["option_pictures"])
    sent = [block.get("text") for block in task["doc_to_messages"](doc)[0]["content"]]
    parts = turns(mixed)[doc["id"]].parts()
    assert sent == [part if isinstance(part, str) else None for part in parts]


def test_vlmevalkits_files_survive_pandas_and_score_right(mixed, export, tmp_path):
    _, folder = export(mixed, "vlmevalkit")
    tables = {path.stem: pandas.read_csv(path, sep="\t") for path in folder.glob("*.tsv")}
    choices = tables["roomsight_train_choice"].set_index("id")
    opens = tables["roomsight_train_openended"].set_index("id")
    assert "A" not in opens
    for answer in AWKWARD:
        row = choices.loc[f"choice-{answer}"]
        assert row[row["answer"]].strip() == opens.loc[f"open-{answer}", "answer"].strip() == answer
    every = pandas.concat(tables.values()).assign(prediction=lambda table: table["answer"])
    assert sorted(every["index"]) == list(range(len(mixed)))
    assert all((folder / n).is_file() for cell in every["image_path"] for n in json.loads(cell))
    every.to_csv(tmp_path / "model_roomsight_test_choice.tsv", sep="\t", index=False)
    command = [sys.executable, folder / "score_predictions.py", tmp_path]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (scores["items"], scores["overall"]) == (len(mixed), 100)


def test_the_provise_package_scores_right_answers_as_right(every_family, export, tmp_path):
    summary, folder = export(every_family, "provise")
    maps = every_family.manifest.counts.by_family["osr/cognitive_map"]
    assert summary.items == len(every_family) - maps
    assert list(summary.left_out.values()) == [maps]
    replies = [{"id": name, "reply": turn.reply} for name, turn in turns(every_family).items()]
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, replies)))
    scored = Client().score(folder, tmp_path / "replies.jsonl")
    assert (scored.layout, scored.items, scored.overall) == ("provise", summary.items, 100)


def test_ideal_drawings_score_full_marks_and_none_is_made_up(every_family, export, tmp_path):
    kept = ["spatialgen/" + name for name in ("counting", "depth", "grounding", "trajectory")]
    families = [*kept, "mmsi/camera_object", "object_abs_distance"]
    summary, folder = export(every_family, "image-edit", families=families, limit=12)
    assert set(summary.by_family) == set(families[:-1])
    assert "grounded_dimension" in next(iter(summary.left_out))
    single, several = parquet_rows(folder / "single"), parquet_rows(folder / "several")
    assert {row["family"] for row in single} == set(kept)
    assert all(row["input_image"] in row["images"] for row in several)
    for row in single + several:
        (tmp_path / f"{row['id']}.png").write_bytes(row["edited_image"]["bytes"])
    scores = {}
    Client(workers=1).score(
        every_family, tmp_path, on_item=lambda one: scores.update({one.id: one.score})
    )
    assert [scores[row["id"]] for row in single + several] == [1] * summary.items
