"""How much of what one view shows the other shows too."""

import numpy as np

from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera
from svc_sim.render.world import World

_RAYS = 40 * 30
_SHORT_OF_SURFACE_M = 0.01


def overlap(world: World, first: Camera, second: Camera) -> float:
    """The share of one view's pixels whose surface point the other sees, averaged both ways."""
    shares = []
    for one, other in ((first, second), (second, first)):
        rays = one.shrunk((one.width * one.height / _RAYS) ** 0.5).pixel_rays().reshape(-1, 3)
        hits = world.cast(one.position, rays)
        points = (one.position + rays * hits.distances[:, None])[hits.triangles >= 0]
        points = points[((points - other.position) @ other.frustum_normals().T > 0).all(axis=1)]
        shares.append(in_sight(world, other.position, points).sum() / len(rays))
    return float(np.mean(shares))


def in_sight(world: World, positions: Floats, points: Floats) -> Bools:
    """Whether nothing hides points on surfaces. The two arrays broadcast to (..., 3)."""
    offsets = points - positions
    if not offsets.size:
        return np.zeros(offsets.shape[:-1], bool)
    lengths = np.linalg.norm(offsets, axis=-1, keepdims=True).clip(_SHORT_OF_SURFACE_M)
    return ~world.blocked(positions, offsets * (1 - _SHORT_OF_SURFACE_M / lengths))
