"""A folder that was uploaded file by file, read by its own paths."""

from contextlib import AbstractContextManager
from typing import IO, Protocol

from roomsight.errors import InputError
from roomsight.inputs import is_uploaded, load_document
from roomsight.records.generation import Input
from roomsight.store.base import MissingKeyError, Store


class Readable(Protocol):
    def open(self, key: str) -> AbstractContextManager[IO[bytes]]: ...

    def exists(self, key: str) -> bool: ...


class ListedStore:
    """`listing` is the key of a JSON object that maps paths to the keys of uploads."""

    def __init__(self, store: Store, listing: str) -> None:
        self._store = store
        try:
            self._keys = load_document(store, Input(name="listing", place="listing", key=listing))
        except InputError as error:
            raise InputError(f"listing: {error}") from None
        if not isinstance(self._keys, dict):
            raise InputError("listing: should be a JSON object of paths and keys")

    def exists(self, key: str) -> bool:
        return is_uploaded(self._store, str(self._keys.get(key)))

    def open(self, key: str) -> AbstractContextManager[IO[bytes]]:
        if not self.exists(key):
            raise MissingKeyError(key)
        return self._store.open(self._keys[key])
