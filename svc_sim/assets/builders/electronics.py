"""Screens, and the devices that go with them."""

from svc_sim.assets.kit.joinery import arc, divide, inset, legs, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRIGHTS,
    CHARCOAL,
    CHROME,
    DARK_GLASS,
    DISPLAY,
    GREY,
    RED,
    WHITE,
    Material,
    paint,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, Span, span
from svc_sim.assets.kit.pictures import Canvas, desktop, programme_menu, sheen
from svc_sim.assets.kit.shapes import Ring

_PLASTICS = (BLACK.shaded(1.2), CHARCOAL, paint("c9ccd0"), WHITE)


def tv(m: Model) -> None:
    d, w, h = m.size
    switched_on, on_feet = m.pick(True, False), m.pick(True, False)
    on_wall = m.variant == "wall"
    half, lift = (0.03, 0.0) if on_wall else (0.02, min(0.09, h * 0.11))
    m.box("frame", BLACK, span(2 * half), span(w), (lift, h), 0.005)
    screen = Canvas(m, "screen", half + PROUD, span(w - 0.035), (lift + 0.028, h - 0.018))
    if switched_on:
        programme_menu(screen._replace(glow=0.9))
    else:
        sheen(screen, DARK_GLASS.shaded(1.3), DARK_GLASS.shaded(2.1))
    m.sheet("frame", CHROME, half + PROUD, span(0.05), span(0.008, lift + 0.016))
    if on_wall:
        return
    m.box("frame", CHARCOAL, (-half - 0.03, -half), span(w * 0.6), (lift + 0.03, h * 0.65))
    if on_feet:
        for y in span(w * 0.68):
            path = [(-d / 2, y * 1.06, 0.011), (0, y, lift + 0.005), (d / 2, y * 1.06, 0.011)]
            m.tube("stand", CHARCOAL, path, 0.012)
    else:
        m.box("stand", CHARCOAL, span(d), span(w * 0.42), (0, 0.016), 0.005)
        m.box("stand", CHARCOAL, (-0.04, -0.01), span(w * 0.1), (0.016, lift + 0.03))


def monitor(m: Model) -> None:
    d, w, h = m.size
    shell, lift = m.pick(*_PLASTICS[:3]), h * 0.25
    m.box("frame", BLACK, (0, 0.022), span(w), (lift, h), 0.004)
    desktop(Canvas(m, "screen", 0.022 + PROUD, span(w - 0.024), (lift + 0.02, h - 0.012), 0.85))
    m.loft("stand", shell, [Ring(d / 2, w * 0.21, 0, 4), Ring(d / 2 - 0.005, w * 0.2, 0.012, 4)])
    m.box("stand", shell, (-0.04, -0.018), span(0.06), (0.01, h * 0.66))
    m.box("stand", shell, (-0.018, 0), span(0.14), span(0.12, h * 0.62))


def _keys(
    m: Model, look: Material, x: Span, y: Span, z: float, rows: int, columns: int, part: str = "key"
) -> None:
    """Caps on a level surface. They have tops only, to stay within the triangle budget."""
    with m.placed((0, 0, z), pitch=-90):
        caps = [
            (a, b) for a in divide(y, columns, 0.004) for b in divide((-x[1], -x[0]), rows, 0.004)
        ]
        m.tiles(part, look, PROUD, caps)


def laptop(m: Model) -> None:
    shell = m.pick(paint("c3c6cb"), paint("6d7178"), CHARCOAL)
    m.box("base", shell, (-0.09, 0.14), span(0.34), (0, 0.014), 0.004)
    _keys(m, BLACK.shaded(0.7), (-0.07, 0.045), span(0.3), 0.014, 5, 12)
    _keys(m, shell.shaded(0.82), (0.058, 0.128), span(0.11), 0.014, 1, 1, "touchpad")
    with m.placed((-0.088, 0, 0.01), pitch=-12):
        m.box("lid", shell, (-0.007, 0), span(0.34), (0, 0.225), 0.003)
        m.sheet("lid", BLACK, PROUD, span(0.332), (0.006, 0.221))
        m.cylinder("lid", WHITE._replace(glow=0.6), (-0.007, 0, 0.12), 0.02, -PROUD, "x", 10)
        m.cylinder("hinge", BLACK, (-0.004, -0.13, 0.002), 0.007, 0.26, "y", 6)
        desktop(Canvas(m, "screen", 2 * PROUD, span(0.314), (0.02, 0.212), 0.85))


def keyboard(m: Model) -> None:
    shell, caps = m.pick((BLACK, GREY.shaded(0.75)), (GREY, WHITE), (CHARCOAL, WHITE.shaded(0.85)))
    with m.placed(pitch=4):
        m.box("body", shell, span(0.14), span(0.42), (0.006, 0.018), 0.003)
        _keys(m, caps, (-0.063, 0.04), (-0.203, 0.11), 0.018, 5, 14)
        _keys(m, caps, (-0.04, 0.063), (0.122, 0.203), 0.018, 5, 4)
        for y, count in (((-0.203, -0.125), 3), ((-0.125, 0.02), 1), ((0.02, 0.11), 4)):
            _keys(m, caps, (0.04, 0.063), y, 0.018, 1, count)
    m.box("body", shell, (-0.066, -0.04), span(0.4), (0.001, 0.012))


def telephone(m: Model) -> None:
    shell = m.pick(BLACK.shaded(1.3), paint("e2d9c0"), RED)
    body = [
        Ring(0.1, 0.085, 0, 6),
        Ring(0.098, 0.083, 0.02, 6),
        Ring(0.035, 0.065, 0.075, 6, -0.045),
    ]
    m.loft("body", shell, body)
    with m.placed((0.045, 0, 0.0485), pitch=27):
        m.box("panel", GREY.shaded(0.6), span(0.095), span(0.09), (-0.006, 0.002))
        _keys(m, WHITE, span(0.085), span(0.08), 0.002, 4, 3)
    grip = [(-0.045, y, 0.082 + z) for y, z in arc((0.09, 0.022), (0, 180), 6)]
    m.tube("receiver", shell, grip, 0.014)
    for side in SIDES:
        cup = [(0.03, 0.058), (0.03, 0.072), (0.016, 0.094)]
        m.lathe("receiver", shell, cup, (-0.045, side * 0.09, 0), sides=10)
    cord = [
        (-0.04 + 0.011 * i, 0.104 + 0.006 * (-1) ** i, 0.06 * 0.72**i + 0.005) for i in range(10)
    ]
    m.tube("cord", shell.shaded(0.8), [*cord, (0.07, 0.08, 0.008)], 0.004, sides=3)


def cell_phone(m: Model) -> None:
    m.loft(
        "body", m.pick(*_PLASTICS), [Ring(0.075, 0.0365, 0, 12), Ring(0.075, 0.0365, 0.006, 12)], 32
    )
    glass = paint("243a6b", glow=0.8)
    m.box("screen", glass, span(0.132), span(0.063), (0.006, 0.0076))
    rows, columns = divide((-0.04, 0.063), 5, 0.007), divide(span(0.06), 3, 0.006)
    icons = [(x, y, (0.0076, 0.0092)) for x in rows for y in columns]
    m.bricks("screen", glass, icons, [m.pick(*BRIGHTS).shaded(1.3).color for _ in icons])


def remote_control(m: Model) -> None:
    m.box("body", m.pick(*_PLASTICS[:2]), span(0.19), span(0.05), (0, 0.018), 0.006)
    m.cylinder("button", RED, (-0.077, -0.01, 0.018), 0.006, 0.003)
    m.cylinder("button", CHROME, (0.012, 0, 0.018), 0.016, 0.002, sides=10)
    m.cylinder("button", BLACK, (0.012, 0, 0.02), 0.007, 0.0016)
    _keys(m, WHITE.shaded(0.85), (-0.066, -0.01), span(0.038), 0.018, 4, 3, "button")
    _keys(m, GREY, (0.048, 0.082), span(0.038), 0.018, 2, 2, "button")
    for y, look in zip(divide(span(0.04), 4), (BRIGHTS[i] for i in (0, 3, 2, 5)), strict=True):
        _keys(m, look, (0.034, 0.046), y, 0.018, 1, 1, "button")


def printer(m: Model) -> None:
    shell = m.pick(WHITE, paint("c9ccd0"), CHARCOAL)
    m.box("body", shell, (-0.17, 0.13), span(0.45), (0, 0.17), 0.014)
    m.box("lid", GREY.shaded(0.55), (-0.11, 0.125), span(0.44), (0.165, 0.19), 0.008)
    m.sheet("slot", BLACK, 0.13 + PROUD, span(0.3), (0.04, 0.105))
    m.box("tray", GREY.shaded(0.55), (0.12, 0.2), span(0.27), (0.04, 0.05))
    m.box("paper", WHITE.shaded(1.05), (0.12, 0.205), span(0.21), (0.05, 0.056))
    m.sheet("screen", DISPLAY, 0.13 + PROUD, (-0.19, -0.12), (0.12, 0.148))
    for y in spread((0.1, 0.2), 3):
        m.cylinder("button", GREY, (0.13, y, 0.134), 0.009, 0.004, "x", 6)
    with m.placed((-0.135, 0, 0.16), pitch=-25):
        m.box("tray", GREY.shaded(0.55), (-0.012, 0), span(0.27), (0, 0.1))
        m.box("paper", WHITE.shaded(1.05), (0, 0.005), span(0.21), (0, 0.125))


def projector(m: Model) -> None:
    shell = m.pick(WHITE, WHITE, paint("c9ccd0"))
    m.box("body", shell, (-0.13, 0.105), span(0.32), (0.012, 0.108), 0.016)
    legs(m, BLACK, (-0.11, 0.08), span(0.27), 0.014, 0.022)
    barrel = [(0.04, 0), (0.04, 0.03), (0.032, 0.03), (0.03, 0.015)]
    m.lathe("lens", BLACK, barrel, (0.1, 0.075, 0.06), "x", 12)
    m.ball("lens", paint("8fc4f0", glow=0.6), (0.117, 0.075, 0.06), (0.01, 0.029, 0.029))
    vents = divide((-0.135, 0.005), 7, 0.01)
    m.bricks("vent", CHARCOAL, [((0.1, 0.107), y, (0.035, 0.085)) for y in vents])
    _keys(m, GREY, (-0.08, -0.04), inset(span(0.16), 0.02), 0.108, 2, 4, "button")
