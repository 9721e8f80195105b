"""The folder that a dataset is made in. It belongs to one job, and nothing in it is overwritten."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.jobs.records import job_id, load_job
from roomsight.jobs.steps import files_prefix
from roomsight.records.generation import GENERATE_JOB, GenerateSpec
from roomsight.records.job import JobResult
from roomsight.records.manifest import MANIFEST
from roomsight.store import FolderStore, Store
from roomsight.store.folder import remove_drafts

WORK_FOLDER = ".roomsight"
_HARMLESS = {WORK_FOLDER, ".DS_Store", "Thumbs.db", "lost+found"}


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = FolderStore(path / WORK_FOLDER)

    @property
    def is_finished(self) -> bool:
        return (self.path / MANIFEST).is_file()

    def check(self, spec: GenerateSpec) -> None:
        """Refuse a folder that holds anything but this job. Writes nothing."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path}: is a file; give a new or empty folder")
        if not self.path.exists():
            return
        wanted = job_id(GENERATE_JOB, spec)
        jobs = {key.split("/")[1] for key in self.store.keys("jobs/")}
        changed = ""
        if not jobs and self.is_finished:
            with contextlib.suppress(InputError):
                jobs = {Dataset(self.path).manifest.job}
        elif jobs - {wanted}:
            changed = _differences(
                GenerateSpec.model_validate(load_job(self.store, min(jobs)).spec), spec
            )
        if jobs - {wanted}:
            raise InputError(
                f"{self.path}: was made with other settings{changed}. Choose a new folder, "
                f"and add --reuse {self.path} to start from this one's finished steps."
            )
        if not jobs and {entry.name for entry in self.path.iterdir()} - _HARMLESS:
            raise InputError(f"{self.path}: already holds other files; give a new or empty folder")

    @contextlib.contextmanager
    def claim(self, spec: GenerateSpec) -> Iterator[None]:
        """Hold the folder against other runs. Bad input leaves a new folder as it was found."""
        self.check(spec)
        existed, had_work = self.path.exists(), self.store.root.exists()
        try:
            self.store.root.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.store.root / "lock").acquire(timeout=0)
        except filelock.Timeout:
            raise InputError(f"{self.path}: another run is using this folder") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror})") from None
        try:
            with lock:
                self.check(spec)
                remove_drafts(self.path)
                yield
        except InputError:
            if not had_work:
                shutil.rmtree(self.store.root if existed else self.path, ignore_errors=True)
            raise

    def deliver(self, result: JobResult, source: Store) -> None:
        """Put the job's files in place. The manifest comes last: it says that all are there."""
        files = {
            key.removeprefix(prefix): key
            for prefix in map(files_prefix, result.steps)
            for key in source.keys(prefix)
        }
        keep_existing = self.is_finished
        for name in sorted(files, key=lambda name: name == MANIFEST):
            if not (keep_existing and (self.path / name).exists()):
                source.download(files[name], self.path / name)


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
