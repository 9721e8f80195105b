"""Finding a benchmark's files, and telling its layout."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from roomsight.benchmarks import hub
from roomsight.benchmarks.layout import Entry, Layout
from roomsight.benchmarks.layouts import BUILT_IN, own, provise
from roomsight.benchmarks.mapped import mapped_layout
from roomsight.benchmarks.media import Media
from roomsight.benchmarks.rows import column_names
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.plugins import added
from roomsight.records.building import MAPPED, BenchmarkMapping
from roomsight.records.item import SPLITS
from roomsight.records.manifest import MANIFEST
from roomsight.records.scoring import BenchmarkItem

_MOST_DEPTH, _MOST_MAPPED_DEPTH = 3, 12
_FILES_NAMED = 4


@dataclass(frozen=True)
class Benchmark:
    name: str
    reader: Layout
    files: Sequence[Path]
    media: Media
    notes: tuple[str, ...] = ()
    repository: tuple[str, str | None] | None = None
    """Its Hugging Face id and revision, if it came from there."""

    @property
    def layout(self) -> str:
        return self.reader.name

    def items(self, pictures: bool = False, brief: bool = False) -> Iterator[BenchmarkItem]:
        """With `pictures`, those that a row itself holds can be read until the next item.

        With `brief`, what is needed only to ask a model may be left out.
        """
        names = self.reader.columns.names
        skipped = [] if pictures else [*self.reader.picture_columns]
        skipped += self.reader.asking_columns if brief else []
        kept = {ours: theirs for ours, theirs in names.items() if ours not in skipped}
        wanted = replace(self.reader.columns, names=kept)
        rows = ((file, row) for file in self.files for row in self.reader.rows(file, wanted))
        seen: set[str] = set()
        for position, (file, row) in enumerate(rows):
            entry = Entry(row.place, row.cells, position, file, len(self.files) == 1, self.media)
            try:
                item = self.reader.item(entry)
            except ValidationError as error:
                raise entry.fault(describe_invalid(error)) from None
            if item.id in seen:
                raise entry.fault(f"the id {item.id!r} is also that of an earlier question")
            seen.add(item.id)
            yield item
            self.media.forget()
        if not seen:
            raise InputError(f"{self.files[0]}: holds no questions")


@cache
def layouts() -> dict[str, Layout]:
    return {one.name: one for one in (*BUILT_IN, *added("roomsight.benchmarks", Layout))}


class UnknownLayoutError(InputError):
    """No reader fits, though a mapping might."""


def open_benchmark(
    source: StrPath,
    format: str | None = None,
    media: StrPath | None = None,
    mapping: BenchmarkMapping | None = None,
) -> Benchmark:
    """`source` is a file, a folder or a Hugging Face dataset id. `media` holds more pictures.

    A `mapping` reads it in the place of any layout's own reader.
    """
    if format == MAPPED and not mapping:
        raise UnknownLayoutError(f"--format {MAPPED} needs the --protocols that hold its mapping")
    if format not in (None, MAPPED, *layouts()):
        raise InputError(f"there is no format {format!r}; use one of: {', '.join(layouts())}")
    if media is not None and not Path(media).is_dir():
        raise InputError(f"{media}: no such folder")
    path, repository = locate(source, pictures=mapping is not None)
    chosen = layouts().get(format or "")
    notes: tuple[str, ...] = ()
    if mapping:
        reader, files = mapped_layout(mapping), _mapped_files(path, mapping.files)
    elif path.is_dir():
        reader, files, notes = _in_folder(path, chosen)
    elif path.name in (provise.PACKAGE_FILE, MANIFEST) and path.is_file():
        reader, files, notes = _in_folder(path.parent, chosen)
    else:
        reader, files, notes = chosen or _layout_of(path), [path], ()
    if reader is provise.LAYOUT and not chosen and provise.is_spatialgen(files[0]):
        reader = provise.SPATIALGEN
    folder = path if path.is_dir() else path.parent
    roots = [*([Path(media)] if media else []), folder, *sorted({f.parent for f in files[:50]})]
    if reader.rule == provise.LAYOUT.rule:
        roots += provise.media_folders(folder)
    # A snapshot in Hugging Face's cache is made of links to the blobs beside it.
    caches = [up.parent for up in folder.absolute().parents if up.name == "snapshots"]
    blobs = [top / "blobs" for cache in caches for top in (cache, cache.parent)]
    name = repository[0] if repository else path.resolve().name if path.is_dir() else path.name
    found = Benchmark(name, reader, files, Media(roots, blobs), notes)
    if not repository:
        return found
    # The pictures that are fetched later must be of the same commit.
    note = f"{name} is at commit {path.name[:12]}."
    return replace(found, repository=(name, path.name), notes=(*notes, note))


def locate(source: StrPath, pictures: bool) -> tuple[Path, tuple[str, str | None] | None]:
    """Where it is on this machine, and its Hugging Face id and revision if it has them."""
    known = [name for layout in layouts().values() for name in layout.hub_ids]
    repository = hub.hub_id(os.fspath(source), known)
    return hub.download(*repository, pictures=pictures) if repository else Path(source), repository


def _mapped_files(path: Path, patterns: Sequence[str]) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = {file.relative_to(path).as_posix().casefold(): file for file in data_files(path)}
    chosen: dict[Path, None] = {}
    for pattern in (one.casefold().removeprefix("./") for one in patterns or ["*"]):
        fitting = [
            file for name, file in found.items() if name == pattern or fnmatch(name, pattern)
        ]
        if not fitting:
            raise InputError(f"{path}: has no table or JSON file that fits {pattern[:200]!r}")
        chosen |= dict.fromkeys(fitting)
    return list(chosen)


def _layout_of(path: Path) -> Layout:
    names = column_names(path)
    for layout in layouts().values():
        if any(names.issuperset(signature.split()) for signature in layout.signatures):
            return layout
    raise UnknownLayoutError(
        f"{path}: its columns fit no known benchmark; give --format, one of: {', '.join(layouts())}"
        "; or adapt it with `roomsight protocols build`"
    )


def _in_folder(folder: Path, chosen: Layout | None) -> tuple[Layout, list[Path], tuple[str, ...]]:
    if chosen in (None, own.LAYOUT) and (folder / MANIFEST).is_file() and _is_ours(folder):
        counts = Dataset(folder).manifest.counts.by_split
        files = [folder / f"{split}.jsonl" for split in SPLITS if counts.get(split)]
        if not files:
            raise InputError(f"{folder}: holds no questions")
        return own.LAYOUT, files, ()
    if data := provise.data_file(folder):
        return chosen or provise.LAYOUT, [data], ()
    by_layout: dict[str, list[Path]] = {}
    faults: list[InputError] = []
    for file in data_files(folder, _MOST_DEPTH):
        try:
            by_layout.setdefault(_layout_of(file).name, []).append(file)
        except InputError as error:
            faults.append(error)
    if chosen is None and len(by_layout) > 1:
        raise InputError(f"{folder}: holds {' and '.join(by_layout)}; give one file, or --format")
    if not by_layout or (chosen and chosen.name not in by_layout):
        cause = f" ({faults[0]})" if faults else ""
        raise (InputError if chosen else UnknownLayoutError)(
            f"{folder}: holds no {chosen.name if chosen else 'known'} benchmark{cause}"
        )
    reader = chosen or layouts()[next(iter(by_layout))]
    found = by_layout[reader.name]
    fitting = ([f for f in found if fnmatch(f.name.lower(), p)] for p in (*reader.files, "*"))
    files = next(filter(None, fitting))
    note = f"Read {_named(files, folder)}"
    if left := sorted(set(found) - set(files)):
        note += f", and not {_named(left, folder)}"
    if unread := [str(fault) for fault in faults if "fit no known" not in str(fault)]:
        note += f". {len(unread)} could not be read, such as {unread[0]}"
    return reader, files, (f"{note}.",)


def _is_ours(folder: Path) -> bool:
    has_split = any((folder / f"{split}.jsonl").is_file() for split in SPLITS)
    return has_split and "format_version" in column_names(folder / MANIFEST)


def data_files(folder: Path, depth: int = _MOST_MAPPED_DEPTH) -> Iterator[Path]:
    """Workbooks count only where there is no other table: beside one they are notes or results."""
    tables = list(_files(folder, depth, hub.DATA_SUFFIXES))
    yield from tables or _files(folder, depth, (".xlsx",))


def _files(folder: Path, depth: int, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for top, folders, names in os.walk(folder):
        is_deep = len(Path(top).relative_to(folder).parts) >= depth
        folders[:] = [] if is_deep else sorted(name for name in folders if name[0] != ".")
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not name.startswith((".", "~$")):
                yield Path(top) / name


def _named(files: Sequence[Path], folder: Path) -> str:
    names = ", ".join(file.relative_to(folder).as_posix() for file in files[:_FILES_NAMED])
    return f"{len(files)} files such as {files[0].name}" if len(files) > _FILES_NAMED else names
