"""A standing person, drawn 1.75 m tall. Hands and feet, never the head, set depth and width."""

import numpy as np

from roomsight.records.scene import Vec3
from svc_sim.assets.kit.head import head
from svc_sim.assets.kit.look import BRIGHTS, WHITE, Material, contrast, paint, palette
from svc_sim.assets.kit.model import SIDES, Model
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture

_HEIGHT_M = 1.75
_GAZES = {
    "": (0, 0),
    "look-left": (75, 0),
    "look-right": (-75, 0),
    "look-up": (0, -35),
    "look-down": (0, 38),
}
"""Degrees to the person's own left, and downward."""
_SKINS = palette("f0c8a8 e8b896 dba87e c68f63 ab744c 93603f")
_TROUSERS = palette("34496b 4d668c 2c2f36 5a5d63 a8946f 4d5540", Texture.CREASES)
_SHOES = palette("2a2523 5a3a26 22252b 8a5a34")
_JACKETS = palette("2b3550 3b3d42 6b4a32 45573f 6e2f35", Texture.FABRIC)
_TORSO = (
    # Half depth, half width, height, and how far forward the middle is.
    (0.124, 0.178, 0.93, -0.008),
    (0.114, 0.168, 1.02, 0.004),
    (0.108, 0.158, 1.12, 0.008),
    (0.118, 0.17, 1.24, 0.008),
    (0.12, 0.182, 1.33, 0.004),
    (0.098, 0.194, 1.405, -0.008),
    (0.07, 0.165, 1.445, -0.014),
    (0.055, 0.07, 1.487, -0.012),
)


def person(m: Model) -> None:
    skin, shirt = m.pick(*_SKINS), m.pick(*BRIGHTS).textured(Texture.CREASES)
    if contrast(shirt, skin) < 0.1:
        shirt = shirt.shaded(0.7)
    jacket = m.pick(None, None, m.pick(*_JACKETS))
    _legs(m, m.pick(*_TROUSERS), m.pick(*_SHOES))
    _torso(m, shirt, jacket)
    long_sleeves = jacket is not None or m.pick(True, False)
    for side, reach in zip(SIDES, m.pick((1, 1), (1, 0.6), (0.6, 1)), strict=True):
        _arm(m, side, reach, jacket or shirt, skin, long_sleeves)
    m.tube("neck", skin.shaded(0.9), [(-0.012, 0, 1.45), (0.012, 0, 1.6)], 0.052, 0.046, sides=10)
    head(m, skin, _HEIGHT_M, *_GAZES[m.variant])


def _legs(m: Model, cloth: Material, shoe: Material) -> None:
    apart, step = m.rng.uniform(0.1, 0.14), m.pick(-0.045, 0, 0.045)
    m.loft("trousers", cloth, [Ring(0.085, 0.15, 0.82, 2.4), Ring(0.11, 0.17, 0.95, 2.4)], 14)
    for side in SIDES:
        x, y = side * step, side * apart
        # Half depth, half width, height, share of the way from hip to ankle, bend at the knee.
        shape = (
            (0.056, 0.05, 0.07, 1, -0.02),
            (0.054, 0.05, 0.16, 0.9, -0.02),
            (0.066, 0.058, 0.35, 0.68, -0.014),
            (0.064, 0.06, 0.5, 0.5, 0.018),
            (0.084, 0.076, 0.68, 0.27, 0.014),
            (0.1, 0.09, 0.85, 0.05, 0),
            (0.098, 0.082, 0.94, 0, 0),
        )
        rings = [
            Ring(a, b, z, 2, x * down + bend, side * 0.085 + (y - side * 0.085) * down)
            for a, b, z, down, bend in shape
        ]
        m.loft("trousers", cloth, rings, 10)
        with m.placed((x - 0.02, y, 0), yaw=side * 8):
            sole = [Ring(0.14, 0.052, z, 2.6, 0.065) for z in (0, 0.02)]
            m.loft("shoe", WHITE.shaded(0.85), sole, 12)
            upper = [Ring(0.136, 0.049, 0.02, 2.6, 0.065), Ring(0.124, 0.045, 0.052, 2.4, 0.056)]
            m.loft("shoe", shoe, [*upper, Ring(0.058, 0.04, 0.1)], 12)


def _torso(m: Model, shirt: Material, jacket: Material | None) -> None:
    m.loft("shirt", jacket or shirt, [Ring(a, b, z, 2.5, x) for a, b, z, x in _TORSO], 16)
    depths, _, heights, shifts = np.transpose(_TORSO)

    def chest(z: float, y: float = 0, out: float = 0) -> Vec3:
        return float(np.interp(z, heights, depths + shifts)) + out, y, z

    def strip(look: Material, widths: tuple[float, float], low: float, out: float) -> None:
        levels = [low, *(z for z in heights if low < z < 1.46), 1.47]
        halves = np.interp(levels, (low, 1.47), widths) / 2
        rings = [
            Ring(0.014, half, z, 4, chest(z, out=out - 0.014)[0])
            for z, half in zip(levels, halves, strict=True)
        ]
        m.loft("shirt", look, rings, 8)

    if jacket:
        strip(WHITE, (0.07, 0.13), 0.94, 0.004)
        strip(shirt, (0.055, 0.025), 1.06, 0.01)
    else:
        strip(WHITE, (0.036, 0.036), 0.94, 0.004)
        for z in (1.0, 1.1, 1.2, 1.3, 1.39):
            m.ball("button", paint("26262a"), chest(z, out=0.003), (0.005, 0.011, 0.011), sides=5)
        m.ball("pocket", shirt.shaded(0.7), chest(1.3, 0.095, -0.012), (0.014, 0.04, 0.045), 6)
    for side in SIDES:
        collar = [(-0.06, side * 0.02, 1.49), (0, side * 0.064, 1.485), chest(1.425, side * 0.04)]
        m.tube("collar", WHITE, collar, 0.014, 0.018, sides=5)


def _arm(
    m: Model, side: int, reach: float, sleeve: Material, skin: Material, long_sleeve: bool
) -> None:
    """`reach` is 1 for a forearm that points ahead, and less for one that hangs lower."""
    rows = (
        (0.043, 1.1, -0.012, 0.228),
        (0.052, 1.25, -0.016, 0.214),
        (0.058, 1.38, -0.012, 0.19),
        (0.044, 1.425, -0.012, 0.176),
        (0.02, 1.443, -0.012, 0.16),
    )
    m.loft("sleeve", sleeve, [Ring(r, r * 0.9, z, 2, x, side * y) for r, z, x, y in rows], 10)
    forearm = sleeve if long_sleeve else skin
    with m.placed((-0.012, side * 0.228, 1.11), yaw=-side * 12, pitch=115 - 85 * reach):
        m.ball("arm", forearm, (0, 0, 0), 0.043)
        m.tube("arm", forearm, [(0, 0, 0), (0.235, 0, 0)], 0.043, 0.029, sides=8)
        m.ball("hand", skin, (0.27, 0, 0), (0.058, 0.02, 0.04))
        m.tube("hand", skin, [(0.255, 0, 0.02), (0.305, -side * 0.02, 0.052)], 0.013, 0.009, 4)
        for z in (-0.026, -0.009, 0.008, 0.025):
            finger = [(0.29, 0, z), (0.335, -side * 0.006, z), (0.36, -side * 0.028, z)]
            m.tube("hand", skin, finger, 0.01, 0.008, sides=4)
