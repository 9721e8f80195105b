"""Two views between which one object has been moved across the floor."""

import itertools
import math

import numpy as np
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Pose
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Double, Glance
from svc_sim.cameras.takes.site import Site, bearing, grid_in, inside, lifted, toward, wrapped
from svc_sim.cameras.takes.standing import standing_room
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera

PORTABLE = (
    *("chair", "office chair", "stool", "ottoman", "box", "plant", "trash can", "suitcase", "cart"),
    *("laundry basket", "backpack", "floor lamp", "fan", "vacuum cleaner", "side table", "guitar"),
    *("dog bed", "coat rack", "armchair"),
)
_FINE_RAYS = 128 * 96


class _Prop:
    """An object that may be moved, and where to."""

    def __init__(self, site: Site, row: int, room: str) -> None:
        self.row, self.thing, self.room = row, site.things[row], room
        self.double = Double.of(site, row)
        self.area: BaseGeometry = standing_room(site.scene, site.rooms[room], self.thing)
        self.spots = np.vstack([self.thing.center[:2], grid_in(self.area, 0.25)])
        """Its own place comes first."""
        kind = self.thing.category
        self.look_alikes = np.array(
            [
                one.category in (kind, *CATALOGUE[kind].confusable_with)
                or kind in CATALOGUE[one.category].confusable_with
                for one in site.things
            ]
        )
        self.look_alikes[row] = False

    def at(self, camera: Camera, spot: Floats) -> Camera:
        center = (round(float(spot[0]), 4), round(float(spot[1]), 4), self.thing.center[2])
        if math.dist(center, self.thing.center) < 1e-3:
            return camera
        pose = Pose(object=self.thing.id, center=center, rotation=self.thing.rotation)
        return camera.model_copy(update={"moved": (pose,)})


def motions(crew: Crew) -> list[Shoot]:
    site = crew.site
    laden = {thing.support for thing in site.things}
    rows: dict[str, list[int]] = {}
    for row, thing in enumerate(site.things):
        loose = thing.mount == "floor" and thing.support is None and thing.id not in laden
        if thing.room and loose and thing.category in PORTABLE:
            rows.setdefault(thing.room, []).append(row)
    decks = {room: crew.deal(_least_alike(site, own)) for room, own in rows.items()}
    props: dict[int, _Prop] = {}

    def attempt(room: str, wish: tuple[int, bool]) -> list[Camera] | None:
        if (row := next(decks[room])) not in props:
            props[row] = _Prop(site, row, room)
        return _take(crew, props[row], *wish)

    wishes = crew.deal(list(itertools.product(range(0, 360, 90), (True, False))))
    weights = {room: weight for room, weight in crew.furnishing().items() if room in rows}
    return crew.collect(wishes, attempt, tries=14, weights=weights)


def _least_alike(site: Site, rows: list[int]) -> list[int]:
    """Each once, and thrice if it is the only one of its kind."""
    kinds = [site.things[row].category for row in rows]
    alone = [row for row, kind in zip(rows, kinds, strict=True) if kinds.count(kind) == 1]
    return [*dict(zip(kinds, rows, strict=True)).values(), *alone, *alone]


def _take(crew: Crew, prop: _Prop, bearing_deg: int, is_still: bool) -> list[Camera] | None:
    site = crew.site
    metres, slant = crew.rng.uniform(0.61, 1.49), math.radians(bearing_deg) + crew.angle(-10, 10)
    rivals = site.boxes.centers[prop.look_alikes, :2]
    rivals = rivals[inside(site.floors[prop.room], rivals)]

    def framed(spots: Floats, positions: Floats, headings: Floats) -> Bools:
        offsets = spots - positions[:, None, :2]
        distances = np.linalg.norm(offsets, axis=-1)
        ahead = np.abs(wrapped(bearing(offsets) - headings[:, None])) < 0.5
        return np.asarray(ahead & (distances > 1.5) & (distances < 4.5))

    def workable(positions: Floats, headings: Floats) -> Bools:
        """(stances, spots): whether the object can begin there."""
        ends = prop.spots + metres * toward(headings + slant)[:, None]
        fits = framed(prop.spots, positions, headings) & framed(ends, positions, headings)
        offsets = rivals - positions[:, None, :2]
        fits[(np.abs(wrapped(bearing(offsets) - headings[:, None])) < 0.8).any(axis=1)] = False
        fits[fits] = inside(prop.area, ends[fits])
        return fits

    for position, heading in crew.stances(prop.room, 3, workable):
        spots = np.flatnonzero(workable(position[None], np.array([heading]))[0])
        start = prop.spots[0 if spots[0] == 0 else crew.rng.choice(spots)]
        end = start + metres * toward(heading + slant)
        tilt = crew.angle(18, 26)
        first = second = Camera.looking(crew.lens, position, heading, tilt)
        if not is_still:
            shift = toward(crew.angle(0, 360)) * crew.rng.uniform(0.15, 0.35)
            turn = crew.angle(4, 10) * crew.rng.choice([-1, 1])
            shifts, turns = ((1, 0), (0, 1), (1, 1))[crew.rng.integers(3)]
            there = position + lifted(shift * shifts, 0)
            if not (site.is_clear(there[None]) & inside(site.floors[prop.room], there))[0]:
                continue
            second = Camera.looking(crew.lens, there, heading + turn * turns, tilt)
        cameras = [prop.at(first, start), prop.at(second, end)]
        if _shows_the_move(site, prop, cameras):
            return cameras
    return None


def _shows_the_move(site: Site, prop: _Prop, cameras: list[Camera]) -> bool:
    pictures = []
    for camera in cameras:
        one = Glance(site, camera, prop.double)
        if not (one.is_open and one.plain[prop.row] and one.shown[prop.row] > 0.8):
            return False
        pictures.append(one)
    if len(pictures[0].shared_with(pictures[1])) < 3:
        return False
    fine = (Glance(site, camera, prop.double, _FINE_RAYS) for camera in cameras)
    return not prop.look_alikes.any() or not any(one.fills[prop.look_alikes].any() for one in fine)
