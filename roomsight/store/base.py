"""The artifact store: immutable bytes under slash-separated keys."""

import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TypeVar

from roomsight.errors import InputError, MachineError
from roomsight.records.base import Record

R = TypeVar("R", bound=Record)


class MissingKeyError(KeyError):
    """Nothing is stored under the key."""


class StoreUnavailableError(MachineError):
    """The store cannot be reached just now."""


class Store(ABC):
    """A write is all or nothing. A key is never also the prefix of another."""

    @abstractmethod
    def write(self, key: str, stream: IO[bytes], size: int) -> None:
        """Store the `size` bytes that remain in `stream`."""

    @abstractmethod
    def open(self, key: str) -> AbstractContextManager[IO[bytes]]:
        """A stream to read from start to end. Raises `MissingKeyError`."""

    @abstractmethod
    def exists(self, key: str) -> bool: ...

    @abstractmethod
    def keys(self, prefix: str) -> Iterator[str]:
        """Every key under `prefix`, which is empty or ends in a slash, in no set order."""

    @abstractmethod
    def download(self, key: str, path: Path) -> None:
        """Make `path`, and its folders, whole or not at all."""

    @abstractmethod
    def new_bundle(self, key: str) -> AbstractContextManager["Store"]:
        """A place for many files that are read together. They are stored when the block ends."""

    @abstractmethod
    def read_bundle(self, key: str) -> Iterator[tuple[str, IO[bytes]]]:
        """Each file's name and a stream that lasts until the next. Raises `MissingKeyError`.

        They come by name, but a manifest last: its presence says that all the rest is there.
        """

    @abstractmethod
    def prepare(self) -> None:
        """Make the store if it is missing. Raises `OSError` if it cannot be used."""

    def put(self, key: str, data: bytes) -> None:
        self.write(key, io.BytesIO(data), len(data))

    def get(self, key: str) -> bytes:
        with self.open(key) as stream:
            return stream.read()

    def save(self, key: str, record: Record) -> None:
        self.put(key, record.model_dump_json().encode())

    def load(self, key: str, kind: type[R]) -> R:
        return kind.model_validate_json(self.get(key))


def checked_key(key: str) -> str:
    """Refuse a key that could reach outside the store."""
    if {"", ".", ".."} & set(key.split("/")) or any(mark in key for mark in "\\\0:"):
        raise InputError(f"{key!r} is not a plain relative path")
    return key
