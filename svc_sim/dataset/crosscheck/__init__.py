"""Checking an answer by a second method: against the exported masks, depth and poses alone.

Pictures show only part of each object, so a check fails only where no unseen part could make the
answer true. None of this shares code with the programs, so it finds their mistakes too.
"""

from roomsight.records.generation import MAX_QUESTION_CHARS
from roomsight.records.item import Item
from svc_sim.dataset.crosscheck import across_views, counts, distances, in_frame, sides
from svc_sim.dataset.crosscheck.case import CHECKS, Case, ContradictionError
from svc_sim.dataset.crosscheck.witness import Witness
from svc_sim.programs import library
from svc_sim.programs.runtime import describe
from svc_sim.programs.wording import fits_a_wording

__all__ = [
    "CHECKS",
    "Witness",
    "across_views",
    "contradiction",
    "counts",
    "distances",
    "in_frame",
    "sides",
]


def contradiction(item: Item, witness: Witness) -> str | None:
    case = Case(item, witness)
    try:
        in_frame.check_target(case)
        if _asks_as_built_in(item):
            CHECKS[item.program](case)
    except ContradictionError as error:
        return f"its answer is {item.answer!r}, but {error}"
    except (ValueError, LookupError, StopIteration, TypeError):
        return f"its answer {item.answer!r} names nothing that its pictures show"
    return None


def _asks_as_built_in(item: Item) -> bool:
    """A user's program may take a built-in one's name, and ask something else."""
    if item.program not in CHECKS:
        return False
    program = library.programs()[item.program]
    spec, slots = describe(program), {filled.slot for filled in item.binding}
    return (
        (item.family, item.unit, slots) == (spec.family, spec.unit, {s.name for s in spec.slots})
        and len(item.question) <= MAX_QUESTION_CHARS
        and fits_a_wording(item.question, spec)
    )
