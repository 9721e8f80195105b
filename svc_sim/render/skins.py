"""Real models' pictures, looked up where rays end."""

import numpy as np

from svc_sim.assets.mesh import SKIN_PX
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.render.world import Hits, World

_LEVELS = 7


class Skins:
    def __init__(self, world: World) -> None:
        pictures: list[Ints] = [np.zeros((0, SKIN_PX, SKIN_PX, 3), np.uint8)]
        starts: dict[int, int] = {}
        numbers, densities = [], []
        for body in world.bodies:
            mesh, skin = body.mesh, body.mesh.skin
            if skin is None:
                numbers.append(np.full(len(mesh.faces), -1))
                densities.append(np.zeros(len(mesh.faces)))
                continue
            if id(skin) not in starts:
                starts[id(skin)] = sum(map(len, pictures))
                pictures.append(skin.pictures)
            numbers.append(starts[id(skin)] + skin.picture[mesh.faces[:, 0]])
            densities.append(
                SKIN_PX * _size(skin.uv[mesh.faces]) / _size(mesh.vertices[mesh.faces])
            )
        # The added last row is what a miss (triangle -1) reads.
        self._picture = np.concatenate([*numbers, [-1]]).astype(np.int32)
        self._texels_per_m = np.concatenate([*densities, [0]]).astype(np.float32)
        self._levels = [np.concatenate(pictures)]
        while len(self._levels) < _LEVELS:
            finer = self._levels[-1].astype(np.uint16)
            sums = sum(finer[:, row::2, column::2] for row in (0, 1) for column in (0, 1))
            self._levels.append(((np.asarray(sums) + 2) // 4).astype(np.uint8))

    def paint(self, values: Floats, hits: Hits, focal_px: float) -> None:
        """`values` is red, green, blue, u and v per pixel. Its colours are multiplied in place."""
        where = np.nonzero(self._picture.take(hits.triangles) >= 0)
        triangles, uv = hits.triangles[where], values[where][:, 3:]
        texels_per_pixel = hits.distances[where] * self._texels_per_m[triangles] * (1.5 / focal_px)
        levels = np.minimum(np.log2(np.maximum(texels_per_pixel, 1)), _LEVELS - 1).astype(np.int32)
        colors = np.empty((len(triangles), 3), np.float32)
        for level, pictures in enumerate(self._levels):
            chosen, side = levels == level, SKIN_PX >> level
            column, row = (np.floor(uv[chosen] * side).astype(np.int32) & (side - 1)).T
            colors[chosen] = pictures[self._picture[triangles[chosen]], row, column]
        values[..., :3][where] *= colors / 255


def _size(corners: Floats) -> Floats:
    """The square root of twice each triangle's area."""
    first, second = (corners[:, 1:] - corners[:, :1]).astype(float).transpose(1, 0, 2)
    squared = (first**2).sum(1) * (second**2).sum(1) - (first * second).sum(1) ** 2
    return np.asarray(np.maximum(squared, 1e-30) ** 0.25)
