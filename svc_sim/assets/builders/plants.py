"""House plants."""

import math

import numpy as np

from roomsight.records.scene import Vec3
from svc_sim.assets.kit import shapes
from svc_sim.assets.kit.look import CHARCOAL, WHITE, Material, paint, palette
from svc_sim.assets.kit.model import Model, rotation
from svc_sim.assets.kit.shapes import Shape

_GREENS = palette("3f7d3a 2f6b3c 4f8f3f 3b7550 5a9245")
_GOLDEN_ANGLE = 137.5

Leaf = tuple[Vec3, float, float, float]
"""Where it starts; its heading and its rise, in degrees; and its length."""


def plant(m: Model) -> None:
    d, w, h = m.size
    green, choice = m.pick(*_GREENS), m.pick(0, 1, 2)
    pot = m.pick(paint("b9653f"), paint("b9653f"), WHITE, CHARCOAL, m.look.glaze)
    reach = (d + w) / 4
    rim = min(h * 0.33, 0.16 + h * 0.13)
    r = min(reach * 0.6, rim * 0.58)
    wall = [(r * 0.7, 0), (r * 0.94, rim * 0.84), (r, rim * 0.84), (r, rim), (r * 0.86, rim)]
    m.lathe("pot", pot, [*wall, (r * 0.85, rim * 0.8)], sides=12)
    m.cylinder("soil", paint("3a2a1e"), (0, 0, rim * 0.82), r * 0.88, rim * 0.08, sides=12)
    grow = (_rosette, _broadleaf, _tree if h > 0.7 else _broadleaf)[choice]
    grow(m, green, rim * 0.9, reach)


def _rosette(m: Model, green: Material, soil: float, reach: float) -> None:
    """Long blades that arch from the soil or, in a tall plant, from a cane."""
    h = m.size[2]
    crown = max(soil, h - reach * 2.2)
    starts = [crown]
    if crown > soil + 0.15:
        m.tube("stem", paint("7a6243"), [(0, 0, soil), (0, 0, crown + 0.02)], 0.02, 0.015)
        starts.append(soil + (crown - soil) * 0.3)
    blades: list[Leaf] = []
    for start in starts:
        for index in range(22):
            share = index / 21
            out, up = reach * (0.25 + 0.75 * share), (h - crown) * (1 - 0.72 * share**1.3)
            rise = math.degrees(math.atan2(up, out) + math.atan(0.22))
            blades.append(((0, 0, start), index * _GOLDEN_ANGLE, rise, math.hypot(out, up)))
    _foliage(m, green, shapes.leaf(0.22, (0.8, 1, 0.75)), blades, 0.15)


def _broadleaf(m: Model, green: Material, soil: float, reach: float) -> None:
    """Large leaves, each on a stalk of its own."""
    h, leaves = m.size[2], []
    count, length = 14 if h < 0.5 else 22, reach * 0.72
    for index in range(count):
        share, heading = index / (count - 1), index * _GOLDEN_ANGLE
        out = reach * (0.1 + 0.25 * math.sqrt(share))
        x, y = out * math.cos(math.radians(heading)), out * math.sin(math.radians(heading))
        z = soil + (h - soil - length * 0.6) * (1 - 0.72 * share)
        m.tube(
            "stem",
            green.shaded(0.8),
            [(x * 0.3, y * 0.3, soil), (x, y, z)],
            0.002 + h * 0.003,
            sides=3,
        )
        leaves.append(((x, y, z), heading, 62 - 55 * math.sqrt(share), length))
    _foliage(m, green, shapes.leaf(0.3, (0.9, 1, 0.66)), leaves, 0.62)


def _tree(m: Model, green: Material, soil: float, reach: float) -> None:
    h, leaves = m.size[2], []
    fork, length, count = soil + (h - soil) * 0.25, reach * 0.55, 70
    m.tube(
        "stem", paint("6b543a"), [(0, 0, soil), (0.01, 0, fork), (0, 0, h - length)], 0.018, 0.008
    )
    for index in range(count):
        share, heading = index / (count - 1), index * _GOLDEN_ANGLE
        out = reach * 0.48 * math.sin(math.pi * (0.15 + 0.8 * share)) * (1, 0.15, 0.8)[index % 3]
        x, y = out * math.cos(math.radians(heading)), out * math.sin(math.radians(heading))
        z = fork + (h - fork - length * 0.6) * share
        if index % 6 == 0:
            m.tube("stem", paint("6b543a"), [(0, 0, z - out * 0.7), (x, y, z)], 0.004, sides=3)
        leaves.append(((x, y, z), heading, -25 + 70 * share + m.rng.uniform(-20, 20), length))
    _foliage(m, green, shapes.leaf(0.25, (1, 0.85)), leaves, 0.6)


def _foliage(m: Model, green: Material, blade: Shape, leaves: list[Leaf], breadth: float) -> None:
    transforms = [
        rotation(heading, -rise, m.rng.uniform(-25, 25)) * (length, length * breadth, length)
        for _, heading, rise, length in leaves
    ]
    tints = np.outer([m.rng.uniform(0.78, 1.3) for _ in leaves], green.color)
    m.scatter("leaf", green, blade, transforms, [leaf[0] for leaf in leaves], tints)
