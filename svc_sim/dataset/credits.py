"""Who made the real models that a dataset shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from roomsight.records.scene import Credit


@dataclass(frozen=True, order=True)
class Attribution:
    licence: str
    author: str
    library: str
    titles: tuple[str, ...]


def attributions(credits: Iterable[Credit]) -> list[Attribution]:
    """The credits of any number of scenes, grouped by licence and author."""
    titles: dict[tuple[str, str, str], set[str]] = {}
    for credit in credits:
        titles.setdefault((credit.licence, credit.author, credit.library), set()).add(credit.title)
    return sorted(Attribution(*key, tuple(sorted(own))) for key, own in titles.items())
