"""OBJ and GLB files as loose triangles. The parser sees only the bytes that it is handed."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from roomsight.errors import InputError
from svc_sim.assets.libraries.polygons import cut_concave_faces
from svc_sim.assets.libraries.soup import MAX_SOURCE_TRIANGLES, Material, Soup, join
from svc_sim.assets.mesh import SKIN_PX
from svc_sim.geometry.arrays import Floats, Ints

MAX_PICTURE_PX = 8192
_MAX_MATERIALS = 500
_PLAIN = (0.8, 0.8, 0.8)


class _Files:
    """Stands in for trimesh's resolvers, which would open paths and URLs."""

    def __init__(self, read: Callable[[str], bytes] | None) -> None:
        self._read = read
        self.fault: InputError | None = None

    def get(self, name: str) -> bytes:
        try:
            if self._read is None:
                raise InputError(f"needs the outside file {name[:80]!r}; embed it")
            return self._read(name)
        except InputError as error:
            self.fault = error  # trimesh would swallow it, and leave the model grey.
            raise

    __getitem__ = get


def load_soup(data: bytes, kind: str, read: Callable[[str], bytes] | None = None) -> Soup:
    """`kind` is `obj` or `glb`. `read` gives the other files that an OBJ names."""
    with opened(data, kind, read) as scene:
        soup = _flatten(scene, linear=kind == "glb")
    if not (np.isfinite(soup.corners).all() and np.isfinite(soup.uv).all()):
        raise InputError("holds a number that is NaN or infinite")
    return soup


@contextmanager
def opened(data: bytes, kind: str, read: Callable[[str], bytes] | None = None) -> Iterator[Any]:
    """trimesh's scene. Whatever goes wrong while it is read becomes an `InputError`."""
    import trimesh

    files: Any = _Files(read)
    try:
        with warnings.catch_warnings(action="ignore"):
            data = cut_concave_faces(data) if kind == "obj" else data
            yield trimesh.load_scene(io.BytesIO(data), kind, resolver=files, process=False)
    except InputError:
        raise
    except Exception as error:  # trimesh and Pillow raise every kind for a damaged file.
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise files.fault or InputError(f"cannot be read as {kind.upper()} ({cause})") from None
    if files.fault:
        raise files.fault


def _flatten(scene: Any, *, linear: bool) -> Soup:
    placed = [scene.graph[node] for node in sorted(scene.graph.nodes_geometry, key=str)]
    placed = [(to, name) for to, name in placed if len(getattr(scene.geometry[name], "faces", ()))]
    if not placed:
        raise InputError("holds no triangles")
    if sum(len(scene.geometry[name].faces) for _, name in placed) > MAX_SOURCE_TRIANGLES:
        raise InputError(f"has over {MAX_SOURCE_TRIANGLES:,} triangles")
    numbers: dict[int, int] = {}
    materials: list[Material] = []
    soups = []
    for to_world, name in placed:
        mesh = scene.geometry[name]
        theirs = getattr(mesh.visual, "material", None)
        if id(theirs) not in numbers:
            if len(materials) == _MAX_MATERIALS:
                raise InputError(f"has over {_MAX_MATERIALS} materials")
            numbers[id(theirs)] = len(materials)
            materials.append(_material(theirs))
        number, faces = numbers[id(theirs)], np.asarray(mesh.faces)
        points = np.asarray(mesh.vertices) @ to_world[:3, :3].T + to_world[:3, 3]
        uv = getattr(mesh.visual, "uv", None)
        if uv is None or len(uv) != len(points):
            uv = _projected(points, faces)
        else:
            uv = np.asarray(uv)[faces, :2]
        colors = stored_colors(mesh, theirs, has_picture=materials[number].picture is not None)
        colors = colors[faces] ** (1 / 2.2 if linear else 1)
        soups.append(Soup(points[faces], uv, colors, np.full(len(faces), number), ()))
    whole = join(soups)
    return Soup(whole.corners, whole.uv, whole.colors, whole.material, tuple(materials))


def _material(theirs: Any) -> Material:
    if hasattr(theirs, "baseColorFactor"):
        solid = theirs.alphaMode in (None, "OPAQUE")
        alpha = 1.0 if solid or theirs.baseColorFactor is None else theirs.baseColorFactor[3] / 255
        return Material(_picture(theirs.baseColorTexture, solid=solid), alpha)
    if theirs is None:
        return Material()
    return Material(_picture(theirs.image, solid=False), float(theirs.kwargs.get("d", [1])[-1]))


def is_picture(image: Any) -> bool:
    """Raises `InputError` for one that should not be decoded."""
    # trimesh gives a material that has no picture a tiny one of its own making.
    if image is None or image.format is None:
        return False
    if image.format not in ("JPEG", "PNG", "WEBP", "BMP", "GIF"):
        raise InputError(f"has a picture in the format {image.format}; use PNG or JPEG")
    if max(image.size) > MAX_PICTURE_PX:
        raise InputError(f"has a picture of over {MAX_PICTURE_PX} pixels a side")
    return True


def _picture(image: Any, *, solid: bool) -> Ints | None:
    from PIL import Image

    if not is_picture(image):
        return None
    image.draft("RGB", (SKIN_PX, SKIN_PX))
    whole = image.convert("RGB" if solid else "RGBA")
    return np.asarray(whole.resize((SKIN_PX, SKIN_PX), Image.Resampling.BILINEAR).convert("RGBA"))[
        ::-1
    ]


def stored_colors(mesh: Any, theirs: Any, *, has_picture: bool) -> Floats:
    """Per vertex: linear in a GLB, and sRGB in an OBJ."""
    colors = np.ones((len(mesh.vertices), 3))
    if hasattr(theirs, "baseColorFactor"):
        if theirs.baseColorFactor is not None:
            colors *= theirs.baseColorFactor[:3] / 255
        if (painted := mesh.visual.vertex_attributes.get("color")) is not None:
            whole = np.issubdtype(painted.dtype, np.integer)
            colors *= painted[:, :3] / (np.iinfo(painted.dtype).max if whole else 1)
    elif theirs is None:
        colors *= mesh.visual.vertex_colors[:, :3] / 255 if mesh.visual.kind else _PLAIN
    elif not has_picture:
        colors *= theirs.diffuse[:3] / 255
    return np.clip(colors, 0, 1)


def _projected(points: Floats, faces: Ints) -> Floats:
    """For a part with no texture coordinates: its picture once across it, seen from each side."""
    corners = ((points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1))[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    across = np.array([[2, 1], [0, 2], [0, 1]])[np.abs(normals).argmax(axis=1)]
    return np.take_along_axis(corners, across[:, None], axis=2)
