"""Tables and desks. The top of each is the top of its box."""

import math

from svc_sim.assets.kit.joinery import (
    FRONT_M,
    HANDLE_M,
    Fronts,
    LegKind,
    carcass,
    circle,
    divide,
    drawer,
    inset,
    legs,
    spread,
)
from svc_sim.assets.kit.look import BLACK, CHARCOAL, CHROME, WHITE, Material
from svc_sim.assets.kit.model import Model, Span, span
from svc_sim.assets.kit.shapes import Ring

_LEG_KINDS: tuple[LegKind, ...] = ("square", "tapered", "turned")


def dining_table(m: Model) -> None:
    _table(m, thick=0.038, leg=0.075, shelf=False)


def coffee_table(m: Model) -> None:
    _table(m, thick=0.032, leg=0.052, shelf=True)


def side_table(m: Model) -> None:
    _table(m, thick=0.026, leg=0.038, shelf=True)


def _table(m: Model, thick: float, leg: float, shelf: bool) -> None:
    d, w, h = m.size
    under, wood = h - thick, m.look.wood
    if m.variant == "round":
        _round_table(m, under, leg)
        return
    design = m.pick("apron", "apron", "sled", "shelf" if shelf else "trestle")
    m.box("top", wood, span(d), span(w), (under, h), 0.005)
    x, y = span(d - leg), span(w - leg)
    if design == "sled":
        for at in inset(y, leg / 2):
            _sled(m, BLACK, x, at, under, leg * 0.55)
    elif design == "trestle":
        for at in span(w * 0.68):
            m.box("leg", wood, span(d * 0.3), span(0.06, at), (0.06, under - 0.05))
            m.box("leg", wood, span(d * 0.8), span(0.08, at), (0, 0.06), 0.012)
            m.box("leg", wood, span(d * 0.8), span(0.07, at), (under - 0.05, under))
        m.box("frame", wood, span(0.04), span(w * 0.68), span(0.09, h * 0.38))
    else:
        base = m.look.carcass.shaded(0.93)
        legs(m, base, x, y, under, leg, "square" if design == "shelf" else m.pick(*_LEG_KINDS))
        _apron(m, base, inset(x, leg / 2), inset(y, leg / 2), (under - leg, under))
        if design == "shelf":
            m.box("shelf", base, inset(x, 0.008), inset(y, 0.008), span(0.018, h * 0.28))


def _apron(m: Model, look: Material, x: Span, y: Span, z: Span) -> None:
    for at in x:
        m.box("frame", look, span(0.018, at), y, z)
    for at in y:
        m.box("frame", look, x, span(0.018, at), z)


def _sled(m: Model, look: Material, x: Span, y: float, height: float, bar: float) -> None:
    for at in inset(x, bar / 2):
        m.box("leg", look, span(bar, at), span(bar, y), (0, height))
    for z in ((0, bar), (height - bar, height)):
        m.box("leg", look, inset(x, bar), span(bar, y), z)


def _round_table(m: Model, under: float, leg: float) -> None:
    d, w, h = m.size
    design, r = m.pick("pedestal", "splayed", "splayed"), min(d, w) / 2
    top = m.pick(m.look.wood, m.look.wood, m.look.stone)
    rings = [Ring(d / 2 - 0.012, w / 2 - 0.012, under), Ring(d / 2, w / 2, h - 0.012)]
    m.loft("top", top, [*rings, Ring(d / 2, w / 2, h)], sides=32)
    if design == "pedestal":
        foot = [(r * 0.62, 0), (r * 0.6, 0.015), (leg * 0.9, h * 0.13), (leg * 0.55, h * 0.45)]
        look = m.pick(m.look.carcass, m.look.metal)
        m.lathe("leg", look, [*foot, (leg * 0.7, under * 0.88), (r * 0.4, under)])
        return
    for x, y in circle(0.5, 4, 45):
        path = [(x * d * 0.85, y * w * 0.85, 0), (x * d * 0.6, y * w * 0.6, under + 0.003)]
        m.tube("leg", m.look.wood.shaded(0.9), path, leg * 0.26, leg * 0.45, sides=8)


def conference_table(m: Model) -> None:
    d, w, h = m.size
    top, design = m.pick(m.look.wood, m.look.wood, WHITE), m.pick("slabs", "posts")
    base, under = m.pick(CHARCOAL, CHROME), h - 0.045
    m.box("top", top, span(d), span(w), (under, h - 0.0016), 0.008)
    for y in spread(span(w * 0.8), 2):
        m.box("top", CHARCOAL, span(0.12), span(0.28, y), (h - 0.01, h))
    count = max(2, math.ceil(w / 1.7))
    for y in spread(span(w * (1.2 if count == 2 else 1.08)), count):
        if design == "slabs":
            m.box("leg", top.shaded(0.85), span(d * 0.55), span(0.1, y), (0.02, under))
            m.box("leg", base, span(d * 0.62), span(0.18, y), (0, 0.02))
        else:
            _sled(m, base, span(d * 0.72), y, under, 0.06)
    m.box("frame", base, span(0.08), span(w * 0.7), (under - 0.09, under - 0.003))


def desk(m: Model) -> None:
    d, w, h = m.size
    design, look = m.pick("pedestal", "pedestal", "writing", "steel"), m.look.carcass
    fronts, side = Fronts.chosen(m, look), m.pick(-1, 1)
    under, face = h - 0.03, d / 2 - FRONT_M - HANDLE_M
    m.box("top", m.look.wood, span(d), span(w), (under, h), 0.004)
    x, y = (-d / 2 + 0.02, face), span(w - 0.04)
    if design == "writing":
        legs(m, look, x, y, under - 0.12, 0.05, m.pick(*_LEG_KINDS))
        carcass(m, look, x, y, (under - 0.12, under))
        for share in divide(y, 2 if w < 1.3 else 3):
            drawer(m, fronts, face, share, (under - 0.12, under))
        return
    wide = min(0.42, w * 0.33)
    lift = h * 0.4 if design == "steel" else 0.04
    for end in (side, -side):
        stack = span(wide, end * (y[1] - wide / 2 - 0.04 * (design == "steel")))
        if design == "steel":
            _sled(m, BLACK, x, end * (y[1] - 0.018), under, 0.035)
        if end == side or (design == "pedestal" and w > 1.6):
            carcass(m, look, x, stack, (lift if design == "steel" else 0, under))
            for z in divide((lift, under), 2 if design == "steel" else 3):
                drawer(m, fronts, face, stack, z)
        elif design == "pedestal":
            m.box("leg", look, x, span(0.03, end * (y[1] - 0.015)), (0, under))
    m.box("frame", look, span(0.018, x[0] + 0.04), inset(y, 0.02), (h * 0.55, under))
