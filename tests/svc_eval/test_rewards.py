import json
import random
import re

import pytest

from roomsight import Client
from roomsight.exporting.bundled import scoring
from svc_eval.rewards import correct_reward, format_reward, score_reward
from tests.exported import json_rows


@pytest.fixture(scope="module")
def rows(every_family, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rewards")
    Client().export(every_family, folder, format="lmms-eval")
    return json_rows(*folder.glob("*.jsonl"))


def spoilt(row, draw):
    """A short reply that is right, near or wrong."""
    truth = json.loads(row["truth"])
    if truth["labels"]:
        return draw.choice(truth["labels"])
    if truth["form"] in ("text", "boolean"):
        return draw.choice([row["reply"].upper(), *truth["candidates"][:2]])
    spread = draw.choice([0, 0.05, 0.3])

    def moved(number):
        value = float(number[0]) * draw.uniform(1 - spread, 1 + spread)
        return f"{value:.3f}" if "." in number[0] else str(round(value))

    return re.sub(r"\d+(?:\.\d+)?", moved, row["reply"])


@pytest.mark.parametrize("seed", range(3))
def test_rewards_and_the_bundled_scorer_give_what_score_gives(every_family, rows, tmp_path, seed):
    draw = random.Random(seed)
    replies = {row["id"]: spoilt(row, draw) for row in rows}
    (tmp_path / "replies.json").write_text(json.dumps(replies))
    scores = {}
    summary = Client().score(
        every_family, tmp_path / "replies.json", on_item=lambda one: scores.update({one.id: one})
    )
    expected, truth = [scores[name].score for name in replies], [row["truth"] for row in rows]
    assert {0, 1} < set(expected)
    said = list(replies.values())
    assert score_reward(said, truth) == expected
    assert correct_reward(said, truth) == [scores[name].ending == "correct" for name in replies]
    alone = list(map(scoring.score, truth, said))
    assert alone == pytest.approx(expected)
    families = scoring.by_family(zip((row["family"] for row in rows), alone, strict=True))
    assert families["overall"] == pytest.approx(summary.overall, abs=0.01)


def test_a_completion_is_text_or_messages_and_may_talk(rows):
    row = next(row for row in rows if row["family"] == "object_abs_distance")
    talk = f"<think>Perhaps 90 m.</think> It is about {float(row['reply']) * 100:.0f} cm."
    completions = [
        talk,
        [{"role": "assistant", "content": talk}],
        [{"role": "assistant", "content": [{"type": "text", "text": "500 meters"}]}],
        [{"role": "assistant", "content": None}],
    ]
    given = {"completions": completions, "truth": [row["truth"]] * 4, "prompts": [], "id": []}
    assert score_reward(**given) == [1, 1, 0, 0]
    assert format_reward(**given) == [1, 1, 1, 0]
