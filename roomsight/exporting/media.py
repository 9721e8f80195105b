"""Datasets' pictures and videos, named by their content, so that each is stored once."""

import io
from pathlib import Path

from PIL import Image

from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.hashing import hash_bytes

_NAME_CHARS = 24


class MediaFiles:
    def __init__(self, datasets: list[Dataset]) -> None:
        self._roots = [dataset.path.resolve() for dataset in datasets]
        self._names: dict[str, str] = {}

    def name(self, path: Path) -> str:
        """Such as `3f0c...9a.jpg`. The file is checked the first time that it is named."""
        key = str(path)
        if key not in self._names:
            data = self._checked(path)
            self._names[key] = f"{hash_bytes(data)[:_NAME_CHARS]}{_suffix(path, data)}"
        return self._names[key]

    def read(self, path: Path) -> bytes:
        self.name(path)
        return path.read_bytes()

    def _checked(self, path: Path) -> bytes:
        # An export is made to be shared, so it takes in nothing from elsewhere on the disk.
        if not any(map(path.resolve().is_relative_to, self._roots)):
            raise InputError(f"{path}: is a link to outside the dataset; copy the real file in")
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def _suffix(path: Path, data: bytes) -> str:
    if data[4:8] == b"ftyp":
        return ".mp4"
    # A JPEG that was cut short lacks its end mark. Decoding each would take most of the time.
    if data.startswith(b"\xff\xd8\xff") and b"\xff\xd9" in data[-64:]:
        return ".jpg"
    try:
        with Image.open(io.BytesIO(data)) as picture:
            picture.load()
            return ".jpg" if picture.format == "JPEG" else f".{picture.format}".lower()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError(f"{path}: is damaged, or is not a picture or an MP4") from None
