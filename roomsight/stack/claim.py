"""One `jobs` server to a store. Two would each hold their own idea of every job."""

import contextlib
import threading
from collections.abc import Callable

import redis
from redis.exceptions import LockNotOwnedError
from redis.lock import Lock

from roomsight.stack.board import CLAIM_S

_RENEW_EVERY_S = CLAIM_S / 3
_WAIT_S = CLAIM_S * 1.5
"""A claim that outlasts this is being renewed, so its holder has not merely crashed."""


class SoleClaim:
    """Held in Redis. While Redis is away nothing can be known, so the server carries on."""

    def __init__(self, lock: Lock, stopping: threading.Event) -> None:
        """`stopping` is set if another server turns out to hold the claim."""
        self._lock, self._stopping = lock, stopping
        self._is_held = False
        self.is_refused = False

    def start(self, on_granted: Callable[[], None]) -> None:
        threading.Thread(target=self._keep, args=(on_granted,), name="claim", daemon=True).start()

    def release(self) -> None:
        """So that the next server need not wait."""
        with contextlib.suppress(redis.RedisError):
            self._lock.release()

    def _keep(self, on_granted: Callable[[], None]) -> None:
        if self._may_serve():
            on_granted()
        while not self._stopping.wait(_RENEW_EVERY_S):
            self._may_serve()

    def _may_serve(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            try:
                if self._is_held:
                    self._lock.reacquire()
            except LockNotOwnedError:  # It ran out, or Redis was wiped.
                self._is_held = False
            self._is_held = self._is_held or self._lock.acquire(blocking_timeout=_WAIT_S)
            if not self._is_held:
                self.is_refused = True
                self._stopping.set()
        return not self._stopping.is_set()
