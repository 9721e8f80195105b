"""A view all the way round, from an open place in a room."""

import math

import numpy as np
import shapely

from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.sightings import entry_fractions
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.site import inside, wall_heading
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera

_WIDTHS = 3.2
_MOST_PER_ROOM = 3
_APART_M = 1.2
_OFF_LIGHTS_M = 0.35
_TRIALS = 30
_LEAST_SHOWN = 0.7


def panoramas(crew: Crew) -> list[Shoot]:
    """The best place of each room, then the second best of each, and so on."""
    weights = crew.furnishing()
    luck = {room: weights[room] * crew.rng.uniform(0.5, 1) for room in weights if weights[room]}
    order = sorted(luck, key=lambda room: -luck[room])
    places: dict[str, list[Floats]] = {}
    shoots: list[Shoot] = []
    quarters = crew.deal(range(4))
    for rank, room in ((rank, room) for rank in range(_MOST_PER_ROOM) for room in order):
        if len(shoots) >= crew.count:
            break
        if room not in places:
            places[room] = _places(crew, room)
        if rank < len(places[room]):
            heading = wall_heading(crew.site.rooms[room]) + next(quarters) * math.pi / 2
            width = round(crew.capture.width * _WIDTHS)
            shoots.append(Shoot((room,), [Camera.all_round(width, places[room][rank], heading)]))
    return shoots


def _places(crew: Crew, room: str) -> list[Floats]:
    site, rows = crew.site, crew.site.rows_in(room)
    positions = crew.positions(room, 5 * _TRIALS)
    lights = site.boxes.take(np.flatnonzero([thing.mount == "ceiling" for thing in site.things]))
    aside = np.linalg.norm(lights.centers[:, None, :2] - positions[:, :2], axis=-1)
    unlit = (aside > lights.halves[:, :2].max(axis=1)[:, None] + _OFF_LIGHTS_M).all(axis=0)
    positions = positions[unlit & inside(site.walkable, positions)][:_TRIALS]
    boxes, probes = site.boxes.take(rows), site.probes[rows, ::2]
    scored = []
    for position in positions:
        hits = site.world.cast(position, probes - position)
        unhidden = hits.distances >= entry_fractions(boxes, position, probes) - 0.01
        shown = unhidden.mean(axis=1) > 0.6
        distances = np.linalg.norm(boxes.centers - position, axis=1)
        large = np.clip(site.girth_m[rows] / distances / 0.07, 0, 1)
        elbow_room = min(float(site.floors[room].exterior.distance(shapely.Point(position))), 1.2)
        elbow_room += min(float(boxes.distances_to(position[None]).min()), 1.0)
        if shown.mean() >= _LEAST_SHOWN:
            scored.append(((shown * large).mean() + 0.15 * elbow_room, position))
    chosen: list[Floats] = []
    for _, position in sorted(scored, key=lambda pair: -pair[0]):
        if all(np.linalg.norm(position - other) >= _APART_M for other in chosen):
            chosen.append(position)
    return chosen
