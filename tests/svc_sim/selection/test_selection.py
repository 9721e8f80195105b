import random
from collections import Counter

import pytest

from svc_sim.selection.allotting import allot
from svc_sim.selection.balance import Entry, Pool
from svc_sim.selection.shares import allocate, ask, default_total


@pytest.mark.parametrize(
    ("total", "counts", "expected"),
    [
        (10, {"a": None, "b": None, "c": None}, [4, 3, 3]),
        (10, {"a": 6, "b": None, "c": None}, [6, 2, 2]),
        (10, {"a": 30, "b": 20, "c": None}, [6, 4, 0]),
        (10, {"a": 1, "b": 4, "c": 0}, [2, 8, 0]),
    ],
)
def test_what_is_asked(total, counts, expected):
    assert list(ask(total, counts).values()) == expected


def test_counts_set_the_total_when_there_is_none():
    assert default_total({"a": 7, "b": 5}) == 12


def test_a_share_passes_first_to_kinds_with_no_count():
    counts = {"scarce": None, "plain": None, "fixed": 10, "off": 0}
    asked = ask(50, counts)

    def given(plain):
        supply = {"scarce": 2, "plain": plain, "fixed": 99, "off": 99}
        return list(allocate(asked, counts, supply).values())

    assert given(plain=99) == [2, 38, 10, 0]
    assert given(plain=30) == [2, 30, 18, 0]


@pytest.mark.parametrize("seed", range(50))
def test_all_that_can_be_delivered_is(seed):
    rng = random.Random(seed)
    counts = {kind: rng.choice([None, None, rng.randint(1, 40)]) for kind in "abcde"}
    supply, total = {kind: rng.randint(0, 60) for kind in counts}, rng.randint(1, 250)
    given = allocate(ask(total, counts), counts, supply)
    assert sum(given.values()) == min(total, sum(supply.values()))
    assert all(given[kind] <= supply[kind] for kind in counts)


def skewed_pool(rng):
    """The text gives much away: toilets are mostly on the left, and the truth is mostly first."""
    entries = []
    for number in range(3000):
        name = rng.choice(["toilet"] * 5 + ["bed", "sofa"])
        answer = "left" if rng.random() < (0.85 if name == "toilet" else 0.5) else "right"
        options = (answer, "right" if answer == "left" else "left")
        options = options if rng.random() < 0.75 else options[::-1]
        house = rng.choice("aaaabc")
        entries.append(Entry(str(number), house, house, answer, options, {"target": [name]}))
    return Pool(entries)


def test_selection_removes_what_the_text_gives_away():
    picked = skewed_pool(random.Random(0)).pick(300, set(), set(), random.Random(0))
    assert len({entry.id for entry in picked}) == 300
    assert abs(sum(entry.options[0] == entry.answer for entry in picked) - 150) <= 10
    for name in ("toilet", "bed", "sofa"):
        answers = Counter(entry.answer for entry in picked if entry.names["target"] == [name])
        assert 80 <= answers.total() <= 120
        assert abs(answers["left"] - answers["right"]) <= 20
    assert min(Counter(entry.scene for entry in picked).values()) >= 80


def counts_pool(answers):
    return Pool([Entry(str(n), "h", "h", answer, None, {}) for n, answer in enumerate(answers)])


def test_a_lopsided_kind_gives_fewer_items():
    pool = counts_pool(["2"] * 90 + ["3"] * 6 + ["4"] * 3 + ["5"] * 3)
    assert pool.supply(100) == 18
    picked = pool.pick(18, set(), set(), random.Random(0))
    assert Counter(entry.answer for entry in picked) == {"2": 6, "3": 6, "4": 3, "5": 3}


@pytest.mark.parametrize("asked", [3, 4, 7, 8, 17, 20, 21, 59, 500])
def test_no_count_is_the_answer_to_over_35_percent(asked):
    pool = counts_pool(["0"] * 700 + ["1"] * 60 + ["2"] * 25)
    given = allot({"count": pool}, {"count": asked}, {"count": None})["count"]
    answers = Counter(e.answer for e in pool.pick(given, set(), set(), random.Random(0)))
    assert answers.total() == given >= min(asked - 2, 80)
    assert max(answers.values()) <= 0.35 * given


def test_rendered_clips_are_used_up_first():
    picked = skewed_pool(random.Random(1)).pick(100, {"b"}, set(), random.Random(0))
    assert {entry.clip for entry in picked} == {"b"}


def test_picks_are_spread_over_takes():
    takes = ["busy"] * 400 + [f"quiet {n % 4}" for n in range(100)]
    pool = Pool(Entry(str(n), "h", "h", "a", None, {}, take=take) for n, take in enumerate(takes))
    assert sum(e.take == "busy" for e in pool.pick(50, set(), set(), random.Random(0))) < 35
