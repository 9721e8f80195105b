"""A human head, with features bold enough to read when it is 25 pixels tall."""

import math

import numpy as np

from roomsight.records.scene import Vec3
from svc_sim.assets.kit.look import WHITE, Material, contrast, paint, palette
from svc_sim.assets.kit.model import SIDES, Model, rotation
from svc_sim.assets.kit.shapes import Ring, Shape, grid_faces

_HAIRS = palette("17130f 2b1d14 46291a 6b3a1c 7d5a2a c9c6c0")
_SKULL = (
    # Half depth, half width, height above the eyes, and how far forward the middle is.
    (0.022, 0.024, -0.128, 0.068),
    (0.056, 0.05, -0.108, 0.043),
    (0.083, 0.069, -0.07, 0.02),
    (0.099, 0.08, -0.03, 0.005),
    (0.102, 0.083, 0.01, -0.002),
    (0.1, 0.082, 0.045, -0.002),
    (0.084, 0.07, 0.078, -0.004),
    (0.052, 0.044, 0.102, -0.006),
    (0.0, 0.0, 0.112, -0.006),
)
_HAIRLINES = (
    # Its height at 0, 36, 72, 108, 144 and 180 degrees from the nose.
    (0.068, 0.062, 0.012, 0.0, -0.07, -0.08),
    (0.058, 0.054, 0.0, -0.02, -0.075, -0.085),
    (0.07, 0.052, -0.03, -0.125, -0.135, -0.135),
)


def head(m: Model, skin: Material, top: float, yaw: float, pitch: float) -> None:
    """Turned by `yaw` and `pitch` degrees, with its highest point at `top` whatever they are."""
    hair = m.pick(*(hair for hair in _HAIRS if contrast(hair, skin) > 0.24))
    cap = _hair(m.pick(*_HAIRLINES))
    height = float((cap.points @ rotation(yaw, pitch).T)[:, 2].max())
    lean = 0.08 * max(0, math.sin(math.radians(pitch)))
    with m.placed((0.014 + lean, 0, top - height), yaw, pitch):
        m.loft("face", skin, [Ring(a, b, z, 2, x) for a, b, z, x in _SKULL], 16)
        strands = np.random.default_rng(m.rng.getrandbits(32)).uniform(0.8, 1.25, len(cap.points))
        m.add("hair", hair, cap, np.outer(strands, hair.color))
        _features(m, skin)


def _on_face(y: float, z: float, out: float = 0) -> Vec3:
    depths, widths, heights, shifts = np.transpose(_SKULL)
    a, b, x = (float(np.interp(z, heights, row)) for row in (depths, widths, shifts))
    return x + a * math.sqrt(1 - (y / b) ** 2) + out, y, z


def _features(m: Model, skin: Material) -> None:
    dark = paint("1c1512")
    for side in SIDES:
        with m.placed(_on_face(side * 0.035, 0, -0.004), yaw=side * 24):
            m.ball("eye", WHITE, (0, 0, 0), (0.008, 0.02, 0.012))
            m.ball("eye", dark, (0.005, -side * 0.002, 0), (0.006, 0.011, 0.0115), sides=6)
        brow = [_on_face(side * y, z) for y, z in ((0.014, 0.023), (0.038, 0.028), (0.058, 0.021))]
        m.tube("eyebrow", dark, brow, 0.0055, 0.004, sides=4)
        m.ball("ear", skin.shaded(0.92), (-0.005, side * 0.083, -0.015), (0.017, 0.01, 0.028), 6)
    nose = [Ring(0.018, 0.015, -0.05, 2, 0.102), Ring(0.032, 0.02, -0.038, 2, 0.105)]
    m.loft("nose", skin.shaded(0.95), [*nose, Ring(0.008, 0.007, 0.014, 2, 0.096)], 8)
    red, green, blue = skin.color
    lips = Material((red * 0.72, green * 0.4, blue * 0.45))
    smile = ((-0.03, -0.069), (-0.014, -0.076), (0.014, -0.076), (0.03, -0.069))
    m.tube("mouth", lips, [_on_face(y, z, -0.002) for y, z in smile], 0.0075, sides=5)


def _hair(hairline: tuple[float, ...], sides: int = 20) -> Shape:
    """A cap from the hairline to the crown, whose rim is tucked into the skull."""
    turns = np.arange(sides) * (2 * math.pi / sides)
    lowest = np.interp(np.minimum(turns, 2 * math.pi - turns), np.linspace(0, math.pi, 6), hairline)
    shares = np.sin(np.array([0, 0, 0.14, 0.3, 0.47, 0.64, 0.82, 1]) * math.pi / 2)[:, None]
    depths, widths, heights, shifts = np.transpose(_SKULL)
    z = lowest + shares * (heights[-1] - lowest)
    # Hair falls straight from the widest part of the skull.
    a, b, x = (np.interp(np.maximum(z, -0.035), heights, row) for row in (depths, widths, shifts))
    points = np.stack([x + a * np.cos(turns), b * np.sin(turns), z], -1) * (1.1, 1.13, 1.1)
    points[0] = (0.01, 0, 0.0)
    faces = grid_faces(len(shares), sides, True)
    index = np.arange(points.size // 3).reshape(-1, sides)
    index[[0, -1]] = index[[0, -1], :1]
    faces = index.ravel()[faces]
    return Shape(points.reshape(-1, 3), faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)])
