"""The Python API. It does all that the command line does."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pydantic import ValidationError

from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.inputs import INPUTS_PREFIX, put_document, put_houses, read_programs
from roomsight.jobs.pool import ProcessPool
from roomsight.jobs.records import load_job, load_result, save_result
from roomsight.jobs.runner import OnProgress, adopt_finished, finish_stage, run_plan
from roomsight.jobs.steps import Stage
from roomsight.output import WORK_FOLDER, OutputFolder
from roomsight.reading.questions import read_exemplars, read_questions
from roomsight.reading.splits import read_splits
from roomsight.records.generation import Estimate, Fault, GenerateSpec, Skipped, Solution, Verdict
from roomsight.records.job import JobResult, Outcome, Progress
from roomsight.services import find_service
from roomsight.store import FolderStore, Store
from roomsight.v1 import sim_pb2
from roomsight.wire import from_message, to_message

Paths = StrPath | Sequence[StrPath]


class GenerateOptions(TypedDict, total=False):
    """The flags of `roomsight generate`, under the same names. None means the default."""

    exemplars: StrPath | None
    programs: Paths | None
    like: str | None
    scenes: Paths | None
    max_scenes: int | None
    asset_sizes: StrPath | None
    houses: int | None
    items: int | None
    seed: int | None
    splits: StrPath | None
    renderer: str | None
    camera: str | None
    scope: str | None
    frames: int | None
    width: int | None
    height: int | None


class Client:
    """Runs Roomsight embedded: services in this process, and steps on a local pool.

    Args:
        workers: Processes for steps. By default, one per core that this process may use.
        on_progress: Called as work advances.
    """

    def __init__(
        self, *, workers: int | None = None, on_progress: OnProgress | None = None
    ) -> None:
        if workers is not None and workers < 1:
            raise InputError("workers: should be 1 or more")
        self._workers = workers
        self._on_progress: Callable[[Progress], None] = on_progress or (lambda _: None)

    def generate(
        self, out: StrPath, *, reuse: StrPath | None = None, **options: Unpack[GenerateOptions]
    ) -> Dataset:
        """Make a dataset in `out`, or finish the one that the same call began there.

        `reuse` is an earlier output folder whose finished steps are taken where they fit.
        """
        folder = OutputFolder(Path(out))
        old = None if reuse is None else FolderStore(Path(reuse) / WORK_FOLDER)
        if old and not old.root.is_dir():
            raise InputError(f"{reuse}: has no {WORK_FOLDER} folder, so there is nothing to reuse")
        with _scratch_store() as staged:
            spec = _stage(staged, options)
            folder.check(spec)
            if folder.is_finished and not folder.store.root.exists():
                return Dataset(out)
            with folder.claim(spec):
                for key in staged.keys(INPUTS_PREFIX):
                    if not folder.store.exists(key):
                        staged.download(key, folder.store.path(key))
                request = sim_pb2.GenerateRequest(spec=to_message(spec, sim_pb2.GenerateSpec))
                job = _sim(folder.store).Generate(request, None).job_id
                result = load_result(folder.store, job) or self._run(job, folder.store, old)
                folder.deliver(result, folder.store)
        return Dataset(out)

    def estimate(self, **options: Unpack[GenerateOptions]) -> Estimate:
        """What `generate` would give and cost. It tries a few houses, and leaves no file."""
        with _scratch_store() as store:
            spec = to_message(_stage(store, options), sim_pb2.GenerateSpec)
            response = _sim(store).Estimate(sim_pb2.EstimateRequest(spec=spec), None)
        return from_message(response.estimate, Estimate)

    def solve(
        self,
        questions: StrPath,
        scenes: Paths,
        *,
        asset_sizes: StrPath | None = None,
        programs: Paths | None = None,
    ) -> list[Solution]:
        """Answer each row of a file from geometry. Any truth in the file is never read."""
        rows = read_questions(Path(questions))
        with _scratch_store() as store:
            houses, unreadable = put_houses(store, _paths(scenes))
            self._report_skipped(unreadable)
            sizes = put_document(store, Path(asset_sizes)) if asset_sizes else None
            request = sim_pb2.SolveRequest(
                questions=[to_message(row, sim_pb2.Question) for _, row in rows],
                scenes=[to_message(house, sim_pb2.Input) for house in houses],
                asset_sizes=to_message(sizes, sim_pb2.Input) if sizes else None,
                programs=[
                    to_message(p, sim_pb2.ProgramSource) for p in read_programs(_paths(programs))
                ],
            )
            responses = zip(rows, _sim(store).Solve(request, None), strict=True)
            return [
                from_message(response.solution, Solution).model_copy(update={"id": given_id})
                for (given_id, _), response in responses
            ]

    def verify(self, dataset: StrPath | Dataset) -> Verdict:
        """Recheck every item from the folder's own files. It passes if there are no faults."""
        dataset = dataset if isinstance(dataset, Dataset) else Dataset(dataset)
        checked = 0
        faults: list[Fault] = []
        for response in _sim(FolderStore(dataset.path)).Verify(sim_pb2.VerifyRequest(), None):
            part = from_message(response.verdict, Verdict)
            checked += part.checked
            faults += part.faults
            total = max(checked, len(dataset))
            self._on_progress(Progress(stage="verify", done=checked, total=total))
        return Verdict(checked=checked, faults=tuple(faults))

    def _run(self, job_id: str, store: FolderStore, old: Store | None) -> JobResult:
        job = load_job(store, job_id)
        with closing(ProcessPool(store, self._workers)) as pool:

            def run_stage(stage: Stage) -> list[Outcome]:
                if old:
                    adopt_finished(stage, old, store)
                return finish_stage(stage, store, pool, self._on_progress)

            result = run_plan(find_service(job.kind).plans[job.kind](job), run_stage)
        save_result(store, job_id, result)
        return result

    def _report_skipped(self, skipped: Sequence[Skipped]) -> None:
        if skipped:
            notices = tuple(f"Skipped {one.what}: {one.reason}" for one in skipped)
            self._on_progress(Progress(stage="read", done=0, total=0, notices=notices))


def _sim(store: Store) -> Any:
    return find_service("sim").servicer(store)


@contextmanager
def _scratch_store() -> Iterator[FolderStore]:
    with tempfile.TemporaryDirectory(prefix="roomsight-") as folder:
        yield FolderStore(Path(folder))


def _paths(given: Paths | None) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [Path(p) for p in given or ()]


def _stage(store: Store, options: GenerateOptions) -> GenerateSpec:
    """Read the user's files, put the large ones in the store, and describe the job."""
    if unknown := options.keys() - GenerateOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    limit = given.pop("max_scenes", None)
    if "scenes" in given and "houses" in given:
        raise InputError("give scenes or a number of houses, not both")
    if limit is not None and limit < 1:
        raise InputError("max_scenes: should be 1 or more")
    if "scenes" not in given and (limit or "asset_sizes" in given):
        raise InputError("max-scenes and asset-sizes apply to imported scenes; give scenes too")
    capture = ("camera", "scope", "frames", "width", "height")
    given["capture"] = {name: given.pop(name) for name in capture if name in given}
    given["programs"] = read_programs(_paths(given.get("programs")))
    for name, read in (("exemplars", read_exemplars), ("splits", read_splits)):
        if name in given:
            given[name] = read(Path(given[name]))
    if "asset_sizes" in given:
        given["asset_sizes"] = put_document(store, Path(given["asset_sizes"]))
    if "scenes" in given:
        if not (paths := _paths(given["scenes"])):
            raise InputError("scenes: the list is empty")
        given["scenes"], given["unreadable"] = put_houses(store, paths, limit)
    try:
        return GenerateSpec.model_validate(given)
    except ValidationError as error:
        raise InputError(describe_invalid(error).removeprefix("capture.")) from None
