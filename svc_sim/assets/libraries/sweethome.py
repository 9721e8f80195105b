"""Sweet Home 3D furniture libraries: zip files of OBJ meshes, listed in a properties file."""

import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from roomsight.errors import InputError
from roomsight.records.generation import Skipped
from svc_sim.assets.libraries.archives import Archive
from svc_sim.assets.libraries.loading import load_soup
from svc_sim.assets.libraries.naming import classify
from svc_sim.assets.libraries.soup import MAX_SOURCE_BYTES, Offer, Soup
from svc_sim.geometry.arrays import Floats

_CATALOGUE = "PluginFurnitureCatalog.properties"
_TO_OUR_AXES = np.array([[0.0, 0, 1], [1, 0, 0], [0, 1, 0]])
"""Theirs are y up and z front."""
_MAX_SIDE_FILE_BYTES = 32 * 2**20


def read_sweethome(path: Path) -> Iterator[Offer | Skipped]:
    """An offer can be read only until the next is asked for."""
    with closing(Archive(path, str(path))) as archive:
        properties = _properties(archive.read(_CATALOGUE, _MAX_SIDE_FILE_BYTES).decode("latin-1"))
        pieces: dict[str, dict[str, str]] = {}
        for key, value in properties.items():
            if found := re.fullmatch(r"(\w+)#(\d+)", key):
                pieces.setdefault(found[2], {})[found[1]] = value
        for number, piece in pieces.items():
            model = piece.get("id") or f"{path.stem}#{number}"
            try:
                yield _offer(archive, model, piece, properties)
            except InputError as error:
                yield Skipped(what=f"{model} ({piece.get('name', 'unnamed')})", reason=str(error))


def _offer(archive: Archive, model: str, piece: dict[str, str], whole: dict[str, str]) -> Offer:
    kind = classify(model, piece.get("name", ""), piece.get("tags", ""), piece.get("category", ""))
    author = piece.get("creator") or whole.get("provider")
    licence = piece.get("license") or whole.get("license")
    if not (author and licence):
        raise InputError("its library names no author or no licence for it")
    try:
        depth, width, height = (float(piece[name]) / 100 for name in ("depth", "width", "height"))
        rotation = np.array(piece.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), float)
        turn = _TO_OUR_AXES @ rotation.reshape(3, 3)
        file = piece["model"].lstrip("/")
    except (KeyError, ValueError):
        raise InputError("its model, size or rotation is missing or malformed") from None
    if not (all(0 < extent < 1e6 for extent in (depth, width, height)) and np.isfinite(turn).all()):
        raise InputError("its size should be positive, and its rotation finite")
    for _ in range(kind.quarter_turns):
        turn, depth, width = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]) @ turn, width, depth
    return Offer(
        id=model,
        title=piece.get("name", model),
        author=author,
        licence=" ".join(licence.split()),
        category=kind.category,
        variant=kind.variant,
        read=partial(_read, archive, file, turn),
        size=(depth, width, height),
    )


def _read(archive: Archive, file: str, turn: Floats) -> Soup:
    data = archive.read(file, MAX_SOURCE_BYTES)
    if data.startswith(b"PK"):  # The library editor zips each model with its pictures.
        archive = Archive(io.BytesIO(data), file)
        file = min((name for name in archive.names if name.lower().endswith(".obj")), default="")
        data = archive.read(file, MAX_SOURCE_BYTES) if file else b""
    if not file.lower().endswith(".obj"):
        raise InputError("is not in OBJ format")
    left = MAX_SOURCE_BYTES
    known: dict[str, bytes] = {}

    def beside(name: str) -> bytes:
        nonlocal left
        if name not in known:
            member = posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
            if member not in archive.names:  # Many give a path on their author's computer.
                last = re.split(r"[/\\ ]", name)[-1]
                member = posixpath.join(posixpath.dirname(file), last)
            if member not in archive.names:
                raise FileNotFoundError(name)  # The material's plain colour is drawn.
            known[name] = archive.read(member, min(left, _MAX_SIDE_FILE_BYTES))
            left -= len(known[name])
        return known[name]

    soup = load_soup(data, "obj", beside)
    return soup.moved(soup.corners @ turn.T)


def _properties(text: str) -> dict[str, str]:
    """Java's properties format."""

    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else " " if found[2] in "nrt" else found[2]

    def plain(words: str) -> str:
        halves = re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", unescaped, words.strip())
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    joined = re.sub(r"(?<!\\)\\\r?\n[ \t]*", "", text)
    pairs = re.findall(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:](.*)$", joined, re.MULTILINE)
    return {plain(key): plain(value) for key, value in pairs}
