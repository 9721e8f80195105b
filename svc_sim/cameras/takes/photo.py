"""One eye-level picture of many things."""

import math

import numpy as np

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import bearing, wrapped
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera

_SEATS = ("chair", "office chair", "armchair", "sofa", "toilet", "bed", "person")
_SIDES = (None, None, None, None, 0, 90, 180, 270)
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
    site = crew.site
    kinds = {row: site.things[row].category for row in site.rows_in(room)}
    rows = [row for row, kind in kinds.items() if kind in _SEATS and CATALOGUE[kind].has_front]
    if not rows:
        return []
    fronts = bearing(site.boxes.rotations[rows, :, 0])

    def presents(positions: Floats, headings: Floats) -> Bools:
        offsets = site.boxes.centers[rows] - positions[:, None]
        ahead = np.abs(wrapped(bearing(offsets) - headings[:, None])) < 0.35
        turned = np.abs(wrapped(fronts - headings[:, None] - side)) < 0.3
        return np.asarray(ahead & turned & (np.linalg.norm(offsets, axis=-1) > 1.8))

    stances = crew.stances(room, 5, presents)
    tried = (crew.look(*stance, crew.angle(12, 22)) for stance in stances)
    return [
        one
        for one in tried
        if one.is_open
        and one.richness >= 2.5
        and (presents(one.position[None], np.array([one.heading]))[0] & one.plain[rows]).any()
    ]
