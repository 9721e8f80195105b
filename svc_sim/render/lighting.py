"""Light, shadow and ambient occlusion, baked into vertex colours once for all frames."""

import numpy as np
import shapely

from roomsight.records.scene import Room
from svc_sim.assets.mesh import Mesh
from svc_sim.geometry.arrays import Floats
from svc_sim.render.world import Body, World

_LAMP_SPACING_M = 2.2
_LAMPS_PER_VERTEX = 4
_OCCLUSION_REACH_M = 0.5
_OCCLUSION_RAYS = 12
_LIFT_M = 0.006  # Keeps a ray from meeting the surface that it starts on.


class Lighting:
    """Soft, unseen lamps under every ceiling."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._lamps = {room.id: _lamps(room) for room in world.scene.rooms}

    def lit_colors(self, body: Body) -> Floats:
        if body not in self._world.lit:
            self._world.lit[body] = self._bake(body)
        return self._world.lit[body]

    def _bake(self, body: Body) -> Floats:
        mesh = body.mesh
        is_shell = body.index == 0
        origins = (mesh.vertices + mesh.normals * _LIFT_M)[:, None]
        # Furniture has few vertices, some buried in other parts, so deep shade would smear.
        reach_m, strength = (_OCCLUSION_REACH_M, 0.62) if is_shell else (0.25, 0.42)
        closed = self._world.blocked(origins, _hemispheres(mesh.normals) * reach_m).mean(axis=1)

        to_lamps = self._nearest_lamps(body) - origins
        squared = (to_lamps**2).sum(-1) + 1e-6
        facing = (to_lamps * mesh.normals[:, None]).sum(-1) / np.sqrt(squared)
        shine = np.clip(facing * 0.85 + 0.15, 0, 1)
        if is_shell:
            shine = shine * ~self._world.blocked(origins, to_lamps)
        weights = 1 / (squared + 2)
        direct = (shine * weights).sum(axis=1) / weights.sum(axis=1)

        # A fixed side light keeps faces that meet at an edge from having one shade.
        ambient = 0.62 + mesh.normals @ np.array([0.07, 0.035, -0.03 if is_shell else 0.06])
        light = (ambient + 0.56 * direct) * (1 - strength * closed)
        light = _smoothed(light, mesh, passes=2 if is_shell else 1) ** 0.62
        light += (1 - light) * mesh.glow
        return np.clip(mesh.colors * light[:, None], 0, 1).astype(np.float32)

    def _nearest_lamps(self, body: Body) -> Floats:
        lamps = np.concatenate([self._lamps[room] for room in sorted(body.rooms)])
        if len(lamps) <= _LAMPS_PER_VERTEX:
            return lamps[None]
        squared = (lamps**2).sum(axis=1) - 2 * body.mesh.vertices @ lamps.T
        return lamps[np.argpartition(squared, _LAMPS_PER_VERTEX, axis=1)[:, :_LAMPS_PER_VERTEX]]


def _lamps(room: Room) -> Floats:
    floor = shapely.Polygon(room.floor)
    low, high = np.reshape(floor.bounds, (2, 2))
    counts = np.clip(np.round((high - low) / _LAMP_SPACING_M), 2, 10)
    xs, ys = (
        start + (np.arange(count) + 0.5) / count * (stop - start)
        for start, stop, count in zip(low, high, counts, strict=True)
    )
    spots = np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)
    spots = spots[shapely.contains_xy(floor.buffer(-0.2), spots[:, 0], spots[:, 1])]
    if not len(spots):
        spots = shapely.get_coordinates(floor.representative_point())
    return np.pad(spots, ((0, 0), (0, 1)), constant_values=min(room.height - 0.4, 2.6))


def _hemispheres(normals: Floats) -> Floats:
    """Cosine-weighted directions round each normal: (vertices, rays, 3)."""
    steps = np.arange(_OCCLUSION_RAYS) + 0.5
    radius, turn = np.sqrt(steps / _OCCLUSION_RAYS), steps * np.pi * (3 - 5**0.5)
    local = np.stack([radius * np.cos(turn), radius * np.sin(turn), np.sqrt(1 - radius**2)], -1)
    helper = np.where(np.abs(normals[:, 2:]) < 0.9, [0.0, 0.0, 1.0], [1.0, 0.0, 0.0])
    tangent = np.cross(helper, normals)
    tangent /= np.linalg.norm(tangent, axis=1, keepdims=True) + 1e-9
    return np.asarray(local @ np.stack([tangent, np.cross(normals, tangent), normals], axis=1))


def _smoothed(values: Floats, mesh: Mesh, passes: int) -> Floats:
    """Average each vertex with its triangles, which hides the steps of few rays."""
    corners = mesh.faces.ravel()
    counts = np.bincount(corners, minlength=len(values))
    for _ in range(passes):
        of_faces = np.repeat(values[mesh.faces].mean(axis=1), 3)
        values = (np.bincount(corners, of_faces, len(values)) + values) / (counts + 1)
    return values
