"""A GLB file as surfaces, node by node."""

import io
import json
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from roomsight.errors import InputError
from svc_sim.assets.libraries.glb import CONVERT, read_header
from svc_sim.assets.libraries.loading import is_picture, opened, stored_colors
from svc_sim.geometry.arrays import Floats
from svc_sim.scans.surface import MAX_TRIANGLES, NO_PICTURE, Surface

_MOST_NODES = 100_000


@dataclass(frozen=True)
class Picture:
    image: Any
    """Pillow's, not yet decoded."""
    has_holes: bool


@dataclass(frozen=True)
class Node:
    name: str
    parent: int | None
    surfaces: list[Surface]
    """In the file's frame, with linear colours."""


def read_glb(data: bytes, pictures: list[Picture]) -> list[Node]:
    """Parents come before their children. The file's pictures are added to `pictures`."""
    header = read_header(data, MAX_TRIANGLES, _MOST_NODES)
    if "KHR_mesh_quantization" in header.get("extensionsUsed", ()):
        raise InputError(f"is quantized; {CONVERT.format('dequantize')}")
    if "EXT_mesh_gpu_instancing" in header.get("extensionsUsed", ()):
        raise InputError("places copies with EXT_mesh_gpu_instancing; export a node for each")
    rows, meshes = header.get("nodes", []), header.get("meshes", [])
    names = [
        str(row.get("name") or (meshes[row["mesh"]].get("name", "") if "mesh" in row else ""))
        for row in rows
    ]
    # trimesh renames a node that shares a name, at random; so give it names that it will keep.
    for letter, listed in (("n", rows), ("m", meshes)):
        for number, row in enumerate(listed):
            row["name"] = f"{letter}{number}"
    surfaces: dict[int, list[Surface]] = {}
    numbers: dict[int, int] = {}
    with opened(_with_header(data, header), "glb") as scene:
        _check_pictures_load(header, data)
        placed = [(frame, *scene.graph[frame]) for frame in scene.graph.nodes_geometry]
        for frame, matrix, geometry in sorted(placed, key=lambda one: one[2]):
            mesh, number = scene.geometry[geometry], int(frame[1:].partition("_")[0])
            if not len(getattr(mesh, "faces", ())):
                continue
            surface = _surface(mesh, pictures, numbers)
            if not (np.isfinite(surface.rows).all() and np.isfinite(matrix).all()):
                raise InputError(f"node {names[number][:80]!r}: holds NaN or infinity")
            surfaces.setdefault(number, []).append(surface.moved(matrix[:3, :3], matrix[:3, 3]))
    if not surfaces:
        raise InputError("holds no triangles")
    children = {child for row in rows for child in row.get("children", ())}
    nodes: list[Node] = []
    pending: list[tuple[int, int | None]] = [
        (n, None) for n in range(len(rows)) if n not in children
    ]
    for number, parent in pending:
        pending += [(child, len(nodes)) for child in rows[number].get("children", ())]
        nodes.append(Node(names[number], parent, surfaces.get(number, [])))
    return nodes


def in_srgb(colors: Floats) -> Floats:
    curved = 1.055 * np.maximum(colors, 0) ** (1 / 2.4) - 0.055
    return np.where(colors <= 0.0031308, colors * 12.92, curved)


def _after_header(data: bytes) -> bytes:
    return data[20 + int(struct.unpack_from("<I", data, 12)[0]) :]


def _with_header(data: bytes, header: Any) -> bytes:
    text, rest = json.dumps(header).encode(), _after_header(data)
    text += b" " * (-len(text) % 4)
    return (
        struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON")
        + text
        + rest
    )


def _check_pictures_load(header: Any, data: bytes) -> None:
    """trimesh would leave the surface of a broken picture plain, and say nothing."""
    from PIL import Image, UnidentifiedImageError

    binary = memoryview(_after_header(data))[8:]
    for number, image in enumerate(header.get("images", ())):
        if "bufferView" in image:
            view = header["bufferViews"][image["bufferView"]]
            try:
                Image.open(io.BytesIO(binary[view.get("byteOffset", 0) :][: view["byteLength"]]))
            except UnidentifiedImageError:
                name = str(image.get("name", number))[:80]
                raise InputError(f"its texture {name!r} is damaged, or no PNG or JPEG") from None


def _surface(mesh: Any, pictures: list[Picture], numbers: dict[int, int]) -> Surface:
    material: Any = getattr(mesh.visual, "material", None)
    uv = getattr(mesh.visual, "uv", None)
    image, picture = getattr(material, "baseColorTexture", None), NO_PICTURE
    if uv is not None and len(uv) == len(mesh.vertices) and is_picture(image):
        if id(image) not in numbers:
            numbers[id(image)] = len(pictures)
            pictures.append(Picture(image, material.alphaMode not in (None, "OPAQUE")))
        picture = numbers[id(image)]
    colors = stored_colors(mesh, material, has_picture=picture != NO_PICTURE)
    uv = None if picture == NO_PICTURE else np.asarray(uv)[:, :2]
    return Surface.of(np.asarray(mesh.vertices), colors, uv, np.asarray(mesh.faces), picture)
