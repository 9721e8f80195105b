"""A store that waits out outages, so that a job carries on from where it was."""

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TypeVar

from roomsight.stack.dispatch import Stopped
from roomsight.store import Store

T = TypeVar("T")
_RETRY_AFTER_S = 1.0


class PatientStore(Store):
    """For small records, which it holds in memory. Raises `Stopped` once `stop` is set."""

    def __init__(
        self, store: Store, stop: threading.Event, on_wait: Callable[[str | None], None]
    ) -> None:
        self._store, self._stop, self._on_wait = store, stop, on_wait

    def write(self, key: str, stream: IO[bytes], size: int) -> None:
        data = stream.read()
        self._patiently(lambda: self._store.put(key, data))

    def open(self, key: str) -> IO[bytes]:
        return io.BytesIO(self._patiently(lambda: self._store.get(key)))

    def exists(self, key: str) -> bool:
        return self._patiently(lambda: self._store.exists(key))

    def keys(self, prefix: str) -> Iterator[str]:
        return iter(self._patiently(lambda: list(self._store.keys(prefix))))

    def download(self, key: str, path: Path) -> None:
        self._patiently(lambda: self._store.download(key, path))

    def new_bundle(self, key: str) -> AbstractContextManager[Store]:
        return self._store.new_bundle(key)

    def read_bundle(self, key: str) -> Iterator[tuple[str, IO[bytes]]]:
        return self._store.read_bundle(key)

    def prepare(self) -> None:
        self._patiently(self._store.prepare)

    def _patiently(self, call: Callable[[], T]) -> T:
        while not self._stop.is_set():
            try:
                return call()
            except OSError:
                self._on_wait("the store")
                self._stop.wait(_RETRY_AFTER_S)
        raise Stopped
