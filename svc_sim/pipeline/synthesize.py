"""The first step: from exemplars, programs and `--like` to the kinds of question to make."""

from collections.abc import Sequence

from roomsight.errors import InputError
from roomsight.jobs.steps import Task, Workspace
from roomsight.records.base import Record
from roomsight.records.generation import Capture, Input, ProgramSource, Question, Skipped
from roomsight.records.item import Unit
from svc_sim.assets.libraries import open_library
from svc_sim.cameras.takes import with_person
from svc_sim.houses import generate_house
from svc_sim.pipeline.loading import load_asset_sizes
from svc_sim.pipeline.reels import Reel, shoots, takes_of
from svc_sim.programs import library
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.matching import match_exemplar
from svc_sim.programs.runtime import describe
from svc_sim.render import World, choose_renderer


class Sources(Record):
    exemplars: tuple[Question, ...]
    programs: tuple[ProgramSource, ...]
    like: str | None
    renderer: str
    asset_sizes: Input | None
    assets: Input | None
    capture: Capture
    job: str
    """Makes the step this job's own, since the renderer that it finds depends on the machine."""


class Order(Record):
    """A kind of question to make, and who asked for it."""

    kind: Kind
    family: str
    unit: Unit | None
    count: int | None = None
    exemplars: dict[int, str]
    """By wording, the first exemplar that fitted it."""


class Brief(Record):
    orders: list[Order]
    needs_model: list[Skipped]
    renderer: str
    notice: str | None


def synthesize(sources: Sources, workspace: Workspace) -> Brief:
    renderer, notice = choose_renderer(sources.renderer)
    load_asset_sizes(workspace.store, sources.asset_sizes)
    open_library(workspace.store, sources.assets)
    _try_out(sources.programs)
    # A user's program takes the place of a built-in one of the same name.
    own = {program.name: program for program in sources.programs}
    known = [*own.values(), *(p for p in library.programs().values() if p.name not in own)]
    orders: dict[str, Order] = {}
    needs_model = []
    for exemplar in sources.exemplars:
        found = match_exemplar(exemplar, known)
        if isinstance(found, str):
            needs_model.append(Skipped(what=exemplar.id, reason=found))
            continue
        kind, wording = found
        order = orders.get(kind.name) or _order(kind)
        counts = [count for count in (order.count, exemplar.count) if count is not None]
        orders[kind.name] = order.model_copy(
            update={
                "count": sum(counts) if counts else None,
                "exemplars": order.exemplars | {wording: order.exemplars.get(wording, exemplar.id)},
            }
        )
    like = sources.like or (None if sources.exemplars or own else "vsi-bench")
    for program in (*own.values(), *(library.like(like) if like else ())):
        orders.setdefault(program.name, _order(Kind(name=program.name, program=program)))
    if not orders:
        raise InputError(_nothing_matched(sources.exemplars, needs_model))
    in_order = []
    for name, order in sorted(orders.items()):
        siblings = sorted(n for n, o in orders.items() if o.kind.program == order.kind.program)
        part = siblings.index(name), len(siblings)
        camera = describe(order.kind.program).camera or sources.capture.camera
        kind = order.kind.model_copy(update={"part": part, "camera": camera})
        in_order.append(order.model_copy(update={"kind": kind}))
    return Brief(orders=in_order, needs_model=needs_model, renderer=renderer, notice=notice)


def _order(kind: Kind) -> Order:
    spec = describe(kind.program)
    return Order(kind=kind, family=spec.family, unit=spec.unit, exemplars={})


def _try_out(programs: Sequence[ProgramSource]) -> None:
    """Run users' programs on one room now, so that a broken one fails in seconds."""
    if not programs:
        return
    scene = with_person(generate_house(seed=0, number=0, rooms=1), seed=0)
    world = World(scene, detailed=False)
    layout = measure_layout(scene, [room.id for room in scene.rooms])
    for program in programs:
        camera = describe(program).camera or "walk"
        takes = takes_of(world, camera, shoots(world, camera, Capture(), count=2, seed=0))
        for take in takes[:2]:
            facts = Reel(takes=takes, layout=layout).facts(scene, take, take.guess)
            if error := harvest(Kind(name=program.name, program=program), facts, 8, seed=0).error:
                raise InputError(error)


def _nothing_matched(exemplars: Sequence[Question], unmatched: Sequence[Skipped]) -> str:
    pairs = list(zip(exemplars, unmatched, strict=True))
    lines = [f"  {why.what}: {one.question[:70]!r}: {why.reason}" for one, why in pairs[:10]]
    lines += [f"  and {len(pairs) - 10} more"] if len(pairs) > 10 else []
    advice = "Reword them as docs/questions.md shows, add --programs, or use --like vsi-bench."
    return "\n".join(["no exemplar fits a program:", *lines, advice])


SYNTHESIZE = Task("sim.synthesize", Sources, Brief, synthesize)
