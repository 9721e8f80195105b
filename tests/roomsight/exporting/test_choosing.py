import json
from collections import Counter

import pytest

from roomsight import InputError
from tests.exported import cut, json_rows, one_of_each, parquet_rows


def ids(folder):
    return [row["id"] for row in json_rows(*sorted(folder.glob("*.jsonl")))]


def edit_source(dataset, scene, **changes):
    path = dataset.path / "scenes" / scene / "scene.json"
    document = json.loads(path.read_text())
    path.write_text(json.dumps(document | {"source": document["source"] | changes}))


@pytest.fixture
def twins(every_family, tmp_path):
    """Two datasets with the same ids, whose second items differ in their pictures."""
    count, place, other = one_of_each(
        every_family, "spatialgen/counting", "spatialgen/grounding", "spatialgen/affordance"
    )
    changed = place.model_copy(update={"images": other.images})
    return (
        cut(every_family, tmp_path / "a", [count, place]),
        cut(every_family, tmp_path / "b", [count, changed]),
    )


def test_a_repeat_is_dropped_and_a_clash_is_renamed(twins, export):
    summary, folder = export(twins, "ms-swift")
    (count, place), changed = twins[0], list(twins[1])[1]
    rows = {row["id"]: row for row in json_rows(folder / "train.jsonl")}
    assert list(rows) == [count.id, place.id, f"{place.id}~2"]
    assert list(summary.left_out.values()) == [1]
    picture = (folder / rows[f"{place.id}~2"]["images"][0]).read_bytes()
    assert picture == twins[1].images(changed)[0].read_bytes()


def test_two_houses_of_one_name_keep_their_own_licences(twins, export):
    scene = list(twins[1])[1].scene
    edit_source(twins[1], scene, content_hash="other", origin="procthor", licence="a|b <script>")
    _, folder = export(twins, "hub")
    sources = {row["id"]: row["source"] for row in parquet_rows(folder / "scenes")}
    assert (sources[scene], sources[f"{scene}~2"]) == ("roomsight", "procthor")
    assert r"| procthor | 1 | a\|b \<script\> |" in (folder / "README.md").read_text()
    _, only = export(twins, "hub", sources=["ProcTHOR"])
    assert {row["scene"] for row in parquet_rows(only / "questions")} == {f"{scene}~2"}


def test_a_house_that_another_dataset_holds_out_is_not_trained_on(every_family, export, tmp_path):
    first, second, *_ = by_house = {item.scene: item for item in every_family}
    tested, trained = by_house[first], by_house[second]
    both = (
        cut(every_family, tmp_path / "a", [tested, trained]),
        cut(every_family, tmp_path / "b", [], [tested]),
    )
    assert export(both, "ms-swift")[0].by_split == {"train": 1, "test": 1}
    summary, folder = export(both, "ms-swift", splits=["train"])
    assert ids(folder) == [trained.id]
    assert summary.left_out == {"another dataset keeps the house for val or test": 1}


def test_a_house_in_two_splits_is_pointed_out(twins, export, tmp_path):
    count, place = twins[0]
    split = cut(
        twins[0], tmp_path / "c", [count], [place.model_copy(update={"scene": count.scene})]
    )
    assert any("in two splits" in note for note in export(split, "ms-swift")[0].notes)


@pytest.mark.parametrize(
    ("names", "families"),
    [
        (["vsi-bench"], {"object_abs_distance", "object_rel_direction_easy"}),
        (["object_rel_*", "mmsi-bench"], {"object_rel_direction_easy", "mmsi/camera_object"}),
        ("spatialgen/depth", {"spatialgen/depth"}),
    ],
)
def test_families_go_by_name_pattern_or_benchmark(mixed, export, names, families):
    assert set(export(mixed, "qwen-vl", families=names, splits="train")[0].by_family) == families


def test_a_limit_keeps_shares_and_the_items_of_a_lower_one(dataset, export):
    few, more, other = (
        ids(export(dataset, "ms-swift", limit=limit, seed=seed)[1])
        for limit, seed in ((20, 0), (100, 0), (20, 1))
    )
    assert (len(few), len(more)) == (20, 100)
    assert set(few) < set(more)
    assert few != other
    kept = Counter(item.family for item in dataset if item.id in more)
    for family, count in dataset.manifest.counts.by_family.items():
        assert kept[family] == pytest.approx(count * 100 / len(dataset), abs=3)


@pytest.fixture
def labels(mixed, tmp_path):
    """Wrong answers to three items, an unreadable reply, and an answer to the test item."""
    depth, place, length, unread = one_of_each(
        mixed,
        "spatialgen/depth",
        "spatialgen/grounding",
        "object_abs_distance",
        "osr/cognitive_map",
    )
    answers = {
        depth.id: next(option for option in depth.options if option != depth.answer),
        place.id: "[0.001, 0.002]",
        length.id: "99.5",
        unread.id: None,
        next(mixed.items("test")).id: "77",
    }
    rows = [
        {"id": name, "reply": "...", "answer": answer, "model": "seer", "agrees": False}
        for name, answer in answers.items()
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "labels.jsonl", answers


def test_a_models_labels_are_marked_and_stay_in_the_training_split(mixed, export, labels):
    summary, folder = export(mixed, "parquet", labels=labels[0])
    test, *train = parquet_rows(folder / "data")
    assert (test["answer"], test["labelled_by"]) == (next(mixed.items("test")).answer, "geometry")
    assert len(train) == summary.model_labelled["seer"] == 3
    for row in train:
        assert (row["answer"], row["labelled_by"]) == (labels[1][row["id"]], "model-labelled: seer")
        truth = json.loads(row["truth"])
        assert (row["rationale"], truth["mask"], truth["answer"]) == (None, None, row["reply"])
        assert truth["points"] in ([], [[0.001, 0.002]])
    card = (folder / "README.md").read_text()
    assert "**The training split is model-labelled" in card
    assert "no person or model labelled" not in card
    assert summary.left_out["the model's reply could not be read"] == 1


def test_items_of_gives_the_same_questions_with_geometrys_answers(mixed, export, labels):
    theirs = parquet_rows(export(mixed, "parquet", labels=labels[0].parent)[1] / "data")
    ours = parquet_rows(export(mixed, "parquet", items_of=labels[0])[1] / "data")
    assert [(r["id"], r["prompt"]) for r in ours] == [(r["id"], r["prompt"]) for r in theirs]
    answers = {item.id: item.answer for item in mixed}
    assert all((r["answer"], r["labelled_by"]) == (answers[r["id"]], "geometry") for r in ours)


def test_labels_saved_by_a_spreadsheet_read_the_same(mixed, export, labels, tmp_path):
    lines = [f"{name};{answer or ''};seer" for name, answer in labels[1].items()]
    (tmp_path / "saved.csv").write_text("\r\n".join(["ID;Answer;Model", "", *lines]), "utf-8-sig")
    clean, saved = (
        (export(mixed, "ms-swift", labels=file)[1] / "train.jsonl").read_text()
        for file in (labels[0], tmp_path / "saved.csv")
    )
    assert clean == saved


@pytest.mark.parametrize(
    ("family", "row", "cause"),
    [
        ("spatialgen/depth", {"answer": "point Z"}, "'point Z' is not an option"),
        ("spatialgen/grounding", {"answer": "left"}, "should be points"),
        ("spatialgen/grounding", {"answer": "[320, 240]"}, "should be points from 0 to 1"),
        ("object_abs_distance", {"question": "How far, in feet?"}, "answers another question"),
        ("object_abs_distance", {"answer": "far"}, "should be a number"),
        ("object_abs_distance", {"answer": None}, "holds no answers"),
        ("object_abs_distance", {"model": None}, "has no 'model'"),
        ("object_abs_distance", {"id": "elsewhere"}, "answers none of the training items"),
    ],
)
def test_bad_labels_are_refused(mixed, export, tmp_path, family, row, cause):
    plain = {"id": next(mixed.items(family=family)).id, "answer": "1", "model": "seer"}
    (tmp_path / "labels.jsonl").write_text(json.dumps(plain | row))
    with pytest.raises(InputError, match=rf"labels\.jsonl: .*{cause}"):
        export(mixed, "trl", labels=tmp_path / "labels.jsonl")


@pytest.mark.parametrize("answer", ["(0.25, 0.5)", "[.25,  .5]", [[0.25, 0.5]]])
def test_a_labels_points_change_scale_however_they_are_spelled(mixed, export, tmp_path, answer):
    item = next(mixed.items(family="spatialgen/grounding"))
    row = {"id": item.id, "question": item.question, "answer": answer, "model": "seer"}
    (tmp_path / "labels.jsonl").write_text(json.dumps(row))
    _, folder = export(mixed, "ms-swift", labels=tmp_path, points="0-1000")
    assert json_rows(folder / "train.jsonl")[0]["messages"][1]["content"] == "[250, 500]"


def test_a_label_for_an_id_that_two_items_have_is_refused(twins, export, tmp_path):
    row = {"id": list(twins[0])[1].id, "answer": "[0.5, 0.5]", "model": "seer"}
    (tmp_path / "labels.jsonl").write_text(json.dumps(row))
    with pytest.raises(InputError, match="could be for either"):
        export(twins, "trl", labels=tmp_path / "labels.jsonl")
