"""Cameras that show whole rooms: from their corners, from above, or both."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from svc_sim.cameras.clips import Shoot, scopes
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import bearing, lifted, wall_heading, wrapped
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera, Lens, camera_axes
from svc_sim.geometry.floor import floor_of

_MOST_CORNERS = 6
_MOST_TOURED = 8
_CORNER_HEIGHT_M = 1.7
_SPOTS_PER_CORNER = 4
_HIGHEST_M = 40.0
_BORDER_M = 0.15


def corners(crew: Crew) -> list[Shoot]:
    shoots = []
    for rooms in _spaces(crew):
        chosen = _best_together(crew, rooms, _corner_options(crew, rooms))
        chosen = chosen[:: crew.rng.choice([1, -1])]
        if len(chosen) >= 2:
            first = crew.rng.integers(len(chosen))
            shoots.append(Shoot(rooms, [one.camera for one in chosen[first:] + chosen[:first]]))
    return shoots


def top_down(crew: Crew) -> list[Shoot]:
    parts = _spaces(crew) if crew.capture.scope == "room" else [tuple(crew.site.rooms)]
    return [Shoot(rooms, [_from_above(crew, rooms)]) for rooms in parts]


def tour(crew: Crew) -> list[Shoot]:
    rooms = tuple(crew.site.rooms)
    if len(rooms) > _MOST_TOURED:
        return []
    cameras = [_from_above(crew, rooms)]
    for room in (rooms[n] for n in crew.rng.permutation(len(rooms))):
        options = _corner_options(crew, [room])
        if len(options) < 2:
            return []
        places = np.array([own[0].position for own in options])
        opposite = np.linalg.norm(places[:, None] - places, axis=-1).argmax(axis=1)
        twos = [
            _best_together(crew, [room], [options[a], options[b]]) for a, b in enumerate(opposite)
        ]
        best = max(twos, key=lambda two: _coverage(crew, [room], two))
        cameras += [one.camera for one in best[:: crew.rng.choice([1, -1])]]
    return [Shoot(rooms, cameras)]


def _spaces(crew: Crew) -> list[tuple[str, ...]]:
    return scopes(crew.site.scene, crew.capture.model_copy(update={"scope": "room"}))


def _from_above(crew: Crew, rooms: Sequence[str]) -> Camera:
    """Square to the walls, and turned so that the plan comes out largest."""
    site, width, height = crew.site, crew.capture.width, crew.capture.height
    outline = lifted(shapely.get_coordinates(floor_of(site.scene, rooms)), 0.25)
    square = wall_heading(*(site.rooms[room] for room in rooms))
    options = []
    for quarter in crew.rng.permutation(4):
        heading = square + quarter * math.pi / 2
        axes = camera_axes(np.array(heading), np.array(math.pi / 2))[:, :2]
        low, high = (outline @ axes).min(axis=0), (outline @ axes).max(axis=0)
        span_m = float(((high - low + 2 * _BORDER_M) * (1, width / height)).max())
        options.append((round(span_m, 3), heading, axes @ (low + high) / 2))
    span_m, heading, middle = min(options, key=lambda option: option[0])
    roof_m = max(room.height for room in site.rooms.values())
    above_m = max(min(4 * span_m, _HIGHEST_M), roof_m + 8)
    # Tall furniture leans outward, and must not leave the frame.
    hfov_deg = math.degrees(2 * math.atan(span_m / 2 / (above_m - 1.0)))
    position = lifted(middle[:2], above_m)
    return Camera.looking(Lens(width, height, hfov_deg), position, heading, math.pi / 2)


def _corners_of(floor: BaseGeometry) -> Floats:
    """Four to six outer corners, in order round the room."""
    whole = max(shapely.get_parts(floor.buffer(0.03, join_style="mitre")), key=shapely.area)
    ring = shapely.get_coordinates(shapely.orient_polygons(whole.simplify(0.1)).exterior)[:-1]
    turns = wrapped(
        bearing(np.roll(ring, -1, axis=0) - ring) - bearing(ring - np.roll(ring, 1, axis=0))
    )
    outer = ring[turns > 0]
    if len(outer) < 4:
        outer = np.stack([ring, (ring + np.roll(ring, -1, axis=0)) / 2], 1).reshape(-1, 2)
    chosen = [int(np.linalg.norm(outer - outer.mean(axis=0), axis=1).argmax())]
    while len(chosen) < min(len(outer), _MOST_CORNERS):
        apart = np.linalg.norm(outer[:, None] - outer[chosen], axis=-1).min(axis=1)
        if len(chosen) >= 4 and apart.max() < 1.0:
            break
        chosen.append(int(apart.argmax()))
    return outer[sorted(chosen)]


def _corner_options(crew: Crew, rooms: Sequence[str]) -> list[list[Glance]]:
    """Some views from near each corner."""
    site = crew.site
    height_m = min(_CORNER_HEIGHT_M, *(site.rooms[room].height * 0.8 for room in rooms))
    positions = lifted(np.concatenate([site.spots(room) for room in rooms]), height_m)
    positions = positions[site.is_clear(positions)]
    if not len(positions):
        return []
    patches = np.concatenate([site.patches(room)[:, 1] for room in rooms])
    elbow_room = site.boxes.distances_to(positions).min(axis=0, initial=0.5)
    points = _corners_of(floor_of(site.scene, rooms))
    distances = np.linalg.norm(positions[:, None, :2] - points, axis=-1)
    options = []
    for corner in range(len(points)):
        costs = np.where(distances.argmin(axis=1) == corner, distances[:, corner], np.inf)
        costs -= 1.5 * elbow_room
        own: list[Glance] = []
        while len(own) < _SPOTS_PER_CORNER and np.isfinite(costs.min()):
            position = positions[costs.argmin()]
            costs[np.linalg.norm(positions - position, axis=1) < 0.45] = np.inf
            offsets = patches - position
            sighted = offsets[~site.world.blocked(position, offsets)]
            across = sighted if len(sighted) else offsets
            reach = np.linalg.norm(across, axis=1, keepdims=True).clip(0.1)
            heading = float(bearing((across / reach**0.5).sum(axis=0))) + crew.angle(-4, 4)
            tilt = np.interp(reach.mean(), (1.5, 4), (0.5, 0.33))
            own.append(crew.look(position, heading, float(tilt)))
        options += [own] if own else []
    return options


def _best_together(crew: Crew, rooms: Sequence[str], options: list[list[Glance]]) -> list[Glance]:
    chosen = [own[0] for own in options]
    for n, own in enumerate(options):
        others = chosen[:n] + chosen[n + 1 :]
        scores = [_coverage(crew, rooms, [*others, one]) for one in own]
        chosen[n] = own[int(np.argmax(scores - 0.02 * np.arange(len(own))))]
    return chosen


def _coverage(crew: Crew, rooms: Sequence[str], pictures: Sequence[Glance]) -> float:
    site = crew.site
    rows = np.concatenate([site.rows_in(room) for room in rooms])
    worth = site.worth[rows] * np.minimum(site.girth_m[rows], 0.8)
    plain = np.array([one.plain[rows] for one in pictures])
    things = (plain.any(axis=0) + 0.3 * plain.mean(axis=0)) @ worth / max(worth.sum(), 0.1)
    floor = [np.any([one.floor_seen(room) for one in pictures], axis=0).mean() for room in rooms]
    blocked = sum((one.depths < 0.8).mean() for one in pictures)
    return float(things + np.mean(floor) - blocked)
