"""Which items of several datasets go into an export, and under which ids."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import NamedTuple

from roomsight.benchmarks.families import named
from roomsight.benchmarks.layouts import vsi
from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.exporting.houses import Houses, unused
from roomsight.exporting.labels import Label
from roomsight.exporting.media import MediaFiles
from roomsight.exporting.records import ExportSettings
from roomsight.hashing import derive_seed, hash_values
from roomsight.records.item import SPLITS, Item, Split
from roomsight.store.base import checked_key

_PREFIXES = {"mmsi-bench": "mmsi", "space-10": "space10", "osr-bench": "osr"}
"""Where `generate --like` has another name for a benchmark than its families' prefix."""


class Place(NamedTuple):
    split: Split
    dataset: int
    position: int


class _Candidate(NamedTuple):
    place: Place
    id: str
    family: str


@dataclass
class Choice:
    ids: dict[Place, str] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    most_options: int = 0


def placed(datasets: Sequence[Dataset], splits: Iterable[Split]) -> Iterator[tuple[Place, Item]]:
    for split in splits:
        for number, dataset in enumerate(datasets):
            for position, item in enumerate(dataset.items(split)):
                yield Place(split, number, position), item


def choose(
    datasets: Sequence[Dataset],
    houses: Houses,
    media: MediaFiles,
    settings: ExportSettings,
    labels: Mapping[str, Label] | None,
) -> Choice:
    """With `labels`, training items that have none are left out."""
    _check_families(datasets, settings.families)
    choice, candidates, taken, seen = Choice(), [], set[str](), set[str]()
    renamed = labelled = 0
    for place, item in placed(datasets, (s for s in SPLITS if s in (settings.splits or SPLITS))):
        house = houses.of(place.dataset, item.scene)
        if not _is_wanted(item.family, house.origin, settings):
            continue
        if place.split == "train" and houses.is_held_out_elsewhere(place.dataset, house):
            choice.left_out["another dataset keeps the house for val or test"] += 1
            continue
        if houses.is_shared(item.scene):
            if (content := _content(datasets[place.dataset], item, media)) in seen:
                choice.left_out["the same as an item of an earlier dataset"] += 1
                continue
            seen.add(content)
        if labels is not None and place.split == "train":
            label = labels.get(item.id)
            if not label or not label.answer:
                reason = "the model's reply could not be read" if label else "not in the labels"
                choice.left_out[reason] += 1
                continue
            if item.id in taken:
                raise InputError(
                    f"{label.place}: two different items have the id {item.id}, so this label "
                    "could be for either; export one dataset at a time"
                )
            label.check(item)
            labelled += 1
        renamed += item.id in taken
        taken.add(name := unused(item.id, taken))
        house.splits.add(place.split)
        choice.most_options = max(choice.most_options, len(item.options or ()))
        candidates.append(_Candidate(place, name, item.family))
    _check_sources(houses.origins(), settings.sources)
    if labels is not None and not labelled:
        file = next(iter(labels.values())).file
        raise InputError(f"{file}: answers none of the training items that were asked for")
    if not candidates:
        causes = "; ".join(choice.left_out) or "no item passes all the filters"
        raise InputError(f"{causes}, so there is nothing to export")
    choice.ids = {one.place: one.id for one in _limited(candidates, settings)}
    if settings.limit and settings.limit > len(candidates):
        choice.notes.append(f"Only {len(candidates):,} of the {settings.limit:,} items were there.")
    if renamed:
        choice.notes.append(f"{renamed:,} ids were already in use, and end in ~2, ~3 and so on.")
    if leaks := houses.in_two_splits():
        choice.notes.append(f"A test on this is not fair: {named(leaks)} are in two splits.")
    return choice


def _is_wanted(family: str, origin: str, settings: ExportSettings) -> bool:
    families, sources = settings.families, settings.sources
    return (not families or any(_is_of(family, name) for name in families)) and (
        not sources or any(_is_from(origin, name) for name in sources)
    )


def _is_of(family: str, name: str) -> bool:
    """`name` is a family, a pattern or a benchmark."""
    if name == "vsi-bench":
        return family in vsi.FAMILIES
    return fnmatchcase(family, name) or family.startswith(f"{_PREFIXES.get(name, name)}/")


def _is_from(origin: str, name: str) -> bool:
    return f"{origin}/".casefold().startswith(f"{name}/".casefold())


def _check_families(datasets: Sequence[Dataset], wanted: Sequence[str]) -> None:
    known = sorted({family for one in datasets for family in one.manifest.counts.by_family})
    for name in wanted:
        if not any(_is_of(family, name) for family in known):
            raise InputError(f"--family: there is no {name!r} (there is: {', '.join(known)})")


def _check_sources(known: Collection[str], wanted: Sequence[str]) -> None:
    for name in wanted:
        if known and not any(_is_from(origin, name) for origin in known):
            there = ", ".join(sorted(known))
            raise InputError(f"--source: no house is from {name!r} (they are from: {there})")


def _content(dataset: Dataset, item: Item, media: MediaFiles) -> str:
    pictures = (*item.images, *(item.option_images or ()))
    names = [media.name(dataset.path / checked_key(picture)) for picture in pictures]
    return hash_values(item.id, item.question, item.options, item.answer, names)


def _limited(candidates: list[_Candidate], settings: ExportSettings) -> list[_Candidate]:
    """Each split and family keeps its share, and a higher limit keeps the items of a lower one."""
    if settings.limit is None or settings.limit >= len(candidates):
        return candidates
    groups: dict[tuple[str, str], list[tuple[int, _Candidate]]] = {}
    for one in candidates:
        draw = derive_seed(settings.seed, one.id)
        groups.setdefault((one.place.split, one.family), []).append((draw, one))
    # A group's offset is random, or every small group would wait for the same turn.
    turns = [
        ((rank + derive_seed(settings.seed, *key) / 2**48) / len(group), one)
        for key, group in groups.items()
        for rank, (_, one) in enumerate(sorted(group))
    ]
    return [one for _, one in sorted(turns)[: settings.limit]]
