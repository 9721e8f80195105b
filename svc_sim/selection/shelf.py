"""Holding very many candidates in little memory."""

import pickle
import zlib
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_PACK = 2000


class Shelf(Generic[T]):
    """A list that is kept compressed, but for its last few."""

    def __init__(self) -> None:
        self._packs: list[bytes] = []
        self._loose: list[T] = []

    def append(self, value: T) -> None:
        self._loose.append(value)
        if len(self._loose) == _PACK:
            self._packs.append(zlib.compress(pickle.dumps(self._loose), level=1))
            self._loose = []

    def __iter__(self) -> Iterator[T]:
        for pack in self._packs:
            yield from pickle.loads(zlib.decompress(pack))
        yield from self._loose
