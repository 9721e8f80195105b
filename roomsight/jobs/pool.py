"""Steps on local processes."""

import gc
import itertools
import os
import signal
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from typing import Any

from roomsight.jobs.execution import CRASHED, execute, is_final
from roomsight.records.job import Outcome, Step
from roomsight.store import Store

# A process per core does better than threads inside each library.
ONE_THREAD_EACH = {
    "LP_NUM_THREADS": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}
# loky would take a model's weights for a leak, and replace the worker that had loaded them.
_MAY_GROW = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


def available_cores() -> int:
    """The cores that this process may use, by CPU affinity and container quota."""
    import loky  # A client of a stack never needs it.

    return int(loky.cpu_count())


def collect_seldom() -> None:
    """Steps make small objects by the million and few cycles, so most collections find nothing."""
    gc.set_threshold(20_000, 5, 5)


class ProcessPool:
    """Spawned workers: forking hangs OpenGL and the sandbox.

    loky spawns without importing the caller's script again. Each worker is an executor of its
    own, so a crash is charged to the step that caused it and to no other.
    """

    def __init__(self, store: Store, workers: int | None = None) -> None:
        self._store = store
        self._size = workers or available_cores()
        self._idle: list[Any] = []
        self._busy: dict[Future[Outcome], tuple[Step, Any]] = {}

    def run(self, steps: Iterable[Step]) -> Iterator[tuple[Step, Outcome]]:
        waiting, attempts = iter(steps), Counter[str]()
        while True:
            for step in itertools.islice(waiting, self._size - len(self._busy)):
                self._start(step)
            if not self._busy:
                return
            for future in wait(self._busy, return_when=FIRST_COMPLETED).done:
                step, outcome = self._finish(future)
                attempts[step.key] += 1
                if is_final(outcome, attempts[step.key]):
                    yield step, outcome
                else:
                    self._start(step)

    def close(self) -> None:
        for worker in (*self._idle, *(worker for _, worker in self._busy.values())):
            worker.shutdown(kill_workers=bool(self._busy))
        self._idle, self._busy = [], {}

    def _start(self, step: Step) -> None:
        while True:
            worker = self._idle.pop() if self._idle else _new_worker()
            try:
                with _interrupts_held():
                    self._busy[worker.submit(execute, step, self._store)] = step, worker
            except BrokenExecutor:  # It died while idle, which is no step's fault.
                worker.shutdown()
            else:
                return

    def _finish(self, future: Future[Outcome]) -> tuple[Step, Outcome]:
        step, worker = self._busy.pop(future)
        if isinstance(future.exception(), BrokenExecutor):
            worker.shutdown()
            return step, CRASHED
        self._idle.append(worker)
        return step, future.result()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process spawned here inherits the mask, so Ctrl-C cannot catch it starting up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _new_worker() -> Any:
    import loky

    return loky.ProcessPoolExecutor(
        1, initializer=_follow_parent, initargs=(os.getpid(),), env=ONE_THREAD_EACH | _MAY_GROW
    )


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
