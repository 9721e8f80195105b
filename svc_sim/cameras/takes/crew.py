"""One request for takes: its lens and dice, and how it spreads takes over rooms and choices."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from roomsight.records.generation import Capture
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import Site, bearing, inside, lifted, wrapped
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera, Lens

Wish = TypeVar("Wish")

_EYE_HEIGHTS_M = (1.4, 1.6)
_MISSES_BEFORE_STOPPING = 4
_SAME_PLACE_M = 0.5
_SAME_HEADING = math.radians(20)
_STANCES = 48


class Crew:
    def __init__(self, site: Site, capture: Capture, count: int, rng: np.random.Generator) -> None:
        self.site, self.capture, self.count, self.rng = site, capture, count, rng
        self.lens = Lens(capture.width, capture.height)
        self._used = np.empty((0, 3))
        """The x, y and heading with which each take so far begins."""

    def collect(
        self,
        wishes: Iterator[Wish],
        attempt: Callable[[str, Wish], Sequence[Camera] | None],
        tries: int,
        weights: Mapping[str, float] | None = None,
    ) -> list[Shoot]:
        """Each wish is tried in room after room, so that easy ones do not crowd out the rest."""
        weights = self.furnishing() if weights is None else weights
        load = {r: self.rng.random() for r in weights if weights[r] and len(self.site.spots(r))}
        shoots: list[Shoot] = []
        misses = 0
        while load and len(shoots) < self.count and misses < _MISSES_BEFORE_STOPPING:
            wish = next(wishes)
            misses += 1
            for _ in range(tries):
                room = min(load, key=lambda name: load[name] / weights[name])
                cameras = attempt(room, wish)
                load[room] += 1 if cameras else 0.5
                if cameras:
                    shoots.append(self.keep(cameras))
                    misses = 0
                    break
        return shoots

    def keep(self, cameras: Sequence[Camera]) -> Shoot:
        first = cameras[0]
        start = (*first.position[:2], float(bearing(first.axes[:, 2])))
        self._used = np.vstack([self._used, start])
        stood_in = dict.fromkeys(self.site.room_at(camera.position) for camera in cameras)
        return Shoot(tuple(stood_in), list(cameras))

    def furnishing(self) -> dict[str, float]:
        """A weight per room, which is 0 for an empty one."""
        return {r: float(self.site.worth[self.site.rows_in(r)].sum()) for r in self.site.rooms}

    def deal(self, cards: Sequence[Wish]) -> Iterator[Wish]:
        """Without end, and each card once before any comes again."""
        while True:
            yield from (cards[n] for n in self.rng.permutation(len(cards)))

    def angle(self, least_deg: float, most_deg: float) -> float:
        return math.radians(self.rng.uniform(least_deg, most_deg))

    def eye_height(self, room: str) -> float:
        ceiling = self.site.rooms[room].height
        return round(min(self.rng.uniform(*_EYE_HEIGHTS_M), max(ceiling - 0.25, ceiling / 2)), 3)

    def look(self, position: Floats, heading: float, tilt: float) -> Glance:
        return Glance(self.site, Camera.looking(self.lens, position, heading, tilt))

    def is_fresh(self, positions: Floats, headings: Floats) -> Bools:
        """Whether each stance differs from those with which earlier takes begin."""
        near = np.linalg.norm(positions[:, None, :2] - self._used[:, :2], axis=-1) < _SAME_PLACE_M
        alike = np.abs(wrapped(headings[:, None] - self._used[:, 2])) < _SAME_HEADING
        return np.asarray(~(near & alike).any(axis=1))

    def positions(self, room: str, count: int, height_m: float | None = None) -> Floats:
        """Up to `count` random places for a lens in the room."""
        spots = self.site.spots(room)
        spots = spots[self.rng.integers(len(spots), size=count if len(spots) else 0)]
        spots = (spots + self.rng.uniform(-0.08, 0.08, spots.shape)).round(3)
        found = lifted(spots, height_m or self.eye_height(room))
        return np.asarray(found[self.site.is_clear(found) & inside(self.site.floors[room], found)])

    def stances(
        self,
        room: str,
        best: int,
        allowed: Callable[[Floats, Floats], Bools] | None = None,
        height_m: float | None = None,
    ) -> list[tuple[Floats, float]]:
        """The most promising of some random positions and headings, by a guess with no rays.

        `allowed` gives a truth per stance, or a row of them of which any will do.
        """
        site, rows = self.site, self.site.rows_in(room)
        positions = self.positions(room, _STANCES * (2 if allowed else 1), height_m)
        if not len(rows) or not len(positions):
            return []
        offsets = site.boxes.centers[rows] - positions[:, None]
        bearings, distances = bearing(offsets), np.linalg.norm(offsets[..., :2], axis=-1)
        aims = bearings[np.arange(len(positions)), self.rng.integers(len(rows), size=len(offsets))]
        headings = aims + self.rng.uniform(-0.45, 0.45, len(aims))
        ahead = np.abs(wrapped(bearings - headings[:, None])) < 0.6
        fits = distances > np.maximum(-offsets[..., 2] * 1.3, site.girth_m[rows] * 1.2)
        large = np.clip(site.girth_m[rows] / distances.clip(0.1) / 0.1 - 0.4, 0, 1)
        promise = (ahead * fits * large) @ site.worth[rows]
        promise *= np.where(inside(site.walkable, positions), 1, 0.8)
        promise *= self.is_fresh(positions, headings) * self.rng.uniform(0.7, 1, len(promise))
        if allowed:
            promise *= allowed(positions, headings).reshape(len(positions), -1).any(axis=1)
        order = np.argsort(-promise, kind="stable")[:best]
        return [(positions[n], float(headings[n])) for n in order if promise[n] > 0]

    def pictures(
        self, room: str, best: int, tilts_deg: tuple[float, float] = (10, 22), least: float = 2.5
    ) -> list[Glance]:
        """Eye-level views of at least `least` objects, the richest first."""
        tried = (self.look(*stance, self.angle(*tilts_deg)) for stance in self.stances(room, best))
        good = [one for one in tried if one.is_open and one.richness >= least]
        return sorted(good, key=lambda one: -one.richness)
