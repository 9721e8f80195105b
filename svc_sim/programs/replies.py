"""What a program's reply comes to: whether it can be an item, and that item's parts."""

import re

from roomsight.cameras import WITH_PARTS
from roomsight.records.item import Evidence
from roomsight.records.scene import Mark
from svc_sim.programs import wording
from svc_sim.programs.drawn import withheld_views
from svc_sim.programs.facts import Facts
from svc_sim.programs.spec import PLACE, UNSAID, Binding, ProgramSpec, Reply

_OVERLAPPING = ("pair", "views", "move", "motion")


def misuse(spec: ProgramSpec, binding: Binding, reply: Reply, facts: Facts) -> str | None:
    """How the program breaks the API's rules, if it does."""
    withheld, drawing = sorted(withheld_views(reply)), reply.drawing
    last_shown = len(facts.plain["views"]) - len(withheld)
    meant = [view for _, view, _, _ in reply.marks]
    said = [
        s.name for s in spec.slots if s.kind == "view" and s.name in spec.wordings[0].placeholders
    ]
    meant += [int(view) for slot in said for view in binding[slot]]
    if any(slot.kind in UNSAID for slot in spec.slots) and not (reply.marks or reply.fill):
        return "no mark or phrase picks out an unnamed slot"
    # Otherwise "picture 3" would not be the item's third picture.
    if withheld and (
        last_shown < 1 or withheld != [last_shown + n for n in range(1, len(withheld) + 1)]
    ):
        return "views that are options must be the last ones, and leave at least one to show"
    if max(meant, default=0) > last_shown:
        return "it marks or names a view that the item does not show"
    if drawing and drawing.kind == "path" and len(drawing.places) < 2:
        return "a path needs two or more places"
    if drawing and drawing.part and spec.camera not in WITH_PARTS:
        return f"the mask of a part needs the camera {WITH_PARTS[0]!r}"
    return None


def is_unseen(objects: tuple[str, ...], reply: Reply, facts: Facts) -> bool:
    """Whether some object shows only in views that are options."""
    withheld = set(withheld_views(reply))
    return bool(withheld) and any(set(facts.plain["visible_in"][o]) <= withheld for o in objects)


def reply_fault(spec: ProgramSpec, reply: Reply, facts: Facts) -> str | None:
    """Why a reply cannot become an item, if it cannot."""
    if reply.doubt:
        return reply.doubt
    for thing in (*reply.objects, *reply.compared):
        if thing not in facts.visible:
            return "not_visible"
        if thing in facts.restless and spec.camera != "motion":
            return "moved_between_views"
    # An answer such as "the lamp" names a thing as much as a slot does.
    if isinstance(reply.value, str) and reply.value in facts.barred["category"]:
        return facts.barred["category"][reply.value]
    if spec.guarded and spec.camera in _OVERLAPPING and not facts.views_are_tied:
        return "views_not_tied"
    if not usable_wordings(spec, facts):
        return "no_wording_fits"
    return None


def usable_wordings(spec: ProgramSpec, facts: Facts) -> list[int]:
    return [
        position
        for position, one in enumerate(spec.wordings)
        if not one.loose
        and (facts.whole_house or not one.whole_house)
        and (not (spec.guarded or facts.is_scan) or _fits_the_scope(one.text, facts))
    ]


def _fits_the_scope(text: str, facts: Facts) -> bool:
    """Whether its own "this room" or "this house" is true of what was filmed."""
    if re.search(r"(?i)\b(this|the) (home|house|apartment|flat)\b(?! ?plant| panel| screen)", text):
        return facts.whole_house
    one_room = re.search(r"(?i)\b(this|the) room\b(?! (with|that|which|where|holding))", text)
    return not one_room or (len(facts.plain["rooms"]) <= 1 and not facts.is_scan)


def slot_names(spec: ProgramSpec, binding: Binding, facts: Facts) -> dict[str, list[str]]:
    return {
        slot.name: [facts.name_of(slot.kind, value) for value in binding[slot.name]]
        for slot in spec.slots
    }


def question_text(
    spec: ProgramSpec, position: int, names: dict[str, list[str]], reply: Reply, facts: Facts
) -> str:
    """Raises KeyError for a placeholder that is neither a slot nor filled by the reply."""
    fill = {name: [text] for name, text in reply.fill.items()}
    return wording.write(spec.wordings[position], {**fill, **names, PLACE: [facts.place]})


def objects_of(spec: ProgramSpec, binding: Binding, reply: Reply) -> tuple[str, ...]:
    """Those that the program lists, then any that a slot names and it left out."""
    slots = [slot.name for slot in spec.slots if slot.kind in ("unique", "unnamed")]
    named = [value for slot in slots for value in binding[slot]]
    return tuple(dict.fromkeys([*reply.objects, *named]))


def evidence_of(reply: Reply) -> tuple[Evidence, ...]:
    return tuple(Evidence(name=n, value=round(v, 3), unit=unit) for n, v, unit in reply.evidence)


def marks_of(reply: Reply) -> dict[int, tuple[Mark, ...]]:
    by_view: dict[int, tuple[Mark, ...]] = {}
    for label, view, x, y in reply.marks:
        by_view[view] = (*by_view.get(view, ()), Mark(label=label, point=(x, y)))
    return by_view
