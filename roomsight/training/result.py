"""Reading the folder that `train` writes."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from roomsight.comparing.records import Comparison, Difference, Figure
from roomsight.dataset import StrPath
from roomsight.errors import InputError
from roomsight.records.base import Record
from roomsight.records.stored import read_stored
from roomsight.records.training import (
    ADAPTER_FILE,
    MERGED_FOLDER,
    TRAINING_FILE,
    TRAINING_FORMAT,
    TUNED,
    AdapterRecord,
    TrainSettings,
)
from roomsight.run import Run

REPORT_FOLDER = "report"


class Tested(Record):
    """One model on the test houses. Scores are out of 100, and intervals are at 95%."""

    overall: Figure
    by_family: dict[str, Figure]


class Spread(Record):
    """Of the tuned models' overall scores."""

    seeds: int
    mean: float
    standard_deviation: float


class TrainingRecord(Record):
    """`training.json`. It is written last."""

    format_version: int = TRAINING_FORMAT
    tool_version: str
    job: str
    settings: TrainSettings
    datasets: tuple[str, ...]
    examples: int
    steps: int
    questions: int = 0
    test_houses: int = 0
    scores: dict[str, Tested] = Field(default_factory=dict)
    """Of `before`, `tuned`, any `tuned-seed-N` and any `control`."""
    gains: dict[str, Difference] = Field(default_factory=dict)
    """`tuned` less each of the others, on the same questions."""
    spread: Spread | None = None
    notes: tuple[str, ...] = ()

    def with_scores(self, found: Comparison, names: Sequence[str]) -> "TrainingRecord":
        by_name = {
            run.name: Tested(overall=run.overall, by_family=run.by_family) for run in found.runs
        }
        gains = {pair.second: pair.difference for pair in found.pairs if pair.first == TUNED}
        gains |= {p.first: _reversed(p.difference) for p in found.pairs if p.second == TUNED}
        tuned = [by_name[name].overall.score for name in names if name.startswith(TUNED)]
        spread = None
        if len(tuned) > 1:
            mean, deviation = statistics.fmean(tuned), statistics.stdev(tuned)
            spread = Spread(seeds=len(tuned), mean=mean, standard_deviation=deviation)
        return self.model_copy(
            update={
                "questions": found.questions,
                "test_houses": found.scenes,
                "scores": {name: by_name[name] for name in names},
                "gains": {name: gains[name] for name in names if name in gains},
                "spread": spread,
            }
        )


class Training:
    """A finished training."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.record = read_stored(self.path / TRAINING_FILE, TrainingRecord, "training")

    @property
    def adapter(self) -> Path:
        """Of the first seed. `evaluate` and `train` take it as their `model`."""
        return self.path / self.record.settings.arms[0].folder

    @property
    def merged(self) -> Path | None:
        return self.path / MERGED_FOLDER if self.record.settings.merge else None

    @property
    def report(self) -> Path | None:
        return self.path / REPORT_FOLDER / "report.html" if self.record.scores else None

    @property
    def runs(self) -> dict[str, Run]:
        return {name: Run(run_folder(self.path, name)) for name in self.record.scores}

    def __repr__(self) -> str:
        return f"Training({str(self.path)!r})"


def run_folder(training: Path, name: str) -> Path:
    return training / "runs" / name


def read_adapter(folder: Path) -> AdapterRecord:
    if not (folder / ADAPTER_FILE).is_file():
        raise InputError(
            f"{folder}: has no {ADAPTER_FILE}, so it is not an adapter that train wrote"
        )
    return read_stored(folder / ADAPTER_FILE, AdapterRecord, "training")


def _reversed(gap: Difference) -> Difference:
    low, high = (None if end is None else 0 - end for end in (gap.high, gap.low))
    return Difference(points=0 - gap.points, low=low, high=high, p=gap.p)
