import json
from collections import Counter

import pytest

from roomsight import Client, InputError, Run
from roomsight.improving.answers import own_form
from tests.fake_models import Say, fake_model
from tests.planned_runs import item as run_item
from tests.support import roomsight

QUICK = {"frames": 1, "max_pixels": 1024}


def labels_in(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


def test_right_labels_are_the_dataset_s_own_answers_in_every_family(every_family, tmp_path):
    limit = len(every_family.manifest.counts.by_family)
    found = Client(workers=1).label(every_family, tmp_path, model="oracle", limit=limit, **QUICK)
    assert (found.overall.agreeing, len(found.by_family)) == (limit, limit)
    truths = {item.id: item.answer for item in every_family}
    for label in labels_in(tmp_path):
        assert label["answer"] == truths[label["id"]]
        assert label["agrees"] is True


def test_disagreement_is_counted_apart_from_replies_that_say_nothing(dataset, tmp_path):
    replies = {
        "object_rel_direction_hard": "It is option B.",
        "object_abs_distance": "About 900 centimetres.",
        "object_counting": "I cannot tell.",
        "object_size_estimation": Say("", refusal="No."),
    }
    family_of = {item.question: item.family for item in dataset}

    def script(asked):
        assert asked.images
        return replies[next(family_of[text] for text in family_of if text in asked.text)]

    with fake_model(script) as server:
        command = ["label", dataset.path, *server.flags, "--family", *replies, "--limit", 32]
        command += ["--frames", 1, "--max-pixels", 1024, "--workers", 1, "--out", tmp_path]
        done = roomsight(*command)
        assert done.returncode == 0, done.stderr
        calls, first = len(server.asked), labels_in(tmp_path)
        (tmp_path / "labels.jsonl").unlink()
        found = json.loads(roomsight(*command, "--json").stdout)
        assert (len(server.asked), labels_in(tmp_path)) == (calls, first)

    items, agreeing = {item.id: item for item in dataset}, Counter()
    for label in first:
        item = items[label["id"]]
        expected = {"object_abs_distance": "9.0"}.get(item.family, item.options and item.options[1])
        assert list(label) == ["id", "question", "reply", "answer", "model", "agrees"]
        assert (label["answer"], label["model"]) == (expected, "fake")
        assert label["agrees"] == (expected and expected == item.answer)
        agreeing[label["agrees"]] += 1
    overall = found["overall"]
    assert agreeing[True] and (overall["unreadable"], overall["no_reply"]) == (8, 8)
    rate = overall["disagreement"]
    assert rate["low"] < rate["score"] == 100 * agreeing[False] / 16 < rate["high"]
    assert overall["unreadable_share"]["score"] == pytest.approx(100 / 3)
    assert found["by_family"]["object_counting"]["disagreement"] is None
    assert f"disagree with geometry: {agreeing[False]} of 16 read" in done.stdout
    assert Run(tmp_path).summary.items == 32


def test_a_label_takes_the_truth_s_form_and_never_its_value(every_family):
    point = next(every_family.items(family="spatialgen/grounding"))
    cells = {f"thing {n}": [[n % 10, 1], [2, 3]] for n in range(30)}
    for truth, metric, read, expected in (
        ("0.4", "vsi_mra", "0.43 m", "0.43"),
        ("45", "vsi_mra", "1e+15 cm", "1000000000000000"),
        ("3", "vsi_mra", "0", "0"),
        ("No", "accuracy", "yes", "Yes"),
        ("[[0.1, 0.2]]", "point_in_mask", "[320.000, 120.000]", "[[0.5, 0.25]]"),
        ("[0.1, 0.2]", "point_in_mask", "[0.300, 0.400]", "[0.3, 0.4]"),
        ("[0.1, 0.2]", "point_in_mask", "[-0.100, 1.200]", "[0.0, 1.0]"),
        ("[[0.1, 0.2]]", "same_path", "[0.300, 0.400], [0.5", None),
        ("{}", "map_f1", json.dumps(cells), json.dumps(cells)),
    ):
        said = run_item(0, "-", metric=metric, read=read)
        assert own_form(every_family, point.model_copy(update={"answer": truth}), said) == expected


def test_bad_input_writes_nothing(dataset, tmp_path):
    for source, out, cause in (
        (dataset, "labels.jsonl", "takes a folder"),
        (tmp_path, "out", "not a finished dataset"),
    ):
        with pytest.raises(InputError, match=cause):
            Client().label(source, tmp_path / out, model="oracle")
    assert not list(tmp_path.iterdir())
