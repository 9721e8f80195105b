import random

import pytest

from svc_sim.selection.allotting import allot
from svc_sim.selection.balance import Entry, Pool
from tests import made_up_questions as made_up


def pool_of(prompts):
    return Pool(
        Entry(str(n), p.scene, p.scene, p.answer, p.options, {}, p.question)
        for n, p in enumerate(prompts)
    )


def pick(pool, count):
    return pool.pick(count, set(), set(), random.Random(0))


@pytest.mark.parametrize("family", made_up.LEAKY)
def test_an_independent_classifier_is_left_near_chance(family):
    pytest.importorskip("sklearn")
    from benchmarks.blind import guess_family

    picked = pick(pool_of(made_up.prompts(family, 3000)), 600)
    chance, scores = guess_family([entry._asdict() for entry in picked])
    assert len({entry.id for entry in picked}) == 600
    assert abs(max(scores.values()) - chance) < 0.06


def giveaway(rng, n):
    return f"Is the {made_up.NAMES[n]} big?", ["yes", "no"], ["yes", "no"][n % 2]


@pytest.mark.parametrize(
    ("fair", "count", "expected"),
    [(2000, None, [100, 300]), (2000, 200, [200, 200]), (250, None, [150, 250])],
)
def test_a_guessable_kind_passes_on_what_others_can_take(fair, count, expected):
    pools = {
        "giveaway": pool_of(made_up.prompts(giveaway, 1000)),
        "fair": pool_of(made_up.prompts(made_up.point, fair)),
    }
    given = allot(pools, dict.fromkeys(pools, 200), {"giveaway": count, "fair": None})
    assert [len(pick(pools[kind], given[kind])) for kind in pools] == expected


@pytest.mark.parametrize("size", [1, 2, 3, 7, 30])
@pytest.mark.parametrize("family", [*made_up.LEAKY, made_up.point])
def test_a_few_candidates_still_give_items(family, size):
    pool = pool_of(made_up.prompts(family, size))
    given = allot({"kind": pool}, {"kind": 5}, {"kind": None})["kind"]
    assert len(pick(pool, given)) == given == pool.supply(5) > 0


def test_a_kind_may_mix_forms_of_answer():
    forms = [made_up.yes_or_no, made_up.length, made_up.point, made_up.open_name]
    prompts = made_up.prompts(lambda rng, n: rng.choice(forms)(rng, n), 400)
    picked = pick(pool_of(prompts), 100)
    assert len(picked) == 100
    assert 30 < sum(entry.options is None for entry in picked) < 90


def test_more_candidates_than_are_weighed_at_once():
    prompts = made_up.prompts(made_up.yes_or_no, 9000)
    picked = pick(pool_of(prompts), 2000)
    assert all(prompts[int(entry.id)].question == entry.question for entry in picked)
    as_usual = [
        made_up.NAMES.index(e.question.split()[3]) % 2 == (e.answer == "no") for e in picked
    ]
    assert 0.46 < sum(as_usual) / 2000 < 0.54
