"""No stack: the servicers in this process, steps on a local pool, and artifacts in a folder."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from roomsight import peers
from roomsight.client.output import OutputFolder
from roomsight.inputs import INPUTS_PREFIX
from roomsight.jobs.pool import ProcessPool
from roomsight.jobs.records import job_record, load_result, save_result
from roomsight.jobs.runner import OnProgress, adopt_finished, finish_stage, run_plan
from roomsight.jobs.steps import Stage, files_key
from roomsight.records.base import Record
from roomsight.records.checks import Check
from roomsight.records.job import Outcome
from roomsight.services import plan_of
from roomsight.store import FolderStore, Store
from roomsight.v1 import sim_pb2


class Embedded:
    def __init__(self, workers: int | None, on_progress: OnProgress) -> None:
        self._workers, self._on_progress = workers, on_progress

    def run(
        self, kind: str, spec: Record, staged: Store, out: OutputFolder, old: Store | None
    ) -> None:
        store = out.store
        job = job_record(kind, spec)
        result = load_result(store, job.id)
        if result is None:
            for key in staged.keys(INPUTS_PREFIX):
                if not store.exists(key):
                    staged.download(key, store.path(key))
            with closing(ProcessPool(store, self._workers)) as pool:

                def run_stage(stage: Stage) -> list[Outcome]:
                    if old:
                        adopt_finished(stage, old, store)
                    return finish_stage(stage, store, pool, self._on_progress)

                result = run_plan(plan_of(job), run_stage)
            save_result(store, job.id, result)
        for step in result.steps:
            bundle = store.bundle(files_key(step))
            for name in bundle.names():
                if path := out.place_for(name):
                    bundle.download(name, path)

    def call(self, service: str, method: str, request: Any, staged: Store) -> Any:
        return peers.call(service, method, request, staged)

    def stream(self, service: str, method: str, request: Any, staged: Store) -> Iterator[Any]:
        return peers.stream_in_process(service, method, request, staged)

    def solve(
        self, request: sim_pb2.SolveRequest, staged: Store
    ) -> Iterator[sim_pb2.SolveResponse]:
        return self.stream("sim", "Solve", request, staged)

    def verify(self, folder: Path) -> Iterator[sim_pb2.VerifyResponse]:
        return self.stream("sim", "Verify", sim_pb2.VerifyRequest(), FolderStore(folder))

    def check(self) -> list[Check]:
        return []
