"""Many files as one object, a plain tar archive, for stores where each request is costly."""

import io
import tarfile
from collections.abc import Callable, Iterator
from typing import IO, Any, cast

from roomsight.store.folder import COPY_BYTES, FolderStore


def pack(files: FolderStore, packed: IO[bytes]) -> None:
    with tarfile.TarFile(fileobj=packed, mode="w", copybufsize=COPY_BYTES) as archive:
        for name, stream in files.each_file():
            entry = tarfile.TarInfo(name)
            entry.size = stream.seek(0, io.SEEK_END)
            stream.seek(0)
            archive.addfile(entry, stream)


def unpack(read: Callable[[int], bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """`read` gives as many bytes as it is asked for, short of the end."""
    source = _Onward(read)
    with tarfile.TarFile(fileobj=cast(Any, source)) as archive:
        for entry in archive:
            if not entry.isfile():
                continue
            if entry.size <= COPY_BYTES:
                data = source.read(entry.size)
                if len(data) < entry.size:
                    raise tarfile.ReadError("unexpected end of data")
                yield entry.name, io.BytesIO(data)
            elif contents := archive.extractfile(entry):
                yield entry.name, contents


class _Onward:
    """A stream that seeks forwards only. tarfile's own mode for streams copies every byte twice."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read, self._position = read, 0

    def read(self, size: int) -> bytes:
        data = self._read(size)
        self._position += len(data)
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        if position < self._position:
            raise io.UnsupportedOperation("a bundle is read from start to end")
        while self._position < position and self.read(min(position - self._position, COPY_BYTES)):
            pass
