"""Where this machine keeps its libraries: one file each, in the user's data folder."""

import os
import re
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

import filelock
import platformdirs

from roomsight.errors import InputError, NotFoundError
from roomsight.hashing import hash_bytes, hash_values
from roomsight.inputs import put_library
from roomsight.jobs.runner import OnProgress
from roomsight.records.assets import BUNDLED_LIBRARY, LibrarySummary
from roomsight.records.generation import Input
from roomsight.records.job import Progress
from roomsight.store import Store
from roomsight.store.folder import replacing
from svc_sim.assets.libraries.library import Library

_SUFFIX = ".zip"
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")
_DEBIAN_FOLDER = "/usr/share/sweethome3d/furniture"
_DEBIAN_FILES = ("BlendSwap-CC-0", "BlendSwap-CC-BY", "KatorLegaz", "Scopia")
_CONVERSION = 1
"""Raise this when a change to the code should convert Debian's libraries again."""


def _quiet(_: Progress) -> None:
    pass


def open_named_library(name: str, on_progress: OnProgress = _quiet) -> Library:
    return Library(name, find_library(name, on_progress).read_bytes())


def find_library(name: str, on_progress: OnProgress = _quiet) -> Path:
    """One that was added, or else Debian's, which is converted when it is first wanted."""
    if (added := added_library(name)) is not None:
        return added
    if name == BUNDLED_LIBRARY:
        return bundled_library(on_progress)
    known = ", ".join(library_names()) or "none"
    raise InputError(f"there is no library {name!r} (known: {known}); see `roomsight assets add`")


def added_library(name: str) -> Path | None:
    return _path(name) if _path(name).is_file() else None


def bundled_library(on_progress: OnProgress = _quiet) -> Path:
    path = _bundled_path()
    if not path.is_file():
        notice = "Converting Debian's Sweet Home 3D models. This is done once."
        on_progress(Progress(stage="models", done=0, total=0, notices=(notice,)))
        with _lock(path):
            if not path.is_file():
                _convert(_debian_files(), path, on_progress)
    return path


def share_bundled_library(store: Store) -> Input:
    """Debian's library as an upload. The store keeps it, so a new container need not convert."""
    note = f"libraries/{_bundled_path().stem}.json"
    if not (store.exists(note) and store.exists(store.load(note, Input).key)):
        store.save(note, put_library(store, BUNDLED_LIBRARY, bundled_library()))
    return store.load(note, Input)


def list_libraries() -> list[LibrarySummary]:
    """It converts nothing."""
    return [
        describe_library(name)
        if added_library(name) or _bundled_path().is_file()
        else LibrarySummary(name=name, path=str(_debian_files()[0].parent))
        for name in library_names()
    ]


def library_names() -> list[str]:
    added = {path.stem for path in _folder().glob(f"*{_SUFFIX}") if _NAME.fullmatch(path.stem)}
    return sorted(added | ({BUNDLED_LIBRARY} if _debian_files() else set()))


def add_library(name: str, paths: Sequence[Path], on_progress: OnProgress) -> LibrarySummary:
    with _lock(_path(name)):
        if added_library(name):
            raise InputError(f"there is already a library {name!r}; remove it, or give a new name")
        _convert(paths, _path(name), on_progress)
    return describe_library(name)


def describe_library(name: str, on_progress: OnProgress = _quiet) -> LibrarySummary:
    path = find_library(name, on_progress)
    library = Library(name, data := path.read_bytes())
    return LibrarySummary(
        name=name,
        path=str(path),
        sha256=hash_bytes(data),
        models=tuple(library.models.values()),
        left_out=library.left_out,
    )


def remove_library(name: str) -> None:
    if (path := added_library(name)) is None:
        raise InputError(f"no library {name!r} was added")
    path.unlink()


def _convert(paths: Sequence[Path], target: Path, on_progress: OnProgress) -> None:
    from svc_sim.assets.libraries.converting import convert

    with replacing(target) as draft, draft.open("wb") as file:
        convert(paths, file, on_progress)


def _bundled_path() -> Path:
    files = _debian_files()
    if not files:
        raise NotFoundError(
            f"{BUNDLED_LIBRARY} needs Debian's package: apt-get install sweethome3d-furniture. "
            "Elsewhere, add Sweet Home 3D's .sh3f files with `roomsight assets add`"
        )
    table = hash_bytes(resources.files(__package__).joinpath("debian.yaml").read_bytes())
    stamps = [(file.name, file.stat().st_size, int(file.stat().st_mtime)) for file in files]
    version = hash_values(_CONVERSION, table, stamps)[:16]
    return _folder() / "converted" / f"{BUNDLED_LIBRARY}-{version}{_SUFFIX}"


def _lock(path: Path) -> filelock.BaseFileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    return filelock.FileLock(path.with_name(".lock"))


def _path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        advice = "up to 60 small letters, digits, - and _. Add files with `roomsight assets add`"
        raise InputError(f"{name!r} is not a library's name, which is {advice}")
    return _folder() / f"{name}{_SUFFIX}"


def _folder() -> Path:
    given = os.environ.get("ROOMSIGHT_ASSETS_DIR")
    return Path(given) if given else platformdirs.user_data_path("roomsight", False) / "assets"


def _debian_files() -> list[Path]:
    folder = Path(os.environ.get("ROOMSIGHT_SWEETHOME3D_DIR") or _DEBIAN_FOLDER)
    return [path for name in _DEBIAN_FILES if (path := folder / f"{name}.sh3f").is_file()]
