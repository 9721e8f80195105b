"""`Client`: the same calls, embedded or on a stack."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from roomsight.client.assets import Assets, stage_local_library
from roomsight.client.backend import Backend
from roomsight.client.doctor import DoctorCalls
from roomsight.client.exporting import ExportingCalls
from roomsight.client.improving import ImprovingCalls
from roomsight.client.inspecting import InspectingCalls
from roomsight.client.output import WORK_FOLDER, OutputFolder
from roomsight.client.parsing import ParsingCalls
from roomsight.client.scoring import ScoringCalls
from roomsight.client.spec import GenerateOptions, Paths, TeamOptions, as_paths, stage_spec
from roomsight.client.suite import SuiteCalls
from roomsight.client.synthesis import SynthesisCalls
from roomsight.client.training import TrainingCalls
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.inputs import put_document, put_houses, read_programs
from roomsight.jobs.records import job_id, submit
from roomsight.jobs.runner import OnProgress
from roomsight.reading.questions import read_questions
from roomsight.records.generation import (
    ESTIMATE_FILE,
    ESTIMATE_JOB,
    GENERATE_JOB,
    Estimate,
    Fault,
    GenerateSpec,
    Input,
    Solution,
    Verdict,
)
from roomsight.records.job import Job, Progress
from roomsight.store import FolderStore, Store, scratch_store
from roomsight.v1 import sim_pb2
from roomsight.wire import from_message, to_message

if TYPE_CHECKING:
    from roomsight.client.jobs import Jobs


class Client(
    DoctorCalls,
    ImprovingCalls,
    InspectingCalls,
    TrainingCalls,
    ExportingCalls,
    SuiteCalls,
    SynthesisCalls,
    ParsingCalls,
    ScoringCalls,
):
    """Runs Roomsight on this machine, or on a stack with the same local inputs and outputs.

    Args:
        server: A stack, as `HOST`, `HOST:PORT` or `grpcs://HOST:PORT`. By default, none.
        token: The stack's token. By default, `ROOMSIGHT_TOKEN`.
        workers: Local processes for steps. By default, one per core that this process may use.
        on_progress: Called as work advances.
    """

    def __init__(
        self,
        server: str | None = None,
        *,
        token: str | None = None,
        workers: int | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise InputError("workers: should be 1 or more")
        self._on_progress = on_progress or (lambda _: None)
        self._is_remote, self._workers = server is not None, workers
        self._jobs: Jobs | None = None
        self._server_library: Callable[[str], Input | None] | None = None
        self.assets = Assets(self._on_progress)
        """This machine's libraries of real models."""
        if server is None:
            from roomsight.client.embedded import Embedded

            self._backend: Backend = Embedded(workers, self._on_progress)
        else:
            from roomsight.client.remote import Remote

            self._backend = remote = Remote(server, token, self._on_progress)
            self._jobs, self._server_library = remote.jobs, remote.library

    @property
    def jobs(self) -> "Jobs":
        """The stack's jobs."""
        if self._jobs is None:
            raise InputError("only a stack has jobs to manage: give a server")
        return self._jobs

    def generate(
        self, out: StrPath, *, reuse: StrPath | None = None, **options: Unpack[GenerateOptions]
    ) -> Dataset:
        """Make a dataset in `out`, or finish the one that the same call began there.

        `reuse` is an earlier output folder whose finished steps are taken where they fit.
        A stack always reuses its own.
        """
        folder = OutputFolder(Path(out))
        old = None if reuse is None or self._jobs else FolderStore(Path(reuse) / WORK_FOLDER)
        if old and not old.root.is_dir():
            raise InputError(f"{reuse}: has no {WORK_FOLDER} folder, so there is nothing to reuse")
        with scratch_store() as staged:
            spec = self._stage(staged, options)
            job = job_id(GENERATE_JOB, spec)
            folder.check(job, spec)
            if not folder.is_finished or folder.store.root.exists():
                with folder.claim(job, spec):
                    submit(folder.store, GENERATE_JOB, spec)
                    self._backend.run(GENERATE_JOB, spec, staged, folder, old)
        return Dataset(out)

    def submit(self, **options: Unpack[GenerateOptions]) -> Job:
        """Start `generate` on the stack, and do not wait. See `jobs` for what follows."""
        jobs = self.jobs
        with scratch_store() as staged:
            return jobs.submit(GENERATE_JOB, self._stage(staged, options), staged)

    def estimate(self, **options: Unpack[GenerateOptions]) -> Estimate:
        """What `generate` would give and cost. It tries a few houses, and leaves no local file."""
        with scratch_store() as staged, scratch_store() as out:
            spec = self._stage(staged, options)
            self._backend.run(ESTIMATE_JOB, spec, staged, OutputFolder(out.root), None)
            return out.load(ESTIMATE_FILE, Estimate)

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
        sources = read_programs(as_paths(programs))
        with scratch_store() as staged:
            houses, unreadable = put_houses(staged, as_paths(scenes))
            notices = tuple(f"Skipped {one.what}: {one.reason}" for one in unreadable)
            self._on_progress(Progress(stage="read", done=0, total=0, notices=notices))
            sizes = put_document(staged, Path(asset_sizes)) if asset_sizes else None
            request = sim_pb2.SolveRequest(
                questions=[to_message(row, sim_pb2.Question) for _, row in rows],
                scenes=[to_message(house, sim_pb2.Input) for house in houses],
                asset_sizes=to_message(sizes, sim_pb2.Input) if sizes else None,
                programs=[to_message(source, sim_pb2.ProgramSource) for source in sources],
            )
            responses = zip(rows, self._backend.solve(request, staged), strict=True)
            return [
                from_message(response.solution, Solution).model_copy(update={"id": given_id})
                for (given_id, _), response in responses
            ]

    def verify(self, dataset: StrPath | Dataset) -> Verdict:
        """Recheck every item from the folder's own files. It passes if there are no faults."""
        dataset = dataset if isinstance(dataset, Dataset) else Dataset(dataset)
        checked = 0
        faults: list[Fault] = []
        for response in self._backend.verify(dataset.path):
            part = from_message(response.verdict, Verdict)
            checked += part.checked
            faults += part.faults
            total = max(checked, len(dataset))
            self._on_progress(Progress(stage="verify", done=checked, total=total))
        return Verdict(checked=checked, faults=tuple(faults))

    def _stage(self, staged: Store, options: GenerateOptions) -> GenerateSpec:
        own = {name: v for name, v in options.items() if name in TeamOptions.__annotations__}
        team = self._team(cast(TeamOptions, own))
        spec = stage_spec(staged, options, self._stage_library, self._tell)
        return spec.model_copy(update={"team": team})

    def _stage_library(self, staged: Store, name: str) -> Input:
        return stage_local_library(staged, name, self._on_progress, self._server_library)
