"""Plumbing, and the small things that stand near it."""

import numpy as np

from svc_sim.assets.kit.joinery import FRONT_M, HANDLE_M, Fronts, carcass, doors, inset, tap
from svc_sim.assets.kit.look import BLACK, CHROME, GREY, PORCELAIN, RED, STEEL, WHITE, paint
from svc_sim.assets.kit.model import PROUD, Model, span
from svc_sim.assets.kit.shapes import Ring, loft
from svc_sim.assets.mesh import Texture

_CARDBOARD = paint("9c7b55")


def sink(m: Model) -> None:
    d, w, h = m.size
    pedestal = m.pick(True, False) and w < 0.75
    rim, a, b = h - 0.15, d / 2, w / 2
    hollow = Ring(a - 0.075, min(b - 0.05, 0.3), rim, 3, x=0.035)
    if pedestal:
        column = [(0.55, 0.5, 0), (0.42, 0.36, 0.12), (0.42, 0.36, rim - 0.17)]
        m.loft("pedestal", PORCELAIN, [Ring(a * i, b * j, z, 3, -a * 0.2) for i, j, z in column])
        outside = [Ring(a * 0.6, b * 0.6, rim - 0.18, 3), Ring(a, b, rim - 0.06, 5)]
        outside.append(Ring(a, b, rim, 5))
    else:
        fronts, face = Fronts.chosen(m, m.look.carcass), a - FRONT_M - HANDLE_M
        y, z = span(w - 0.04), (0.08, rim - 0.13)
        m.box("base", fronts.look.shaded(0.6), (-a + 0.02, face - 0.04), inset(y, 0.02), (0, z[0]))
        carcass(m, fronts.look, (-a + 0.01, face), y, z)
        doors(m, fronts, face, y, z, 2)
        outside = [
            Ring(a, b, z[1], 24),
            Ring(a, b, rim - 0.008, 24),
            Ring(a - 0.008, b - 0.008, rim, 24),
        ]
        m.box("splashback", PORCELAIN, (-a, -a + 0.016), span(w - 0.02), (rim - 0.01, h))
    inside = [
        Ring(hollow.half_x * share, hollow.half_y * share, rim - depth, 3, hollow.x)
        for share, depth in ((1, 0), (0.88, 0.08), (0.5, 0.115))
    ]
    look = PORCELAIN if pedestal else m.pick(PORCELAIN, PORCELAIN, STEEL)
    basin = loft((*outside, *inside), 24)
    # Even light would leave a white hollow as flat as its rim.
    sunk = np.isin(basin.points[:, 2], [ring.z for ring in inside[1:]])
    m.add("basin", look, basin, np.outer(np.where(sunk, 0.72, 0.96), look.color))
    m.cylinder("basin", GREY.shaded(0.6), (hollow.x, 0, rim - 0.115), 0.025, 0.003)
    tap(m, (-a + 0.06, 0, rim), h - rim, 0.14)


def bathtub(m: Model) -> None:
    d, w, h = m.size
    rim, a, b = h - 0.09, d / 2, w / 2
    if m.pick(True, False):
        outside = [Ring(a - 0.015, b - 0.015, 0, 30), Ring(a - 0.015, b - 0.015, rim - 0.04, 30)]
        outside += [Ring(a, b, rim - 0.04, 30), Ring(a, b, rim, 30)]
        floor, power = 0.08, 4
    else:
        outside = [Ring(a * 0.74, b * 0.8, 0.09, 3), Ring(a * 0.9, b * 0.9, rim * 0.45, 3)]
        outside += [Ring(a * 0.95, b * 0.97, rim - 0.035, 3), Ring(a, b, rim - 0.02, 3)]
        outside += [Ring(a - 0.01, b - 0.01, rim, 3)]
        floor, power = 0.15, 3
        for x in span(d * 0.62):
            for y in span(w * 0.58):
                m.lathe(
                    "leg",
                    m.look.metal,
                    [(0.035, 0), (0.022, 0.04), (0.05, 0.14)],
                    (x, y, 0),
                    sides=6,
                )
    mouth = Ring(a - 0.06, b - 0.09, rim, power, y=-0.03)
    wall = Ring(a * 0.72, b * 0.76, floor + 0.08, power, y=-0.01)
    m.loft("tub", PORCELAIN, [*outside, mouth, wall, Ring(a * 0.52, b * 0.64, floor, power)], 24)
    m.cylinder("drain", GREY.shaded(0.6), (0, b * 0.5, floor), 0.03, 0.003)
    with m.placed((0, b - 0.07, rim), yaw=-90):
        tap(m, (0, 0, 0), h - rim, 0.15)


def toilet(m: Model) -> None:
    lid_up = m.pick(True, True, False)
    seat = m.pick(PORCELAIN, PORCELAIN, PORCELAIN, m.look.wood)
    m.box("tank", PORCELAIN, (-0.345, -0.17), span(0.39), (0.38, 0.745), 0.025)
    m.box("tank", PORCELAIN, (-0.35, -0.16), span(0.41), (0.74, 0.78), 0.012)
    m.box("handle", CHROME.shaded(0.75), (-0.17, -0.155), (-0.17, -0.1), span(0.018, 0.7))
    m.box("base", PORCELAIN, (-0.32, -0.05), span(0.19), (0, 0.385), 0.03)
    outside = [Ring(0.21, 0.125, 0, 3), Ring(0.17, 0.11, 0.16, 2.5), Ring(0.23, 0.17, 0.3, x=0.09)]
    rim = [Ring(0.24, 0.185, 0.39, x=0.105), Ring(0.18, 0.125, 0.39, x=0.11)]
    m.loft("bowl", PORCELAIN, [*outside, *rim, Ring(0.1, 0.075, 0.26, x=0.09)])
    edge = [Ring(0.245, 0.192, 0.394, x=0.105), Ring(0.235, 0.182, 0.418, x=0.105)]
    hole = [Ring(0.17, 0.115, 0.418, x=0.11), Ring(0.165, 0.11, 0.394, x=0.11)]
    m.loft("seat", seat.shaded(0.94), [*edge, *hole], hoop=True)
    if lid_up:
        m.loft(
            "bowl",
            paint("a9cbd8"),
            [Ring(0.11, 0.08, 0.27, x=0.09), Ring(0.125, 0.09, 0.29, x=0.095)],
        )
    with m.placed((-0.125, 0, 0.422), pitch=-91 if lid_up else 0):
        long = 0.178 if lid_up else 0.235
        m.loft(
            "lid",
            seat,
            [Ring(long, 0.186, 0, 2.3, long), Ring(long - 0.012, 0.17, 0.02, 2.3, long)],
        )


def towel(m: Model) -> None:
    """Over a rail whose brackets reach back to the wall."""
    d, w, h = m.size
    cloth = m.pick(m.look.bright.shaded(1.15), m.look.fabric, WHITE).textured(Texture.CARPET)
    rail, y = d / 2 - 0.022, span(w - 0.1)
    m.tube("rail", m.look.metal, [(rail, -w / 2, h - 0.025), (rail, w / 2, h - 0.025)], 0.009)
    for at in span(w - 0.044):
        bracket = [(0.022, -d / 2), (0.022, -d / 2 + 0.008), (0.01, -d / 2 + 0.008), (0.01, rail)]
        m.lathe("rail", m.look.metal, bracket, (0, at, h - 0.025), "x", 8)
    m.cushion("towel", cloth, (rail - 0.016, d / 2 - PROUD), y, (h * 0.16, h), 0.016)
    m.box("towel", cloth.shaded(0.85), (rail - 0.024, rail - 0.004), y, (0, h - 0.015), 0.006)
    stripe = m.look.bright if cloth.color == WHITE.color else WHITE
    for z in (h * 0.25, h * 0.31):
        m.sheet("towel", stripe, d / 2, inset(y, 0.014), span(h * 0.028, z))


def plunger(m: Model) -> None:
    cup = [(0.07, 0), (0.068, 0.02), (0.058, 0.06), (0.022, 0.09), (0.02, 0.115)]
    m.lathe("cup", m.pick(RED.shaded(0.85), RED.shaded(0.85), BLACK), cup)
    m.lathe("handle", paint("d2b48a"), [(0.012, 0.11), (0.013, 0.51), (0.007, 0.52)], sides=8)


def toilet_paper(m: Model) -> None:
    m.lathe("paper", WHITE, [(0.055, 0), (0.055, 0.105), (0.022, 0.105), (0.022, 0)], hoop=True)
    m.lathe("core", _CARDBOARD, [(0.022, 0), (0.022, 0.105), (0.019, 0.105), (0.019, 0)], hoop=True)
    m.box("paper", WHITE.shaded(0.94), (0.054, 0.056), (0, 0.054), (0.001, 0.104))


def soap_dispenser(m: Model) -> None:
    body = [(0.034, 0), (0.0375, 0.01), (0.0375, 0.095), (0.03, 0.115), (0.013, 0.125)]
    m.lathe("body", m.pick(m.look.glaze, m.look.bright), body, sides=12)
    m.cylinder("label", WHITE, (0, 0, 0.03), 0.0392, 0.05, sides=12)
    pump = [
        (0.015, 0.122),
        (0.015, 0.14),
        (0.005, 0.14),
        (0.005, 0.168),
        (0.013, 0.168),
        (0.013, 0.18),
    ]
    m.lathe("pump", m.look.metal, pump, sides=8)
    m.tube("spout", m.look.metal, [(0, 0, 0.174), (0.03, 0, 0.174), (0.036, 0, 0.165)], 0.0045)


def spray_bottle(m: Model) -> None:
    liquid = m.pick(*map(paint, ("4aa3df", "6cc070", "f0c93a", "e98fb0")))
    body = [Ring(0.048, 0.03, 0, 3), Ring(0.05, 0.031, 0.11, 3), Ring(0.02, 0.018, 0.17, 2, -0.012)]
    m.loft("body", liquid, [*body, Ring(0.014, 0.014, 0.2, 2, -0.012)])
    m.loft("label", WHITE, [Ring(0.0505, 0.0325, 0.03, 3), Ring(0.052, 0.033, 0.095, 3)])
    m.cylinder("head", WHITE, (-0.012, 0, 0.195), 0.017, 0.03)
    m.box("head", WHITE, (-0.045, 0.04), span(0.028), (0.224, 0.26), 0.008)
    m.cylinder("nozzle", RED, (0.04, 0, 0.244), 0.011, 0.018, "x")
    m.tube("trigger", RED, [(0.02, 0, 0.228), (0.026, 0, 0.2), (0.042, 0, 0.178)], 0.007, 0.004)


def tissue_box(m: Model) -> None:
    m.box("body", m.look.bright.shaded(1.25), span(0.12), span(0.23), (0, 0.085), 0.002)
    m.box("body", WHITE, span(0.124), span(0.234), (0.02, 0.034))
    m.loft("slot", BLACK, [Ring(0.022, 0.07, 0.084), Ring(0.022, 0.07, 0.087)], 12)
    for yaw, roll in ((12, 14), (-14, -16)):
        with m.placed((0, 0, 0.083), yaw=yaw, roll=roll):
            tuft = [Ring(0.006, 0.03, 0, 1), Ring(0.018, 0.055, 0.035, 1), Ring(0, 0, 0.06, 1)]
            m.loft("tissue", WHITE, tuft, 8)
