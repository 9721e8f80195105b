"""The step that chooses items over the whole job."""

import random
from collections import Counter
from dataclasses import dataclass, field

from roomsight.hashing import derive_seed
from roomsight.jobs.steps import Task, Workspace, data_prefix
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.pipeline.digests import Digest, load_digests
from svc_sim.selection.allotting import allot
from svc_sim.selection.balance import Entry, Pool

_FAR_SHORT = 0.7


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


@dataclass
class _Found:
    """What all the clips offer of one kind."""

    pool: Pool = field(default_factory=Pool)
    rejections: Counter[str] = field(default_factory=Counter)
    clips: int = 0
    clips_with_more: int = 0
    error: str | None = None

    def add(self, offer: Offer, digest: Digest) -> None:
        blank = [""] * len(digest.candidates)
        rows = zip(digest.candidates, digest.questions or blank, digest.takes or blank, strict=True)
        self.pool.add(
            Entry(name, offer.scene, offer.clip, answer, options, names, question, take)
            for (name, answer, options, names), question, take in rows
        )
        self.rejections.update(digest.rejections)
        self.clips += 1
        self.clips_with_more += not digest.exhausted
        if digest.error and not self.error:
            self.error = f"{digest.error} (in {offer.scene})"

    def result(self, asked: int, given: int, total: int) -> KindResult:
        is_spent = given < total and self.pool.supply(total) == given
        is_held_back = given < total and given == self.pool.unguessable
        reason = "answer_too_common" if is_spent or is_held_back else "not_needed"
        rejections = self.rejections + Counter({reason: len(self.pool) - given})
        # Looking again is slow, so it is not done for a few items that other kinds can make up.
        needs_choice = given < _FAR_SHORT * asked and 2 * self.clips_with_more > self.clips
        return KindResult(
            delivered=given,
            candidates=len(self.pool),
            rejections=dict(rejections.most_common()),
            could_dig_deeper=self.clips_with_more > 0 and (is_spent or needs_choice),
            error=self.error,
        )


def select(selecting: Selecting, workspace: Workspace) -> Selection:
    asked = selecting.asked
    found = {kind: _Found() for kind in asked}
    for offer in sorted(selecting.offers, key=lambda offer: offer.scene):
        for kind, digest in load_digests(workspace.store, offer.proposals).items():
            found[kind].add(offer, digest)

    pools = {kind: found[kind].pool for kind in asked}
    given = allot(pools, asked, selecting.counts)
    rendered = {offer.clip for offer in selecting.offers if offer.rendered}
    opened: set[str] = set()
    picks: dict[str, list[str]] = {}
    by_kind = {
        kind: found[kind].result(asked[kind], given[kind], sum(asked.values())) for kind in asked
    }
    # Scarce kinds go first: they have no choice of clips, and the others can join them there.
    for kind in sorted(asked, key=lambda kind: (len(pools[kind]) / max(given[kind], 1), kind)):
        rng = random.Random(derive_seed(selecting.seed, kind))
        for entry in pools[kind].pick(given[kind], rendered, opened, rng):
            picks.setdefault(entry.scene, []).append(entry.id)
    for scene, ids in picks.items():
        workspace.store.save(_picks_key(workspace.key, scene), Picks(ids=ids))
    return Selection(by_kind=by_kind, clips=sorted(opened))


def _picks_key(select_key: str, scene: str) -> str:
    return f"{data_prefix(select_key)}picks/{scene}.json"


SELECT = Task("sim.select", Selecting, Selection, select)
