"""Every label of a real dataset, worked out again from its files without the product's code."""

import json
import re
from collections import Counter

import cv2
import numpy as np
import pytest

from tests.svc_sim import oracle


@pytest.fixture(scope="module")
def cases(dataset):
    """By family: each item, its objects, all objects in its scope or in view, and pixel counts."""
    scenes = {
        p.parent.name: json.loads(p.read_text()) for p in dataset.path.glob("scenes/*/*.json")
    }
    pixels = {
        (name, view["id"]): np.bincount(
            cv2.imread(dataset.path / view["mask"], -1).ravel(), minlength=999
        )
        for name, scene in scenes.items()
        for view in scene["views"]
    }
    found = {}
    for split in ("train", "val", "test"):
        for item in map(json.loads, (dataset.path / f"{split}.jsonl").read_text().splitlines()):
            scene = scenes[item["scene"]]
            counts = np.array([pixels[item["scene"], view] for view in item["views"]])
            by_id = {one["id"]: one for one in scene["objects"]}
            around = [
                one
                for one in scene["objects"]
                if one["room"] in item["rooms"] or counts[:, one["index"]].max() >= 20
            ]
            case = item, [by_id[name] for name in item["objects"]], around, counts, scene
            found.setdefault(item["family"], []).append(case)
    return found


def like(one, around):
    return [other for other in around if other["category"] == one["category"]]


def test_all_ten_families_are_there(cases):
    assert len(cases) == 10
    assert sum(map(len, cases.values())) == 300


def test_everything_named_is_in_the_pictures_and_in_the_text(cases):
    for item, named, _, counts, _ in (case for group in cases.values() for case in group):
        assert len(item["images"]) == 32
        assert all(counts[:, one["index"]].max() >= 300 for one in named)
        text = item["question"] + str(item["options"])
        assert all(one["category"][:-1] in text for one in named)


def test_counts(cases):
    for item, named, around, _, _ in cases["object_counting"]:
        assert named == like(named[0], around)
        assert item["answer"] == str(len(named))


def test_sizes(cases):
    for item, (one,), around, _, _ in cases["object_size_estimation"]:
        assert like(one, around) == [one]
        assert (float(item["answer"]), item["unit"]) == (
            pytest.approx(max(one["size"]) * 100, abs=0.501),
            "cm",
        )


def test_room_sizes(cases):
    for item, _, _, _, scene in cases["room_size_estimation"]:
        poses = [v["camera_to_world"] for v in scene["views"] if v["id"] in item["views"]]
        spots = [(pose[0][3], pose[1][3]) for pose in poses]
        entered = [r for r in scene["rooms"] if any(oracle.is_inside(s, r["floor"]) for s in spots)]
        area = sum(oracle.area(room["floor"]) for room in entered)
        assert float(item["answer"]) == pytest.approx(area, abs=0.0501)


def test_distances(cases):
    for item, (a, b), around, _, _ in cases["object_abs_distance"]:
        assert like(a, around) + like(b, around) == [a, b]
        assert float(item["answer"]) == pytest.approx(oracle.gap(a, b), abs=0.0501)


def test_nearest(cases):
    for item, (anchor, *nearest), around, _, _ in cases["object_rel_distance"]:
        assert like(anchor, around) == [anchor]
        assert [one["category"] for one in nearest] == item["options"]
        gaps = [min(oracle.gap(anchor, other) for other in like(one, around)) for one in nearest]
        assert gaps == pytest.approx([oracle.gap(anchor, one) for one in nearest], abs=1e-5)
        assert item["answer"] == item["options"][np.argmin(gaps)]
        assert np.diff(sorted(gaps))[0] > 0.2999


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_directions(cases, level):
    for item, named, around, _, _ in cases[f"object_rel_direction_{level}"]:
        assert all(like(one, around) == [one] for one in named)
        stand, face, _ = (one["category"] for one in named)
        assert re.search(
            rf"(by|at) the {stand}\b.*(face|facing|straight at) the {face}[.,]", item["question"]
        )
        left = oracle.turn_left(*(one["center"] for one in named))
        side = "left" if left > 0 else "right"
        expected, boundaries = {
            "easy": (side, (0, 180)),
            "medium": ("back" if abs(left) >= 135 else side, (0, 135)),
            "hard": (f"{'front' if abs(left) < 90 else 'back'}-{side}", (0, 90, 180)),
        }[level]
        assert item["answer"] == expected
        assert min(abs(abs(left) - boundary) for boundary in boundaries) >= 9.999


def test_routes(cases):
    for item, _, around, _, _ in cases["route_planning"]:

        def place(name, around=around):
            (only,) = like({"category": name}, around)
            return np.array(only["center"][:2])

        text = item["question"]
        here = place(
            re.search(r"(?:at|from) the ([a-z ]+?)(?: and facing| faces|, facing| to the)", text)[1]
        )
        ahead = place(re.search(r"fac(?:ing|es) the ([a-z ]+?)(?:[.,:]| and )", text)[1]) - here
        turns = []
        for blank, name in re.findall(
            r"(fill in\] )?\d\. Go forward until the ([a-z ]+?)(?: \d|\.)", text
        ):
            left = oracle.turn_left(here, here + ahead, place(name))
            assert (abs(left) >= 44.999) if blank else (abs(left) < 0.001)
            if blank:
                turns.append("Back" if abs(left) > 135 else "Left" if left > 0 else "Right")
            here, ahead = place(name), place(name) - here
        assert item["answer"] == ", ".join(f"Turn {turn}" for turn in turns)


@pytest.mark.parametrize("threshold", [1, 100, 300])
def test_appearance_order_holds_at_any_threshold(cases, threshold):
    for item, named, around, counts, _ in cases["obj_appearance_order"]:
        firsts = {
            one["category"]: (counts[:, [o["index"] for o in like(one, around)]] >= threshold)
            .any(axis=1)
            .argmax()
            for one in named
        }
        assert len(set(firsts.values())) == 4
        assert item["answer"] == ", ".join(sorted(firsts, key=firsts.get))


def test_answers_and_positions_are_balanced(cases):
    for family, group in cases.items():
        items = [case[0] for case in group]
        if items[0]["options"] and family != "route_planning":
            count = len(items[0]["options"])
            positions = Counter(item["options"].index(item["answer"]) for item in items)
            assert max(positions.values()) <= len(items) / count + 2
            assert max(Counter(item["answer"] for item in items).values()) <= len(items) / count + 2
