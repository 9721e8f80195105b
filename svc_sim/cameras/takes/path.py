"""A walk from beside one large object to beside another."""

import math

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.space import Airspace, NoSpaceError, WalkGrid
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.site import Site, bearing, inside, lifted, wrapped
from svc_sim.cameras.walk import frame_spots
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.boxes import footprint
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import passages

_MOST = 4
_LARGE_M = 0.55
_LEAST_M = 3.0
_MOST_M_PER_FRAME = 0.4
_LOOK_AHEAD_M = 1.2
_MOST_TURN = math.radians(25)
_TILT = math.radians(18)
_TRIES = 6


def paths(crew: Crew) -> list[Shoot]:
    site = crew.site
    rooms = _largest_wing(site)
    try:
        air = Airspace(site.scene, rooms, crew.eye_height(rooms[0]))
        grid = WalkGrid(air, over_furniture=False)
    except NoSpaceError:
        return []
    large = [
        row
        for row, thing in enumerate(site.things)
        if thing.room in rooms and thing.mount == "floor" and thing.category != "person"
        if site.girth_m[row] >= _LARGE_M and site.worth[row] == 1
    ]
    centers = site.boxes.centers
    ends = [(a, b) for a in large for b in large if math.dist(centers[a], centers[b]) >= _LEAST_M]
    kinds = [site.things[row].category for row in large]
    # Only an object that is the one of its kind can be named.
    twins = {row: kinds.count(kind) > 1 for row, kind in zip(large, kinds, strict=True)}
    ends = [ends[n] for n in crew.rng.permutation(len(ends))]
    ends.sort(key=lambda two: twins[two[0]] + twins[two[1]])
    shoots: list[Shoot] = []
    goals: set[int] = set()
    wanted = min(crew.count, _MOST)
    for start, goal in ends[: _TRIES * wanted]:
        if goal not in goals and (cameras := _walk(crew, grid, start, goal)):
            shoots.append(crew.keep(cameras))
            goals.add(goal)
        if len(shoots) == wanted:
            break
    return shoots


def _largest_wing(site: Site) -> list[str]:
    """The greatest floor that no closed door divides."""
    wings = [{room} for room in site.rooms]
    for way in passages(site.scene):
        joined = [wing for wing in wings if wing & set(way.rooms)]
        wings = [wing for wing in wings if wing not in joined] + [set().union(*joined)]
    ordered = [[room for room in site.rooms if room in wing] for wing in wings]
    return max(ordered, key=lambda wing: sum(site.floors[room].area for room in wing))


def _walk(crew: Crew, grid: WalkGrid, start: int, goal: int) -> list[Camera] | None:
    site, frames = crew.site, crew.capture.frames

    def gaps(row: int) -> Floats:
        own = inside(site.floors[site.things[row].room or ""], grid.spots)
        apart = shapely.distance(footprint(site.things[row]), shapely.points(grid.spots[own]))
        found = np.full(len(own), np.inf)
        found[own] = apart
        return found

    from_start, from_goal = gaps(start), gaps(goal)
    firsts = np.flatnonzero((from_start > 0.35) & (from_start < 0.8))
    lasts = np.flatnonzero((from_goal > 0.9) & (from_goal < 1.3))
    if not len(firsts) or not len(lasts):
        return None
    first = int(crew.rng.choice(firsts))
    last = int(lasts[grid.routes_from([first])[0][0, lasts].argmin()])
    if math.dist(grid.spots[first], grid.spots[last]) < _LEAST_M * 0.7:
        return None
    line = shapely.LineString(grid.path_through([first, last]))
    if not _LEAST_M <= line.length <= max(_MOST_M_PER_FRAME * frames, 2 * _LEAST_M):
        return None
    try:
        spots = frame_spots(shapely.get_coordinates(line), grid, frames)
    except NoSpaceError:
        return None
    x, y, z = site.boxes.centers[goal]
    onward = shapely.LineString([*line.coords, (x, y)])
    marks = np.linspace(0, line.length, frames) + _LOOK_AHEAD_M
    ahead = shapely.get_coordinates(shapely.line_interpolate_point(onward, marks))
    headings = gaussian_filter1d(np.unwrap(bearing(ahead - spots)), 1.0, mode="nearest")
    final = np.array([x, y]) - spots[-1]
    arriving = np.clip(np.linspace(-3, 1, frames + 1)[1:], 0, 1)
    headings += arriving * wrapped(bearing(final) - headings[-1])
    for n in range(frames - 2, -1, -1):
        headings[n] = np.clip(headings[n], *(headings[n + 1] + np.array([-1, 1]) * _MOST_TURN))
    down = math.atan2(grid.air.height_m - z, np.linalg.norm(final))
    tilts = _TILT + arriving * (min(down, 0.6) - _TILT)
    positions = lifted(spots, grid.air.height_m)
    if not crew.look(positions[-1], headings[-1], tilts[-1]).plain[goal]:
        return None
    poses = zip(positions, headings, tilts, strict=True)
    return [Camera.looking(crew.lens, *pose) for pose in poses]
