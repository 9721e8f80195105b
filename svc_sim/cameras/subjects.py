"""What there is to film, and a quick guess at how well each part shows from a place."""

import itertools
from collections.abc import Sequence

import numpy as np

from svc_sim.cameras.sightings import entry_fractions, floor_spots, min_pixels
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.camera import Lens
from svc_sim.render.world import World

_PROBES = np.array([(0, 0, 0), *itertools.product((-0.7, 0.7), repeat=3)])
_FLOOR_PATCHES = 40
_FLOOR_WORTH = 0.3
_FACING_SHARE = 0.17
"""The share of a surface that faces any one viewer: a quarter, less what it hides itself."""


class Subjects:
    """The objects in some rooms, then patches of their floor. Each is probed at a few points."""

    def __init__(self, world: World, rooms: Sequence[str], lens: Lens) -> None:
        self._world = world
        things = [thing for thing in world.scene.objects if thing.room in rooms]
        self._boxes = Boxes.of(things)
        self._indices = np.array([thing.index for thing in things], int)
        patches = floor_spots(world.scene, rooms)[:, 1]
        patches = patches[:: len(patches) // _FLOOR_PATCHES + 1]
        self.points = np.concatenate(
            [self._boxes.spread(_PROBES), np.repeat(patches[:, None], len(_PROBES), axis=1)]
        )
        self.worth = np.repeat([1.0, _FLOOR_WORTH], [len(things), len(patches)])
        meshes = {body.index: body.mesh for body in world.bodies}
        areas = []
        for thing, (x, y, z) in zip(things, self._boxes.halves * 2, strict=True):
            a, b, c = meshes[thing.index].vertices[meshes[thing.index].faces.T]
            surface = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
            areas.append(_FACING_SHARE * min(surface, 2 * (x * y + y * z + z * x)))
        facing_m2 = np.concatenate([areas, np.full(len(patches), 0.2)])
        self._range_m = lens.focal_px * np.sqrt(facing_m2 / min_pixels(lens.width, lens.height))

    def seen_from(self, position: Floats) -> tuple[Bools, Floats]:
        """Which probes nothing hides, and per subject how large it is: 1 is amply large."""
        offsets = self.points - position
        hits = self._world.cast(position, offsets)
        count = len(self._indices)
        needed = np.ones(self.points.shape[:2])
        needed[:count] = entry_fractions(self._boxes, position, self.points[:count])
        unhidden = (hits.distances >= needed - 0.01) | (hits.triangles < 0)
        distances = np.linalg.norm(offsets[:, 0], axis=1)
        spare = self._range_m / np.maximum(distances, 0.1)
        return unhidden, np.interp(spare, (0.6, 1.0, 1.4, 4.0), (0.0, 0.45, 0.9, 1.0))


def clarity(share_shown: Floats, largeness: Floats) -> Floats:
    """From 0 to 1. Seeing a subject whole is worth most."""
    return np.asarray(np.interp(share_shown, (0.3, 0.8, 1.0), (0.0, 0.6, 1.0)) * largeness)
