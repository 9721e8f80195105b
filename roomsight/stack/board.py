"""What the reconciler and workers tell each other through Redis. All of it may be lost.

A Celery message carries only a ticket's name. The ticket holds the step, and while a worker runs
it, the worker keeps a lease alive. So a message that is stale or doubled does nothing, and a
ticket that is neither queued nor leased is known to be lost.
"""

import json
import math
import socket
import threading
import time
from collections.abc import Sequence
from typing import Any, Literal

import redis
from celery import Celery
from kombu.exceptions import OperationalError
from redis.backoff import NoBackoff
from redis.lock import Lock
from redis.retry import Retry

from roomsight.hashing import hash_values
from roomsight.records.base import Record
from roomsight.records.job import Outcome, Step
from roomsight.services import find_service
from roomsight.stack.settings import Settings

RUN_STEP = "roomsight.run_step"
LEASE_S = 15
CLAIM_S = 6
_PRESENCE_S = 12
_LEFTOVERS_S = 7 * 24 * 3600

# Without these, a connection that was cut silently is waited on for hours.
_KEEPALIVE = {
    getattr(socket, name): value
    for name, value in (
        ("TCP_KEEPIDLE", 5),
        ("TCP_KEEPINTVL", 2),
        ("TCP_KEEPCNT", 3),
        ("TCP_USER_TIMEOUT", 12_000),
    )
    if hasattr(socket, name)
}
_SOCKETS: dict[str, Any] = {
    "socket_timeout": 8,
    "socket_connect_timeout": 3,
    "socket_keepalive": True,
    "socket_keepalive_options": _KEEPALIVE,
}

Whereabouts = Literal["running", "queued", "abandoned", "gone"]
"""`abandoned` was started by a worker that has fallen silent. `gone` left no trace."""


class Report(Record):
    """How an attempt at a step ended. With no outcome, the worker handed it back."""

    key: str
    outcome: Outcome | None
    seconds: float = 0.0
    handed_back: str | None = None
    """Why the worker could not do it."""


def queue_of(service: str) -> str:
    """Named for the code too: a worker with other code would store other results under a key."""
    return f"{service.partition('.')[0]}.{find_service(service).version}"


def ticket_of(job: str, step_key: str) -> str:
    return f"{job}-{step_key}"


def celery_app(settings: Settings) -> Any:
    app = Celery("roomsight", broker=settings.broker_url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_acks_late=True,
        task_time_limit=settings.step_timeout_s,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # Acknowledge in the worker alone, as tickets already find lost messages. An acknowledgement
        # that cannot reach Redis never frees its slot, and the worker then idles for ever.
        broker_transport_options={"ack_emulation": False, **_SOCKETS},
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        # Leases keep a step from running twice, so work in hand may outlast Redis.
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_lost_wait=1,
    )
    return app


class Board:
    """Every method may raise `redis.RedisError`."""

    def __init__(self, settings: Settings) -> None:
        retry = Retry(NoBackoff(), 1)
        self._redis: Any = redis.Redis.from_url(settings.broker_url, retry=retry, **_SOCKETS)
        self._app = celery_app(settings)
        self._snapshots: dict[str, tuple[float, set[str]]] = {}
        self._reading = threading.Lock()

    def ping(self) -> None:
        self._redis.ping()

    # The reconciler's side.

    def claim_on(self, store: str) -> Lock:
        """The right to be that store's reconciler. It lapses unless it is renewed."""
        name = f"roomsight:reconciler:{hash_values(store.rstrip('/'))[:16]}"
        return Lock(self._redis, name, timeout=CLAIM_S, thread_local=False)

    def post(self, job: str, step: Step) -> None:
        ticket = ticket_of(job, step.key)
        with self._redis.pipeline() as batch:
            batch.set(f"roomsight:ticket:{ticket}", step.model_dump_json(), ex=_LEFTOVERS_S)
            batch.delete(f"roomsight:started:{ticket}")
            batch.execute()
        try:
            self._app.send_task(
                RUN_STEP, [job, step.key], task_id=ticket, queue=queue_of(step.task)
            )
        except OperationalError as error:
            raise redis.ConnectionError(str(error)) from None

    def withdraw(self, job: str, step_keys: Sequence[str]) -> None:
        tickets = [ticket_of(job, key) for key in step_keys]
        names = [f"roomsight:{what}:{one}" for one in tickets for what in ("ticket", "started")]
        if names:
            self._redis.delete(*names)

    def next_report(self, job: str, wait_s: float) -> Report | None:
        found = self._redis.blpop([f"roomsight:reports:{job}"], wait_s)
        return Report.model_validate_json(found[1]) if found else None

    def locate(self, job: str, steps: Sequence[Step]) -> list[Whereabouts]:
        queues = sorted({queue_of(step.task) for step in steps})
        tickets = [ticket_of(job, step.key) for step in steps]
        with self._redis.pipeline() as batch:
            for what in ("lease", "started", "ticket"):
                for ticket in tickets:
                    batch.exists(f"roomsight:{what}:{ticket}")
            replies = batch.execute()
        count = len(steps)
        leased, started, posted = (replies[n * count : (n + 1) * count] for n in range(3))
        queued = [self._queued(queue) for queue in queues]

        def whereabouts(row: int) -> Whereabouts:
            if leased[row]:
                return "running"
            if started[row]:
                return "abandoned"
            return (
                "queued" if posted[row] and any(tickets[row] in one for one in queued) else "gone"
            )

        return [whereabouts(row) for row in range(count)]

    def _queued(self, queue: str) -> set[str]:
        """The tickets in a queue, at most a second ago. All jobs share one reading of it."""
        with self._reading:
            taken, tickets = self._snapshots.get(queue, (-math.inf, set()))
            if time.monotonic() - taken > 1:
                messages = self._redis.lrange(queue, 0, -1)
                tickets = {json.loads(message)["headers"]["id"] for message in messages}
                self._snapshots[queue] = time.monotonic(), tickets
            return tickets

    def slots(self, queue: str) -> int:
        """How many steps the live workers of a queue can run at once."""
        names = list(self._redis.scan_iter(f"roomsight:worker:{queue}:*", count=5000))
        return sum(int(count or 0) for count in self._redis.mget(names)) if names else 0

    # The workers' side.

    def announce(self, queue: str, worker: str, slots: int) -> None:
        self._redis.set(f"roomsight:worker:{queue}:{worker}", slots, ex=_PRESENCE_S)

    def take(self, job: str, step_key: str) -> Step | None:
        """Lease a step; None if it is no longer wanted, or another worker has it."""
        ticket = ticket_of(job, step_key)
        posted = self._redis.get(f"roomsight:ticket:{ticket}")
        if not posted or not self._redis.set(f"roomsight:lease:{ticket}", 1, nx=True, ex=LEASE_S):
            return None
        self._redis.set(f"roomsight:started:{ticket}", 1, ex=_LEFTOVERS_S)
        return Step.model_validate_json(posted)

    def renew(self, job: str, step_key: str) -> None:
        self._redis.set(f"roomsight:lease:{ticket_of(job, step_key)}", 1, ex=LEASE_S)

    def report(self, job: str, report: Report) -> None:
        """End the lease. The ticket goes too, so that a doubled message finds nothing to do."""
        ticket = ticket_of(job, report.key)
        with self._redis.pipeline() as batch:
            batch.delete(*(f"roomsight:{what}:{ticket}" for what in ("lease", "started", "ticket")))
            batch.rpush(f"roomsight:reports:{job}", report.model_dump_json())
            batch.expire(f"roomsight:reports:{job}", _LEFTOVERS_S)
            batch.execute()
