"""A library is one zip file: an index, then each model's vertices, faces and pictures."""

import io
import zipfile
from collections.abc import Sequence
from functools import lru_cache
from typing import IO

import numpy as np
from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.inputs import is_uploaded
from roomsight.reading.text import parse_json
from roomsight.records.assets import LibraryModel
from roomsight.records.base import Record
from roomsight.records.generation import Input, Skipped
from roomsight.store import Store
from svc_sim.assets.libraries.archives import Archive
from svc_sim.assets.mesh import SKIN_PX, Mesh, Skin, Texture
from svc_sim.geometry.arrays import Ints

LIBRARY_FORMAT = 1
MAX_LIBRARY_BYTES = 256 * 2**20
MAX_TRIANGLES = 20_000
MAX_PICTURES = 24
WHOLE = ("whole",)
"""A real model's only part."""

_INDEX = "library.json"
_MAX_INDEX_BYTES = 16 * 2**20
_VERTEX = np.dtype(
    [("at", "<f4", 3), ("uv", "<f4", 2), ("normal", "i1", 3), ("color", "u1", 3), ("picture", "u1")]
)
_last_opened: dict[tuple[str, str], "Library"] = {}


class _Index(Record):
    format_version: int = LIBRARY_FORMAT
    models: tuple[LibraryModel, ...]
    left_out: tuple[Skipped, ...]


class Library:
    """The file may be anyone's, so all of it is checked as it is read."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._place = f"library {name!r}"
        self._archive = Archive(io.BytesIO(data), self._place)
        text = self._archive.read(_INDEX, _MAX_INDEX_BYTES).decode(errors="replace")
        fields = parse_json(text, self._place)
        if isinstance(fields, dict) and fields.get("format_version") != LIBRARY_FORMAT:
            raise InputError(f"{self._place}: is in a format that needs a newer Roomsight")
        try:
            index = _Index.model_validate(fields)
        except ValidationError as error:
            raise InputError(f"{self._place}: {describe_invalid(error)}") from None
        self.models = {model.id: model for model in index.models}
        self.left_out = index.left_out
        self._numbers = {model.id: number for number, model in enumerate(index.models)}
        self.mesh = lru_cache(maxsize=128)(self._read_mesh)
        """A model by its id, in a centred unit cube. Its normals are those at its own size."""

    def _read_mesh(self, model: str) -> Mesh:
        if model not in self._numbers:
            raise InputError(f"{self._place}: has no model {model!r}")
        try:
            return _decode(self._archive, f"models/{self._numbers[model]}")
        except (ValueError, OSError) as error:
            raise InputError(f"{self._place}: model {model!r} is damaged: {error}") from None


def open_library(store: Store, stored: Input | None) -> Library | None:
    """The library that a job's spec names, if any. A process keeps the last that it opened."""
    if stored is None:
        return None
    library = _last_opened.get((stored.name, stored.key))
    if library is None:
        if not is_uploaded(store, stored.key):
            raise InputError(f"library {stored.name!r}: was never uploaded")
        library = Library(stored.name, store.get(stored.key))
        _last_opened.clear()
        _last_opened[stored.name, stored.key] = library
    return library


def write_library(
    file: IO[bytes],
    models: Sequence[tuple[LibraryModel, dict[str, bytes]]],
    left_out: Sequence[Skipped],
) -> None:
    """Each model comes with what `encode` made of its mesh. The same models give the same bytes."""
    index = _Index(models=tuple(model for model, _ in models), left_out=tuple(left_out))
    with zipfile.ZipFile(file, "w") as archive:

        def put(name: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        put(_INDEX, index.model_dump_json().encode())
        for number, (_, files) in enumerate(models):
            for name, data in files.items():
                put(f"models/{number}/{name}", data)


def encode(mesh: Mesh) -> dict[str, bytes]:
    from PIL import Image

    assert mesh.skin is not None
    vertices = np.empty(len(mesh.vertices), _VERTEX)
    vertices["at"], vertices["uv"] = mesh.vertices, mesh.skin.uv
    vertices["normal"] = np.rint(mesh.normals * 127)
    vertices["color"] = np.rint(mesh.colors * 255)
    vertices["picture"] = mesh.skin.picture
    strip = io.BytesIO()
    Image.fromarray(mesh.skin.pictures.reshape(-1, SKIN_PX, 3)).save(strip, "JPEG", quality=90)
    return {
        "vertices": vertices.tobytes(),
        "faces": mesh.faces.astype("<u2").tobytes(),
        "pictures.jpg": strip.getvalue(),
    }


def real_mesh(
    vertices: np.ndarray, normals: np.ndarray, faces: Ints, colors: np.ndarray, skin: Skin
) -> Mesh:
    count = len(vertices)
    return Mesh(
        vertices=vertices.astype(np.float32),
        normals=normals.astype(np.float32),
        faces=faces.astype(np.int32),
        colors=colors.astype(np.float32),
        textures=np.full(count, Texture.PLAIN, np.int32),
        glow=np.zeros(count, np.float32),
        parts=np.zeros(count, np.int32),
        part_names=WHOLE,
        skin=skin,
    )


def _decode(archive: Archive, folder: str) -> Mesh:
    most_bytes = 3 * MAX_TRIANGLES * _VERTEX.itemsize
    rows = np.frombuffer(archive.read(f"{folder}/vertices", most_bytes), _VERTEX)
    faces = np.frombuffer(archive.read(f"{folder}/faces", 6 * MAX_TRIANGLES), "<u2").reshape(-1, 3)
    pictures = _decode_pictures(archive.read(f"{folder}/pictures.jpg", 8 * 2**20))
    if faces.max() >= len(rows) or rows["picture"].max() >= len(pictures):
        raise ValueError("it names a vertex or picture that it lacks")
    used = rows["at"][faces.ravel()]
    bounds = [used.min(axis=0), used.max(axis=0), rows["at"].min(axis=0), rows["at"].max(axis=0)]
    if not (np.allclose(bounds, [[-0.5], [0.5]] * 2, atol=1e-5) and np.isfinite(rows["uv"]).all()):
        raise ValueError("it does not fill its box")
    skin = Skin(pictures, rows["picture"].astype(np.int32), rows["uv"].astype(np.float32))
    return real_mesh(rows["at"], rows["normal"] / 127, faces, rows["color"] / 255, skin)


def _decode_pictures(data: bytes) -> Ints:
    from PIL import Image, JpegImagePlugin

    try:
        strip: Image.Image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    except SyntaxError as error:
        raise ValueError(str(error)) from None
    if strip.width != SKIN_PX or strip.height > MAX_PICTURES * SKIN_PX:
        raise ValueError("its pictures are of the wrong size")
    return np.asarray(strip.convert("RGB")).reshape(-1, SKIN_PX, SKIN_PX, 3)
