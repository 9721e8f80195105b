"""The first step: from exemplars, programs and `--like` to the kinds of question to make."""

from collections.abc import Sequence

from roomsight.errors import InputError
from roomsight.jobs.steps import Task, Workspace
from roomsight.records.base import Record
from roomsight.records.generation import Capture, Input, ProgramSource, Question, Skipped
from svc_sim.assets.libraries import open_library
from svc_sim.cameras.takes import with_person
from svc_sim.houses import generate_house
from svc_sim.pipeline.loading import load_asset_sizes
from svc_sim.pipeline.orders import Order, OrderBook
from svc_sim.pipeline.reels import Reel, shoots, takes_of
from svc_sim.programs.candidates import Kind, harvest
from svc_sim.programs.layout import measure_layout
from svc_sim.programs.runtime import describe
from svc_sim.render import World, choose_renderer


class Sources(Record):
    exemplars: tuple[Question, ...]
    programs: tuple[ProgramSource, ...]
    like: str | None
    families: tuple[str, ...] = ()
    """Those of the focus, which are made if nothing else is asked for."""
    renderer: str
    asset_sizes: Input | None
    assets: Input | None
    capture: Capture
    job: str
    """Makes the step this job's own, since the renderer that it finds depends on the machine."""


class Brief(Record):
    orders: list[Order]
    needs_model: list[Skipped]
    renderer: str
    notices: list[str]

    @property
    def notice(self) -> str | None:
        """Kept for callers of the first release."""
        return " ".join(self.notices) or None


def synthesize(sources: Sources, workspace: Workspace) -> Brief:
    renderer, notice = choose_renderer(sources.renderer)
    load_asset_sizes(workspace.store, sources.asset_sizes)
    open_library(workspace.store, sources.assets)
    book = OrderBook(sources.programs, sources.capture)
    for exemplar in sources.exemplars:
        book.add_exemplar(exemplar)
    if sources.like or sources.exemplars or book.own:
        book.add_programs(sources.like)
    elif sources.families:
        book.add_programs("all", sources.families)
    else:
        book.add_programs("vsi-bench")
    orders = book.orders()
    if not orders and sources.families and not sources.exemplars:
        raise InputError(
            f"no built-in program makes the run's families, such as {sources.families[0]!r}: "
            "give --programs with its dataset's programs folder"
        )
    if not orders:
        raise InputError(_nothing_matched(sources.exemplars, book.needs_model))
    # A program may count on the pictures described for it, so no built-in camera can try it out.
    plain = [order.kind.program for order in orders if order.described is None]
    _try_out([program for program in book.own.values() if program in plain])
    notices = [*filter(None, [notice]), *book.notices()]
    return Brief(orders=orders, needs_model=book.needs_model, renderer=renderer, notices=notices)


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
