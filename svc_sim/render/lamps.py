"""The light of one room: unseen lamps under its ceiling, and daylight from its windows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from roomsight.records.scene import Opening, Room
from svc_sim.geometry.arrays import Floats

_LAMP_SPACING_M = 2.2
_TINTS = np.array([(1.13, 0.98, 0.74), (1.0, 1.0, 1.0), (0.92, 1.0, 1.12)])
"""Warm, neutral and cool. Mild, as after a camera's white balance, so colours keep their names."""
_INSIDE_M = 0.15
"""Daylight starts this far into the room, clear of the window's own frame."""


@dataclass(frozen=True)
class Sources:
    """Points of light. One whose `aim` is zero shines every way."""

    spots: Floats
    powers: Floats
    aims: Floats


@dataclass(frozen=True)
class Rig:
    """Colours are linear RGB, and carry the brightness too."""

    lamps: Sources
    windows: Sources
    lamplight: Floats
    daylight: Floats
    ambient: Floats
    side: Floats
    """Ambient light is stronger from here, so that faces which meet at an edge differ."""
    eye: Floats
    """Highlights are baked as they look from this point."""

    @classmethod
    def of(cls, room: Room, openings: Sequence[Opening]) -> "Rig":
        rng = np.random.default_rng([abs(room.style), 1])
        floor = shapely.Polygon(room.floor)
        windows = _windows(floor, [way for way in openings if room.id in way.rooms])
        brightness, day_share = rng.uniform(0.84, 1.04), rng.uniform(0.2, 1)
        day_share *= bool(len(windows.spots))
        lamplight, daylight = _tint(rng.uniform(-1, 0.45)), _tint(rng.uniform(-0.2, 0.8))
        mixed = lamplight + (daylight - lamplight) * day_share * 0.6
        heading = rng.integers(4) * math.pi / 2 + rng.choice([-1, 1]) * rng.uniform(0.3, 0.55)
        return cls(
            lamps=_lamps(floor, min(room.height - 0.4, 2.6), rng),
            windows=windows,
            lamplight=lamplight * brightness * (0.68 - 0.3 * day_share),
            daylight=daylight * brightness * day_share * 0.8,
            ambient=mixed * brightness * (0.6 + 0.12 * day_share),
            side=np.array([math.cos(heading), math.sin(heading), 0]) * 0.14,
            eye=np.append(shapely.get_coordinates(floor.centroid)[0], 1.5),
        )


def _tint(coolness: float) -> Floats:
    return np.array([np.interp(coolness, (-1, 0, 1), channel) for channel in _TINTS.T])


def _lamps(floor: shapely.Polygon, height: float, rng: np.random.Generator) -> Sources:
    """A loose grid, brighter towards one side of the room."""
    low, high = np.reshape(floor.bounds, (2, 2))
    counts = np.clip(np.round((high - low) / _LAMP_SPACING_M), 2, 10).astype(int)
    cells = np.indices(counts).reshape(2, -1).T
    shares = (cells + rng.uniform(0.3, 0.7, cells.shape)) / counts
    heading = rng.uniform(0, math.tau)
    powers = np.exp((shares - 0.5) @ (math.cos(heading), math.sin(heading)) * rng.uniform(0.5, 3))
    spots = low + shares * (high - low)
    inside = shapely.contains_xy(floor.buffer(-0.2), spots[:, 0], spots[:, 1])
    spots, powers = spots[inside], powers[inside]
    if not len(spots):
        spots, powers = shapely.get_coordinates(floor.representative_point()), np.ones(1)
    spots = np.pad(spots, ((0, 0), (0, 1)), constant_values=height)
    return Sources(spots, powers / powers.mean(), np.zeros_like(spots))


def _windows(floor: shapely.Polygon, openings: Sequence[Opening]) -> Sources:
    """Two points for each, so that shadows have soft edges. Their power is in square metres."""
    rows = []
    for way in openings:
        width = math.dist(way.start, way.end)
        if way.kind != "window" or not width:
            continue
        start, along = np.array(way.start), np.subtract(way.end, way.start)
        inward = np.array([-along[1], along[0]]) / width
        if not shapely.contains_xy(floor, *(start + along / 2 + inward * _INSIDE_M)):
            inward = -inward
        tall = way.top - way.bottom
        for across, up in ((0.25, 0.55), (0.75, 0.8)):
            spot = start + along * across + inward * _INSIDE_M
            rows.append((*spot, way.bottom + tall * up, min(width * tall, 2.5) / 2, *inward, 0))
    table = np.array(rows).reshape(-1, 7)
    return Sources(table[:, :3], table[:, 3], table[:, 4:])
