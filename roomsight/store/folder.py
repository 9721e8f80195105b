"""An artifact store in a folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from roomsight.records.manifest import MANIFEST
from roomsight.store.base import MissingKeyError, Store, checked_key

COPY_BYTES = 2**20
_UNFINISHED = ".unfinished"


class FolderStore(Store):
    def __init__(self, root: Path) -> None:
        self.root = root.absolute()

    def path(self, key: str) -> Path:
        return self.root / checked_key(key)

    def write(self, key: str, stream: IO[bytes], size: int) -> None:
        draft = Draft(self.path(key))
        try:
            shutil.copyfileobj(stream, draft.file, COPY_BYTES)
            draft.finish()
        except BaseException:
            draft.discard()
            raise

    def open(self, key: str) -> IO[bytes]:
        try:
            return self.path(key).open("rb")
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            raise MissingKeyError(key) from None

    def exists(self, key: str) -> bool:
        return self.path(key).is_file()

    def keys(self, prefix: str) -> Iterator[str]:
        top = self.path(prefix.removesuffix("/")) if prefix else self.root
        for folder, _, names in os.walk(top):
            inner = "".join(f"{part}/" for part in Path(folder).relative_to(self.root).parts)
            yield from (inner + name for name in names if not name.endswith(_UNFINISHED))

    def download(self, key: str, path: Path) -> None:
        if not self.exists(key):
            raise MissingKeyError(key)
        with replacing(path) as draft:
            # Pictures are most of a dataset and are seldom edited, so they share their bytes.
            if path.suffix not in (".jpg", ".png") or not _linked(self.path(key), draft):
                shutil.copyfile(self.path(key), draft)
        draft.unlink(missing_ok=True)  # Renaming a link onto the same file leaves both.

    @contextmanager
    def new_bundle(self, key: str) -> Iterator[Store]:
        self.path(key).mkdir(parents=True, exist_ok=True)
        yield FolderStore(self.path(key))

    def read_bundle(self, key: str) -> Iterator[tuple[str, IO[bytes]]]:
        return self.bundle(key).each_file()

    def bundle(self, key: str) -> "FolderStore":
        if not self.path(key).is_dir():
            raise MissingKeyError(key)
        return FolderStore(self.path(key))

    def names(self) -> list[str]:
        """Every key, in the order of a bundle's files."""
        return sorted(self.keys(""), key=lambda name: (name == MANIFEST, name))

    def each_file(self) -> Iterator[tuple[str, IO[bytes]]]:
        for name in self.names():
            with self.open(name) as stream:
                yield name, stream

    def prepare(self) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        if not os.access(self.root, os.W_OK):
            raise PermissionError(f"{self.root} cannot be written")


@contextmanager
def scratch_store() -> Iterator[FolderStore]:
    with tempfile.TemporaryDirectory(prefix="roomsight-") as folder:
        yield FolderStore(Path(folder))


class Draft:
    """An open file that becomes `path` when finished. A job makes thousands, so it is kept lean."""

    def __init__(self, path: Path) -> None:
        self._path, self._draft = path, _draft_for(path)
        try:
            self.file = self._draft.open("wb")
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            self.file = self._draft.open("wb")

    def finish(self) -> None:
        self.file.close()
        os.replace(self._draft, self._path)  # noqa: PTH105 (`Path.replace` parses the path again)

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, closing fails as the write did.
            self.file.close()
        self._draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft file that becomes `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_for(path)
    try:
        yield draft
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def remove_drafts(folder: Path) -> None:
    """Clear what killed writers left. Call it only while nothing else writes there."""
    for draft in folder.rglob(f".*{_UNFINISHED}"):
        draft.unlink(missing_ok=True)


def _draft_for(path: Path) -> Path:
    return path.with_name(f".{os.urandom(16).hex()}{_UNFINISHED}")


def _linked(source: Path, target: Path) -> bool:
    try:
        target.hardlink_to(source)
    except OSError:
        return False
    return True
