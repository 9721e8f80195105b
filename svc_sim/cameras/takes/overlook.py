"""One picture from high up, of open floor with furniture standing in it."""

import itertools

import numpy as np
import shapely

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import inside
from svc_sim.geometry.camera import Camera

_HEIGHT_M = 2.2
_LEAST_OPEN_SHARE = 0.1
_SPOTS = 20
_DETOUR = 1.06


def overlooks(crew: Crew) -> list[Shoot]:
    site = crew.site

    def attempt(room: str, _: None) -> list[Camera] | None:
        ceiling = site.rooms[room].height
        stances = crew.stances(room, 7, height_m=min(_HEIGHT_M, max(ceiling - 0.2, ceiling / 2)))
        tried = (crew.look(*stance, crew.angle(30, 45)) for stance in stances)
        scored = [(_bends(one), one) for one in tried if one.is_open and one.richness >= 2]
        bends, best = max(scored, key=lambda pair: pair[0], default=(0, None))
        return [best.camera] if best and bends else None

    weights = {
        room: min(weight, 12) * site.walkable.intersection(site.floors[room]).area
        for room, weight in crew.furnishing().items()
    }
    return crew.collect(itertools.repeat(None), attempt, tries=4, weights=weights)


def _bends(picture: Glance) -> int:
    """How many walks between spots of the floor in view must go round something."""
    points = picture.points[3:-3, 3:-3].reshape(-1, 3)
    floor = points[points[:, 2] < 0.05, :2]
    floor = floor[inside(picture.site.walkable, floor)]
    if len(floor) < _LEAST_OPEN_SHARE * len(points):
        return 0
    chosen, distances = [], np.linalg.norm(floor - picture.position[:2], axis=1)
    for _ in range(_SPOTS):
        chosen.append(int(distances.argmax()))
        distances = np.minimum(distances, np.linalg.norm(floor - floor[chosen[-1]], axis=1))
    spots = floor[chosen]
    starts, goals = np.triu_indices(_SPOTS, 1)
    lines = shapely.linestrings(np.stack([spots[starts], spots[goals]], 1))
    straight = np.linalg.norm(spots[:, None] - spots, axis=-1)
    clear = np.eye(_SPOTS, dtype=bool)
    clear[starts, goals] = clear[goals, starts] = shapely.covers(picture.site.walkable, lines)
    walked = np.where(clear, straight, np.inf)
    for _ in range(2):
        walked = (walked[:, :, None] + walked[None]).min(axis=1)
    return int((np.isfinite(walked) & (walked > _DETOUR * straight + 0.1)).sum() // 2)
