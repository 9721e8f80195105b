"""Reading a dataset folder."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.inputs import docstring_of
from roomsight.records.item import SPLITS, Item, Split
from roomsight.records.manifest import MANIFEST, Manifest
from roomsight.records.scene import Scene
from roomsight.records.stored import parse_stored
from roomsight.store.base import checked_key

StrPath = str | PathLike[str]


class Dataset:
    """A finished dataset. Items are streamed from disk, so any size can be iterated."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        if not self.path.is_dir():
            raise InputError(
                f"{self.path}: {'is not a' if self.path.exists() else 'no such'} folder"
            )
        if not (self.path / MANIFEST).is_file():
            raise InputError(f"{self.path}: has no {MANIFEST}, so it is not a finished dataset")
        self.manifest = parse_manifest(self._read(MANIFEST), self.path / MANIFEST)

    def __len__(self) -> int:
        return self.manifest.counts.items

    def __iter__(self) -> Iterator[Item]:
        return self.items()

    def __repr__(self) -> str:
        return f"Dataset({str(self.path)!r}, {len(self)} items)"

    @property
    def report(self) -> Path:
        return self.path / "report.html"

    def items(self, split: Split | None = None, family: str | None = None) -> Iterator[Item]:
        if split not in (None, *SPLITS):
            raise InputError(f"there is no split {split!r}; use train, val or test")
        items = (item for name in SPLITS if split in (None, name) for item in self._split(name))
        return (item for item in items if family in (None, item.family))

    def scene(self, scene_id: str) -> Scene:
        path = f"scenes/{scene_id}/scene.json"
        try:
            return Scene.model_validate_json(self._read(path))
        except ValidationError as error:
            raise InputError(f"{self.path / path}: {describe_invalid(error)}") from None

    def images(self, item: Item) -> list[Path]:
        return [self.path / checked_key(image) for image in item.images]

    def definition(self, program: str) -> str:
        """What one of its programs takes its question to mean."""
        return docstring_of(self._read(f"programs/{program}.py").decode("utf-8", "replace"))

    def _split(self, split: Split) -> Iterator[Item]:
        path = self.path / f"{split}.jsonl"
        if not path.is_file():
            if self.manifest.counts.by_split.get(split):
                raise InputError(f"{path}: no such file")
            return
        with path.open(encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield Item.model_validate_json(line)
                except ValidationError as error:
                    raise InputError(f"{path}: line {number}: {describe_invalid(error)}") from None

    def _read(self, path: str) -> bytes:
        try:
            return (self.path / checked_key(path)).read_bytes()
        except OSError as error:
            raise InputError(f"{self.path / path}: cannot be read ({error.strerror})") from None


def parse_manifest(data: bytes, place: object) -> Manifest:
    return parse_stored(data, Manifest, "dataset", place, "is not a Roomsight manifest: ")
