"""Lamps and candles."""

from svc_sim.assets.kit.joinery import arc, circle
from svc_sim.assets.kit.look import BLACK, LAMPLIGHT, PAPER, Material, paint
from svc_sim.assets.kit.model import Model
from svc_sim.assets.mesh import Texture

_SHADES = tuple(paint(code, Texture.FABRIC, 0.55) for code in ("f6e7c4", "faf3e2", "efd3a0"))


def _shade(m: Model, look: Material, radii: tuple[float, float], low: float, high: float) -> None:
    """Open at both ends, with a bulb inside."""
    wide, narrow = radii
    wall = [(wide, low), (narrow, high), (narrow - 0.004, high), (wide - 0.004, low)]
    m.lathe("shade", look, wall, hoop=True)
    m.ball("bulb", LAMPLIGHT, (0, 0, low + (high - low) * 0.45), min(0.035, narrow * 0.5), sides=6)


def floor_lamp(m: Model) -> None:
    d, w, h = m.size
    design, r = m.pick("pole", "pole", "tripod"), (d + w) / 4
    low = h - min(r * 1.5, h * 0.24)
    _shade(m, m.pick(*_SHADES), (r, r * m.pick(0.6, 0.72, 0.96)), low, h)
    neck = low + (h - low) * 0.4
    if design == "tripod":
        for x, y in circle(r * 0.95, 3):
            m.tube("leg", m.look.wood, [(x, y, 0), (x * 0.1, y * 0.1, low - 0.1)], 0.012, 0.017)
        m.lathe(
            "stem",
            m.look.metal,
            [(0.04, low - 0.14), (0.04, low - 0.08), (0.01, low - 0.08), (0.01, neck)],
            sides=8,
        )
    else:
        m.lathe("base", m.look.metal, [(r * 0.75, 0), (r * 0.72, 0.02), (0.02, 0.04)])
        m.cylinder("stem", m.look.metal, (0, 0, 0.03), 0.014, neck - 0.03)


def table_lamp(m: Model) -> None:
    d, w, h = m.size
    design, r = m.pick("urn", "urn", "stick", "dome"), (d + w) / 4
    low = h * (0.68 if design == "dome" else 0.56)
    if design == "dome":
        dome = [(x, low + z) for x, z in arc((r, h - low), (0, 90), 5)]
        m.lathe("shade", m.look.bright, [*dome[:-1], (0, h)])
        m.ball("bulb", LAMPLIGHT, (0, 0, low), (r * 0.7, r * 0.7, r * 0.2))
    else:
        _shade(m, m.pick(*_SHADES), (r, r * m.pick(0.55, 0.7, 0.9)), low, h)
    m.cylinder("stem", m.look.metal, (0, 0, 0.01), 0.009, low + (h - low) * 0.4, sides=6)
    if design == "urn":
        urn = ((0.32, 0), (0.54, 0.13), (0.52, 0.26), (0.2, 0.42), (0.13, 0.48))
        m.lathe("base", m.look.glaze, [(r * a, h * z) for a, z in urn], sides=12)
    else:
        m.lathe("base", m.look.metal, [(r * 0.6, 0), (r * 0.57, 0.015), (0.012, 0.035)], sides=12)


def ceiling_light(m: Model) -> None:
    d, w, h = m.size
    r, metal = (d + w) / 4, m.look.metal
    if h < r * 1.1:
        plate = min(0.03, h * 0.3)
        m.cylinder("base", metal, (0, 0, h - plate), r, plate, sides=20)
        dome = [(x, h - plate + z) for x, z in arc((r * 0.92, h - plate), (-90, 0), 5)]
        m.lathe("shade", LAMPLIGHT, [(0, 0), *dome[1:]], sides=20)
        return
    top = min(h * 0.6, r * 1.1)
    m.lathe(
        "base",
        metal,
        [(0.008, top * 0.5), (0.008, h - 0.03), (0.06, h - 0.025), (0.06, h)],
        sides=10,
    )
    if m.pick(True, False):
        _shade(m, m.pick(*_SHADES), (r, r * 0.8), 0, top)
    else:
        bell = [(r, 0.03), (r * 0.85, top * 0.5), (r * 0.45, top * 0.85), (0.025, top)]
        m.lathe("shade", m.pick(metal, m.look.bright), bell)
        m.ball("bulb", LAMPLIGHT, (0, 0, 0.03), (r * 0.85, r * 0.85, 0.03), sides=12)


def candle(m: Model) -> None:
    d, w, h = m.size
    r, flame = (d + w) / 4, min(0.035, h * 0.22)
    wax, tip = m.pick(PAPER, PAPER, paint("b5342f"), m.look.glaze), h - flame
    if h > r * 5.5:
        stick = [(r, 0), (r * 0.25, h * 0.06), (r * 0.2, h * 0.26), (r * 0.55, h * 0.32)]
        m.lathe("holder", m.look.metal, stick, sides=12)
        m.cylinder("wax", wax, (0, 0, h * 0.32), r * 0.3, tip - 0.004 - h * 0.32)
    else:
        m.lathe("holder", m.look.metal, [(r * 0.85, 0), (r, 0.01)], sides=12)
        m.cylinder("wax", wax, (0, 0, 0.01), r * 0.75, tip - 0.014, sides=12)
    m.cylinder("wick", BLACK, (0, 0, tip - 0.005), 0.0012, 0.008, sides=4)
    fire = [(0, tip), (flame * 0.24, tip + flame * 0.3), (flame * 0.15, tip + flame * 0.6), (0, h)]
    m.lathe("flame", paint("ffb838", glow=1), fire, sides=6)
