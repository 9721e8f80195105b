"""One eye-level picture of many things."""

import math

import numpy as np

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import bearing, inside, lifted, toward
from svc_sim.geometry.camera import Camera

_SEATS = ("chair", "office chair", "armchair", "sofa", "toilet", "person")
_TRIALS = 24
_SIDES = (*[None] * 8, *range(0, 360, 45))
"""Which way a seat should face, in degrees left of the camera's heading; None is any picture."""


def photos(crew: Crew) -> list[Shoot]:
    def attempt(room: str, side: int | None) -> list[Camera] | None:
        found = [] if side is None else _of_a_seat(crew, room, math.radians(side))
        found = found or crew.pictures(room, 6)
        return [max(found, key=_appeal).camera] if found else None

    return crew.collect(crew.deal(_SIDES), attempt, tries=6)


def _appeal(picture: Glance) -> float:
    site = picture.site
    distances = np.linalg.norm(site.boxes.centers[picture.plain] - picture.position, axis=1)
    kinds = {site.things[row].category for row in np.flatnonzero(picture.plain)}
    return float(picture.richness + len(kinds) + min(np.ptp(distances), 3))


def _of_a_seat(crew: Crew, room: str, side: float) -> list[Glance]:
    site, rng = crew.site, crew.rng
    seats = [row for row in site.rows_in(room) if site.things[row].category in _SEATS]
    if not seats:
        return []
    rows = rng.choice(seats, _TRIALS)
    sights = bearing(site.boxes.rotations[rows, :, 0]) - side + rng.uniform(-0.15, 0.15, _TRIALS)
    spots = site.boxes.centers[rows, :2] - toward(sights) * rng.uniform(1.8, 3.5, (_TRIALS, 1))
    positions = lifted(spots.round(3), crew.eye_height(room))
    headings = bearing(site.boxes.rotations[rows, :, 0]) - side + rng.uniform(-0.22, 0.22, _TRIALS)
    usable = inside(site.floors[room], positions) & site.is_clear(positions)
    found = []
    for n in np.flatnonzero(usable & crew.is_fresh(positions, headings))[:6]:
        one = crew.look(positions[n], headings[n], crew.angle(14, 22))
        is_clear = one.shown[rows[n]] > 0.8 and one.fills[rows[n]] > 0.013
        found += [one] if is_clear and one.is_open and one.richness >= 3.5 else []
    return found
