"""One near picture of an object, with a part that has a use turned to the lens."""

import dataclasses
import math
from dataclasses import dataclass

import numpy as np

from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.clips import Shoot
from svc_sim.cameras.takes.crew import Crew
from svc_sim.cameras.takes.glance import Glance
from svc_sim.cameras.takes.site import Site, bearing, inside, toward
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera

_HANDLED = ("seat", "handle", "knob", "tap", "burner", "key", "spout")
"""Their use is plainest, so categories that have one get two turns."""
USEFUL_PARTS = (*_HANDLED, "screen", "mattress", "basin", "lid", "drawer", "shade")
_HFOV_DEG = 62.0
_DISTANCES_M = (0.9, 2.5)
_LEAST_PART_SHARE = 0.001
_OFF_FRONT = math.radians(55)
_SAMPLES = 64
_ROUNDS_WITH_NO_TAKE = 3


@dataclass(frozen=True)
class _Part:
    points: Floats
    normals: Floats
    """Each as long as the area that its point stands for."""


def close_ups(crew: Crew) -> list[Shoot]:
    """Categories take turns, so that chairs do not crowd out the rest."""
    site = crew.site
    kinds: dict[str, list[tuple[int, str]]] = {}
    for row, thing in enumerate(site.things):
        if thing.room and thing.mount != "ceiling":
            for part in (n for n in site.meshes[thing.index].part_names if n in USEFUL_PARTS):
                kinds.setdefault(thing.category, []).append((row, part))
    decks = [crew.deal(subjects) for subjects in kinds.values()]
    decks += [
        deck
        for deck, own in zip(decks, kinds.values(), strict=True)
        if any(part in _HANDLED for _, part in own)
    ]
    shoots: list[Shoot] = []
    misses, turns = 0, crew.deal(decks)
    while len(shoots) < crew.count and misses < _ROUNDS_WITH_NO_TAKE * len(decks):
        camera = _frame(crew, *next(next(turns)))
        misses = 0 if camera else misses + 1
        shoots += [crew.keep([camera])] if camera else []
    return shoots


def _frame(crew: Crew, row: int, name: str) -> Camera | None:
    site, rng, thing = crew.site, crew.rng, crew.site.things[row]
    part, center = _sample(site, row, name), site.boxes.centers[row]
    if part is None or thing.room is None:
        return None
    lens = dataclasses.replace(crew.lens, hfov_deg=_HFOV_DEG)
    tries = 24
    fitting_m = max(thing.size) * rng.uniform(1.4, 2.6, tries)
    distances = np.clip(fitting_m, *_DISTANCES_M) + rng.uniform(-0.25, 0.25, tries)
    heights = np.clip(center[2] + distances * rng.uniform(0.2, 0.65, tries), 0.9, 1.65)
    level = np.sqrt(np.maximum(distances**2 - (heights - center[2]) ** 2, 0.1))
    spread = _OFF_FRONT if CATALOGUE[thing.category].has_front else math.pi
    sides = toward(bearing(site.boxes.rotations[row, :, 0]) + rng.uniform(-spread, spread, tries))
    positions = np.column_stack([center[:2] + sides * level[:, None], heights]).round(3)
    distances = np.linalg.norm(positions - center, axis=1)
    usable = (distances >= _DISTANCES_M[0]) & (distances <= _DISTANCES_M[1])
    usable &= inside(site.floors[thing.room], positions) & site.is_clear(positions)
    positions = positions[usable & crew.is_fresh(positions, bearing(-sides))]
    if not len(positions):
        return None
    sights = positions[:, None] - part.points
    lengths = np.linalg.norm(sights, axis=-1, keepdims=True)
    unhidden = ~site.world.blocked(positions[:, None], -sights * (1 - 0.002 / lengths))
    sizes = (np.abs((sights / lengths**3 * part.normals).sum(-1)) * unhidden).sum(axis=1)
    shares = sizes * lens.focal_px**2 / (lens.width * lens.height)
    ranks = np.minimum(shares, 8 * _LEAST_PART_SHARE) * rng.uniform(0.6, 1, len(shares))
    kin = np.array([one.category == thing.category for one in site.things])
    for n in np.argsort(-ranks, kind="stable")[:3]:
        if shares[n] < _LEAST_PART_SHARE:
            continue
        x, y, z = center - positions[n]
        heading = math.atan2(y, x) + crew.angle(-16, 16)
        tilt = math.atan2(-z, math.hypot(x, y)) + crew.angle(-10, 10)
        picture = Glance(site, Camera.looking(lens, positions[n], heading, tilt))
        pixels, _ = picture.camera.project(part.points[unhidden[n]])
        in_frame = ((pixels > 0) & (pixels < (lens.width, lens.height))).all(axis=1).mean() > 0.9
        roomy = picture.fills.max() < 0.55 and (picture.depths < 0.5).mean() < 0.05
        whole = picture.plain[row] and picture.shown[row] > 0.7
        alone = np.count_nonzero(picture.fills[kin]) == 1
        if in_frame and roomy and whole and alone and np.count_nonzero(picture.fills > 0.004) >= 2:
            return picture.camera
    return None


def _sample(site: Site, row: int, name: str) -> _Part | None:
    mesh = site.meshes[site.things[row].index]
    faces = mesh.faces[mesh.parts[mesh.faces[:, 0]] == mesh.part_names.index(name)]
    corners = mesh.vertices[faces].astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
    areas = np.linalg.norm(normals, axis=1)
    if not areas.sum():
        return None
    picks = np.searchsorted(np.cumsum(areas), (np.arange(_SAMPLES) + 0.5) / _SAMPLES * areas.sum())
    scale = areas.sum() / _SAMPLES / areas[picks, None]
    return _Part(corners[picks].mean(axis=1), normals[picks] * scale)
