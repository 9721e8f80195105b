"""Two views from different places, with a set overlap."""

import itertools
import math
from collections.abc import Callable

import numpy as np

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.overlap import in_sight, overlap
from svc_sim.cameras.takes.site import inside, lifted, toward, wrapped
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera, camera_axes

LEAST_APART_M = 0.72
BEARINGS_AND_TURNS = list(itertools.product(range(0, 360, 45), (1, -1)))
"""Where the next view stands, in degrees left of this one's heading; and 1 if it turns left."""
_AMPLE_OVERLAP = 0.5
"""Over this, two views differ too little for each to have an object that the other lacks."""
_SLIM_OVERLAP = 0.2
"""Under this, two views seldom have space for two objects in common, and one will do."""
_TOLERANCE = 0.065
"""Under the promised 0.1, since overlap is measured here on few rays."""
_TURNS = np.radians(np.arange(10, 130, 6))

Merit = Callable[[Floats, Floats], Floats]
"""From positions (n, 3) and rotations (n, headings, 3, 3) to scores (n, headings)."""


def pairs(crew: Crew) -> list[Shoot]:
    def attempt(room: str, wish: tuple[int, int]) -> list[Camera] | None:
        for first in starts(crew, room, wish[0]):
            second = beside(crew, first, room, *wish)
            if second and (crew.capture.overlap > _AMPLE_OVERLAP or _each_adds(first, second)):
                return [first.camera, second.camera]
        return None

    return crew.collect(crew.deal(BEARINGS_AND_TURNS), attempt, tries=10)


def _each_adds(first: Glance, second: Glance) -> bool:
    """Whether each has an object that the other lacks, so that a question can need both."""
    twos = ((first, second), (second, first))
    return all(
        (one.plain & (other.fills == 0) & (one.site.worth == 1)).any() for one, other in twos
    )


def starts(crew: Crew, room: str, bearing_deg: int) -> list[Glance]:
    """Good views with floor to stand on at the bearing."""
    floor = crew.site.floors[room]

    def has_space(positions: Floats, headings: Floats) -> Bools:
        return inside(floor, positions[:, :2] + 1.2 * toward(headings + math.radians(bearing_deg)))

    tried = (crew.look(*one, crew.angle(12, 22)) for one in crew.stances(room, 2, has_space))
    return [one for one in tried if one.is_open and one.richness >= 2.5]


def beside(crew: Crew, first: Glance, room: str, bearing_deg: int, turn: int) -> Glance | None:
    positions = around(crew, first, room, bearing_deg + crew.rng.uniform(-14, 14, 8))
    return partner(crew, first, positions[:4], turn * _TURNS)


def around(crew: Crew, first: Glance, room: str, bearings_deg: Floats) -> Floats:
    """Places for the next view: the more it must overlap, the nearer."""
    angles = first.heading + np.radians(bearings_deg)
    farthest_m = np.interp(crew.capture.overlap, (0.35, 0.8), (2.6, 0.9))
    steps = toward(angles) * crew.rng.uniform(LEAST_APART_M, farthest_m, (len(angles), 1))
    positions = lifted(first.position[:2] + steps, first.position[2]).round(3)
    positions = positions[inside(crew.site.floors[room], positions)]
    return positions[crew.site.is_clear(positions)]


def partner(
    crew: Crew,
    first: Glance,
    positions: Floats,
    turns: Floats,
    merit: Merit | None = None,
) -> Glance | None:
    """A view from one of the positions, turned by one of `turns`, with the overlap asked for."""
    positions = positions[np.linalg.norm(positions - first.position, axis=1) >= LEAST_APART_M]
    if not len(positions):
        return None
    site, tilt = crew.site, float(np.clip(first.tilt + crew.angle(-3, 3), 0.2, 0.42))
    shared = 1 if crew.capture.overlap < _SLIM_OVERLAP else 2
    headings = wrapped(first.heading + turns)
    axes = camera_axes(headings, np.array(tilt))
    miss = np.abs(_guess_overlaps(crew, first, positions, axes) - crew.capture.overlap)
    framed = framing(crew, positions, axes, site.boxes.centers, 0.88)[0]
    framed &= in_reach(crew, positions)[:, None]
    common, new = framed[..., first.plain].sum(-1), framed[..., first.fills == 0].sum(-1)
    scores = np.minimum(common, shared + 2) + 0.3 * np.minimum(new, 4) - 25 * miss
    scores = scores + (merit(positions, axes) if merit else 0)
    scores[(miss > 0.13) | (common < shared)] = -np.inf
    for flat in np.argsort(-scores.ravel(), kind="stable")[:4]:
        place, heading = divmod(int(flat), len(headings))
        if np.isinf(scores[place, heading]):
            break
        camera = Camera.looking(crew.lens, positions[place], headings[heading], tilt)
        if abs(overlap(site.world, first.camera, camera) - crew.capture.overlap) > _TOLERANCE:
            continue
        second = Glance(site, camera)
        most_shown = 0.3 if crew.capture.overlap > _AMPLE_OVERLAP else 0
        lost = np.minimum(first.shown, second.shown) <= most_shown
        differ = ((first.plain | second.plain) & lost).any()
        if second.is_open and differ and len(first.shared_with(second)) >= shared:
            return second
    return None


def in_reach(crew: Crew, positions: Floats) -> Bools:
    """Which objects are near enough to each position to look large: (positions, objects)."""
    distances = np.linalg.norm(crew.site.boxes.centers - positions[:, None], axis=-1)
    return np.asarray(crew.site.girth_m > 0.05 * distances)


def framing(
    crew: Crew, positions: Floats, axes: Floats, points: Floats, margin: float = 1.0
) -> tuple[Bools, Floats]:
    """Whether each point is in frame, and its depth: (positions, headings, points)."""
    offsets = (points - positions[:, None]).astype(np.float32)
    local = axes.transpose(0, 2, 1).astype(np.float32) @ offsets.transpose(0, 2, 1)[:, None]
    right, down, depths = np.moveaxis(local, 2, 0)
    reach = depths * (margin / 2 / crew.lens.focal_px)
    lens = crew.lens
    return (np.abs(right) < reach * lens.width) & (np.abs(down) < reach * lens.height), depths


def _guess_overlaps(crew: Crew, first: Glance, positions: Floats, axes: Floats) -> Floats:
    """From the first view's points alone: one that is twice as near fills four times as much."""
    points, before = first.points[1::3, 1::3].reshape(-1, 3), first.depths[1::3, 1::3].ravel()
    framed, depths = framing(crew, positions, axes, points)
    framed &= in_sight(crew.site.world, positions[:, None], points)[:, None]
    growth = np.minimum(before / np.maximum(depths, 0.1), 3) ** 2
    return np.asarray((framed.mean(-1) + np.minimum((framed * growth).mean(-1), 1)) / 2)
