"""Checking one item: run its program again, on what its exported frames show."""

import math

from roomsight.records.item import Item
from svc_sim.dataset.shown import Shown
from svc_sim.programs.bindings import slot_fault
from svc_sim.programs.facts import Facts
from svc_sim.programs.options import MOST_OPTIONS, answer_text, option_number, picture_option
from svc_sim.programs.replies import (
    evidence_of,
    objects_of,
    question_text,
    reply_fault,
    slot_names,
    usable_wordings,
)
from svc_sim.programs.runtime import Session


def item_fault(
    item: Item, session: Session, facts: Facts, shown: Shown | None = None
) -> str | None:
    """What is wrong with the item, if anything. The session has entered these facts."""
    spec = session.spec
    binding = {filled.slot: list(filled.values) for filled in item.binding}
    if reason := slot_fault(spec, binding, facts):
        return f"something that it names cannot be named: {reason}"
    (reply,) = session.answer([binding])
    if (reason := reply_fault(spec, reply, facts)) or reply.value is None:
        return f"its program would not ask it: {reason}"
    answer = answer_text(spec, reply.value)
    if shown and (reason := shown.fault(item, reply, facts)):
        return reason
    if reply.options_are_views and shown:
        pictures, right = item.option_images or (), shown.views[int(answer) - 1].image
        answer = picture_option(pictures.index(right)) if right in pictures else right
    if item.answer != answer:
        return f"its answer is {item.answer!r}, but geometry gives {answer!r}"
    names = slot_names(spec, binding, facts)
    wordings = usable_wordings(spec, facts)
    try:
        texts = [question_text(spec, position, names, reply, facts) for position in wordings]
    except KeyError:
        texts = []
    if item.question not in texts:
        return "its question is not what its program writes for its objects"
    options = list(item.options or ())
    if spec.options_from:
        options_fit = options == names[spec.options_from]
    elif reply.options_are_views:
        options_fit = len(options) > 1 and options == list(map(picture_option, range(len(options))))
    elif reply.options:
        offered = min(len(set(reply.options)), MOST_OPTIONS)
        options_fit = len(options) == offered and set(options) <= set(reply.options)
    else:
        numbers = {option_number(option, spec.unit) for option in options}
        options_fit = len(numbers - {None}) == len(options)
    if not options_fit or len(set(options)) < len(options):
        return "its options are not ones that its program offers"
    expected = {
        "family": spec.family,
        "unit": spec.unit,
        "objects": objects_of(spec, binding, reply),
        "rationale": reply.rationale,
    }
    for field, value in expected.items():
        if getattr(item, field) != value:
            return f"its {field} should be {value!r}"
    evidence = evidence_of(reply)
    if len(evidence) != len(item.evidence) or not all(
        (a.name, a.unit) == (b.name, b.unit) and math.isclose(a.value, b.value, abs_tol=0.002)
        for a, b in zip(evidence, item.evidence, strict=True)
    ):
        return "its evidence is not what its program works out"
    return None
