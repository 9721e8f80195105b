"""The folder that a dataset is made in. It belongs to one job, and nothing in it is overwritten."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.jobs.records import load_job, record_key
from roomsight.records.generation import GenerateSpec
from roomsight.records.manifest import MANIFEST
from roomsight.store import FolderStore
from roomsight.store.base import checked_key
from roomsight.store.folder import remove_drafts

WORK_FOLDER = ".roomsight"
_OWNER, _RESULT = "owner", "result"
HARMLESS = {WORK_FOLDER, ".DS_Store", "Thumbs.db", "lost+found"}


def require_empty(folder: Path) -> None:
    if folder.is_file():
        raise InputError(f"{folder}: is a file; give a new or empty folder")
    if folder.is_dir() and {entry.name for entry in folder.iterdir()} - HARMLESS:
        raise InputError(f"{folder}: already holds other files; give a new or empty folder")


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = FolderStore(path / WORK_FOLDER)

    @property
    def is_finished(self) -> bool:
        return (self.path / MANIFEST).is_file()

    def check(self, job: str, spec: GenerateSpec | None = None) -> None:
        """Refuse a folder that holds anything but this job. Writes nothing."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path}: is a file; give a new or empty folder")
        if not self.path.exists():
            return
        owner = self.owner
        if owner is None and {entry.name for entry in self.path.iterdir()} - HARMLESS:
            raise InputError(f"{self.path}: already holds other files; give a new or empty folder")
        if owner not in (None, job):
            changed = ""
            if spec and owner and self.store.exists(record_key(owner)):
                old = GenerateSpec.model_validate(load_job(self.store, owner).spec)
                changed = _differences(old, spec)
            raise InputError(
                f"{self.path}: was made with other settings{changed}. Choose a new folder, "
                f"and add --reuse {self.path} to start from this one's finished steps."
            )

    @contextlib.contextmanager
    def claim(self, job: str, spec: GenerateSpec | None = None) -> Iterator[None]:
        """Hold the folder against other runs. Bad input leaves a new folder as it was found."""
        self.check(job, spec)
        existed, had_work = self.path.exists(), self.store.root.exists()
        try:
            self.store.root.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.store.root / "lock").acquire(timeout=0)
        except filelock.Timeout:
            raise InputError(f"{self.path}: another run is using this folder") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror})") from None
        with lock:
            self.check(job, spec)
            remove_drafts(self.path)
            self.store.put(_OWNER, job.encode())
            try:
                yield
            except InputError:
                if not had_work and {entry.name for entry in self.path.iterdir()} <= HARMLESS:
                    shutil.rmtree(self.store.root, ignore_errors=True)
                    if not existed:
                        shutil.rmtree(self.path, ignore_errors=True)
                raise

    def expect(self, result: str) -> None:
        """Refuse to mix a job's new result into a folder that holds its earlier one."""
        is_other = self.store.exists(_RESULT) and self.store.get(_RESULT).decode() != result
        if is_other and self.is_finished:
            raise InputError(
                f"{self.path}: holds an earlier result of this job, which has since been resumed "
                "or recomputed. Choose a new folder."
            )
        self.store.put(_RESULT, result.encode())

    def place_for(self, name: str) -> Path | None:
        """Where a file of the result goes. None if the user may have edited it since."""
        path = self.path / checked_key(name)
        return None if path.exists() and self.is_finished else path

    @property
    def owner(self) -> str | None:
        """The job that has claimed it."""
        if self.store.exists(_OWNER):
            return self.store.get(_OWNER).decode()
        with contextlib.suppress(InputError):
            return Dataset(self.path).manifest.job
        return None


def _differences(old: GenerateSpec, new: GenerateSpec) -> str:
    before, after = ({**dict(spec), **dict(spec.capture), "capture": None} for spec in (old, new))
    changes = [
        f"{name} was {before[name]}, now {after[name]}"
        if isinstance(before[name], int | str) and isinstance(after[name], int | str)
        else name.replace("_", " ")
        for name in before
        if before[name] != after[name]
    ]
    return f" ({'; '.join(changes)})" if changes else ""
