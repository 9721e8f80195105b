"""A scene as triangles, with rays cast on it by Embree."""

from dataclasses import dataclass

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from roomsight.records.scene import Scene
from svc_sim.assets import place_mesh
from svc_sim.assets.mesh import Mesh
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.camera import Camera
from svc_sim.render.shell import build_shell

_SHADOW_CELL_M = 0.16


@dataclass(frozen=True, eq=False)
class Body:
    """One object, or the shell of one room, whose index is 0."""

    index: int
    rooms: frozenset[str]
    mesh: Mesh


@dataclass(frozen=True)
class Hits:
    """Where rays end. A miss has triangle -1, index 0 and distance 0."""

    triangles: Ints
    indices: Ints
    distances: Floats
    """In lengths of the ray's direction."""
    u: Floats
    v: Floats


@dataclass(frozen=True)
class Layers:
    """What each pixel shows: an object's index, and depth along z in millimetres. 0 is none."""

    ids: Ints
    depth_mm: Ints


class World:
    """`detailed` cuts floors and walls finely enough to shade. The shapes are the same without."""

    def __init__(self, scene: Scene, *, detailed: bool = True) -> None:
        self.scene = scene
        self.lit: dict[Body, Floats] = {}
        """Vertex colours that `Lighting` has baked so far."""
        sides = {opening.object: opening.rooms for opening in scene.openings}
        everywhere = [room.id for room in scene.rooms]
        self.bodies = [
            Body(
                thing.index,
                frozenset(sides.get(thing.id) or ([thing.room] if thing.room else everywhere)),
                place_mesh(thing),
            )
            for thing in scene.objects
        ]
        cell_m = _SHADOW_CELL_M if detailed else np.inf
        for room in scene.rooms:
            shell = build_shell(room, scene.openings, cell_m)
            self.bodies.append(Body(0, frozenset([room.id]), shell))

        meshes = [body.mesh for body in self.bodies]
        offsets = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
        faces = [mesh.faces + offset for mesh, offset in zip(meshes, offsets, strict=True)]
        self.faces: Ints = np.concatenate(faces).astype(np.int32)
        owners = np.repeat([body.index for body in self.bodies], [len(part) for part in faces])
        self._owners = np.append(owners, 0).astype(np.uint16)
        self._embree = EmbreeScene(robust=True)
        vertices = np.concatenate([mesh.vertices for mesh in meshes]).astype(np.float32)
        TriangleMesh(self._embree, vertices, self.faces)

    def cast(self, origins: Floats, directions: Floats) -> Hits:
        """The first surface along each ray. The two arrays broadcast to (..., 3)."""
        shape, flat_origins, flat_directions = _flatten(origins, directions)
        found = self._embree.run(flat_origins, flat_directions, output=True)
        hit = found["geomID"] >= 0
        triangles = np.where(hit, found["primID"], -1).reshape(shape)
        distances = np.where(hit, found["tfar"], 0).reshape(shape)
        u, v = (np.where(hit, found[name], 0).reshape(shape) for name in "uv")
        return Hits(triangles, self._owners[triangles], distances, u, v)

    def blocked(self, origins: Floats, offsets: Floats) -> Bools:
        """Whether anything lies between each origin and origin + offset."""
        shape, flat_origins, flat_offsets = _flatten(origins, offsets)
        lengths = np.ones(len(flat_origins), np.float32)
        found = self._embree.run(flat_origins, flat_offsets, dists=lengths, query="OCCLUDED")
        return np.asarray(found.reshape(shape) != -1)

    def trace(self, camera: Camera) -> tuple[Layers, Hits]:
        hits = self.cast(camera.position, camera.pixel_rays())
        depth_mm = np.minimum(np.rint(hits.distances * 1000), 65535).astype(np.uint16)
        return Layers(hits.indices, depth_mm), hits


def _flatten(origins: Floats, directions: Floats) -> tuple[tuple[int, ...], Floats, Floats]:
    origins, directions = np.broadcast_arrays(origins, directions)
    return (
        origins.shape[:-1],
        np.array(origins, np.float32, order="C").reshape(-1, 3),
        np.array(directions, np.float32, order="C").reshape(-1, 3),
    )
