"""Three or four views that each overlap the one before: within a room, or into the next."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from roomsight.records.scene import Opening
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.pairs import (
    BEARINGS_AND_TURNS,
    LEAST_APART_M,
    Merit,
    around,
    beside,
    framing,
    partner,
    starts,
)
from svc_sim.cameras.takes.site import bearing, inside, lifted, toward
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import passages

_AREAS = ("bed", "dining table", "sofa", "desk", "stove")
_TRIES_TO_CROSS = 10
_MOST_CROSSING_OVERLAP = 0.6
_FLOOR_NEEDED = 0.63
"""Over the promised 0.6, since it is measured here on few rays."""
_ANY_TURN = np.radians([turn for turn in range(-120, 121, 8) if abs(turn) > 8])


def views(crew: Crew) -> list[Shoot]:
    site = crew.site
    ways = [way for way in passages(site.scene) if len(set(way.rooms) & set(site.rooms)) == 2]
    doors, crossings = crew.deal(ways), crew.deal([True, False] if ways else [False])
    steps = crew.deal(BEARINGS_AND_TURNS)
    areas = {
        room: {site.things[row].category for row in site.rows_in(room)} & set(_AREAS)
        for room in site.rooms
    }

    def attempt(room: str, wish: tuple[bool, tuple[int, int], Iterator[int]]) -> list[Camera]:
        crosses, step, tries = wish
        # Where no crossing can be had, a take within one room is better than none.
        if (
            crosses
            and crew.capture.overlap <= _MOST_CROSSING_OVERLAP
            and next(tries) < _TRIES_TO_CROSS
        ):
            return [one.camera for one in _across(crew, next(doors))]
        return [one.camera for one in _within(crew, room, step)]

    weights = {room: weight * (1 + len(areas[room])) for room, weight in crew.furnishing().items()}
    wishes = ((crosses, next(steps), itertools.count()) for crosses in crossings)
    return crew.collect(wishes, attempt, _TRIES_TO_CROSS + 4, weights)


def _within(crew: Crew, room: str, step: tuple[int, int]) -> list[Glance]:
    for first in starts(crew, room, step[0]):
        if not (second := beside(crew, first, room, *step)):
            continue
        positions = around(crew, second, room, crew.rng.uniform(0, 360, 16))[:10]
        positions = positions[np.linalg.norm(positions - first.position, axis=1) >= LEAST_APART_M]
        unseen = ~(first.floor_seen(room) | second.floor_seen(room))
        if third := partner(crew, second, positions, _ANY_TURN, _floor_merit(crew, room, unseen)):
            return [first, second, third]
    return []


def _across(crew: Crew, way: Opening) -> list[Glance]:
    """A view through the doorway links one of the room behind it to one of the room beyond."""
    site, rng = crew.site, crew.rng
    near, far = (way.rooms[n] for n in rng.permutation(2))
    start, end = np.array(way.start), np.array(way.end)
    middle, onward = (start + end) / 2, float(bearing(end - start)) + math.pi / 2
    onward += 0 if inside(site.floors[far], middle + 0.2 * toward(onward)) else math.pi
    height = min(crew.eye_height(near), crew.eye_height(far))
    slants = onward + rng.uniform(-0.6, 0.6, 6)
    positions = lifted(middle - toward(slants) * rng.uniform(0.7, 1.6, (6, 1)), height).round(3)
    headings = slants + rng.uniform(-0.3, 0.3, 6)
    usable = np.flatnonzero(site.is_clear(positions) & inside(site.floors[near], positions))
    tried = [crew.look(positions[n], headings[n], crew.angle(12, 20)) for n in usable[:3]]
    if not (tried := [one for one in tried if one.is_open]):
        return []
    chain = [max(tried, key=lambda one: one.richness)]

    def extend(room: str, spots: Floats) -> bool:
        """Adds a view, at the chain's end, of what is still unseen of the room."""
        merit = _floor_merit(crew, room, ~_seen(chain, room))
        found = partner(crew, chain[-1], spots, _ANY_TURN, merit)
        chain.extend([found] if found else [])
        return found is not None

    for room in (far, near):
        spots = crew.positions(room, 60, height)
        from_door = np.linalg.norm(spots[:, :2] - middle, axis=1)
        order = np.argsort(from_door if room == far else -from_door, kind="stable")
        if not extend(room, spots[order[:6] if room == far else order[:24:3]]):
            return []
        if _seen(chain, room).mean() < _FLOOR_NEEDED and (room == far or len(chain) < 4):
            extend(room, spots[:10])
        if _seen(chain, room).mean() < _FLOOR_NEEDED:
            return []
        chain.reverse()
    chain = chain[:: rng.choice([1, -1])]
    is_fresh = crew.is_fresh(chain[0].position[None], np.array([chain[0].heading]))[0]
    return chain if is_fresh else []


def _seen(chain: list[Glance], room: str) -> Bools:
    return np.asarray(np.any([one.floor_seen(room) for one in chain], axis=0))


def _floor_merit(crew: Crew, room: str, unseen: Bools) -> Merit:
    patches = crew.site.patches(room)[unseen, 1][::2]

    def merit(positions: Floats, axes: Floats) -> Floats:
        return np.asarray(24 * framing(crew, positions, axes, patches)[0].sum(-1) / len(unseen))

    return merit
