"""Opening a benchmark for the protocol builder, through a model's mapping if need be."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from roomsight.benchmarks import Benchmark, open_benchmark
from roomsight.benchmarks.inspection import (
    LostMediaError,
    TaskRows,
    inspect,
)
from roomsight.benchmarks.mapping_checks import check_columns, doubts
from roomsight.benchmarks.opening import locate
from roomsight.benchmarks.survey import survey
from roomsight.benchmarks.tasks import TaskKey
from roomsight.dataset import StrPath
from roomsight.errors import InputError
from roomsight.records.building import BenchmarkMapping, BenchmarkSurvey, MappingAttempt

TRIES = 3
Mapper = Callable[[BenchmarkSurvey, Sequence[MappingAttempt]], MappingAttempt]


@dataclass(frozen=True)
class Ingested:
    benchmark: Benchmark
    tasks: dict[TaskKey, TaskRows]
    mapping: BenchmarkMapping | None = None
    notes: tuple[str, ...] = ()


def ingest_known(benchmark: Benchmark) -> Ingested:
    if benchmark.repository:
        from roomsight.benchmarks import hub

        hub.download(*benchmark.repository, pictures=True)
    return Ingested(benchmark, inspect(benchmark), notes=benchmark.notes)


def ingest_by(mapping: BenchmarkMapping, source: StrPath, media: StrPath | None) -> Ingested:
    """Raises `InputError` for the first row that the mapping does not fit."""
    benchmark = open_benchmark(source, media=media, mapping=mapping)
    check_columns(benchmark, mapping)
    tasks = inspect(benchmark)
    return Ingested(benchmark, tasks, mapping, tuple(doubts(benchmark, mapping)))


def ingest_unknown(source: StrPath, media: StrPath | None, mapper: Mapper) -> Ingested:
    path = locate(source, pictures=True)[0]
    shown = survey(path, None if media is None else Path(media))
    attempts: list[MappingAttempt] = []
    for _ in range(TRIES):
        attempt = mapper(shown, attempts)
        if mapping := attempt.mapping:
            try:
                return _with_usable_ids(mapping, source, media)
            except LostMediaError:
                raise
            except InputError as error:
                # The model is not told where the benchmark lies on this machine.
                fault = str(error).replace(f"{path if path.is_dir() else path.parent}/", "")
                attempt = attempt.model_copy(update={"fault": fault[:1000]})
        attempts.append(attempt)
    last = next((one for one in reversed(attempts) if one.mapping), attempts[-1])
    tried = last.mapping and json.dumps({"mapping": last.mapping.model_dump(exclude_defaults=True)})
    raise InputError(
        f"{source}: none of the model's {TRIES} mappings fits every row. {last.fault.rstrip('.')}."
        + (f"\nIf the mapping is at fault, mend it in a file for --start: {tried}" if tried else "")
    )


def _with_usable_ids(mapping: BenchmarkMapping, source: StrPath, media: StrPath | None) -> Ingested:
    """Ids that start afresh in each task are common, and are no reason to ask again."""
    try:
        return ingest_by(mapping, source, media)
    except InputError as error:
        if "is also that of an earlier question" not in str(error):
            raise
    found = ingest_by(mapping.model_copy(update={"id": ""}), source, media)
    note = f"{mapping.id!r} repeats, so questions are numbered from 0 instead."
    return replace(found, notes=(*found.notes, note))
