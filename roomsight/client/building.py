"""Building a benchmark's drawing protocols."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from roomsight.client.evaluating import EvaluatingCalls, source_of
from roomsight.client.output import OutputFolder
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.hashing import hash_values
from roomsight.records.building import (
    BUILD_JOB,
    MAPPED,
    SET_FILE,
    BenchmarkMapping,
    BenchmarkSurvey,
    BuildProtocolsSpec,
    FrozenTask,
    MappingAttempt,
    ProtocolSet,
)
from roomsight.records.job import Progress
from roomsight.records.llm import ModelChoice
from roomsight.store import scratch_store
from roomsight.v1 import agents_pb2, building_pb2, llm_pb2
from roomsight.wire import from_message, to_message

if TYPE_CHECKING:
    from roomsight.benchmarks import Benchmark
    from roomsight.client.ingesting import Ingested

_KEPT_MAPPING = "mapping.json"


class BuildOptions(TypedDict, total=False):
    """The flags of `roomsight protocols build`, which docs/building.md explains."""

    model: str | None
    model_url: str | None
    image_model: str | None
    image_model_url: str | None
    judge: str | None
    judge_url: str | None
    start: StrPath | None
    format: str | None
    media: StrPath | None


class BuildingCalls(EvaluatingCalls):
    def build_protocols(
        self, source: StrPath | Dataset, out: StrPath, **options: Unpack[BuildOptions]
    ) -> ProtocolSet:
        """Make a benchmark answerable by drawing, and freeze the result in `out`.

        The same call carries on a build that stopped. If the layout is not known and no model is
        named, nothing is written, and the result has one task, whose status is `needs_model`.
        """
        from roomsight.client.build_spec import about_unused, stage_tasks
        from roomsight.protocol_sets import load_draft, load_frozen

        if unknown := set(options) - set(BuildOptions.__annotations__):
            raise TypeError(f"there is no option {min(unknown)!r}")
        source, folder = source_of(source), OutputFolder(Path(out))
        start = load_draft(given) if (given := options.get("start")) else ProtocolSet()
        known = None if start.mapping else _known(source, options)
        spec = BuildProtocolsSpec(
            planner=self._choose_model(options.get("model"), options.get("model_url")),
            image_model=self._choose_model(
                options.get("image_model"), options.get("image_model_url")
            ),
            judge=self._choose_model(options.get("judge"), options.get("judge_url")),
        )
        if not (known or start.mapping or spec.planner):
            return _needs_mapping(source)
        owner = hash_values(BUILD_JOB, spec, start, known and known.layout, _digest(source))[:20]
        if folder.owner not in (None, owner):
            raise InputError(
                f"{out}: holds work on other data or settings. Choose a new folder; "
                "--start takes an earlier set's mapping and protocols along"
            )
        with folder.claim(owner), scratch_store() as staged:
            if not (folder.path / SET_FILE).exists():
                found = self._ingest(source, known, start.mapping, spec.planner, options, folder)
                notes = (*found.notes, *about_unused(start, found))
                self._on_progress(Progress(stage="ingest", done=1, total=1, notices=notes))
                about = {"benchmark": found.benchmark.name, "layout": found.benchmark.layout}
                tasks = tuple(stage_tasks(staged, found, start))
                staging = {"mapping": found.mapping, "tasks": tasks, "notes": notes}
                spec = spec.model_copy(update={**about, **staging})
                backend = self._backend_for(spec.planner, spec.image_model, spec.judge)
                backend.run(BUILD_JOB, spec, staged, folder, None)
        return load_frozen(folder.path)

    def _ingest(
        self,
        source: StrPath,
        known: "Benchmark | None",
        mapping: BenchmarkMapping | None,
        planner: ModelChoice | None,
        options: BuildOptions,
        folder: OutputFolder,
    ) -> "Ingested":
        from roomsight.client import ingesting

        def ask(shown: BenchmarkSurvey, earlier: Sequence[MappingAttempt]) -> MappingAttempt:
            assert planner
            request = agents_pb2.MapBenchmarkRequest(
                survey=to_message(shown, building_pb2.BenchmarkSurvey),
                model=to_message(planner, llm_pb2.ModelChoice),
                earlier=[to_message(one, building_pb2.MappingAttempt) for one in earlier],
            )
            with scratch_store() as staged:
                response = self._backend.call("agents", "MapBenchmark", request, staged)
            return from_message(response.attempt, MappingAttempt)

        if known:
            return ingesting.ingest_known(known)
        if folder.store.exists(_KEPT_MAPPING):
            mapping = folder.store.load(_KEPT_MAPPING, BenchmarkMapping)
        if mapping:
            return ingesting.ingest_by(mapping, source, options.get("media"))
        found = ingesting.ingest_unknown(source, options.get("media"), ask)
        assert found.mapping
        folder.store.save(_KEPT_MAPPING, found.mapping)
        return found


def _known(source: StrPath, options: BuildOptions) -> "Benchmark | None":
    from roomsight.benchmarks.opening import UnknownLayoutError, open_benchmark

    try:
        return open_benchmark(source, options.get("format"), options.get("media"))
    except UnknownLayoutError:
        return None


def _needs_mapping(source: StrPath) -> ProtocolSet:
    from roomsight.benchmarks.opening import locate
    from roomsight.benchmarks.survey import survey

    path = locate(source, pictures=False)[0]
    survey(path)  # What holds no table at all is bad input, whatever the model.
    reason = "its layout is not known: add --model, or write its mapping in a file for --start"
    name = path.resolve().name
    task = FrozenTask(task=name, status="needs_model", reason=reason)
    return ProtocolSet(benchmark=name, layout=MAPPED, tasks=(task,))


def _digest(source: StrPath) -> list[str]:
    """Of its tables, so that a folder is never taken for the build of other questions."""
    from roomsight.benchmarks.opening import data_files, locate

    path, digests = locate(source, pictures=False)[0], []
    for file in data_files(path) if path.is_dir() else [path]:
        if file.is_file():
            with file.open("rb") as stream:
                digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return digests
