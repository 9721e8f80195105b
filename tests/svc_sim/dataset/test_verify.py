import json

import cv2
import pytest

from roomsight import Client
from tests.support import roomsight


def edit_items(dataset, change):
    for path in dataset.path.glob("*.jsonl"):
        rows = [json.loads(line) for line in path.read_text().splitlines()]
        for row in rows:
            change(row)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def faults(dataset):
    return {fault.item: fault.reason for fault in Client().verify(dataset).faults}


def first(dataset, family):
    return next(dataset.items(family=family))


def test_a_moved_dataset_passes(dataset_copy):
    result = roomsight("verify", dataset_copy.path, "--json")
    assert result.returncode == 0
    assert json.loads(result.stdout) == {"ok": True, "checked": len(dataset_copy), "faults": []}


def test_each_changed_field_is_caught_and_only_its_item_is_named(dataset_copy):
    changes = [
        ("object_counting", lambda row: {"answer": str(int(row["answer"]) + 1)}),
        ("object_abs_distance", lambda row: {"answer": f"{float(row['answer']) + 0.1:.1f}"}),
        ("object_abs_distance", lambda row: {"unit": "ft"}),
        ("object_size_estimation", lambda row: {"question": "How big is the moon?"}),
        ("object_size_estimation", lambda row: {"images": row["images"][::-1]}),
        ("object_size_estimation", lambda row: {"evidence": []}),
        (
            "object_rel_direction_easy",
            lambda row: {"answer": min({"left", "right"} - {row["answer"]})},
        ),
        ("object_rel_direction_easy", lambda row: {"answer": "up"}),
        ("object_rel_direction_hard", lambda row: {"objects": row["objects"][::-1]}),
        ("object_rel_direction_hard", lambda row: {"options": [row["answer"], "nowhere"]}),
        ("object_rel_distance", lambda row: {"options": row["options"][::-1]}),
        ("object_rel_distance", lambda row: {"program": "../manifest"}),
        ("route_planning", lambda row: {"views": row["views"][:2], "images": row["images"][:2]}),
        ("route_planning", lambda row: {"binding": []}),
        ("object_rel_direction_medium", lambda row: {"scene": "../elsewhere"}),
    ]
    changed = set()

    def damage(row):
        if entry := next((one for one in changes if one[0] == row["family"]), None):
            changes.remove(entry)
            row.update(entry[1](row))
            changed.add(row["id"])

    edit_items(dataset_copy, damage)
    assert not changes
    result = roomsight("verify", dataset_copy.path)
    assert result.returncode == 1
    assert {line.partition(":")[0] for line in result.stdout.splitlines()[:-1]} == changed


def test_an_object_wiped_from_the_masks_fails_its_items(dataset_copy):
    item = first(dataset_copy, "object_size_estimation")
    scene = dataset_copy.scene(item.scene)
    index = next(one.index for one in scene.objects if one.id == item.objects[0])
    for view in scene.views:
        mask = cv2.imread(dataset_copy.path / view.mask, -1)
        cv2.imwrite(dataset_copy.path / view.mask, mask * (mask != index))
    found = faults(dataset_copy)
    assert "not_visible" in found[item.id]
    assert set(found) == {one.id for one in dataset_copy if item.objects[0] in one.objects}


def test_a_box_that_is_not_where_it_was_drawn_is_caught(dataset_copy):
    item = first(dataset_copy, "object_size_estimation")
    path = dataset_copy.path / "scenes" / item.scene / "scene.json"
    scene = json.loads(path.read_text())
    next(one for one in scene["objects"] if one["id"] == item.objects[0])["center"][2] += 0.5
    path.write_text(json.dumps(scene))
    assert "outside its box" in faults(dataset_copy)[item.id]


@pytest.mark.parametrize(
    ("pattern", "damage", "reason"),
    [
        ("scenes/*/images/*-003.jpg", None, "is missing"),
        ("scenes/*/images/*-003.jpg", lambda data: data[:900], "not the picture"),
        ("scenes/*/depth/*-000.png", lambda data: data[:900], "is damaged"),
        ("scenes/*/scene.json", lambda data: data[:900], "scene.json"),
        (
            "programs/object_counting.py",
            lambda data: data.replace(b"  len(things),", b"  9,"),
            "gives '9'",
        ),
    ],
)
def test_damaged_files_fail_the_items_that_rest_on_them(dataset_copy, pattern, damage, reason):
    (path,) = dataset_copy.path.glob(pattern)
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    assert reason in faults(dataset_copy)[first(dataset_copy, "object_counting").id]


def test_an_item_in_the_wrong_split_is_a_leak(dataset_copy):
    item = next(iter(dataset_copy))
    other = "test" if dataset_copy.manifest.splits[item.scene] != "test" else "train"
    leaked = item.model_copy(update={"id": "leaked"})
    (dataset_copy.path / f"{other}.jsonl").write_text(leaked.model_dump_json())
    found = faults(dataset_copy)
    assert set(found) == {"leaked", None}
    assert "does not belong" in found["leaked"]
