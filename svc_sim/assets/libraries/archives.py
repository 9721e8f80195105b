"""Zip files from users. Members are read into memory up to a limit, and never unpacked to disk."""

import zipfile
import zlib
from pathlib import Path
from typing import IO

from roomsight.errors import InputError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Archive:
    def __init__(self, file: Path | IO[bytes], place: str) -> None:
        self.place = place
        try:
            self._zip = zipfile.ZipFile(file)
        except OSError as error:
            raise InputError(f"{place}: {error.strerror}") from None
        except _DAMAGE:
            raise InputError(f"{place}: is not a zip file, or is cut short") from None
        self.names = frozenset(self._zip.namelist())

    def read(self, name: str, most_bytes: int) -> bytes:
        if name not in self.names:
            raise InputError(f"{self.place}: holds no {name}")
        member = self._zip.getinfo(name)
        # Python bounds the memory that unpacking takes for these two methods only.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{self.place}: {name} is packed by a method other than deflate")
        if member.file_size > most_bytes:
            raise InputError(f"{self.place}: {name} is over {most_bytes / 2**20:.3g} MB unpacked")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except (*_DAMAGE, OSError):
            raise InputError(f"{self.place}: {name} is damaged or encrypted") from None

    def close(self) -> None:
        self._zip.close()
