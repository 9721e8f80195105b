"""Proposing bindings of a program's slots, in a seeded order and without repeats."""

import math
import random
from collections.abc import Iterator

from svc_sim.programs.facts import Facts
from svc_sim.programs.runtime import Session
from svc_sim.programs.spec import LISTED, Binding, ProgramSpec, SlotSpec

_MOST_DRAWS = 200_000
"""Bounds the search where nearly every way to fill the slots names something twice."""


def identity(spec: ProgramSpec, binding: Binding) -> str:
    """The same for two bindings that ask the same question."""
    ordered = {name: v if spec.proposes else sorted(v) for name, v in binding.items()}
    traded = sorted(ordered.pop(name) for name in spec.unordered)
    return repr([traded, sorted(ordered.items())])


def slot_fault(spec: ProgramSpec, binding: Binding, facts: Facts) -> str | None:
    """Why a binding breaks the rules on naming things, if it does."""
    for slot in spec.slots:
        values = binding.get(slot.name)
        if not values or (slot.count is None and len(values) > 1):
            return "slot_not_filled"
        if slot.kind == "choice" and values[0] not in slot.listed:
            return "not_in_scope"
        for value in () if slot.kind in LISTED else values:
            if reason := facts.barred.get(slot.kind, {}).get(value):
                return reason
            is_absent = slot.kind == "maybe_category" and value in facts.plain["absent"]
            if not is_absent and value not in facts.fillers(slot.kind):
                return "not_in_scope"
    return None


def propose_bindings(session: Session, facts: Facts, rng: random.Random) -> Iterator[Binding]:
    spec = session.spec
    if spec.proposes:
        own = list({identity(spec, binding): binding for binding in session.propose()}.values())
        yield from rng.sample(own, len(own))
        return
    ways = [_Ways(slot, facts) for slot in spec.slots]
    found: set[str] = set()
    for number in _shuffled(math.prod(one.count for one in ways), rng):
        binding: Binding = {}
        taken: list[str] = []
        for one in ways:
            number, rank = divmod(number, one.count)
            binding[one.slot.name] = values = one.filling(rank)
            taken += [one.names[value] for value in values if value in one.names]
        # No category and no view appears twice in one question.
        if len(set(taken)) == len(taken) and (name := identity(spec, binding)) not in found:
            found.add(name)
            yield {slot: rng.sample(values, len(values)) for slot, values in binding.items()}


class _Ways:
    """The ways to fill one slot, numbered."""

    def __init__(self, slot: SlotSpec, facts: Facts) -> None:
        self.slot, self._size = slot, slot.count or 1
        self._values = slot.listed if slot.kind in LISTED else facts.fillers(slot.kind)
        self.count = math.comb(len(self._values), self._size)
        self.names = {
            value: facts.categories[value] if slot.kind == "unique" else value
            for value in ([] if slot.kind in LISTED else self._values)
        }

    def filling(self, number: int) -> list[str]:
        """The combination of that rank."""
        chosen, row = [], len(self._values)
        for size in range(self._size, 1, -1):
            while math.comb(row, size) > number:
                row -= 1
            number -= math.comb(row, size)
            chosen.append(self._values[row])
        return [*chosen, self._values[number]]


def _shuffled(count: int, rng: random.Random) -> Iterator[int]:
    """The numbers below `count`, which may be vast, by a shuffle that goes only as far as asked."""
    swapped: dict[int, int] = {}
    for left in range(count, max(0, count - _MOST_DRAWS), -1):
        place = rng.randrange(left)
        yield swapped.get(place, place)
        swapped[place] = swapped.pop(left - 1, left - 1)
