import random

import numpy as np
import pytest

from roomsight.blind.answers import relative_accuracy
from roomsight.blind.guesser import score_prompts
from tests import made_up_questions as made_up


@pytest.mark.parametrize("family", made_up.LEAKY)
def test_a_leak_is_found(family):
    assert score_prompts(made_up.prompts(family, 800)).gap > 10


def test_what_holds_in_one_house_only_is_no_leak():
    prompts = made_up.prompts(made_up.yes_or_no, 800)
    answers = {
        prompt.scene: random.Random(prompt.scene).choice(["yes", "no"]) for prompt in prompts
    }
    told = [p._replace(question=f"In {p.scene}?", answer=answers[p.scene]) for p in prompts]
    assert score_prompts(told).score < 70


def test_answers_drawn_by_lot_score_chance():
    rng = random.Random(0)
    prompts = made_up.prompts(made_up.compass, 2000)
    found = score_prompts([p._replace(answer=rng.choice(p.options)) for p in prompts])
    assert found.chance == 25
    assert abs(found.gap) < 4


def test_the_order_of_items_does_not_matter():
    prompts = made_up.prompts(made_up.length, 200)
    assert score_prompts(prompts) == score_prompts(prompts[::-1])


@pytest.mark.parametrize(
    ("family", "count", "houses"),
    [(made_up.point, 500, 9), (made_up.compass, 19, 9), (made_up.compass, 99, 1), (None, 0, 1)],
)
def test_there_is_no_score_where_it_would_mean_nothing(family, count, houses):
    assert score_prompts(made_up.prompts(family, count, houses)) is None


def test_relative_accuracy():
    guesses, truths = np.array([100, 104, 112, 149, 151, 0, 1.0]), np.array([100.0] * 5 + [0, 0])
    assert relative_accuracy(guesses, truths).tolist() == [1, 1, 0.8, 0.1, 0, 1, 0]
