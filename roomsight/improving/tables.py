"""The results of `label` and `improve` as tables."""

from itertools import chain
from pathlib import Path

from roomsight.comparing.records import Difference, Figure
from roomsight.improving.records import Agreement, Improvement
from roomsight.pages.tables import Number, Table


def of_agreement(found: Agreement) -> Table:
    counts = {**found.by_family, "all": found.overall}
    return Table(
        name="agreement",
        title=f"{found.model}'s labels for {found.dataset}, against geometry",
        columns=("family", "asked", "no reply", "unreadable", "read", "disagree, %", "score"),
        rows=[
            (
                name,
                *map(_count, (one.asked, one.no_reply, one.unreadable)),
                _count(one.agreeing + one.disagreeing),
                _figure(one.disagreement),
                _figure(one.score),
            )
            for name, one in counts.items()
        ],
    )


def by_round(found: Improvement) -> Table:
    return Table(
        name="rounds",
        title=f"Score by round, of {Path(found.settings.training.model).name}",
        columns=("round", "houses", "items", "steps", "test", "gain", "p", "val"),
        rows=[
            (
                str(one.number),
                *map(_count, (one.houses, one.items, one.steps)),
                _figure(one.test),
                *_gain(one.gain),
                _figure(one.val),
            )
            for one in found.rounds
        ],
        note=f"Test: {found.test_questions:,} questions in {found.test_houses:,} houses that were "
        f"neither trained on nor steered by. Val: {found.val_questions:,} questions in "
        f"{found.val_houses:,} houses, which set the next round's shares. Gain is over round 0, "
        "paired by question. Intervals are at 95%, by house, and need two houses or more.",
    )


def families_by_round(found: Improvement) -> Table:
    return Table(
        name="families-by-round",
        title="Test score by family",
        columns=("family", *(f"round {one.number}" for one in found.rounds)),
        rows=[
            (family, *(_figure(one.test_by_family[family]) for one in found.rounds))
            for family in found.rounds[0].test_by_family
        ],
        is_matrix=True,
    )


def items_by_round(found: Improvement) -> Table:
    trained = found.rounds[1:]
    skills = [{weight.family: weight.skill for weight in one.weights} for one in trained]
    families = {family for one in trained for family in one.items_by_family}.union(*skills)
    columns = [(f"skill after {one.number - 1}", f"items in {one.number}") for one in trained]
    return Table(
        name="items-by-round",
        title="What each round was trained on",
        columns=("family", *chain(*columns)),
        rows=[
            (
                family,
                *chain.from_iterable(
                    (Number(skill.get(family)), _count(one.items_by_family.get(family, 0)))
                    for one, skill in zip(trained, skills, strict=True)
                ),
            )
            for family in sorted(families)
        ],
        note="Skill runs from 0 at chance to 100 at full marks, on the validation houses. "
        "A family that runs out in the new houses passes its share on.",
    )


def _gain(one: Difference | None) -> tuple[Number, Number]:
    if one is None:
        return Number(None), Number(None)
    return Number(one.points, one.low, one.high, "+.1f"), Number(one.p, format=".3f")


def _count(value: int) -> Number:
    return Number(value, format=",.0f")


def _figure(one: Figure | None) -> Number:
    return Number(one.score, one.low, one.high) if one else Number(None)
