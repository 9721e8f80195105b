"""Libraries of real models live on this machine, and a job uploads the one that it uses."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from roomsight.dataset import StrPath
from roomsight.errors import InputError
from roomsight.inputs import put_library
from roomsight.jobs.runner import OnProgress
from roomsight.records.assets import BUNDLED_LIBRARY, LibrarySummary
from roomsight.records.generation import Input
from roomsight.services import LocalLibraries, find_service
from roomsight.store import Store
from roomsight.store.folder import replacing


class Assets:
    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress

    def add(self, paths: StrPath | Sequence[StrPath], *, name: str | None = None) -> LibrarySummary:
        """Each path is a `.sh3f` file, a catalogue of GLB files, or a folder that holds either."""
        given = [Path(paths)] if isinstance(paths, str | os.PathLike) else [*map(Path, paths)]
        if not given:
            raise InputError("paths: the list is empty")
        return _local().add(_name_for(given) if name is None else name, given, self._on_progress)

    def get(self, name: str) -> LibrarySummary:
        return _local().describe(name, self._on_progress)

    def remove(self, name: str) -> None:
        _local().remove(name)

    def sheet(
        self,
        name: str | None = None,
        out: StrPath | None = None,
        *,
        categories: Sequence[str] | None = None,
    ) -> Path:
        """Draw a library's models, or with no name the built-in furniture, in a new file."""
        path = Path(out or f"{name or 'built-in'}.png")
        if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
            raise InputError(f"{path}: should end in .png or .jpg")
        if path.exists():
            raise InputError(f"{path}: already exists; give a new file")
        picture = _local().sheet(name, categories or (), path.suffix.lower(), self._on_progress)
        try:
            with replacing(path) as draft:
                draft.write_bytes(picture)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from None
        return path

    def list(self) -> list[LibrarySummary]:
        return _local().all()


def stage_local_library(
    staged: Store,
    name: str,
    on_progress: OnProgress = lambda _: None,
    on_server: Callable[[str], Input | None] | None = None,
) -> Input:
    """One that was added comes first, then the stack's own, then this machine's Debian one."""
    is_bundled = name == BUNDLED_LIBRARY and not _local().added(name)
    if is_bundled and on_server and (theirs := on_server(name)):
        return theirs
    return put_library(staged, name, _local().find(name, on_progress))


def _local() -> LocalLibraries:
    libraries = find_service("sim").libraries
    assert libraries is not None
    return libraries


def _name_for(paths: Sequence[Path]) -> str:
    first = paths[0].resolve()
    is_named = len(paths) == 1 and first.suffix.lower() == ".sh3f"
    folder = first if first.is_dir() else first.parent
    if not is_named and folder.parts[-2:] == (BUNDLED_LIBRARY, "furniture"):
        return BUNDLED_LIBRARY
    words = first.stem if is_named else folder.name
    return re.sub(r"[^a-z0-9_-]+", "-", words.lower()).strip("-_")[:60] or "models"
