"""Kettles, pans, crockery and food."""

from svc_sim.assets.kit.joinery import arc, spread
from svc_sim.assets.kit.look import (
    BLACK,
    CHARCOAL,
    CHROME,
    DISPLAY,
    PAPER,
    PORCELAIN,
    RED,
    STEEL,
    WHITE,
    paint,
    palette,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, span
from svc_sim.assets.kit.shapes import Ring, leaf
from svc_sim.assets.mesh import Texture


def kettle(m: Model) -> None:
    shell = m.pick(STEEL, STEEL, WHITE, m.look.bright)
    if m.pick(True, False):
        m.cylinder("base", BLACK, (0, 0, 0), 0.085, 0.02, sides=14)
        m.lathe("body", shell, [(0.082, 0.02), (0.078, 0.1), (0.06, 0.2), (0.04, 0.212)], sides=14)
        m.lathe("lid", BLACK, [(0.045, 0.208), (0.012, 0.22), (0.016, 0.235)], sides=8)
        grip = [
            (0, 0.055, 0.19),
            (0, 0.11, 0.195),
            (0, 0.13, 0.15),
            (0, 0.12, 0.07),
            (0, 0.075, 0.045),
        ]
        m.tube("spout", shell, [(0, -0.05, 0.14), (0, -0.1, 0.2)], 0.03, 0.012, sides=8)
    else:
        body = [(0.085, 0), (0.09, 0.03), (0.08, 0.09), (0.052, 0.128)]
        m.lathe("body", shell, body, sides=14)
        m.lathe("lid", shell.shaded(0.8), [(0.05, 0.128), (0.012, 0.142)], sides=14)
        m.ball("lid", BLACK, (0, 0, 0.15), 0.014, sides=6)
        grip = [(0, y, 0.125 + z) for y, z in arc((0.065, 0.095), (-10, 190), 8)]
        spout = [(0, -0.07, 0.05), (0, -0.115, 0.085), (0, -0.145, 0.135)]
        m.tube("spout", shell, spout, 0.024, 0.01, sides=8)
    m.tube("handle", BLACK, grip, 0.011)


def coffee_machine(m: Model) -> None:
    shell = m.pick(BLACK.shaded(1.3), STEEL, RED, WHITE)
    m.box("base", shell, span(0.29), span(0.23), (0, 0.035), 0.01)
    m.box("body", shell.shaded(0.85), (-0.143, -0.045), span(0.22), (0.03, 0.25), 0.01)
    m.box("body", shell, (-0.145, 0.13), span(0.23), (0.245, 0.35), 0.016)
    m.sheet("screen", DISPLAY, 0.13 + PROUD, span(0.06), (0.29, 0.315))
    for y in span(0.14):
        m.cylinder("knob", CHROME, (0.13, y, 0.3), 0.014, 0.008, "x", 6)
    at = (0.045, 0, 0.035)
    m.lathe("filter", CHARCOAL, [(0.03, 0.175), (0.065, 0.21)], at, sides=10)
    m.lathe("carafe", paint("3a2216"), [(0.065, 0), (0.08, 0.03), (0.076, 0.08)], at, sides=12)
    m.lathe("carafe", paint("b4c3c9"), [(0.076, 0.08), (0.054, 0.135)], at, sides=12)
    m.cylinder("carafe", BLACK, (0.045, 0, 0.17), 0.056, 0.022, sides=12)
    with m.placed(at, yaw=50):
        grip = [(0.05, 0, 0.145), (0.112, 0, 0.135), (0.115, 0, 0.06), (0.075, 0, 0.04)]
        m.tube("handle", BLACK, grip, 0.009, sides=5)


def pot(m: Model) -> None:
    shell = m.pick(STEEL, STEEL, m.look.bright, CHARCOAL)
    outside = [(0.105, 0), (0.115, 0.012), (0.115, 0.125), (0.12, 0.13)]
    if m.pick(True, True, False):
        m.lathe("body", shell, outside)
        m.lathe("lid", shell.shaded(1.12), [(0.118, 0.132), (0.08, 0.148), (0, 0.155)])
        m.lathe("handle", BLACK, [(0.009, 0.152), (0.021, 0.175)], sides=8)
    else:
        m.lathe("body", shell, [*outside, (0.11, 0.13), (0.108, 0.012)])
    for side in SIDES:
        loop = [(x, side * (0.108 + y), 0.11) for x, y in arc((0.042, 0.047), (0, 180), 5)]
        m.tube("handle", BLACK, loop, 0.007, sides=5)


def pan(m: Model) -> None:
    shell = m.pick(CHARCOAL, STEEL, RED, paint("b8703f"))
    m.lathe("body", shell, [(0.105, 0), (0.13, 0.045), (0.125, 0.045), (0.102, 0.004)], sides=20)
    m.lathe(
        "lining",
        BLACK.shaded(1.3),
        [(0.1, 0.002), (0.126, 0.043), (0.121, 0.043), (0.099, 0.007)],
        sides=20,
    )
    m.tube("handle", CHROME, [(0.124, 0, 0.035), (0.165, 0, 0.042)], 0.007)
    m.box("handle", m.pick(BLACK, m.look.wood), (0.16, 0.31), span(0.03), (0.035, 0.055), 0.007)


def bowl(m: Model) -> None:
    look = m.pick(m.look.glaze, m.look.glaze, m.look.wood, PORCELAIN)
    outside = [(0.04, 0), (0.042, 0.008), (0.072, 0.028), (0.089, 0.055), (0.095, 0.08)]
    m.lathe(
        "body",
        look,
        [*outside, (0.09, 0.08), (0.083, 0.055), (0.066, 0.031), (0.035, 0.014)],
        sides=22,
    )


def plate(m: Model) -> None:
    profile = [(0.07, 0), (0.12, 0.018), (0.12, 0.022), (0.088, 0.016), (0.075, 0.006)]
    m.lathe("rim", m.pick(m.look.glaze, m.look.bright), profile, sides=24)
    m.lathe(
        "body", PORCELAIN, [(0.07, 0.003), (0.1, 0.021), (0.086, 0.018), (0.073, 0.008)], sides=24
    )


def mug(m: Model) -> None:
    look = m.pick(m.look.glaze, m.look.bright, PORCELAIN)
    m.lathe(
        "body",
        look,
        [(0.038, 0), (0.0425, 0.008), (0.0425, 0.1), (0.038, 0.1), (0.037, 0.01)],
        sides=14,
    )
    if m.pick(True, False):
        m.cylinder("drink", paint("3a2216"), (0, 0, 0.07), 0.039, 0.012, sides=14)
    m.tube(
        "handle",
        look,
        [(0, 0.041 + y, 0.052 + z) for y, z in arc((0.031, 0.03), (-90, 90), 7)],
        0.006,
    )


def bottle(m: Model) -> None:
    design = m.pick("wine", "wine", "beer", "water")
    glass = m.pick(
        *palette("7fb8d8 a9cfe0" if design == "water" else "24502f 4a2a17 3d1a22 4f8a4a")
    )
    shoulder = {
        "wine": [(0.036, 0.16), (0.03, 0.185), (0.014, 0.205), (0.013, 0.25)],
        "beer": [(0.036, 0.14), (0.021, 0.18), (0.014, 0.245), (0.014, 0.272)],
        "water": [(0.036, 0.15), (0.033, 0.165), (0.036, 0.19), (0.028, 0.235), (0.014, 0.262)],
    }[design]
    m.lathe("body", glass, [(0.032, 0), (0.036, 0.008), *shoulder], sides=12)
    label, ink = m.pick((PAPER, m.look.bright), (m.look.bright, PAPER), (PAPER, BLACK))
    m.cylinder("label", label, (0, 0, 0.05), 0.0378, 0.08, sides=12)
    for yaw in (0, 120, 240):
        with m.placed(yaw=yaw + 15):
            print_ = [(span(0.018), (0.095, 0.115)), (span(0.018), (0.08, 0.085))]
            m.tiles("label", ink, 0.0385, [*print_, (span(0.012), (0.066, 0.07))])
    neck = shoulder[-1][1] - 0.002
    m.cylinder("cap", m.pick(RED, BLACK, paint("c9a545")), (0, 0, neck), 0.016, 0.28 - neck)


def apple(m: Model) -> None:
    skin = m.pick(*palette("c0281f b5202a 8fba3a cf4a26"))
    body = [(0, 0.005), (0.015, 0), (0.03, 0.012), (0.04, 0.04), (0.037, 0.061), (0.026, 0.073)]
    m.lathe("body", skin, [*body, (0.013, 0.074), (0, 0.067)], sides=14)
    m.tube("stem", paint("4d3520"), [(0, 0, 0.066), (0.003, 0, 0.086)], 0.002, sides=4)
    with m.placed((0.002, 0, 0.076), yaw=60, pitch=-25):
        blade = leaf(0.2, (1, 0.8))
        m.add("leaf", paint("3f7d33"), blade._replace(points=blade.points * (0.03, 0.016, 0.03)))


def bread(m: Model) -> None:
    crust = m.pick(*palette("c4873f b4702f 9c6332 d19d55", Texture.PLASTER))
    shares = ((0.86, 0), (1, 0.025), (0.97, 0.06), (0.78, 0.092), (0.42, 0.108))
    m.loft("crust", crust, [Ring(0.07 + 0.065 * s, 0.065 * s, z, 2.8) for s, z in shares])
    for x in spread(span(0.18), 4):
        with m.placed((x, 0, 0.086), yaw=25):
            m.ball("slash", paint("f0dcae"), (0, 0, 0), (0.012, 0.056, 0.026))


def paper_towel_roll(m: Model) -> None:
    holder = m.pick(m.look.wood, m.look.metal)
    m.cylinder("holder", holder, (0, 0, 0), 0.066, 0.012, sides=16)
    m.lathe(
        "paper", WHITE, [(0.057, 0.013), (0.057, 0.26), (0.018, 0.26), (0.018, 0.013)], hoop=True
    )
    m.box("paper", WHITE.shaded(0.94), (0.056, 0.058), (0, 0.06), (0.015, 0.258))
    m.cylinder("holder", holder, (0, 0, 0.012), 0.009, 0.275, sides=6)
    m.ball("holder", holder, (0, 0, 0.286), 0.015)
