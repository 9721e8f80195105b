"""Keeping every running job moving. After a restart, each plan is replayed over its markers."""

import contextlib
import threading
import time
from collections.abc import Sequence
from datetime import UTC, datetime

from roomsight.errors import InputError, NotFoundError, RoomsightError
from roomsight.jobs.records import load_job, save_result, submit
from roomsight.jobs.runner import finish_stage, run_plan
from roomsight.jobs.steps import Stage
from roomsight.records.base import Record
from roomsight.records.job import Job, Outcome, Progress, SetAside
from roomsight.services import find_service, plan_of
from roomsight.stack.board import Board, queue_of
from roomsight.stack.dispatch import CeleryExecutor, Stopped
from roomsight.stack.observing import JOBS_ENDED, JOBS_RUNNING, current_job, logger
from roomsight.stack.patience import PatientStore
from roomsight.store import Store, StoreUnavailableError

MOST_RUNNING_JOBS = 256
_SET_ASIDE_LISTED = 100


class TooBusyError(RoomsightError):
    """No more jobs can be started for now."""


class Reconciler:
    """A job's state is stored when it changes. Its progress is not: that is its markers."""

    def __init__(self, store: Store, board: Board) -> None:
        self._store, self._board = store, board
        self._jobs: dict[str, Job] = {}
        self._runs: dict[str, tuple[threading.Thread, threading.Event]] = {}
        self._changed = threading.Condition()
        self._deciding = threading.RLock()
        """Held while a job's state is changed, in the store and then here."""
        self._recovered = threading.Event()
        self._closing = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._recover, name="recover", daemon=True).start()

    def close(self) -> None:
        """Stop dispatching. Jobs stay `running`, and the next start takes them up."""
        self._closing.set()
        runs = list(self._runs.values())
        for _, stop in runs:
            stop.set()
        deadline = time.monotonic() + 3
        for thread, _ in runs:
            thread.join(max(0, deadline - time.monotonic()))

    def check(self, wait_s: float = 0) -> None:
        if not self._recovered.wait(wait_s) or self._closing.is_set():
            raise StoreUnavailableError("the job records are not loaded")

    def slots(self, service: str) -> int:
        return self._board.slots(queue_of(service))

    def get(self, job_id: str) -> Job:
        self.check(wait_s=2)
        if job_id not in self._jobs:
            raise NotFoundError(f"there is no job {job_id[:40]!r}")
        return self._jobs[job_id]

    def all(self) -> list[Job]:
        self.check(wait_s=2)
        with self._changed:
            return sorted(self._jobs.values(), key=lambda j: (j.submitted_at, j.id), reverse=True)

    def wait_for_change(self, job: Job, timeout_s: float) -> Job:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs[job.id] is not job, timeout_s)
        return self.get(job.id)

    def wait_for_end(self, job_id: str, timeout_s: float) -> None:
        if run := self._runs.get(job_id):
            _, stop = run
            stop.wait(timeout_s)

    def submit(self, kind: str, spec: Record) -> Job:
        self.check(wait_s=2)
        with self._deciding:
            record = submit(self._store, kind, spec)
            known = self._jobs.get(record.id)
            # A result made by other code may hold a fault that has since been mended.
            if known and (known.state == "running" or known.code_version == _version(known)):
                return known
            now = datetime.now(UTC).isoformat(timespec="milliseconds")
            return self._launch(Job(id=record.id, kind=kind, submitted_at=now))

    def resume(self, job_id: str) -> Job:
        with self._deciding:
            job = self.get(job_id)
            is_whole = job.state == "succeeded" and not job.set_aside
            return job if job.state == "running" or is_whole else self._launch(job)

    def cancel(self, job_id: str) -> Job:
        with self._deciding:
            if self.get(job_id).state == "running":
                self._end(job_id, state="cancelled")
            return self.get(job_id)

    def _recover(self) -> None:
        store = PatientStore(self._store, self._closing, lambda _: None)
        with contextlib.suppress(Stopped):
            store.prepare()
            for key in store.keys("status/"):
                try:
                    job = store.load(key, Job)
                except ValueError:
                    logger.error("%s cannot be read, and is passed over", key)
                    continue
                with self._deciding:
                    self._jobs[job.id] = job
                    if job.state == "running":
                        self._start_thread(job)
            self._recovered.set()

    def _launch(self, job: Job) -> Job:
        if len(self._runs) >= MOST_RUNNING_JOBS:
            raise TooBusyError(f"{MOST_RUNNING_JOBS} jobs are running; try again later")
        fresh = Job(
            id=job.id, kind=job.kind, submitted_at=job.submitted_at, code_version=_version(job)
        )
        self._store.save(_status_key(job.id), fresh)
        with self._changed:
            self._jobs[job.id] = fresh
        self._start_thread(fresh)
        return fresh

    def _start_thread(self, job: Job) -> None:
        stop = threading.Event()
        thread = threading.Thread(target=self._run, args=(job.id, stop), name=job.id, daemon=True)
        self._runs[job.id] = thread, stop
        JOBS_RUNNING.set(len(self._runs))
        thread.start()

    def _end(self, job_id: str, **changes: object) -> None:
        ended = self._jobs[job_id].model_copy(update={"waiting_for": None, **changes})
        self._store.save(_status_key(job_id), ended)
        _, stop = self._runs.pop(job_id)
        with self._changed:
            stop.set()
            self._jobs[job_id] = ended
            self._changed.notify_all()
        JOBS_RUNNING.set(len(self._runs))
        JOBS_ENDED.labels(ended.state).inc()
        logger.info("job %s", ended.state, extra={"fields": {"job": job_id, "error": ended.error}})

    def _run(self, job_id: str, stop: threading.Event) -> None:
        current_job.set(job_id)
        try:
            self._follow_plan(job_id, stop)
            ending: dict[str, object] = {"state": "succeeded"}
        except Stopped:
            return
        except RoomsightError as error:
            ending = {
                "state": "failed",
                "error": str(error),
                "bad_input": isinstance(error, InputError),
            }
        except Exception as error:
            logger.exception("the job's plan failed")
            ending = {
                "state": "failed",
                "error": f"internal error: {type(error).__name__}: {error}",
            }
        while not stop.is_set():
            with contextlib.suppress(OSError), self._deciding:
                if not stop.is_set():
                    self._end(job_id, **ending)
            stop.wait(1)

    def _follow_plan(self, job_id: str, stop: threading.Event) -> None:
        notices: dict[str, None] = {}

        def update(**changes: object) -> None:
            with self._changed:
                job = self._jobs[job_id]
                if not stop.is_set() and any(getattr(job, k) != v for k, v in changes.items()):
                    self._jobs[job_id] = job.model_copy(update=changes)
                    self._changed.notify_all()

        def on_wait(part: str | None) -> None:
            update(waiting_for=part)

        def on_progress(progress: Progress) -> None:
            notices.update(dict.fromkeys(progress.notices))
            update(progress=progress.model_copy(update={"notices": tuple(notices)}))

        store = PatientStore(self._store, stop, on_wait)
        executor = CeleryExecutor(job_id, self._board, store, stop, on_wait)

        def run_stage(stage: Stage) -> Sequence[Outcome]:
            logger.info("stage %s", stage.name, extra={"fields": {"steps": len(stage.steps)}})
            outcomes = finish_stage(stage, store, executor, on_progress)
            failed = [
                SetAside(step=f"{stage.name}: {step.label}", reason=outcome.error)
                for step, outcome in zip(stage.steps, outcomes, strict=True)
                if outcome.error
            ]
            update(set_aside=(*self._jobs[job_id].set_aside, *failed)[:_SET_ASIDE_LISTED])
            return outcomes

        update(code_version=_version(self._jobs[job_id]))
        save_result(store, job_id, run_plan(plan_of(load_job(store, job_id)), run_stage))


def _version(job: Job) -> str:
    return find_service(job.kind).version


def _status_key(job_id: str) -> str:
    return f"status/{job_id}.json"
