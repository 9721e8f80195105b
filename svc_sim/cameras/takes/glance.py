"""What one picture would show, judged in about a millisecond from a few rays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roomsight.records.scene import Pose
from svc_sim.cameras.sightings import KNOWN_BY_THE_FRONT, entry_fractions, min_pixels
from svc_sim.cameras.takes.site import Site
from svc_sim.geometry.arrays import Bools, Floats, Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.camera import Camera
from svc_sim.render.world import Layers, World

_RAYS = 48 * 36
_SIZE_NEEDED = ((0.55, 0.8, 0.95), (20, 6, 2.5))
"""Shares shown, and the multiples of `min_pixels` that they need: stricter than `Sightings`."""
_EDGE_ON, _GLANCING = 0.4, 0.17
_TOO_NEAR_M = 0.7
_MOST_SURFACES_CROSSED = 12


@dataclass(frozen=True)
class Double:
    """Stands in for one posed object, since posing it in the real world takes 60 times as long."""

    row: int
    alone: World

    @classmethod
    def of(cls, site: Site, row: int) -> "Double":
        bodies = [body for body in site.world.bodies if body.index == site.indices[row]]
        return cls(row, World(site.scene, bodies=bodies))


class Glance:
    """Arrays have a row per object. A camera that moves an object needs that object's `double`."""

    def __init__(
        self, site: Site, camera: Camera, double: Double | None = None, rays: int = _RAYS
    ) -> None:
        self.site, self.camera, self.position = site, camera, camera.position
        self._double = double if camera.moved else None
        self._rays = camera.shrunk((camera.width * camera.height / rays) ** 0.5).pixel_rays()
        hits = site.world.cast(self.position, self._rays)
        self.ids, self.depths = hits.indices, hits.distances
        if self._double:
            self._pose(self._double)
        self.layers = Layers(self.ids, (self.depths * 1000).astype(int))
        counts = np.bincount(self.ids.ravel(), minlength=site.indices.max(initial=0) + 1)
        self.fills: Floats = counts[site.indices] / self.ids.size
        """Each object's share of the frame."""

    @property
    def heading(self) -> float:
        return float(np.arctan2(self.camera.axes[0, 0], -self.camera.axes[1, 0]))

    @property
    def tilt(self) -> float:
        return float(-np.arcsin(self.camera.axes[2, 2]))

    @cached_property
    def points(self) -> Floats:
        """The surface at each pixel: (height, width, 3)."""
        return np.asarray(self.position + self._rays * self.depths[..., None])

    @cached_property
    def shown(self) -> Floats:
        """The share of each object that is in frame and behind nothing else."""
        rows = np.flatnonzero(self.fills)
        boxes, probes = self.site.boxes.take(rows), self.site.probes[rows]
        if self._double and (own := rows == self._double.row).any():
            pose = Boxes.of([self.site.things[self._double.row].model_copy(update=self._posed)])
            probes[own] = pose.spread(boxes.to_local(probes)[own][0] / pose.halves.clip(1e-6))
            boxes.centers[own], boxes.rotations[own] = pose.centers, pose.rotations
        in_frame, ids, surface_m, depths = self.layers.look_up(probes, self.camera)
        entry_m = depths * entry_fractions(boxes, self.position, probes)
        # Coarse pixels misjudge depth on slanted surfaces, such as the table under a plate.
        unhidden = (ids == self.site.indices[rows, None]) | (surface_m >= entry_m * 0.97)
        facing = boxes.to_local(self.position[None])[:, 0]
        edge_on = np.abs(facing[:, 0]) < _EDGE_ON * np.linalg.norm(facing, axis=1)
        boxy = np.array([self.site.things[n].category in KNOWN_BY_THE_FRONT for n in rows], bool)
        sideways = facing[:, 0] - boxes.halves[:, 0] < _GLANCING * np.hypot(*facing[:, :2].T)
        unclear = (edge_on & self.site.on_wall[rows]) | (sideways & boxy)
        shown = np.zeros(len(self.fills))
        shown[rows] = (in_frame & unhidden).mean(axis=1) * ~unclear
        return shown

    @cached_property
    def plain(self) -> Bools:
        """Which objects are amply large and unhidden enough to be named."""
        width, height = self.camera.width, self.camera.height
        needed = np.interp(self.shown, *_SIZE_NEEDED, left=np.inf) * min_pixels(width, height)
        return np.asarray(self.fills * width * height >= needed)

    @property
    def richness(self) -> float:
        """About the number of objects that can be named."""
        return float(self.site.worth @ self.plain)

    @property
    def is_open(self) -> bool:
        """Neither a blank wall nor blocked by something near."""
        return bool(
            self.fills.sum() > 0.1
            and self.fills.max(initial=0) < 0.45
            and (self.depths < _TOO_NEAR_M).mean() < 0.06
            and self.depths.mean() > 1.4
        )

    def sees(self, points: Floats) -> Bools:
        in_frame, _, surface_m, depths = self.layers.look_up(points, self.camera)
        return np.asarray(in_frame & (surface_m >= depths - 0.02))

    def floor_seen(self, room: str) -> Bools:
        return np.asarray(self.sees(self.site.patches(room)).any(axis=1))

    def shared_with(self, other: "Glance") -> Ints:
        """The rows of the objects that are plain in both."""
        return np.flatnonzero(self.plain & other.plain)

    @property
    def _posed(self) -> dict[str, object]:
        pose: Pose = self.camera.moved[0]
        return {"center": pose.center, "rotation": pose.rotation}

    def _pose(self, double: Double) -> None:
        """Look through the object where the scene has it, then draw it where the camera has it."""
        thing, pose = self.site.things[double.row], self.camera.moved[0]
        for _ in range(_MOST_SURFACES_CROSSED):
            if not (own := self.ids == thing.index).any():
                break
            reached = self.depths[own] + 1e-3
            rays = self._rays[own]
            beyond = self.site.world.cast(self.position + rays * reached[:, None], rays)
            self.ids[own], self.depths[own] = beyond.indices, reached + beyond.distances
        self.ids[self.ids == thing.index] = 0
        back = np.array(pose.rotation) @ np.array(thing.rotation).T
        origin = (self.position - pose.center) @ back + thing.center
        hits = double.alone.cast(origin, self._rays @ back)
        nearer = (hits.triangles >= 0) & (hits.distances < self.depths)
        self.ids[nearer], self.depths[nearer] = thing.index, hits.distances[nearer]
