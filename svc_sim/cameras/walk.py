"""A walk-through: one smooth path that passes near all there is to see."""

import itertools

import numpy as np
import shapely

from svc_sim.cameras.aiming import aim
from svc_sim.cameras.space import NoSpaceError, WalkGrid
from svc_sim.cameras.subjects import Subjects, clarity
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera, Lens

_LOOKOUTS = 48
_MOST_STOPS = 12
_EASY_STEP_M = 0.42
"""Stops that are only nice to have are added while the step between frames stays under this."""
_ENTRY_DEPTHS_M = (0.8, 0.5, 0.0)
"""Smoothing shortens a detour, so a stop just inside a room would leave the path outside it."""
_WORTH_A_STOP = 0.02


def walk_through(
    grid: WalkGrid, subjects: Subjects, lens: Lens, frames: int, rng: np.random.Generator
) -> list[Camera]:
    stops = _choose_stops(grid, subjects, frames * _EASY_STEP_M, rng)
    path = grid.path_through(stops if rng.random() < 0.5 else stops[::-1])
    positions = grid.air.lifted(frame_spots(path, grid, frames))
    headings, tilts = aim(positions, subjects, lens)
    return [Camera.looking(lens, *pose) for pose in zip(positions, headings, tilts, strict=True)]


def _choose_stops(
    grid: WalkGrid, subjects: Subjects, budget_m: float, rng: np.random.Generator
) -> list[int]:
    """The best lookout of each room, then those that show most for the detour, in walking order."""
    cells = _spread_out(grid, rng)
    spots = grid.spots[cells]
    views = []
    for position in grid.air.lifted(spots):
        unhidden, largeness = subjects.seen_from(position)
        # Right beside a thing, it does not fit in the frame.
        away = np.linalg.norm(subjects.points[:, :, :2] - position[:2], axis=-1) > 0.7
        views.append(clarity((unhidden & away).mean(axis=1), largeness) * subjects.worth)
    shows = np.array(views)
    # Route costs run about a third over their lengths.
    apart = grid.routes_from(cells)[0][:, cells] * 0.75
    tour: list[int] = []
    for room in grid.air.rooms:
        for depth_m in _ENTRY_DEPTHS_M if len(grid.air.rooms) > 1 else (0.0,):
            floor = shapely.Polygon(room.floor).buffer(-depth_m)
            inside = shapely.contains_xy(floor, spots[:, 0], spots[:, 1])
            if inside.any():
                best = int(np.where(inside, shows.sum(axis=1), -1).argmax())
                tour = _with_stop(tour, best, apart)
                break
    tour = tour or [0]
    while len(tour) < _MOST_STOPS:
        gains = np.maximum(shows - shows[tour].max(axis=0), 0).sum(axis=1)
        tours = [_with_stop(tour, lookout, apart) for lookout in range(len(cells))]
        lengths = np.array([_length(one, apart) for one in tours])
        gains[(lengths > budget_m) | (gains < _WORTH_A_STOP)] = 0
        if not gains.any():
            break
        tour = tours[int((gains / (1.5 + lengths - _length(tour, apart))).argmax())]
    return [cells[lookout] for lookout in _untangled(tour, apart)]


def _spread_out(grid: WalkGrid, rng: np.random.Generator) -> list[int]:
    """Cells far from each other, and off the walls where there is room."""
    off_wall = shapely.distance(grid.air.area.boundary, shapely.points(grid.spots))
    usable = np.flatnonzero(off_wall >= min(0.25, np.median(off_wall)))
    spots = grid.spots[usable]
    chosen = [int(rng.integers(len(spots)))]
    distances = np.linalg.norm(spots - spots[chosen[0]], axis=1)
    while len(chosen) < max(_LOOKOUTS, 8 * len(grid.air.rooms)) and distances.max() > 0.35:
        chosen.append(int(distances.argmax()))
        distances = np.minimum(distances, np.linalg.norm(spots - spots[chosen[-1]], axis=1))
    return [int(usable[row]) for row in chosen]


def _length(tour: list[int], apart: Floats) -> float:
    return float(sum(apart[a, b] for a, b in itertools.pairwise(tour)))


def _with_stop(tour: list[int], stop: int, apart: Floats) -> list[int]:
    tours = ([*tour[:at], stop, *tour[at:]] for at in range(len(tour) + 1))
    return min(tours, key=lambda one: _length(one, apart))


def _untangled(tour: list[int], apart: Floats) -> list[int]:
    """Reverse stretches of the tour while that shortens it."""
    while True:
        spans = itertools.combinations(range(len(tour) + 1), 2)
        tours = ([*tour[:a], *tour[a:b][::-1], *tour[b:]] for a, b in spans)
        best = min(tours, key=lambda one: _length(one, apart))
        if _length(best, apart) > _length(tour, apart) - 1e-6:
            return tour
        tour = best


def frame_spots(path: Floats, grid: WalkGrid, frames: int) -> Floats:
    """Even steps along the path, each slid to the nearest place where a frame may be taken."""
    walked = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    marks = np.linspace(0, walked[-1], max(frames * 8, int(walked[-1] / 0.02)))
    fine = np.column_stack([np.interp(marks, walked, path[:, axis]) for axis in (0, 1)]).round(4)
    allowed = grid.air.allows_a_frame(fine)
    if not allowed.any():
        raise NoSpaceError
    wanted = np.linspace(0, walked[-1], frames)
    return np.asarray(fine[allowed][np.abs(marks[allowed] - wanted[:, None]).argmin(axis=1)])
