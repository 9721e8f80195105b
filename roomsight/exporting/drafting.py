"""A folder that is written out of sight, and appears whole or not at all."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from roomsight.client.output import HARMLESS, WORK_FOLDER
from roomsight.errors import InputError
from roomsight.exporting.records import EXPORT_FILE


@contextlib.contextmanager
def drafted(out: Path) -> Iterator[Path]:
    """`out` is new or empty. What a killed export left is hidden, and the next one clears it."""
    whole = out.resolve()
    # A folder that is already there may be a mount, which cannot be replaced.
    hidden = (whole if whole.is_dir() else whole.parent) / f".{whole.name[:200]}.unfinished"
    _check(out, hidden)
    try:
        hidden.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(hidden / "lock").acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{out}: another export is writing this folder") from None
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error.strerror})") from None
    draft = hidden / "files"
    with lock:
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            yield draft
            _check(out, hidden)
            _publish(draft, whole)
        finally:
            shutil.rmtree(hidden, ignore_errors=True)


def _check(out: Path, hidden: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file; give a new or empty folder")
    allowed = HARMLESS - {WORK_FOLDER} | {hidden.name}
    if out.exists() and {entry.name for entry in out.iterdir()} - allowed:
        raise InputError(f"{out}: already holds other files; give a new or empty folder")


def _publish(draft: Path, out: Path) -> None:
    if not out.exists():
        draft.rename(out)
        return
    for entry in sorted(draft.iterdir(), key=lambda one: (one.name == EXPORT_FILE, one.is_file())):
        entry.rename(out / entry.name)
