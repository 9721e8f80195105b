import json

import pytest

from roomsight import Client
from roomsight.benchmarks import open_benchmark
from roomsight.exporting.turns import rescaled, turn_of


def test_the_prompt_and_pictures_are_those_that_evaluate_reads(every_family):
    asked = {item.id: item for item in open_benchmark(every_family.path).items()}
    turns = [turn_of(every_family, item) for item in every_family]
    assert {turn.asked.id: turn.asked for turn in turns} == asked
    turn = next(turn for turn in turns if turn.option_images)
    assert list(turn.parts())[len(turn.images) :][:2] == [
        "Option picture 1:",
        turn.option_images[0],
    ]
    assert all(path.is_file() for path in turn.pictures)


@pytest.mark.parametrize(("answers", "points"), [("short", "0-1000"), ("worked", "0-1")])
def test_score_marks_every_reply_right(every_family, tmp_path, answers, points):
    rows = [
        {"id": item.id, "reply": turn_of(every_family, item, answers, points).reply}
        for item in every_family
    ]
    (tmp_path / "replies.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    summary = Client().score(every_family.path, tmp_path / "replies.jsonl")
    assert (summary.items, summary.overall) == (len(every_family), 100)


def test_another_scale_changes_question_and_working_alike(every_family):
    item = next(every_family.items(family="spatialgen/grounding"))
    x, y = json.loads(item.answer)
    turn = turn_of(every_family, item, "worked", "pixels")
    assert "each in pixels of the 640 by 480 picture," in turn.prompt
    assert turn.reply.count(f"[{int(x * 640)}, {int(y * 480)}]") == 2
    assert "from 0 to 1000," in turn_of(every_family, item, points="0-1000").prompt


def test_a_point_on_the_far_edge_stays_in_the_picture():
    assert rescaled("[[1.0, 1], [0, 0.5]]", (640, 480)) == "[[639, 479], [0, 240]]"
