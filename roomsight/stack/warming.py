"""Getting a worker's processes ready, so that the first job is no slower than the rest."""

import gc
import multiprocessing

from roomsight.jobs.pool import collect_seldom
from roomsight.services import Service
from roomsight.stack.observing import logger

WARM_UP_S = 120
"""A process that takes longer is replaced."""


class Warming:
    """Made before the fork. Only the first processes warm up, in case doing so kills them."""

    def __init__(self, service: Service, processes: int) -> None:
        self._hooks = [task.warm_up for task in service.tasks if task.warm_up]
        self._turns = multiprocessing.Semaphore(processes)
        self._started = multiprocessing.Semaphore(0)
        self._awaited = processes

    def in_process(self, **_: object) -> None:
        for hook in self._hooks if self._turns.acquire(block=False) else ():
            try:
                hook()
            except Exception as error:  # The step that needs it will meet this, and report it.
                logger.warning("warming up failed: %s", error)
        gc.freeze()  # What is loaded by now stays, so collections need not look at it.
        collect_seldom()
        self._started.release()

    def check(self) -> None:
        while self._awaited and self._started.acquire(block=False):
            self._awaited -= 1
        if self._awaited:
            raise ConnectionError("the worker's processes are starting")
