"""The step that chooses items over the whole job."""

import random
from collections import Counter

from roomsight.hashing import derive_seed
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.pipeline.digests import load_digests
from svc_sim.selection.balance import Entry, Pool
from svc_sim.selection.shares import allocate


class Offer(Record):
    """One clip's candidates."""

    scene: str
    clip: str
    proposals: str
    rendered: bool


class Selecting(Record):
    offers: list[Offer]
    asked: dict[str, int]
    counts: dict[str, int | None]
    seed: int


class KindResult(Record):
    delivered: int
    candidates: int
    rejections: dict[str, int]
    could_dig_deeper: bool
    """It gave all that it could, but some clip holds more candidates than were asked for."""
    error: str | None


class Selection(Record):
    by_kind: dict[str, KindResult]
    clips: list[str]
    """Those with any item."""


class Picks(Record):
    ids: list[str]


def load_picks(store: Store, select_key: str, scene: str) -> list[str]:
    return store.load(_picks_key(select_key, scene), Picks).ids


def select(selecting: Selecting, workspace: Workspace) -> Selection:
    kinds = list(selecting.asked)
    entries: dict[str, list[Entry]] = {kind: [] for kind in kinds}
    rejections = {kind: Counter[str]() for kind in kinds}
    errors: dict[str, str] = {}
    has_more = set()
    for offer in selecting.offers:
        for kind, found in load_digests(workspace.store, offer.proposals).items():
            entries[kind] += [
                Entry(name, offer.scene, offer.clip, answer, options, names)
                for name, answer, options, names in found.candidates
            ]
            rejections[kind].update(found.rejections)
            if not found.exhausted:
                has_more.add(kind)
            if found.error:
                errors.setdefault(kind, f"{found.error} (in {offer.scene})")

    total = sum(selecting.asked.values())
    pools = {kind: Pool(entries[kind]) for kind in kinds}
    supply = {kind: pools[kind].supply(total) for kind in kinds}
    given = allocate(selecting.asked, selecting.counts, supply)
    rendered = {offer.clip for offer in selecting.offers if offer.rendered}
    opened: set[str] = set()
    picks: dict[str, list[str]] = {}
    by_kind = {}
    # Scarce kinds go first: they have no choice of clips, and the others can join them there.
    for kind in sorted(kinds, key=lambda kind: (len(entries[kind]) / max(given[kind], 1), kind)):
        rng = random.Random(derive_seed(selecting.seed, kind))
        picked = pools[kind].pick(given[kind], rendered, opened, rng)
        for entry in picked:
            picks.setdefault(entry.scene, []).append(entry.id)
        ran_out = given[kind] == supply[kind] < total
        unused = len(entries[kind]) - len(picked)
        rejections[kind]["answer_too_common" if ran_out else "not_needed"] += unused
        by_kind[kind] = KindResult(
            delivered=len(picked),
            candidates=len(entries[kind]),
            rejections=dict((+rejections[kind]).most_common()),
            could_dig_deeper=ran_out and kind in has_more,
            error=errors.get(kind),
        )
    for scene, ids in picks.items():
        workspace.store.save(_picks_key(workspace.key, scene), Picks(ids=ids))
    return Selection(by_kind={kind: by_kind[kind] for kind in kinds}, clips=sorted(opened))


def _picks_key(select_key: str, scene: str) -> str:
    return f"{data_prefix(select_key)}picks/{scene}.json"


SELECT = Task("sim.select", Selecting, Selection, select)
