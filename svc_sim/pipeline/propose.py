"""The step that runs every program over one reel: on a guess at first, then on its real frames."""

from collections import Counter
from collections.abc import Sequence

from roomsight.hashing import derive_seed
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.pipeline.digests import save_digests
from svc_sim.pipeline.film import load_footage
from svc_sim.pipeline.survey import ClipRef, surveyed_scene
from svc_sim.programs.candidates import Harvest, Kind, harvest


class Proposing(Record):
    clip: ClipRef
    film: str | None
    """The step that rendered the reel, once one has."""
    kinds: list[Kind]
    depth: dict[str, int]
    """By kind, the most candidates wanted of each take."""
    seed: int


class Proposals(Record):
    by_kind: dict[str, Harvest]


class Proposed(Record):
    candidates: int


def load_proposals(store: Store, propose_key: str) -> dict[str, Harvest]:
    return store.load(_proposals_key(propose_key), Proposals).by_kind


def propose(proposing: Proposing, workspace: Workspace) -> Proposed:
    store = workspace.store
    scene, reel = surveyed_scene(store, proposing.clip.survey), proposing.clip.plan(store)
    footage = load_footage(store, proposing.film) if proposing.film else {}
    found: dict[str, list[Harvest]] = {kind.name: [] for kind in proposing.kinds}
    for take in reel.takes:
        facts = reel.facts(scene, take, footage[take.id].seen if footage else take.guess)
        seed = derive_seed(proposing.seed, scene.source.content_hash, take.id)
        for kind in proposing.kinds:
            if kind.camera == take.camera:
                most = proposing.depth[kind.name]
                found[kind.name].append(harvest(kind, facts, most, seed, take=take.id))
    by_kind = {name: _joined(harvests) for name, harvests in found.items()}
    store.save(_proposals_key(workspace.key), Proposals(by_kind=by_kind))
    save_digests(store, workspace.key, by_kind)
    return Proposed(candidates=sum(len(one.candidates) for one in by_kind.values()))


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
