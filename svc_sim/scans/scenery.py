"""A scene's own meshes, as the bodies that renderers draw, and as one file in the store."""

import io
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import shapely

from roomsight.records.scene import Scene
from svc_sim.assets.kit.shapes import unit
from svc_sim.assets.libraries.library import real_mesh
from svc_sim.assets.libraries.soup import distinct_rows
from svc_sim.assets.mesh import Mesh, Skin
from svc_sim.geometry.arrays import Ints
from svc_sim.render.world import Body
from svc_sim.scans.surface import Surface, groups

_TILE_M = 2.5
_CREASE = 0.85
"""The cosine between a face and its vertex, under which the face gets a vertex of its own."""


def make_scenery(scene: Scene, surface: Surface, pictures: Ints, *, is_lit: bool) -> list[Body]:
    """The surface's owners are indices in masks, and its pictures are layers of `pictures`."""
    rooms = {thing.index: str(thing.room) for thing in scene.objects}
    parts = [(n, rooms[n], faces) for n, faces in groups(surface.owners) if n]
    parts += [(0, room, faces) for room, faces in _building(scene, surface, is_lit)]
    return [
        Body(index, frozenset([room]), _mesh(surface.only(faces), pictures, is_lit))
        for index, room, faces in parts
    ]


def _building(scene: Scene, surface: Surface, is_lit: bool) -> Iterator[tuple[str, Ints]]:
    """The faces that are no object's, in pieces, each with its room."""
    building = np.flatnonzero(surface.owners == 0)
    if not len(building):
        return  # Its floor is a carpet.
    own = Surface(surface.rows, surface.faces[building], building, building)
    spots = (own.corners().mean(axis=1) + unit(own.area_vectors()) * 0.1)[:, :2]
    firsts, cells = distinct_rows(np.rint(spots * 5))
    floors = shapely.STRtree([shapely.Polygon(room.floor) for room in scene.rooms])
    nearest = floors.nearest(shapely.points(spots[firsts]))[cells]
    # Tiles let a scan be culled. Light that is yet to be baked would show their seams.
    tiles = spots // _TILE_M * is_lit
    for _, faces in groups(distinct_rows(np.column_stack([tiles, nearest]))[1]):
        yield scene.rooms[nearest[faces[0]]].id, building[faces]


def save_scenery(bodies: Sequence[Body]) -> bytes:
    arrays: dict[str, np.ndarray] = {
        "indices": np.array([body.index for body in bodies]),
        "rooms": np.array([min(body.rooms) for body in bodies]),
    }
    for number, body in enumerate(bodies):
        mesh, skin = body.mesh, body.mesh.skin
        assert skin
        columns = [mesh.vertices, mesh.normals, mesh.colors, skin.uv, skin.picture, mesh.glow]
        arrays[f"rows{number}"] = np.column_stack(columns).astype(np.float32)
        arrays[f"faces{number}"] = mesh.faces
    assert skin
    for number, layer in enumerate(skin.pictures):
        bgr = np.ascontiguousarray(layer[..., ::-1])
        arrays[f"picture{number}"] = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def load_scenery(data: bytes) -> list[Body]:
    bodies = []
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        names = [name for name in arrays.files if name.startswith("picture")]
        pictures = np.array([cv2.imdecode(arrays[name], cv2.IMREAD_COLOR_RGB) for name in names])
        for number, (index, room) in enumerate(
            zip(arrays["indices"], arrays["rooms"], strict=True)
        ):
            rows = arrays[f"rows{number}"]
            skin = Skin(pictures, rows[:, 11].astype(np.int32), rows[:, 9:11])
            mesh = real_mesh(
                rows[:, :3], rows[:, 3:6], arrays[f"faces{number}"], rows[:, 6:9], skin
            )
            mesh.glow[:] = rows[:, 12]
            bodies.append(Body(int(index), frozenset([str(room)]), mesh))
    return bodies


def _mesh(surface: Surface, pictures: Ints, is_lit: bool) -> Mesh:
    areas, corners = np.repeat(surface.area_vectors(), 3, axis=0), surface.faces.ravel()
    flat = unit(areas)
    is_smooth = is_lit | ((flat * _normals(corners, areas)[corners]).sum(axis=1) > _CREASE)
    creases = np.where(is_smooth, 0, (np.rint(flat * 2).astype(int) + 2) @ (25, 5, 1) + 1)
    layers = np.repeat(surface.pictures, 3)
    keys = corners.astype(np.int64) << 20 | layers.astype(np.int64) << 8 | creases
    _, firsts, faces = np.unique(keys, return_index=True, return_inverse=True)
    rows = surface.rows[corners[firsts]]
    skin = Skin(pictures, layers[firsts].astype(np.int32), rows[:, 6:])
    normals = _normals(faces, areas)
    mesh = real_mesh(rows[:, :3], normals, faces.reshape(-1, 3), rows[:, 3:6].clip(0, 1), skin)
    mesh.glow[:] = is_lit
    return mesh


def _normals(vertices: Ints, areas: np.ndarray) -> np.ndarray:
    """By vertex, given the vertex and the face's area vector at each corner."""
    return unit(np.column_stack([np.bincount(vertices, axis) for axis in areas.T]))
