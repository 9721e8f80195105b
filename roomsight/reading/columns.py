"""Finding our columns among a file's, however it spells them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Columns:
    """Our name for each column, with the names that it goes by, best first."""

    names: Mapping[str, Sequence[str]]
    required: str
    decimals: Sequence[str] = ()
    """Those in which `2,5` is one number. In others it may be a list."""
    headed: Sequence[str] = ()
    """Those that a header must name too, though their cells may be blank."""

    def find(self, given: Iterable[Any]) -> dict[str, list[Any]]:
        spelled: dict[str, list[Any]] = {}
        for name in given:
            spelled.setdefault(_plain(name), []).append(name)
        found = {
            ours: [name for alias in aliases for name in spelled.get(_plain(alias), [])]
            for ours, aliases in self.names.items()
        }
        return {ours: theirs for ours, theirs in found.items() if theirs}


def _plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())
