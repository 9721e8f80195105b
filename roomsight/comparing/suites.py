"""Several benchmarks' comparisons as one. Scores are out of 100."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from roomsight.comparing.records import Comparison, Figure
from roomsight.records.base import Record
from roomsight.records.evaluation import Mode

SUITE_FORMAT = 1
SUITE_FILE = "suite.json"


class SuiteBenchmark(Record):
    name: str
    questions: int = 0
    protocol_set: str = ""
    """The hash of the protocols that every image model was asked by."""
    protocols: str = ""
    """Their folder, or a ready set's name."""
    comparison: str = ""
    """Its folder. Empty if no run of it ended."""
    notes: tuple[str, ...] = ()


class SuiteStanding(Record):
    model: str
    mode: Mode
    is_baseline: bool
    by_benchmark: dict[str, Figure]
    mean: float | None = None
    """Each benchmark counts alike. None if any lacks a score."""


class Suite(Record):
    """`suite.json`. Paths are in the suite's folder."""

    format_version: int = SUITE_FORMAT
    benchmarks: tuple[SuiteBenchmark, ...]
    standings: tuple[SuiteStanding, ...]
    """Models, best first; then baselines."""
    faults: tuple[str, ...] = ()
    """What could not be built or evaluated. The same command tries it again."""


def combine(
    parts: Sequence[tuple[SuiteBenchmark, Comparison | None]], faults: Sequence[str]
) -> Suite:
    standings = sorted(
        _standings(parts), key=lambda one: (one.is_baseline, one.mean is None, -(one.mean or 0))
    )
    benchmarks = tuple(benchmark for benchmark, _ in parts)
    return Suite(benchmarks=benchmarks, standings=tuple(standings), faults=tuple(faults))


def _standings(
    parts: Sequence[tuple[SuiteBenchmark, Comparison | None]],
) -> Iterator[SuiteStanding]:
    scores: dict[tuple[str, Mode, bool], dict[str, Figure]] = {}
    for benchmark, comparison in parts:
        for run in comparison.runs if comparison else ():
            who = run.settings.model, run.settings.mode, run.settings.is_baseline
            scores.setdefault(who, {})[benchmark.name] = run.overall
    for (model, mode, is_baseline), own in scores.items():
        mean = fmean(one.score for one in own.values()) if len(own) == len(parts) else None
        yield SuiteStanding(
            model=model, mode=mode, is_baseline=is_baseline, by_benchmark=own, mean=mean
        )
