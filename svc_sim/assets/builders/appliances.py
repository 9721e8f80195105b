"""Large machines."""

from svc_sim.assets.kit.joinery import circle, divide, frame, inset, legs, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRASS,
    CHARCOAL,
    CHROME,
    DISPLAY,
    GREY,
    PORCELAIN,
    STEEL,
    paint,
    palette,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, span
from svc_sim.assets.kit.shapes import Ring


def washing_machine(m: Model) -> None:
    _, w, h = m.size
    face, r = _laundry_machine(m)
    at = (face, 0, h * 0.46)
    m.lathe(
        "door", CHROME, [(r, 0), (r * 0.94, 0.035), (r * 0.74, 0.035), (r * 0.7, 0.01)], at, "x", 20
    )
    m.ball("door", paint("3d6488"), at, (0.03, r * 0.76, r * 0.76), sides=14)
    for y, z in circle(r * 0.3, 3, 30):
        cloth = m.pick(*palette("d9dde3 c8574e e0b53e 7fb0d8"))
        m.ball(
            "door",
            cloth,
            (face + 0.018, y, h * 0.46 + z * 0.6 - r * 0.12),
            (0.014, r * 0.26, r * 0.17),
        )
    tray = span(w * 0.27, -w * 0.31)
    m.box("drawer", PORCELAIN.shaded(0.97), (face, face + 0.012), tray, (h * 0.865, h * 0.96))
    m.sheet("drawer", GREY, face + 0.012 + PROUD, inset(tray, 0.03), (h * 0.875, h * 0.895))


def dryer(m: Model) -> None:
    _, w, h = m.size
    face, r = _laundry_machine(m)
    with m.placed((face, 0, h * 0.5), pitch=90):
        hatch = [Ring(r, r * 1.08, 0, 5), Ring(r * 0.96, r * 1.04, 0.026, 5)]
        m.loft("door", PORCELAIN.shaded(0.86), hatch, sides=24)
    m.cylinder("door", CHARCOAL, (face + 0.026, 0, h * 0.5), r * 0.66, 0.004, "x", 20)
    m.box("handle", GREY, (face + 0.02, face + 0.035), span(0.03, r * 0.86), span(r * 0.6, h * 0.5))
    vents = divide((h * 0.06, h * 0.17), 4, 0.012)
    m.bricks("vent", CHARCOAL, [((face, face + PROUD), span(w * 0.7), z) for z in vents])


def _laundry_machine(m: Model) -> tuple[float, float]:
    """Draw the shell and controls. Returns the x of the front, and the radius of a door."""
    d, w, h = m.size
    shell, face = m.pick(PORCELAIN, PORCELAIN, STEEL.shaded(1.1)), d / 2 - 0.035
    m.box("body", shell, (-d / 2, face), span(w), (0.012, h - 0.012))
    m.box("top", shell, (-d / 2, face), span(w), (h - 0.012, h), 0.004)
    legs(m, BLACK, (-d / 2 + 0.03, face - 0.03), span(w - 0.06), 0.012, 0.04)
    m.sheet("panel", shell.shaded(0.8), face + PROUD, span(w - 0.03), (h * 0.845, h - 0.016))
    m.cylinder("knob", CHARCOAL, (face, 0, h * 0.912), 0.036, 0.028, "x", 12)
    m.sheet("screen", BLACK, face + 2 * PROUD, (w * 0.14, w * 0.43), span(0.06, h * 0.912))
    m.sheet("screen", DISPLAY, face + 3 * PROUD, (w * 0.2, w * 0.33), span(0.022, h * 0.912))
    return face, min(w * 0.38, h * 0.28)


def safe(m: Model) -> None:
    d, w, h = m.size
    shell = m.pick(*palette("3c4046 2f4a3e 5c6168 2c3447"))
    trim, face, r = m.pick(CHROME, BRASS), d / 2 - 0.025, min(w, h) * 0.13
    m.box("body", shell, (-d / 2, face - 0.005), span(w), (0, h - 0.004))
    m.box("top", shell, (-d / 2, face - 0.005), span(w), (h - 0.004, h))
    frame(m, "body", shell, (face - 0.005, d / 2), span(w), (0, h), 0.022)
    m.box("door", shell.shaded(1.35), (face - 0.005, face), span(w - 0.07), (0.035, h - 0.035))
    for z in spread((0, h), 2):
        m.cylinder("hinge", trim, (face - 0.004, w / 2 - 0.036, z - 0.03), 0.011, 0.06, sides=6)
    m.cylinder("knob", trim, (face, 0, h * 0.7), r, 0.01, "x", 14)
    m.cylinder("knob", BLACK, (face + 0.01, 0, h * 0.7), r * 0.62, 0.015, "x", 10)
    hub = (face + 0.016, 0, h * 0.35)
    m.cylinder("handle", trim, (face, 0, hub[2]), r * 0.35, 0.025, "x")
    for y, z in circle(r * 1.45, 3, 20):
        m.tube("handle", trim, [(hub[0], -y, hub[2] - z), (hub[0], y, hub[2] + z)], 0.006)


def radiator(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(PORCELAIN, PORCELAIN, paint("e6dfcf"), GREY)
    y, lift = span(w - 0.07), min(0.09, h * 0.15)
    fins = divide(y, min(18, max(4, round(w / 0.065))), 0.02)
    for index, fin in enumerate(fins):
        m.box("fin", look, span(d), fin, (lift, h), 0.016)
        if index in (0, len(fins) - 1):
            m.box("leg", look, span(d * 0.7), inset(fin, 0.005), (0, lift + 0.01))
    for z in (lift + 0.05, h - 0.06):
        m.tube("pipe", look.shaded(0.75), [(0, -w / 2, z), (0, w / 2 - 0.02, z)], 0.018)
    m.tube("pipe", BRASS, [(0, -w / 2 + 0.012, 0), (0, -w / 2 + 0.012, lift + 0.05)], 0.009)
    m.cylinder("knob", CHARCOAL, (0, w / 2 - 0.035, h - 0.06), 0.026, 0.035, "y")


def vacuum_cleaner(m: Model) -> None:
    shell = m.look.bright
    m.box("head", shell, (-0.06, 0.16), span(0.32), (0.012, 0.08), 0.025)
    m.box("head", BLACK, (0.04, 0.165), span(0.325), (0, 0.024))
    for side in SIDES:
        m.cylinder("wheel", BLACK, (-0.09, side * 0.1, 0.06), 0.06, side * 0.04, "y", 10)
    with m.placed((-0.02, 0, 0.06), pitch=-5):
        m.lathe("body", CHARCOAL, [(0.07, 0), (0.095, 0.06), (0.095, 0.16)], sides=10)
        m.cylinder("body", paint("a9b7c2"), (0, 0, 0.16), 0.088, 0.27, sides=10)
        m.lathe("body", shell, [(0.095, 0.43), (0.095, 0.52), (0.04, 0.62)], sides=10)
        m.tube("handle", CHROME, [(-0.02, 0, 0.58), (-0.02, 0, 0.88)], 0.015)
        grip = [(-0.02, 0, 0.86), (0.0, 0, 1.0), (-0.05, 0, 1.02), (-0.07, 0, 0.93)]
        m.tube("handle", BLACK, grip, 0.016, closed=True)
        hose = [(0, 0.08, 0.08), (0, 0.14, 0.2), (-0.01, 0.14, 0.55), (-0.02, 0.09, 0.68)]
        m.tube("hose", BLACK, [*hose, (-0.02, 0.02, 0.6)], 0.018)


def fan(m: Model) -> None:
    shell, blades = m.pick((PORCELAIN, paint("6f9fce")), (BLACK, GREY), (CHROME, CHARCOAL))
    column = [(0.175, 0), (0.17, 0.02), (0.03, 0.055), (0.018, 0.5), (0.018, 0.9)]
    m.lathe("base", shell, column, sides=12)
    with m.placed((0, 0, 0.935)):
        m.lathe("motor", shell, [(0.045, -0.17), (0.075, -0.13), (0.075, 0.04)], axis="x", sides=8)
        m.cylinder("badge", BRASS, (0.145, 0, 0), 0.036, 0.004, "x")
        m.cylinder("cage", shell, (0.04, 0, 0), 0.04, 0.105, "x")
        m.tube(
            "cage", shell, [(0.09, y, z) for y, z in circle(0.208, 18)], 0.008, sides=4, closed=True
        )
        for y, z in circle(0.208, 12):
            wire = [(0.035, y * 0.2, z * 0.2), (0.04, y * 0.85, z * 0.85), (0.09, y, z)]
            m.tube("cage", shell, [*wire, (0.135, y * 0.8, z * 0.8), (0.14, 0, 0)], 0.003, sides=3)
        for turn in (10, 130, 250):
            with m.placed((0.088, 0, 0), roll=turn), m.placed((0, 0, 0.105), yaw=18):
                m.ball("blade", blades, (0, 0, 0), (0.006, 0.078, 0.088))
