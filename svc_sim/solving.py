"""Answering someone else's question from a scene's geometry."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cache

from roomsight.cameras import OF_ROOMS
from roomsight.errors import InputError
from roomsight.inputs import scene_spellings
from roomsight.records.generation import ProgramSource, Question, Solution
from roomsight.records.scene import Clip, Scene
from svc_sim.assets.catalogue import find_category, find_synonym, squash
from svc_sim.cameras.suiting import subject_of
from svc_sim.captures import is_camera_program
from svc_sim.programs import library
from svc_sim.programs.bindings import slot_fault
from svc_sim.programs.facts import Facts, gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.needs import program_need
from svc_sim.programs.options import answer_text, option_number
from svc_sim.programs.runtime import Session, describe, open_program
from svc_sim.programs.sandbox import ProgramError
from svc_sim.programs.spec import PLACE, Binding, ProgramSpec, Reply, SlotSpec
from svc_sim.programs.wording import (
    FILMED_AREA,
    FILMED_ROOM,
    FILMED_SPACE,
    SHOWN_ROOM,
    SHOWN_SPACE,
    Match,
    normalise,
    plural,
    recognise,
)

_PART_OF_A_HOUSE = (FILMED_ROOM, FILMED_SPACE, SHOWN_ROOM, SHOWN_SPACE, FILMED_AREA)


class _UnsolvedError(Exception):
    """Carries the reason."""


def solve(
    questions: Sequence[Question],
    names: Sequence[str],
    load: Callable[[str], Scene],
    programs: Sequence[ProgramSource] = (),
) -> list[Solution]:
    """`load` gives the scene of one of `names`. Each is loaded once, and only if it is asked about.

    Raises `InputError` if every scene that was needed is bad.
    """
    programs = [program for program in programs if not is_camera_program(program.source)]
    known = [*programs, *library.programs().values()]
    for program in programs:
        describe(program)
    by_name = {name.casefold(): name for name in names}
    groups: dict[str | None, list[int]] = {}
    for row, question in enumerate(questions):
        wanted = question.scene or (names[0] if len(names) == 1 else "")
        spellings = scene_spellings(wanted) if wanted else []
        groups.setdefault(next((by_name[s] for s in spellings if s in by_name), None), []).append(
            row
        )

    solutions: dict[int, Solution] = {}
    for row in groups.pop(None, []):
        scene = questions[row].scene
        reason = f"scene {scene!r} was not given" if scene else "the row names no scene"
        solutions[row] = Solution(id=questions[row].id, reason=reason)
    faults = []
    # With no scene asked about, one is still read, so that a wrong kind of file is named.
    for name in filter(None, groups or names[:1]):
        rows = groups.get(name, [])
        try:
            solved = list(_solve_in(load(name), [questions[row] for row in rows], known))
        except InputError as error:
            faults.append(error)
            solved = [Solution(id=questions[row].id, reason=str(error)) for row in rows]
        solutions.update(zip(rows, solved, strict=True))
    if len(faults) >= max(len(groups), 1):
        raise faults[0]
    return [solutions[row] for row in range(len(questions))]


def _solve_in(
    scene: Scene, questions: Sequence[Question], programs: Sequence[ProgramSource]
) -> Iterator[Solution]:
    @cache
    def facts_of(rooms: tuple[str, ...]) -> Facts:
        return gather_facts(scene, measure_layout(scene, rooms))

    for question in questions:
        try:
            match = recognise(question, programs)
            if match is None:
                raise _UnsolvedError("its wording fits no program")
            if describe(match.program).camera not in (None, *OF_ROOMS):
                raise _UnsolvedError("needs_images")
            if scene.scan and (need := program_need(match.program)):
                raise _UnsolvedError(need)
            clip = _clip(scene, question, match)
            facts = facts_of(clip.rooms if clip else tuple(room.id for room in scene.rooms))
            # A question on our own frames is about what was drawn; any other, about the file.
            missing = {note.category for note in scene.source.dropped if not clip}
            missing |= {thing.category for thing in scene.objects if thing.vague and not clip}
            with open_program(match.program) as session:
                session.enter(facts.plain)
                binding = _binding(question, match, session, facts, missing)
                (reply,) = session.answer([binding])
            answer = _answer(question, session.spec, reply, facts)
            doubt = slot_fault(session.spec, binding, facts) or reply.doubt
            if not clip and _rests_on_estimates(scene, reply):
                doubt = "estimated_sizes"
            yield Solution(id=question.id, answer=answer, doubt=doubt)
        except (_UnsolvedError, ProgramError) as error:
            yield Solution(id=question.id, reason=str(error))


def _clip(scene: Scene, question: Question, match: Match) -> Clip | None:
    """The clip that the row's views are of. With none, "this room" is the whole scene."""
    clips = [c for c in scene.clips if question.views and set(question.views) <= set(c.views)]
    # A described take may be two clips: one about its rooms, and one about its pictures.
    clip = min(clips, key=lambda clip: clip.camera not in OF_ROOMS, default=None)
    is_described = describe(match.program).capture or (clip and clip.capture)
    if is_described and subject_of(match.program) == "pictures":
        raise _UnsolvedError("needs_images")
    if clip:
        if clip.camera not in OF_ROOMS:
            raise _UnsolvedError("needs_images")
        return clip
    if match.texts.get(PLACE) in _PART_OF_A_HOUSE and len(scene.rooms) > 1:
        raise _UnsolvedError("the row's views do not say which room is filmed")
    return None


def _rests_on_estimates(scene: Scene, reply: Reply) -> bool:
    is_measured = any(unit not in (None, "deg") for _, _, unit in reply.evidence)
    return is_measured and any(t.estimated for t in scene.objects if t.id in reply.objects)


def _binding(
    question: Question, match: Match, session: Session, facts: Facts, missing: Set[str | None]
) -> Binding:
    spec = session.spec
    texts: Mapping[str, str | list[str]] | None = match.texts
    if spec.wordings[match.wording].loose:
        raise _UnsolvedError("it describes things in words that geometry cannot resolve")
    if spec.reads:
        texts = session.read(match.texts)
    if texts is None:
        raise _UnsolvedError("its steps are not in a form that the program can follow")
    binding = {}
    for slot in spec.slots:
        words = texts.get(slot.name)
        if words is None and slot.name == spec.options_from:
            words = [normalise(option) for option in question.options]
        if not words:
            if slot.name != spec.options_from:
                raise _UnsolvedError("it describes things in words that geometry cannot resolve")
            raise _UnsolvedError(f"it does not say what {slot.name!r} is; are its options missing?")
        if isinstance(words, str):
            words = [words] if slot.count is None else words.split(", ")
        binding[slot.name] = [_resolve(slot, word, facts, missing) for word in words]
    return binding


def _resolve(slot: SlotSpec, word: str, facts: Facts, missing: Set[str | None]) -> str:
    if slot.kind == "number":
        return word.replace(" ", "")
    if slot.kind == "choice":
        return next(choice for choice in slot.listed if normalise(choice) == word)
    if slot.kind not in ("unique", "category"):
        raise _UnsolvedError("needs_images")
    category = _category(word, facts)
    if category is None:
        among = " among the objects that were imported" if missing else ""
        raise _UnsolvedError(f"the scene has no {word!r}{among}")
    if category in missing:
        raise _UnsolvedError(f"the file has a {category} that could not be imported")
    if slot.kind == "category":
        return category
    things = [thing for thing, its in facts.categories.items() if its == category]
    if len(things) > 1:
        raise _UnsolvedError(f"'the {word}' could be any of {len(things)}")
    return things[0]


def _category(word: str, facts: Facts) -> str | None:
    """The scene's name for a word: the same, its singular, or the one synonym that it has."""
    present = sorted(set(facts.categories.values()))
    word = word.removeprefix("the ")
    meant = find_synonym(word)
    for fits in (
        [name for name in present if squash(name) == squash(word)],
        [name for name in present if squash(word) in (squash(plural(name)), f"{squash(name)}es")],
        [name for name in present if meant is not None and find_category(name) is meant],
    ):
        if fits:
            return fits[0] if len(fits) == 1 else None
    return None


def _answer(question: Question, spec: ProgramSpec, reply: Reply, facts: Facts) -> str:
    if reply.value is None:
        raise _UnsolvedError(reply.doubt)
    answer = answer_text(spec, reply.value)
    if not question.options:
        return answer
    if isinstance(reply.value, str):
        fits = [o for o in question.options if squash(normalise(o)) == squash(normalise(answer))]
        fits = fits or [o for o in question.options if _category(normalise(o), facts) == answer]
    else:
        # Options may be rounded more coarsely than we round, so the nearest will do if it is close.
        numbers = {
            o: found for o in question.options if (found := option_number(o, spec.unit)) is not None
        }
        errors = {option: abs(number - reply.value) for option, number in numbers.items()}
        allowed = 0.0 if isinstance(reply.value, int) else 0.1 * abs(reply.value)
        fits = [o for o in errors if errors[o] == min(errors.values()) <= allowed]
    if len(fits) != 1:
        raise _UnsolvedError(f"the answer, {answer!r}, is not exactly one of the options")
    return fits[0]
