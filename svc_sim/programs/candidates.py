"""Running a program over one clip, and keeping the questions that pass the rules."""

import itertools
import random
from collections import Counter

from pydantic import Field

from roomsight.hashing import derive_seed, hash_values
from roomsight.records.base import Record
from roomsight.records.generation import ProgramSource
from roomsight.records.item import Evidence, Filled
from roomsight.records.scene import Mark
from svc_sim.programs.bindings import identity, propose_bindings, slot_fault
from svc_sim.programs.drawn import Drawn, draw, withheld_views
from svc_sim.programs.facts import Facts
from svc_sim.programs.needs import program_need
from svc_sim.programs.options import (
    MOST_OPTIONS,
    answer_text,
    labels_in_order,
    number_options,
    pick_options,
    picture_option,
)
from svc_sim.programs.replies import (
    evidence_of,
    is_unseen,
    marks_of,
    misuse,
    objects_of,
    question_text,
    reply_fault,
    slot_names,
    usable_wordings,
)
from svc_sim.programs.runtime import Session, open_program
from svc_sim.programs.sandbox import ProgramError
from svc_sim.programs.spec import Binding, ProgramSpec, Reply

_TRIES_PER_CANDIDATE = 25
_SPARE_TRIES = 256
_BATCH = 64


class Kind(Record):
    """A program, and the form that its answers take."""

    name: str
    program: ProgramSource
    choices: int | None = None
    """Offer a number among this many options, as an exemplar did."""
    part: tuple[int, int] = (0, 1)
    """Which part, of how many: kinds of one program divide its questions, so none comes twice."""
    camera: str = "walk"
    """The name of a built-in camera, or the key of a camera program."""


class Candidate(Record):
    """An item, less what all items of its clip and kind share."""

    id: str
    wording: int
    question: str
    options: tuple[str, ...] | None
    answer: str
    rationale: str
    objects: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    binding: tuple[Filled, ...]
    names: dict[str, list[str]]
    """What the question calls each slot."""
    take: str = ""
    target: Drawn | None = None
    marks: dict[int, tuple[Mark, ...]] = Field(default_factory=dict)
    """By view number."""
    option_views: tuple[int, ...] = ()
    withheld: tuple[int, ...] = ()
    """The views that could have been options, and so are not among the item's images."""


class Harvest(Record):
    candidates: list[Candidate]
    rejections: dict[str, int]
    exhausted: bool
    """Asking for more would find no more."""
    error: str | None = None


def harvest(
    kind: Kind, facts: Facts, most: int, seed: int, *, sandbox: bool = False, take: str = ""
) -> Harvest:
    """Up to `most` candidates. A program that fails here gives none: it cannot be trusted here."""
    if facts.is_scan and (need := program_need(kind.program)):
        return Harvest(candidates=[], rejections={need: 1}, exhausted=True)
    try:
        with open_program(kind.program, sandbox=sandbox) as session:
            return harvest_in(session, kind, facts, most, seed, take)
    except ProgramError as error:
        rejections = {"program_error": 1}
        return Harvest(candidates=[], rejections=rejections, exhausted=True, error=str(error))


def harvest_in(
    session: Session, kind: Kind, facts: Facts, most: int, seed: int, take: str = ""
) -> Harvest:
    """As `harvest`, of a program that is already loaded. Raises `ProgramError`."""
    spec, seed = session.spec, derive_seed(seed, kind.program.name)
    session.enter(facts.plain)
    rejections = Counter[str]()
    for slot_kind in sorted({slot.kind for slot in spec.slots}):
        rejections.update(facts.barred.get(slot_kind, {}).values())
    candidates: list[Candidate] = []
    asked: set[object] = set()
    kept, passed_over = Counter[object](), False
    bindings = propose_bindings(session, facts, random.Random(seed))
    own, parts = kind.part
    if parts > 1:
        bindings = (b for b in bindings if derive_seed(seed, identity(spec, b)) % parts == own)
    size = min(_BATCH, 3 * most + 4)
    for _ in range((most * _TRIES_PER_CANDIDATE + _SPARE_TRIES) // size):
        batch = list(itertools.islice(bindings, size))
        faults = [slot_fault(spec, binding, facts) if spec.proposes else None for binding in batch]
        rejections.update(filter(None, faults))
        allowed = [binding for binding, fault in zip(batch, faults, strict=True) if not fault]
        for binding, reply in zip(allowed, session.replies(allowed), strict=True):
            if len(candidates) == most:
                return Harvest(candidates=candidates, rejections=rejections, exhausted=False)
            if reason := reply_fault(spec, reply, facts):
                rejections[reason] += 1
            elif wrong := misuse(spec, binding, reply, facts):
                raise ProgramError(f"{kind.program.name}.py: {wrong}")
            elif is_unseen(objects_of(spec, binding, reply), reply, facts):
                rejections["not_visible"] += 1
            elif kept[reply.value] * min(len(reply.options) or 2, MOST_OPTIONS) >= most:
                passed_over = True  # Room is saved for the rarer answers.
            elif (looks := _looks(spec, binding, reply, facts)) not in asked:
                asked.add(looks)
                kept[reply.value] += 1
                candidates.append(_candidate(spec, kind, binding, reply, facts, seed, take))
        if len(batch) < size:
            return Harvest(candidates=candidates, rejections=rejections, exhausted=not passed_over)
    return Harvest(candidates=candidates, rejections=rejections, exhausted=False)


def _looks(spec: ProgramSpec, binding: Binding, reply: Reply, facts: Facts) -> object:
    """The same for two bindings whose questions read alike."""
    said = {name for one in spec.wordings for name in one.placeholders} | spec.in_options
    names = [(slot, *its) for slot, its in slot_names(spec, binding, facts).items() if slot in said]
    return (*names, *sorted(reply.fill.items()), *reply.marks)


def _candidate(
    spec: ProgramSpec,
    kind: Kind,
    binding: Binding,
    reply: Reply,
    facts: Facts,
    seed: int,
    take: str,
) -> Candidate:
    assert reply.value is not None
    digest = hash_values(seed, identity(spec, binding))[:12]
    rng = random.Random(digest)
    names = slot_names(spec, binding, facts)
    answer = answer_text(spec, reply.value)
    options = None
    if spec.options_from:
        options = names[spec.options_from]
    elif reply.options:
        options = pick_options(answer, reply.options, rng) if answer in reply.options else []
        options = options if reply.options_are_views else labels_in_order(options)
    elif (choices := kind.choices or spec.choices) and not isinstance(reply.value, str):
        options = number_options(spec, reply.value, choices, rng)
    if options is not None and (options.count(answer) != 1 or len(options) < 2):
        name = kind.program.name
        raise ProgramError(f"{name}.py: its answer {answer!r} is not one among two or more options")
    option_views: tuple[int, ...] = ()
    if reply.options_are_views and options:
        option_views = tuple(map(int, options))
        answer, options = (
            picture_option(options.index(answer)),
            list(map(picture_option, range(len(options)))),
        )
    position = rng.choice(usable_wordings(spec, facts))
    try:
        question = question_text(spec, position, names, reply, facts)
    except KeyError as error:
        raise ProgramError(f"{kind.program.name}.py: nothing fills {{{error.args[0]}}}") from None
    return Candidate(
        id=digest,
        wording=position,
        question=question,
        options=None if options is None else tuple(options),
        answer=answer,
        rationale=reply.rationale,
        objects=objects_of(spec, binding, reply),
        evidence=evidence_of(reply),
        binding=tuple(Filled(slot=name, values=tuple(values)) for name, values in binding.items()),
        names=names,
        take=take,
        target=draw(reply, facts),
        marks=marks_of(reply),
        option_views=option_views,
        withheld=withheld_views(reply),
    )
