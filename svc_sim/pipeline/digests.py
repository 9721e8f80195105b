"""What selection reads of a clip's candidates. It is far smaller than they are."""

from roomsight.jobs.steps import data_prefix
from roomsight.records.base import Record
from roomsight.store import Store
from svc_sim.programs.candidates import Harvest


class Digest(Record):
    candidates: list[tuple[str, str, tuple[str, ...] | None, dict[str, list[str]]]]
    """The id, answer, options and names of each."""
    rejections: dict[str, int]
    exhausted: bool
    error: str | None
    questions: tuple[str, ...] = ()
    """Each candidate's."""
    takes: tuple[str, ...] = ()
    """Each candidate's."""


class Digests(Record):
    by_kind: dict[str, Digest]


def save_digests(store: Store, propose_key: str, by_kind: dict[str, Harvest]) -> None:
    digests = {kind: _digest(found) for kind, found in by_kind.items()}
    store.save(_digests_key(propose_key), Digests(by_kind=digests))


def load_digests(store: Store, propose_key: str) -> dict[str, Digest]:
    return store.load(_digests_key(propose_key), Digests).by_kind


def _digest(found: Harvest) -> Digest:
    return Digest(
        candidates=[(one.id, one.answer, one.options, one.names) for one in found.candidates],
        rejections=found.rejections,
        exhausted=found.exhausted,
        error=found.error,
        questions=tuple(one.question for one in found.candidates),
        takes=tuple(one.take for one in found.candidates),
    )


def _digests_key(propose_key: str) -> str:
    return f"{data_prefix(propose_key)}digests.json"
