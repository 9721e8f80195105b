"""Steps on Celery workers: a bounded number at a time, with lost ones found and sent again."""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import redis

from roomsight.jobs.execution import CRASHED, is_final, read_marker
from roomsight.records.job import Outcome, Step
from roomsight.stack.board import Board, Report, queue_of
from roomsight.stack.observing import STEP_SECONDS, STEPS, logger
from roomsight.store import Store

_SWEEP_EVERY_S = 1.5
_MISSING_FOR_S = 4.0
"""A step is briefly nowhere as it passes from the queue to a worker."""
_RETRY_AFTER_S = 1.0
_SILENCE_COSTS = 0.5
"""Of an attempt. A worker that vanishes was more often stopped than killed by its step."""


class Stopped(Exception):
    """The job was cancelled, or the server is shutting down."""


@dataclass
class _Flight:
    step: Step
    attempts: float = 0
    due: float | None = 0.0
    """When to post it; None once it is posted."""
    missing_since: float | None = None


class CeleryExecutor:
    """Keeps just enough of one job's steps out to fill the workers, so other jobs get a turn."""

    def __init__(
        self,
        job: str,
        board: Board,
        store: Store,
        stop: threading.Event,
        on_wait: Callable[[str | None], None] = lambda _: None,
    ) -> None:
        self._job, self._board, self._store = job, board, store
        self._stop, self._on_wait = stop, on_wait
        self._flights: dict[str, _Flight] = {}
        self._slots = 0
        self._swept = 0.0
        self._handed_back: str | None = None
        """Why, if the last step to end was."""

    def run(self, steps: Iterable[Step]) -> Iterator[tuple[Step, Outcome]]:
        waiting = iter(steps)
        try:
            while not self._stop.is_set():
                room = self._slots + max(1, self._slots // 4) - len(self._flights)
                for step in itertools.islice(waiting, max(room, 0)):
                    self._flights[step.key] = _Flight(step)
                if not self._flights:
                    return
                try:
                    yield from self._advance()
                except redis.RedisError:
                    self._on_wait("Redis")
                    self._stop.wait(_RETRY_AFTER_S)
            raise Stopped
        finally:
            with contextlib.suppress(redis.RedisError):
                self._board.withdraw(self._job, list(self._flights))
            self._flights = {}

    def _advance(self) -> Iterator[tuple[Step, Outcome]]:
        now = time.monotonic()
        for flight in self._flights.values():
            if flight.due is not None and flight.due <= now:
                self._board.post(self._job, flight.step)
                flight.due = flight.missing_since = None
        if now - self._swept > _SWEEP_EVERY_S:
            self._swept = now
            yield from self._sweep(now)
        elif report := self._board.next_report(self._job, wait_s=0.5):
            yield from self._settle(report)

    def _settle(self, report: Report, cost: float = 1) -> Iterator[tuple[Step, Outcome]]:
        flight, outcome = self._flights.get(report.key), report.outcome
        if flight is None:
            return
        result = "lost" if outcome is None else "failed" if outcome.error else "done"
        STEPS.labels(flight.step.task, result).inc()
        if report.seconds:
            STEP_SECONDS.labels(flight.step.task).observe(report.seconds)
        if result != "done":
            fields = {"task": flight.step.task, "step": flight.step.label}
            cause = outcome.error if outcome else report.handed_back or "it was lost"
            logger.warning("an attempt failed: %s", cause, extra={"fields": fields})
        self._handed_back = report.handed_back
        flight.attempts += cost if outcome else 0
        if outcome and is_final(outcome, flight.attempts):
            del self._flights[report.key]
            yield flight.step, outcome
        else:
            flight.due = time.monotonic() + (0 if outcome else _RETRY_AFTER_S)

    def _sweep(self, now: float) -> Iterator[tuple[Step, Outcome]]:
        """Compare what was posted with Redis and with the store, which alone holds the truth."""
        task = next(iter(self._flights.values())).step.task
        self._slots = self._board.slots(queue_of(task))
        service, _, version = queue_of(task).partition(".")
        if not self._slots:
            self._on_wait(f"a {service} worker with code version {version}")
        elif self._handed_back:
            self._on_wait(f"a {service} worker that can do its steps ({self._handed_back})")
        else:
            self._on_wait(None)
        posted = [flight for flight in self._flights.values() if flight.due is None]
        places = self._board.locate(self._job, [flight.step for flight in posted])
        for flight, place in zip(posted, places, strict=True):
            if place in ("running", "queued"):
                flight.missing_since = None
            elif flight.missing_since is None:
                flight.missing_since = now
            elif now - flight.missing_since > _MISSING_FOR_S:
                # It may have finished, and only its report been lost.
                outcome = read_marker(self._store, flight.step.key)
                outcome = outcome or (CRASHED if place == "abandoned" else None)
                yield from self._settle(
                    Report(key=flight.step.key, outcome=outcome), _SILENCE_COSTS
                )
