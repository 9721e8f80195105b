"""Which kinds of question a job makes, and which camera takes the pictures of each."""

from collections.abc import Collection, Iterator, Sequence

from roomsight.errors import InputError
from roomsight.records.base import Record
from roomsight.records.generation import Capture, ProgramSource, Question, Skipped
from roomsight.records.item import Unit
from svc_sim.cameras.described import Described
from svc_sim.captures import describe_camera, find_camera_program, is_camera_program, why_impossible
from svc_sim.captures.programs import is_same_instruction
from svc_sim.captures.trial import unfaithful
from svc_sim.pipeline.captures import quoted
from svc_sim.programs import library
from svc_sim.programs.candidates import Kind
from svc_sim.programs.matching import heeds_hint, match_exemplar
from svc_sim.programs.runtime import describe
from svc_sim.programs.sandbox import ProgramError

_ADVICE = "give --model, or --programs with the folder that `roomsight synthesize` wrote for it"


class Order(Record):
    """A kind of question to make, and who asked for it."""

    kind: Kind
    family: str
    unit: Unit | None
    count: int | None = None
    exemplars: dict[int, str]
    """By wording, the first exemplar that fitted it."""
    described: Described | None = None
    has_own_capture: bool = False
    """`described` is the exemplar's or the program's, and not the job's."""

    @property
    def programs(self) -> list[ProgramSource]:
        return [self.kind.program, *([self.described.program] if self.described else [])]


class OrderBook:
    """A program's own capture comes first, then its exemplar's, then the job's."""

    def __init__(self, programs: Sequence[ProgramSource], capture: Capture) -> None:
        self._capture = capture
        self._cameras = [one for one in programs if is_camera_program(one.source)]
        self.own = {one.name: one for one in programs if one not in self._cameras}
        # A user's program takes the place of a built-in one of the same name.
        self._known = list({**self.own, **library.programs(), **self.own}.values())
        self._orders: dict[str, Order] = {}
        self._described: dict[str, Described] = {}
        self._spoken_for: set[str | None] = set()
        self._unheeded: list[str] = []
        self.needs_model: list[Skipped] = []
        words = (capture.instruction or "").strip()
        self._jobs = self._find(words) if words else None
        if words and self._jobs is None:
            raise InputError(f"the {self._lacking(words, _ADVICE)}")

    def add_exemplar(self, exemplar: Question) -> None:
        words = (exemplar.capture or "").strip()
        if words:  # Its program is not to be filmed in another way besides.
            self._spoken_for.add(exemplar.program)
        found = match_exemplar(exemplar, [p for p in self._known if self._may_film(p, words)])
        if isinstance(found, str):
            self.needs_model.append(Skipped(what=exemplar.id, reason=found))
            return
        kind, wording = found
        if exemplar.hint and not heeds_hint(exemplar, kind.program):
            self._unheeded.append(exemplar.id)
        if words:
            self._spoken_for.add(kind.program.name)
        order = self._order(kind, words)
        if isinstance(order, str):
            self._spoken_for.add(kind.program.name)
            self.needs_model.append(Skipped(what=exemplar.id, reason=f"its {order}"))
            return
        order = self._orders.get(order.kind.name, order)
        counts = [count for count in (order.count, exemplar.count) if count is not None]
        self._orders[order.kind.name] = order.model_copy(
            update={
                "count": sum(counts) if counts else None,
                "exemplars": order.exemplars | {wording: order.exemplars.get(wording, exemplar.id)},
            }
        )

    def add_programs(self, like: str | None, families: Collection[str] = ()) -> None:
        """`families`, if there are any, narrow `like`."""
        own = [program for name, program in self.own.items() if name not in self._spoken_for]
        alike = library.like(like) if like else []
        alike = [one for one in alike if not families or describe(one).family in families]
        for program in (*own, *alike):
            order = self._order(Kind(name=program.name, program=program))
            if isinstance(order, str):
                words = describe(program).capture or ""
                raise InputError(f"{program.name}.py: its {self._lacking(words, _ADVICE)}")
            self._orders.setdefault(order.kind.name, order)

    def orders(self) -> list[Order]:
        """Kinds of one program, on the same pictures, divide its questions between them."""
        kinds = {name: self._orders[name].kind for name in sorted(self._orders)}
        divided = []
        for name, kind in kinds.items():
            shared = kind.program, kind.camera
            siblings = [n for n, other in kinds.items() if (other.program, other.camera) == shared]
            own = kind.model_copy(update={"part": (siblings.index(name), len(siblings))})
            divided.append(self._orders[name].model_copy(update={"kind": own}))
        return divided

    def notices(self) -> Iterator[str]:
        if self._unheeded:
            yield (
                f"The hints of {len(self._unheeded)} exemplar(s), such as {self._unheeded[0]}, "
                "were not applied: read their programs' definitions, or give --model."
            )
        used = {order.described for order in self._orders.values()}
        if self._jobs and self._jobs not in used:
            yield "The job's capture is not used: every question has a capture of its own."
        sources = {described.program.source for described in self._described.values()}
        for program in self._cameras:
            if program.source not in sources:
                yield f"The camera program {program.name}.py is not used: no capture has its words."
            elif faults := unfaithful(program):
                yield (
                    f"The camera program {program.name}.py may not do what its words say: "
                    f"{faults[0]}. `roomsight synthesize --check` tells more."
                )

    def _order(self, kind: Kind, exemplars_words: str = "") -> Order | str:
        spec = describe(kind.program)
        words = spec.capture or exemplars_words
        described = self._find(words) if words else self._jobs
        if words and described is None:
            return self._lacking(words)
        name = kind.name
        if described and described != self._jobs and not spec.capture:
            name = f"{name}-{described.key}"
        camera = described.key if described else spec.camera or self._capture.camera
        return Order(
            kind=kind.model_copy(update={"name": name, "camera": camera}),
            family=spec.family,
            unit=spec.unit,
            exemplars={},
            described=described,
            has_own_capture=bool(words),
        )

    def _find(self, words: str) -> Described | None:
        program = find_camera_program(words, self._cameras)
        if program is None:
            return None
        # Both sorts of program go into the dataset's one folder.
        while program.name in {known.name for known in self._known}:
            program = program.model_copy(update={"name": f"camera_{program.name}"})
        described = Described(instruction=words, program=program)
        return self._described.setdefault(described.key, described)

    def _lacking(self, words: str, advice: str = "") -> str:
        if why := why_impossible(words):
            return f"capture {quoted(words)} cannot be carried out: {why}"
        text = f"capture {quoted(words)} has no camera program, so it needs a model to write one"
        try:
            for program in self._cameras:
                describe_camera(program)
        except ProgramError as error:  # It may be the one that was meant.
            text += f" (one that was given does not load: {error})"
        return f"{text}: {advice}" if advice else text

    def _may_film(self, program: ProgramSource, words: str) -> bool:
        """A program that was written for some pictures cannot answer for an exemplar of others."""
        its = describe(program).capture if words and program.name in self.own else None
        return not its or is_same_instruction(its, words)
