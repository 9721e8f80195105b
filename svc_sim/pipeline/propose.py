"""The step that runs every program over one reel: on a guess at first, then on its real frames."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from roomsight.cameras import described_camera
from roomsight.hashing import derive_seed
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.questions import Scene
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.cameras.suiting import Showing
from svc_sim.pipeline.digests import save_digests
from svc_sim.pipeline.film import load_footage
from svc_sim.pipeline.guess import load_guesses
from svc_sim.pipeline.survey import ClipRef, surveyed_scene
from svc_sim.programs.candidates import Harvest, Kind, harvest
from svc_sim.programs.facts import Facts


class Proposing(Record):
    clip: ClipRef
    film: str | None
    """The step that rendered the reel, once one has."""
    guess: str | None = None
    """Until then, the step that guessed at it."""
    kinds: list[Kind]
    depth: dict[str, int]
    """By kind, the most candidates wanted of each take."""
    seed: int
    trusted: tuple[str, ...] = ()
    """The kinds that came with their own capture."""


class Proposals(Record):
    by_kind: dict[str, Harvest]


class Proposed(Record):
    candidates: int


def load_proposals(store: Store, propose_key: str) -> dict[str, Harvest]:
    return store.load(_proposals_key(propose_key), Proposals).by_kind


def propose(proposing: Proposing, workspace: Workspace) -> Proposed:
    store = workspace.store
    scene, reel = surveyed_scene(store, proposing.clip.survey), proposing.clip.plan(store)
    if proposing.film:
        sightings = {name: one.seen for name, one in load_footage(store, proposing.film).items()}
    else:
        sightings = load_guesses(store, str(proposing.guess), proposing.clip.clip)
    found: dict[str, list[Harvest]] = {kind.name: [] for kind in proposing.kinds}
    for take in reel.takes:
        seen = sightings[take.id]
        showing = Showing(scene, take.rooms, take.cameras, seen)
        facts_as = cache(partial(reel.facts, scene, take, seen))
        seed = derive_seed(proposing.seed, scene.source.content_hash, take.id)
        for kind in proposing.kinds:
            if kind.camera != take.source:
                continue
            trusted, most = kind.name in proposing.trusted, proposing.depth[kind.name]
            if take.described is None:
                one = harvest(kind, facts_as(take.camera), most, seed, take=take.id)
            elif fault := showing.fault_for(kind.program, trusted=trusted):
                one = Harvest(candidates=[], rejections={fault: 1}, exhausted=True)
            else:
                camera = showing.camera_for(kind.program)
                one = harvest(kind, facts_as(camera), most, seed, take=take.id)
                if camera == described_camera(film=False, of_rooms=False) and not trusted:
                    one = _within_sight(one, facts_as(camera))
            found[kind.name].append(one)
    by_kind = {name: _joined(harvests) for name, harvests in found.items()}
    store.save(_proposals_key(workspace.key), Proposals(by_kind=by_kind))
    save_digests(store, workspace.key, by_kind)
    return Proposed(candidates=sum(len(one.candidates) for one in by_kind.values()))


def _within_sight(found: Harvest, facts: Facts) -> Harvest:
    """Where nothing ties the pictures together, a question must be about one of them."""
    if len(facts.plain["views"]) < 2 or Scene(facts.plain).ties():
        return found
    visible_in = facts.plain["visible_in"]
    kept = [
        one
        for one in found.candidates
        if not one.objects or set.intersection(*(set(visible_in[name]) for name in one.objects))
    ]
    rejections = Counter(found.rejections) + Counter(
        views_not_tied=len(found.candidates) - len(kept)
    )
    return found.model_copy(update={"candidates": kept, "rejections": dict(rejections)})


def _joined(harvests: Sequence[Harvest]) -> Harvest:
    return Harvest(
        candidates=[candidate for one in harvests for candidate in one.candidates],
        rejections=sum((Counter(one.rejections) for one in harvests), Counter[str]()),
        exhausted=all(one.exhausted for one in harvests),
        error=next((one.error for one in harvests if one.error), None),
    )


def _proposals_key(propose_key: str) -> str:
    return f"{data_prefix(propose_key)}proposals.json"


PROPOSE = Task("sim.propose", Proposing, Proposed, propose)
