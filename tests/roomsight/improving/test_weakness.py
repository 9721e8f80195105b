import pytest

from roomsight import Client, InputError, Run
from roomsight.benchmarks.layouts import BUILT_IN
from roomsight.improving.families import our_family
from roomsight.improving.weakness import find_focus
from svc_sim.programs import library
from svc_sim.programs.runtime import describe
from tests.planned_runs import item, planned
from tests.published_layouts import REPLIES, WRITERS, replies_file

LISTING_TYPES = ("vsi-bench", "mmsi-bench", "space-10", "viewspatial", "spatialgen-bench")


def choices(family, right, wrong, options=4):
    labels, marks = tuple("ABCDEF"[:options]), "+" * right + "-" * wrong
    fields = {"family": family, "labels": labels, "options": labels, "truth": "A"}
    return [item(f"{family}{n}", mark, **fields) for n, mark in enumerate(marks)]


def weights(tmp_path, *families, **settings):
    run = planned(tmp_path / "run", [row for rows in families for row in rows], **settings)
    return {one.family: one for one in find_focus(run).families}


def test_a_coin_s_score_is_weaker_than_a_lower_one_among_six_options(tmp_path):
    found = weights(
        tmp_path, choices("coin", 50, 50, 2), choices("die", 45, 55, 6), choices("known", 100, 0)
    )
    assert (found["coin"].chance, found["die"].chance) == pytest.approx((50, 16.667))
    assert found["coin"].share > 1.5 * found["die"].share > 2 * found["known"].share
    assert found["known"].share >= 20 / 3
    assert sum(one.share for one in found.values()) == pytest.approx(100, abs=0.01)


def test_two_misses_weigh_less_than_a_hundred(tmp_path):
    found = weights(
        tmp_path, choices("few", 0, 2), choices("many", 0, 100), choices("known", 380, 20)
    )
    assert found["many"].share > 2 * found["few"].share > 2 * found["known"].share


@pytest.mark.parametrize(("right", "wrong"), [(9, 0), (0, 9)])
def test_a_model_that_is_even_gets_even_shares(tmp_path, right, wrong):
    found = weights(tmp_path, choices("a", right, wrong), choices("b", right, wrong))
    assert [one.share for one in found.values()] == [50, 50]


@pytest.mark.parametrize(
    ("metric", "truths", "chance"),
    [
        ("vsi_mra", ["2.0 m", "2.0 m", "9.0 m"], 100 / 3),
        ("count_ratio", ["1", "2"], 50),
        ("exact_count", ["1", "2"], 0),
        ("accuracy", ["left", "left", "right", "right"], 100 / 3),
        ("accuracy", ["yes", "no", "no"], 50),
        ("same_path", ["[[0.1, 0.2]]", "[[0.3, 0.4]]"], 0),
    ],
)
def test_chance_without_options_is_what_another_question_s_truth_scores(
    tmp_path, metric, truths, chance
):
    rows = [item(n, "-", metric=metric, truth=truth) for n, truth in enumerate(truths)]
    assert weights(tmp_path, rows)["counting"].chance == pytest.approx(chance, abs=0.01)


def test_faults_that_are_not_the_model_s_are_no_weakness(tmp_path):
    lost = [item(n, mark, family="lost") for n, mark in enumerate("tmp" * 20)]
    found = weights(tmp_path, lost, choices("a", 30, 10))
    assert found["lost"].questions == 0
    assert found["lost"].share == pytest.approx(found["a"].share)
    with pytest.raises(InputError, match="no question was answered"):
        weights(tmp_path, lost)


def test_every_listed_type_of_six_benchmarks_has_a_family_that_is_made():
    made = {describe(program).family for program in library.programs().values()}
    listed = [(one.name, family) for one in BUILT_IN for family in one.families]
    asked = [(name, item(0, "+", family=f)) for name, f in listed if name in LISTING_TYPES]
    asked += [("osr-bench", item(0, "+", family="cognitive_map"))]
    for skill in ("object_counting", "relative_distance", "relative_direction"):
        absent = "0" if "count" in skill else "none of the candidates were found in the picture."
        asked += [("osr-bench", item(0, "+", family=skill, truth=t)) for t in ("2", absent)]
    assert {our_family(layout, row) for layout, row in asked} == made


@pytest.mark.parametrize("name", ["space-10", "osr-bench", "sat"])
def test_runs_of_published_files(name, tmp_path):
    replies = replies_file(tmp_path, [row[:2] for row in REPLIES[name]])
    Client(workers=1).score(WRITERS[name](tmp_path / "b"), replies, out=tmp_path / "run")
    if name == "sat":
        with pytest.raises(InputError, match="none of its families has a counterpart"):
            find_focus(Run(tmp_path / "run"))
    else:
        assert find_focus(Run(tmp_path / "run")).unmapped == ()
