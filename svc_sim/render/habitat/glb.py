"""A lit body as the GLB file that habitat-sim loads."""

import json
import struct
from collections.abc import Iterator
from functools import cache
from typing import Any

import cv2
import numpy as np

from svc_sim.assets.mesh import Mesh
from svc_sim.assets.textures import texture_coordinates, texture_layers
from svc_sim.geometry.arrays import Floats, Ints

TO_HABITAT = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], float)
"""From z up to y up."""
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
_COMPONENTS = {"float32": 5126, "uint32": 5125}
_LINEAR, _LINEAR_MIPMAP_NEAREST = 9729, 9985


def body_glb(mesh: Mesh, colors: Floats) -> bytes:
    """A primitive for each texture. It is unlit, since `colors` already hold the light."""
    file = _Glb()
    uv = mesh.skin.uv if mesh.skin else texture_coordinates(mesh)
    columns = {
        "POSITION": mesh.vertices @ TO_HABITAT.T,
        "NORMAL": mesh.normals @ TO_HABITAT.T,
        "TEXCOORD_0": uv,
        "COLOR_0": np.pad(np.clip(colors, 0, 1), ((0, 0), (0, 1)), constant_values=1),
    }
    primitives = []
    for faces, picture in _by_texture(mesh):
        used, local = np.unique(faces, return_inverse=True)
        attributes = {k: file.accessor(v[used].astype("<f4")) for k, v in columns.items()}
        indices = file.accessor(local.reshape(-1, 1).astype("<u4"))
        material = file.material(picture)
        primitives.append({"attributes": attributes, "indices": indices, "material": material})
    return file.finished(primitives)


def _by_texture(mesh: Mesh) -> Iterator[tuple[Ints, bytes]]:
    skin = mesh.skin
    # Real models have open edges, and the engine draws only a face's front.
    faces = np.concatenate([mesh.faces, mesh.faces[:, ::-1]]) if skin else mesh.faces
    layers = (skin.picture if skin else mesh.textures)[faces[:, 0]]
    for layer in np.unique(layers).tolist():
        yield faces[layers == layer], _png(skin.pictures[layer]) if skin else _pattern(layer)


@cache
def _pattern(layer: int) -> bytes:
    return _png(np.rint(texture_layers()[layer] * 255).astype(np.uint8)[..., None].repeat(3, 2))


def _png(rgb: Ints) -> bytes:
    return cv2.imencode(".png", np.ascontiguousarray(rgb[..., ::-1]))[1].tobytes()


class _Glb:
    def __init__(self) -> None:
        self._data = bytearray()
        names = ("bufferViews", "accessors", "images", "textures", "materials")
        self._lists: dict[str, list[dict[str, Any]]] = {name: [] for name in names}

    def accessor(self, values: Any) -> int:
        return self._added(
            "accessors",
            bufferView=self._view(values.tobytes()),
            componentType=_COMPONENTS[values.dtype.name],
            count=len(values),
            type=_TYPES[values.shape[1]],
            min=values.min(axis=0).tolist(),
            max=values.max(axis=0).tolist(),
        )

    def material(self, png: bytes) -> int:
        image = self._added("images", bufferView=self._view(png), mimeType="image/png")
        texture = {"index": self._added("textures", source=image, sampler=0)}
        return self._added(
            "materials",
            pbrMetallicRoughness={"baseColorTexture": texture, "metallicFactor": 0},
            extensions={"KHR_materials_unlit": {}},
        )

    def finished(self, primitives: list[dict[str, Any]]) -> bytes:
        document = self._lists | {
            "asset": {"version": "2.0"},
            "extensionsUsed": ["KHR_materials_unlit"],
            "buffers": [{"byteLength": len(self._data)}],
            "samplers": [{"magFilter": _LINEAR, "minFilter": _LINEAR_MIPMAP_NEAREST}],
            "meshes": [{"primitives": primitives}],
            "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}],
            "scene": 0,
        }
        text = json.dumps(document).encode()
        chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self._data)))
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body

    def _view(self, data: bytes) -> int:
        start = len(self._data)
        self._data += data + bytes(-len(data) % 4)
        return self._added("bufferViews", buffer=0, byteOffset=start, byteLength=len(data))

    def _added(self, kind: str, **fields: Any) -> int:
        self._lists[kind].append(fields)
        return len(self._lists[kind]) - 1
