"""The results of `label` and `improve` as tables."""

from roomsight.comparing.records import Figure
from roomsight.improving.records import Agreement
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


def _count(value: int) -> Number:
    return Number(value, format=",.0f")


def _figure(one: Figure | None) -> Number:
    return Number(one.score, one.low, one.high) if one else Number(None)
