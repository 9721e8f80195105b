"""An orbit round the middle of a room, and a turn on the spot."""

import math

import numpy as np
import shapely

from svc_sim.cameras.space import Airspace, NoSpaceError
from svc_sim.cameras.subjects import Subjects, clarity
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera, Lens

_LARGEST_ORBIT_M = 3.5
_SMALLEST_ORBIT_M = 0.2
_TRIAL_SPOTS = 100
_TILT = math.radians(20)


def orbit(air: Airspace, lens: Lens, frames: int, rng: np.random.Generator) -> list[Camera]:
    """The widest clear circle, looking across its centre all the way round."""
    angles = _full_turn(frames, rng)
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    whole_turn = np.linspace(0, math.tau, 48)
    checked = np.concatenate([outward, np.column_stack([np.cos(whole_turn), np.sin(whole_turn)])])
    centers = _trial_spots(air)
    room_to_circle = np.asarray(shapely.distance(air.area.boundary, shapely.points(centers)))
    order = np.argsort(-room_to_circle, kind="stable")
    for radius in np.arange(_LARGEST_ORBIT_M, _SMALLEST_ORBIT_M - 0.01, -0.1):
        for center in centers[order][room_to_circle[order] > radius]:
            if air.allows_a_frame(center + radius * checked).all():
                poses = zip(air.lifted(center + radius * outward), angles + math.pi, strict=True)
                return [
                    Camera.looking(lens, position, heading, _TILT) for position, heading in poses
                ]
    raise NoSpaceError


def turn(
    air: Airspace, subjects: Subjects, lens: Lens, frames: int, rng: np.random.Generator
) -> list[Camera]:
    """One full turn, at the place that shows most."""
    spots = _trial_spots(air)
    positions = air.lifted(spots[air.allows_a_frame(spots)])
    if not len(positions):
        raise NoSpaceError
    lowest = _TILT + math.atan(lens.height / 2 / lens.focal_px)

    def shows(position: Floats) -> float:
        unhidden, largeness = subjects.seen_from(position)
        x, y, z = (subjects.points - position).transpose(2, 0, 1)
        in_frame = np.arctan2(-z, np.hypot(x, y)) < lowest
        return float(clarity((unhidden & in_frame).mean(axis=1), largeness) @ subjects.worth)

    best = max(positions, key=shows)
    return [Camera.looking(lens, best, heading, _TILT) for heading in _full_turn(frames, rng)]


def _full_turn(frames: int, rng: np.random.Generator) -> Floats:
    steps = np.arange(frames) / frames * rng.choice([-1, 1])
    return np.asarray(math.tau * (rng.random() + steps))


def _trial_spots(air: Airspace) -> Floats:
    if air.area.is_empty:
        raise NoSpaceError
    left, near, right, far = air.area.bounds
    step = (air.area.area / _TRIAL_SPOTS) ** 0.5
    grid = np.mgrid[left + step / 2 : right : step, near + step / 2 : far : step].reshape(2, -1).T
    spots = np.concatenate([shapely.get_coordinates(air.area.centroid), grid])
    return spots[shapely.contains_xy(air.area, spots[:, 0], spots[:, 1])]
