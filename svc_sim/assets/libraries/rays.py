"""Rays cast on one model, to learn its shape."""

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from svc_sim.geometry.arrays import Floats, Ints


class Probe:
    def __init__(self, corners: Floats) -> None:
        """`corners` is (triangles, 3, 3)."""
        self._scene = EmbreeScene(robust=True)
        TriangleMesh(self._scene, np.array(corners, np.float32, order="C"))

    def distances(self, origins: Floats, directions: Floats) -> Floats:
        """To the first surface, or infinity. The two arrays broadcast to (..., 3)."""
        both = np.broadcast_arrays(origins, directions)
        flat = [np.array(part, np.float32, order="C").reshape(-1, 3) for part in both]
        found = self._scene.run(*flat, query="DISTANCE")
        return np.asarray(np.where(found < 1e30, found, np.inf).reshape(both[0].shape[:-1]))

    def first_hits(self, origins: Floats, direction: Floats) -> tuple[Floats, Ints]:
        """Distances and triangles, for parallel rays. A miss has infinity and -1."""
        directions = np.tile(direction, (len(origins), 1)).astype(np.float32)
        found = self._scene.run(origins.astype(np.float32), directions, output=True)
        hit = found["geomID"] >= 0
        return np.where(hit, found["tfar"], np.inf), np.where(hit, found["primID"], -1)

    def heights(self, spots: Floats, above: float) -> Floats:
        """The highest surface under each (x, y, `above`), or minus infinity."""
        origins = np.concatenate([spots, np.full((*spots.shape[:-1], 1), above)], axis=-1)
        return above - self.distances(origins, np.array([0.0, 0.0, -1.0]))


def grid(side: int, reach: float = 0.5) -> Floats:
    """The middles of side x side cells that cover -reach to reach: (side * side, 2)."""
    steps = ((np.arange(side) + 0.5) / side * 2 - 1) * reach
    return np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
