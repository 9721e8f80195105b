"""The step that runs every program over one clip: on a guess at first, then on its real frames."""

from roomsight.hashing import derive_seed
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.pipeline.digests import save_digests
from svc_sim.pipeline.film import load_footage
from svc_sim.pipeline.survey import ClipRef, surveyed_scene
from svc_sim.programs.candidates import Harvest, Kind, harvest
from svc_sim.programs.facts import gather_facts


class Proposing(Record):
    clip: ClipRef
    film: str | None
    """The step that rendered the clip, once one has."""
    kinds: list[Kind]
    depth: dict[str, int]
    """By kind, the most candidates wanted."""
    seed: int


class Proposals(Record):
    by_kind: dict[str, Harvest]


class Proposed(Record):
    candidates: int


def load_proposals(store: Store, propose_key: str) -> dict[str, Harvest]:
    return store.load(_proposals_key(propose_key), Proposals).by_kind


def propose(proposing: Proposing, workspace: Workspace) -> Proposed:
    store = workspace.store
    scene, plan = surveyed_scene(store, proposing.clip.survey), proposing.clip.plan(store)
    seen = load_footage(store, proposing.film).seen if proposing.film else plan.guess
    facts = gather_facts(scene, plan.layout, plan.cameras, seen)
    seed = derive_seed(proposing.seed, scene.source.content_hash, proposing.clip.clip)
    by_kind = {k.name: harvest(k, facts, proposing.depth[k.name], seed) for k in proposing.kinds}
    store.save(_proposals_key(workspace.key), Proposals(by_kind=by_kind))
    save_digests(store, workspace.key, by_kind)
    return Proposed(candidates=sum(len(found.candidates) for found in by_kind.values()))


def _proposals_key(propose_key: str) -> str:
    return f"{data_prefix(propose_key)}proposals.json"


PROPOSE = Task("sim.propose", Proposing, Proposed, propose)
