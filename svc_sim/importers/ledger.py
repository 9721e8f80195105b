"""The ids in use in a house, and the objects that were left out of it."""

from collections import Counter
from dataclasses import dataclass, field

from roomsight.records.scene import Note


@dataclass
class Ledger:
    dropped: list[Note] = field(default_factory=list)
    _uses: Counter[str] = field(default_factory=Counter)

    def claim_id(self, wanted: str) -> str:
        """The file's own id. Holodeck repeats some, and those get a number."""
        self._uses[wanted] += 1
        uses = self._uses[wanted]
        return wanted if uses == 1 else self.claim_id(f"{wanted}#{uses}")

    def drop(self, object_id: str, reason: str, category: str | None) -> None:
        self.dropped.append(Note(object=object_id, detail=reason, category=category))


class Unplaceable(Exception):
    """An object has to be left out. The message is the reason."""
