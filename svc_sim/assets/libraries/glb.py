"""Folders of GLB files, listed in a catalogue: a table with a row per model."""

import re
import struct
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from roomsight.errors import InputError
from roomsight.reading.tables import Columns, Row, read_rows
from roomsight.reading.text import parse_json
from roomsight.records.generation import Skipped
from roomsight.records.scene import Vec3
from svc_sim.assets.catalogue import find_category
from svc_sim.assets.libraries.loading import load_soup
from svc_sim.assets.libraries.naming import BUILT_IN_ONLY
from svc_sim.assets.libraries.soup import MAX_SOURCE_BYTES, MAX_SOURCE_TRIANGLES, Offer, Soup
from svc_sim.geometry.arrays import Floats

_COLUMNS = Columns(
    {
        "file": ("file", "file name", "path", "glb", "model"),
        "category": ("category", "class", "type", "label"),
        "author": ("author", "authors", "creator", "artist", "credit"),
        "licence": ("licence", "license"),
        "title": ("title", "name"),
        "variant": ("variant",),
        "front": ("front", "front axis", "forward"),
        "up": ("up", "up axis"),
        "size": ("size", "dimensions"),
        **{
            side: (side, *(f"{side} {unit}" for unit in ("m", "cm", "mm", "in")))
            for side in ("depth", "width", "height")
        },
    },
    required="file",
    decimals=("depth", "width", "height"),
)
_TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".yaml", ".yml")
_MAX_NODES = 10_000
CONVERT = "convert it with: npx @gltf-transform/cli {} IN.glb OUT.glb"
_REMEDIES = {
    "basisu": CONVERT.format("ktxdecompress"),
    "texture_basis": "use the dataset's plain GLB files, which HM3D offers as the download `glb`",
    "draco|meshopt": CONVERT.format("copy"),
}


def find_catalogue(folder: Path) -> Path:
    tables = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _TABLES and not path.name.startswith((".", "~$"))
    )
    tables = [path for path in tables if path.stem.lower() in ("catalogue", "catalog")] or tables
    tables = [path for path in tables if path.suffix.lower() != ".xlsx"] or tables
    if not tables:
        raise InputError(
            f"{folder}: holds no .sh3f file and no catalogue. For GLB files, write a "
            "catalogue.csv with the columns file, category, author and licence"
        )
    if len(tables) > 1:
        names = ", ".join(path.name for path in tables[:5])
        raise InputError(f"{folder}: any of {names} could be the catalogue; give its path")
    return tables[0]


def read_catalogue(path: Path) -> Iterator[Offer | Skipped]:
    """A malformed row is an error. A model that Roomsight has no use for is only left out."""
    for row in read_rows(path, _COLUMNS):
        name, words = _text(row, "file").replace("\\", "/"), _text(row, "category")
        file = _inside(path.parent, name, row)
        title = _text(row, "title", file.stem)
        author, licence, turn = _text(row, "author"), _text(row, "licence"), _turn(row)
        kind, variant = find_category(words), _text(row, "variant", "").lower()
        if kind is None:
            reason = f"{words!r} is no category; `roomsight assets sheet` shows them all"
            yield Skipped(what=f"{name} ({title})", reason=reason)
        elif kind.name in BUILT_IN_ONLY:
            yield Skipped(what=f"{name} ({title})", reason=f"a {kind.name} is always built-in")
        elif variant and variant not in {"bare", "round", "wall"}.intersection(kind.variants):
            raise InputError(f"{row.place}: a {kind.name} cannot have the variant {variant!r}")
        else:
            read = partial(_read, file, turn)
            yield Offer(name, title, author, licence, kind.name, variant, read, _size(row))


def _text(row: Row, column: str, default: str | None = None) -> str:
    value = row.cells.get(column, default)
    if value is None:
        raise InputError(f"{row.place}: has no {column!r}")
    if not isinstance(value, str | int | float) or len(str(value)) > 300:
        raise InputError(f"{row.place}: {column!r} should be text of up to 300 characters")
    return " ".join(str(value).split())


def _inside(folder: Path, name: str, row: Row) -> Path:
    try:
        file = (folder / name).resolve()
        is_inside = "://" not in name and file.is_relative_to(folder.resolve())
        if is_inside and file.is_file():
            return file
    except (OSError, RuntimeError, ValueError):
        is_inside = True
    cause = "is no file in" if is_inside else "should be a file inside"
    raise InputError(f"{row.place}: {name!r} {cause} the catalogue's folder")


def _turn(row: Row) -> Floats:
    """Rows are our axes in the file's. By default they are glTF's: y up, and z front."""

    def axis(column: str, default: str) -> Floats:
        text = _text(row, column, default).lower().replace("\N{MINUS SIGN}", "-").replace(" ", "")
        if not re.fullmatch("[+-]?[xyz]", text):
            raise InputError(f"{row.place}: {column!r} is {text!r}; write x, y, z, -x, -y or -z")
        return np.asarray(np.eye(3)["xyz".index(text[-1])] * (-1 if text[0] == "-" else 1))

    up = axis("up", "y")
    front = axis("front", "-y" if up[2] else "z")
    if front @ up:
        raise InputError(f"{row.place}: 'front' and 'up' are on the same axis")
    return np.array([front, np.cross(up, front), up])


def _size(row: Row) -> Vec3 | None:
    given = row.cells.get("size") or [row.cells.get(side) for side in ("depth", "width", "height")]
    if given == [None] * 3:
        return None
    if isinstance(given, str):
        given = re.split(
            r"\s*[x*\N{MULTIPLICATION SIGN}]\s*|[,;]?\s+", given.strip("[]() ").lower()
        )
        given = given[0].split(",") if len(given) == 1 else given
    if isinstance(given, list) and len(given) == 3:
        depth, width, height = map(_length, given)
        if min(depth, width, height) > 0:
            return depth, width, height
    raise InputError(
        f"{row.place}: the size should be three plain positive numbers, depth, width and height, "
        "as in 0.5 x 0.45 x 0.9"
    )


def _length(value: object) -> float:
    """0 if it is no plain number. 1,200 is not one: its comma could mean either thing."""
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    is_plain = re.fullmatch(
        r"\d{0,6}\.?\d{1,20}([eE][+-]?0*\d)?|\d{1,6},\d\d?|0,\d{1,20}", text, re.ASCII
    )
    return float(text.replace(",", ".")) if is_plain else 0.0


def _read(file: Path, turn: Floats) -> Soup:
    try:
        if file.stat().st_size > MAX_SOURCE_BYTES:
            raise InputError(f"is over {MAX_SOURCE_BYTES >> 20} MB")
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    read_header(data, MAX_SOURCE_TRIANGLES, _MAX_NODES)
    soup = load_soup(data, "glb")
    return soup.moved(soup.corners @ turn.T)


def read_header(data: bytes, most_triangles: int, most_nodes: int) -> Any:
    """A GLB file's JSON, once it is known to be safe to unpack."""
    if data.startswith(b"version https://git-lfs"):
        raise InputError("is a Git LFS pointer, not the mesh; run git lfs pull")
    if len(data) < 20 or not data.startswith(b"glTF"):
        raise InputError("is not a GLB file")
    text = data[20 : 20 + struct.unpack_from("<I", data, 12)[0]].decode(errors="replace")
    try:
        header = parse_json(text, "its header")
        _check_compression(header)
        _check_cost(header, most_triangles, most_nodes)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        raise InputError("its header is not that of a GLB file") from None
    return header


def _check_compression(header: Any) -> None:
    for extension in header.get("extensionsUsed", []) + header.get("extensionsRequired", []):
        for pattern, remedy in _REMEDIES.items():
            if re.search(pattern, extension):
                raise InputError(f"is compressed with {extension}; {remedy}")


def _check_cost(header: Any, most_triangles: int, most_nodes: int) -> None:
    """A few bytes of header can ask for any amount of memory, so count before unpacking."""
    counts = [abs(int(accessor["count"])) for accessor in header.get("accessors", ())]
    used = sum(
        counts[number]
        for mesh in header.get("meshes", ())
        for part in mesh["primitives"]
        for number in (*part["attributes"].values(), part.get("indices"))
        if number is not None
    )
    if max(sum(counts), used) > 15 * most_triangles:
        raise InputError(f"has over {most_triangles:,} triangles")
    nodes = header.get("nodes", ())
    parts = sum(len(header["meshes"][n["mesh"]]["primitives"]) for n in nodes if "mesh" in n)
    if max(len(nodes), parts) > most_nodes:
        raise InputError(f"has over {most_nodes:,} parts")
    parents = Counter(child for node in nodes for child in node.get("children", ()))
    parents.update({root for scene in header.get("scenes", ()) for root in scene.get("nodes", ())})
    if max(parents.values(), default=0) > 1:
        raise InputError("its parts do not form a tree")
