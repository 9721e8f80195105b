import json

import pytest

from roomsight import Client
from roomsight.records.generation import Question
from svc_sim.solving import solve
from tests.support import SHARED, needs_shared, roomsight
from tests.svc_sim.importers.houses import one_room, procthor_house
from tests.svc_sim.importers.houses import thing as imported
from tests.svc_sim.rooms import scene, thing

HOUSE = scene(
    thing("refrigerator", 1, 1, (0.6, 0.6, 1.8)),
    thing("sofa", 4, 1, (1, 2, 0.8)),
    thing("chair", 1, 3),
    thing("chair", 3, 4),
)
GAP = "How far is the {} from the {} at their closest points? Answer in meters."


@pytest.mark.parametrize(
    ("text", "options", "answer", "reason"),
    [
        (GAP.format("fridge", "couch"), (), "2.2", None),
        (GAP.format("fridge", "couch"), ("1.5 m", "2.25 m", "3 m"), "2.25 m", None),
        (GAP.format("fridge", "couch"), ("2.2 cm", "2 ft", "220 cm"), "220 cm", None),
        ("How many chairs are in this room?", (), "2", None),
        ("How many dining chairs are in this room?", (), None, "has no 'dining chairs'"),
        ("How many dining chair(s) are in this room?", (), None, "has no 'dining chair'"),
        ("How many sofa(s) are in this room?", (), "1", None),
        ("How many chairs are in this room?", ("3", "4"), None, "not exactly one of the options"),
        (GAP.format("chair", "sofa"), (), None, "could be any of 2"),
        (GAP.format("piano", "sofa"), (), None, "has no 'piano'"),
        ("In what order do these first come into view: sofa, chair?", (), None, "needs_images"),
        ("What mood is this room in?", (), None, "fits no program"),
    ],
)
def test_an_answer_or_a_reason(text, options, answer, reason):
    (solution,) = solve(
        [Question(id="q", question=text, options=options)], ["test"], lambda _: HOUSE
    )
    assert solution.answer == answer
    assert reason in solution.reason if reason else solution.reason is None


def test_it_is_honest_about_what_the_importer_changed(tmp_path):
    books = [
        imported(f"Book|{n}", "Book_1", (2, height, 2)) for n, height in enumerate((0.79, 2.2))
    ]
    house = one_room(imported("Desk|1", "Desk_1", (2, 0.38, 2), 0, *books))
    (tmp_path / "house.json").write_text(json.dumps(house))
    size = "Estimate the largest dimension of the desk (length, width or height) in centimeters."
    (tmp_path / "q.json").write_text(json.dumps(["How many books are in this room?", size]))
    count, length = Client().solve(tmp_path / "q.json", tmp_path / "house.json")
    assert (count.answer, count.reason) == (None, "the file has a book that could not be imported")
    assert length.doubt == "estimated_sizes"


def test_files_of_one_name_are_told_apart(tmp_path):
    for folder, extra_m in (("a", 0), ("b", 1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "house.json").write_text(json.dumps(procthor_house(extra_m)))
    area = "What is the total floor area of this home, in square meters?"
    rows = [{"question": area, "scene": name} for name in ("a/house.json", "b/house.json", "house")]
    (tmp_path / "q.json").write_text(json.dumps(rows))
    small, large, unsure = Client().solve(tmp_path / "q.json", [tmp_path / "b", tmp_path / "a"])
    assert float(small.answer) < float(large.answer)
    assert unsure.answer is None


def test_it_gives_back_a_dataset_s_answers_from_the_text_alone(dataset, tmp_path):
    items = [item for item in dataset if item.family != "obj_appearance_order"]
    fields = {"id", "scene", "question", "options", "views"}
    (tmp_path / "q.jsonl").write_text("\n".join(i.model_dump_json(include=fields) for i in items))
    solutions = Client().solve(tmp_path / "q.jsonl", dataset.path)
    assert [(s.id, s.answer) for s in solutions] == [(item.id, item.answer) for item in items]


@needs_shared
def test_it_reproduces_vsi_bench_without_reading_the_truth(tmp_path):
    samples = SHARED / "benchmark-samples"
    rows = [json.loads(line) for line in (samples / "vsibench_questions.jsonl").open()]
    (tmp_path / "q.json").write_text(json.dumps([{**row, "ground_truth": "A"} for row in rows]))
    result = roomsight(
        "solve", tmp_path / "q.json", "--scenes", samples / "vsibench_scene_boxes.json"
    )
    right = []
    for row, solution in zip(rows, map(json.loads, result.stdout.splitlines()), strict=True):
        truth, answer = row["ground_truth"], solution["answer"]
        assert solution["id"] == row["id"]
        if row["question_type"] in ("route_planning", "obj_appearance_order"):
            assert answer is None
            assert solution["reason"]
        elif row["question_type"] == "object_abs_distance":
            right.append(abs(float(answer) - float(truth)) <= 0.15)
        else:
            right.append(
                answer == (row["options"][ord(truth) - 65][3:] if row["options"] else truth)
            )
    assert sum(right) / len(right) >= 0.97
