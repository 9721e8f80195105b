import json

import pytest

from roomsight import Client
from roomsight.records.generation import Question
from svc_sim.solving import solve
from tests.support import SHARED, needs_shared, roomsight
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
        ("How many chairs are in this room?", (), "2", None),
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
