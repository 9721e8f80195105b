"""Reading the folder that `evaluate` and `score --out` write."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from roomsight.dataset import StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.records.evaluation import (
    RUN_FILE,
    RUN_ITEMS_FILE,
    RunItem,
    RunRecord,
    RunSettings,
)
from roomsight.records.scoring import ScoreSummary
from roomsight.records.stored import read_stored


class Run:
    """A finished run. Iterating streams its items, in the benchmark's order."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.record = _read_record(self.path)

    @property
    def settings(self) -> RunSettings:
        return self.record.settings

    @property
    def summary(self) -> ScoreSummary:
        return self.record.summary

    def __iter__(self) -> Iterator[RunItem]:
        path = self.path / RUN_ITEMS_FILE
        if not path.is_file():
            raise InputError(f"{path}: is missing")
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield RunItem.model_validate_json(line)
                except ValidationError as error:
                    raise InputError(f"{path}: line {number}: {describe_invalid(error)}") from None

    def file(self, name: str | None) -> Path | None:
        """An item's picture. None if it is missing, or its path leads out of the folder."""
        if not name or "\0" in name:
            return None
        path = (self.path / name).resolve()
        return path if path.is_relative_to(self.path.resolve()) and path.is_file() else None

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"


def is_run(path: Path) -> bool:
    return (path / RUN_FILE).is_file()


def _read_record(folder: Path) -> RunRecord:
    path = folder / RUN_FILE
    if not is_run(folder):
        raise InputError(f"{folder}: is not a finished run: it has no {RUN_FILE}")
    return read_stored(path, RunRecord, "run")
