"""Real models' pictures, looked up where rays end."""

import numpy as np

from svc_sim.assets.mesh import SKIN_PX
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.render.world import Hits, World

_LEVELS = 7


class Skins:
    def __init__(self, world: World) -> None:
        skins = (body.mesh.skin for body in world.bodies)
        side = self._side = next((skin.pictures.shape[1] for skin in skins if skin), SKIN_PX)
        pictures: list[Ints] = [np.zeros((0, side, side, 3), np.uint8)]
        starts: dict[int, int] = {}
        numbers, densities = [], []
        for body in world.bodies:
            mesh, skin = body.mesh, body.mesh.skin
            if skin is None:
                numbers.append(np.full(len(mesh.faces), -1))
                densities.append(np.zeros(len(mesh.faces)))
                continue
            if id(skin.pictures) not in starts:
                starts[id(skin.pictures)] = sum(map(len, pictures))
                pictures.append(skin.pictures)
            numbers.append(starts[id(skin.pictures)] + skin.picture[mesh.faces[:, 0]])
            densities.append(side * _size(skin.uv[mesh.faces]) / _size(mesh.vertices[mesh.faces]))
        # The added last row is what a miss (triangle -1) reads.
        self._picture = np.concatenate([*numbers, [-1]]).astype(np.int32)
        self._texels_per_m = np.concatenate([*densities, [0]]).astype(np.float32)
        self._levels = [np.concatenate(pictures)]
        while len(self._levels) < _LEVELS:
            quarters = (self._levels[-1][:, y::2, x::2] for y in (0, 1) for x in (0, 1))
            sums = sum(quarter.astype(np.uint16) for quarter in quarters)
            self._levels.append(((np.asarray(sums) + 2) // 4).astype(np.uint8))

    def paint(self, values: Floats, hits: Hits, focal_px: float) -> None:
        """`values` is red, green, blue, u and v per pixel. Its colours are multiplied in place."""
        where = np.nonzero(self._picture.take(hits.triangles) >= 0)
        triangles, uv = hits.triangles[where], values[where][:, 3:]
        texels_per_pixel = hits.distances[where] * self._texels_per_m[triangles] * (1.5 / focal_px)
        levels = np.minimum(np.log2(np.maximum(texels_per_pixel, 1)), _LEVELS - 1).astype(np.int32)
        colors = np.empty((len(triangles), 3), np.float32)
        for level, pictures in enumerate(self._levels):
            chosen, side = levels == level, self._side >> level
            column, row = (np.floor(uv[chosen] * side).astype(np.int32) & (side - 1)).T
            colors[chosen] = pictures[self._picture[triangles[chosen]], row, column]
        values[..., :3][where] *= colors / 255


def _size(corners: Floats) -> Floats:
    """The square root of twice each triangle's area."""
    first, second = (corners[:, 1:] - corners[:, :1]).astype(float).transpose(1, 0, 2)
    squared = (first**2).sum(1) * (second**2).sum(1) - (first * second).sum(1) ** 2
    return np.asarray(np.maximum(squared, 1e-30) ** 0.25)
