"""One item under a second check."""

from collections.abc import Callable
from dataclasses import dataclass

from roomsight.records.item import Item
from svc_sim.dataset.crosscheck.witness import Cloud, Witness


class ContradictionError(Exception):
    """The exported files cannot be squared with an item's answer."""


@dataclass(frozen=True)
class Case:
    item: Item
    witness: Witness

    def all(self, slot: str) -> tuple[str, ...]:
        return {filled.slot: filled.values for filled in self.item.binding}[slot]

    def one(self, slot: str) -> str:
        return self.all(slot)[0]

    def cloud(self, slot: str) -> Cloud:
        return self.witness.cloud(self.one(slot))

    def require(self, holds: object, otherwise: str) -> None:
        if not holds:
            raise ContradictionError(otherwise)


Check = Callable[[Case], None]
CHECKS: dict[str, Check] = {}
"""By the name of a built-in program."""


def checks(*programs: str) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        CHECKS.update(dict.fromkeys(programs, check))
        return check

    return register
