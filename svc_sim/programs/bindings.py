"""Proposing bindings of a program's slots, in a seeded order and without repeats."""

import random
from collections.abc import Iterator

from svc_sim.programs.facts import Facts
from svc_sim.programs.runtime import Session
from svc_sim.programs.spec import LISTED, Binding, ProgramSpec, SlotSpec

_REPEATS_PER_FIND = 5
"""After this many repeats in a row per binding found, one is left over under 1% of the time."""
_LEAST_REPEATS = 100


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
    fillers = {slot.name: _fillers(slot, facts) for slot in spec.slots}
    found: set[str] = set()
    repeats = 0
    while repeats < max(_LEAST_REPEATS, _REPEATS_PER_FIND * len(found)):
        binding = _draw(spec, fillers, facts, rng)
        name = None if binding is None else identity(spec, binding)
        if binding is None or name is None or name in found:
            repeats += 1
        else:
            found.add(name)
            repeats = 0
            yield binding


def _fillers(slot: SlotSpec, facts: Facts) -> list[str]:
    return slot.listed if slot.kind in LISTED else facts.fillers(slot.kind)


def _draw(
    spec: ProgramSpec, fillers: dict[str, list[str]], facts: Facts, rng: random.Random
) -> Binding | None:
    """No category and no view appears twice in one question."""
    binding: Binding = {}
    taken: set[str] = set()
    for slot in spec.slots:
        names = {
            value: facts.categories[value] if slot.kind == "unique" else value
            for value in fillers[slot.name]
        }
        free = [value for value in names if slot.kind in LISTED or names[value] not in taken]
        if len(free) < (slot.count or 1):
            return None
        binding[slot.name] = rng.sample(free, slot.count or 1)
        if slot.kind not in LISTED:
            taken.update(names[value] for value in binding[slot.name])
    return binding
