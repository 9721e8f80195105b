"""A benchmark's pictures and videos, found by name and never outside its folders."""

import base64
import binascii
import io
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from roomsight.errors import InputError

MAX_PICTURE_BYTES = 64 * 2**20
MAX_ZIPPED_VIDEO_BYTES = 4 * 2**30
_EMBEDDED = "(embedded picture {})"
_BASE64_STARTS = ("/9j/", "iVBOR", "UklGR", "R0lGO", "data:")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def is_embedded(cell: Any) -> bool:
    """Whether a cell is a picture itself, as bytes or base64."""
    is_base64 = isinstance(cell, str) and len(cell) > 64 and cell.startswith(_BASE64_STARTS)
    return is_base64 or isinstance(cell, bytes)


class Media:
    """`roots` are searched in order. Links may lead only to them, or into `also_inside`."""

    def __init__(self, roots: Sequence[Path], also_inside: Sequence[Path] = ()) -> None:
        self._roots = list(dict.fromkeys(roots))
        self._bounds = [folder.resolve() for folder in (*roots, *also_inside)]
        self._embedded: dict[str, bytes | str] = {}
        self._count = 0

    def name(self, cell: Any, folder: str = "") -> str:
        """A picture that the cell itself holds can be read until `forget`."""
        if isinstance(cell, dict):
            cell = cell.get("bytes") or cell.get("path") or ""
        if is_embedded(cell):
            self._count += 1
            self._embedded[name := _EMBEDDED.format(self._count)] = cell
            return name
        path = str(cell).strip().replace("\\", "/").encode("utf-8", "replace").decode()
        return path if not folder or "/" in path else f"{folder}/{path}"

    def forget(self) -> None:
        self._embedded.clear()

    def read(self, name: str) -> bytes | None:
        """None if it is missing, or too large."""
        if (held := self._embedded.get(name)) is not None:
            try:
                return held if isinstance(held, bytes) else base64.b64decode(held.split(",")[-1])
            except (binascii.Error, ValueError):
                return None
        with self.file(name, MAX_PICTURE_BYTES) as path:
            is_fit = path and path.stat().st_size <= MAX_PICTURE_BYTES
            return path.read_bytes() if path and is_fit else None

    def has(self, name: str) -> bool:
        with suppress(InputError), self.file(name) as path:
            return path is not None
        return False

    def size(self, name: str) -> tuple[int, int] | None:
        from PIL import Image

        try:
            return Image.open(io.BytesIO(self.read(name) or b"")).size
        except (OSError, ValueError, Image.DecompressionBombError):
            return None

    @contextmanager
    def file(self, name: str, most_bytes: int = MAX_ZIPPED_VIDEO_BYTES) -> Iterator[Path | None]:
        """The file, or a passing copy out of the zip archive that stands for its top folder."""
        parts = PurePosixPath(name).parts
        if not parts or parts[0] == "/" or ".." in parts or ":" in parts[0] or "\0" in name:
            raise InputError(f"{name[:200]!r} is not a path inside the benchmark's folder")
        if path := self._find(parts):
            yield path
            return
        archives = (self._find((f"{top}.zip",)) for top in parts[:-1][:2])
        with tempfile.TemporaryDirectory(prefix="roomsight-") as folder:
            copy = Path(folder) / f"copy{PurePosixPath(name).suffix[:8]}"
            is_found = any(_unzipped(one, parts, copy, most_bytes) for one in archives if one)
            yield copy if is_found else None

    def _find(self, parts: tuple[str, ...]) -> Path | None:
        # Authors often write paths from the folder above, such as `data/scene/rgb.png`.
        tails = ["/".join(parts), *(["/".join(parts[1:])] if len(parts) > 2 else [])]
        suffixes = ("",) if PurePosixPath(parts[-1]).suffix else ("", *_SUFFIXES)
        for path in (r / f"{t}{s}" for t in tails for r in self._roots for s in suffixes):
            try:
                if not path.is_file():
                    continue
            except OSError:
                continue
            if not any(path.resolve().is_relative_to(bound) for bound in self._bounds):
                raise InputError(
                    f"{path}: is a link to outside the benchmark's folder; "
                    "name the folder that holds the real file with --media"
                )
            return path
        return None


def _unzipped(archive: Path, parts: tuple[str, ...], copy: Path, most_bytes: int) -> bool:
    try:
        with zipfile.ZipFile(archive) as files:
            for name in ("/".join(parts[start:]) for start in range(min(3, len(parts)))):
                entry = files.NameToInfo.get(name)
                if entry and entry.file_size <= most_bytes:
                    with files.open(entry) as source, copy.open("wb") as target:
                        shutil.copyfileobj(source, target)
                    return True
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{archive}: the zip archive cannot be read ({error})") from None
    return False
