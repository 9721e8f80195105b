"""Machines that cool and cook."""

import itertools

from svc_sim.assets.kit.joinery import circle, divide, inset, legs, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRIGHTS,
    CHARCOAL,
    CHROME,
    DARK_GLASS,
    DISPLAY,
    GREY,
    PAPER,
    STEEL,
    WHITE,
    Material,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, Span, span
from svc_sim.assets.kit.pictures import Canvas
from svc_sim.assets.kit.shapes import Ring

_REACH_M = 0.032
"""How far a handle stands off a large machine."""


def _bow_handle(
    m: Model, look: Material, x: float, y: Span, z: Span, reach: float = _REACH_M
) -> None:
    """A round bar from (y[0], z[0]) to (y[1], z[1]), whose ends curve into a face at `x`."""
    radius = reach * 0.42
    stops = ((0, 0), (0.07, 1), (0.93, 1), (1, 0))
    path = [
        (x + out * (reach - radius), y[0] + (y[1] - y[0]) * share, z[0] + (z[1] - z[0]) * share)
        for share, out in stops
    ]
    m.tube("handle", look, path, radius, sides=4)


def refrigerator(m: Model) -> None:
    d, w, h = m.size
    shell = m.look.appliance
    design = m.pick("freezer above", "freezer above", "freezer below", "french", "side by side")
    handle = CHROME if shell.color[0] < 0.5 else m.pick(GREY.shaded(0.8), CHARCOAL)
    face = d / 2 - _REACH_M
    x = (face - 0.06, face)
    m.box("body", shell.shaded(0.92), (-d / 2, x[0] - 0.012), span(w), (0, h - 0.012))
    m.box("top", shell.shaded(0.92), (-d / 2, face), span(w), (h - 0.012, h), 0.004)
    m.bricks("body", CHARCOAL, [((x[0] - 0.012, x[0] + 0.02), span(w - 0.02), (0, h - 0.012))])
    slats = [(span(w - 0.08), z) for z in divide((0.01, 0.08), 3, 0.012)]
    m.tiles("vent", GREY, x[0] + 0.02 + PROUD, slats)
    split = h * (0.68 if design == "freezer above" else 0.34)
    whole = (0.09, h - 0.014)
    lower, upper = (whole[0], split - 0.006), (split + 0.006, whole[1])
    if design in ("french", "side by side") and w > 0.7:
        tall, seam = (upper, 0.0) if design == "french" else (whole, -w * 0.07)
        for side in SIDES:
            m.box("door", shell, x, (seam + side * 0.005, side * w / 2), tall, 0.02)
            _bow_handle(m, handle, face, span(0, seam + side * 0.045), (h * 0.4, h * 0.84))
        if design == "french":
            m.box("drawer", shell, x, span(w), lower, 0.02)
            _bow_handle(m, handle, face, span(w * 0.8), span(0, split - 0.08))
        _dispenser(Canvas(m, "door", face + PROUD, span(w * 0.22, -w * 0.32), span(0.32, h * 0.62)))
        _notes(m, face, (seam + 0.1, w / 2 - 0.04), (h * 0.5, h - 0.08))
        return
    grip = m.pick(*SIDES) * (w / 2 - 0.06)
    for side, (low, high) in zip(SIDES, (lower, upper), strict=True):
        m.box("door", shell, x, span(w), (low, high), 0.02)
        reach = (split + side * 0.03, split + side * min(0.55, (high - low) * 0.75))
        _bow_handle(m, handle, face, span(0, grip), reach)
        if high > h * 0.5:
            _notes(m, face, span(w - 0.2, -grip * 0.14), (max(low + 0.04, h * 0.42), high - 0.05))


def _dispenser(canvas: Canvas) -> None:
    canvas.fade(CHARCOAL, BLACK)
    canvas.patch(GREY, (0.08, 0.92), (0.76, 0.94))
    canvas.patch(GREY.shaded(0.8), (0.08, 0.92), (0.03, 0.1))
    for across in divide((0.15, 0.85), 2, 0.14):
        canvas.patch(GREY.shaded(0.7), across, (0.3, 0.66))


def _notes(m: Model, face: float, y: Span, z: Span) -> None:
    """Lists and magnets, too small and plain to pass for pictures."""
    rows, columns = (max(1, min(3, int((b - a) / 0.15))) for a, b in (z, y))
    for across, up in itertools.product(divide(y, columns), divide(z, rows)):
        kind = m.pick("list", "list", "magnet", "magnet", "")
        at = (face + PROUD, m.rng.uniform(*inset(across, 0.06)), m.rng.uniform(*inset(up, 0.06)))
        with m.placed(at, roll=m.rng.uniform(-10, 10)):
            if kind == "list":
                paper = m.pick(PAPER, WHITE, BRIGHTS[2].shaded(1.2), BRIGHTS[8].shaded(1.2))
                m.sheet("door", paper, 0, span(0.085), span(0.11))
                lines = [(span(0.06), line) for line in divide((-0.045, 0.03), 4, 0.013)]
                m.tiles("door", GREY.shaded(0.7), PROUD, lines)
            if kind:
                size = 0.022 if kind == "list" else m.rng.uniform(0.035, 0.06)
                m.sheet("door", m.pick(*BRIGHTS), PROUD, span(size), span(size, 0.045))


def _glass(canvas: Canvas, surround: Material = BLACK) -> None:
    """An oven's window: a dark pane that catches the light, in a darker border."""
    canvas.fade(surround, surround.shaded(1.5))
    (left, right), (low, high) = canvas.y, canvas.z
    y, z = inset(canvas.y, (right - left) * 0.12), inset(canvas.z, (high - low) * 0.17)
    pane = canvas._replace(x=canvas.x + PROUD, y=y, z=z)
    dim, bright = CHARCOAL.shaded(0.8), CHARCOAL.shaded(1.7)
    pane.fade(dim, bright)


def stove(m: Model) -> None:
    d, w, h = m.size
    shell, gas = m.look.appliance, m.pick(True, True, False)
    face, hob = d / 2 - _REACH_M, h - 0.028
    m.box("body", shell, (-d / 2, face - 0.03), span(w), (0, hob - 0.015))
    m.bricks("body", BLACK, [((face - 0.03, face - 0.02), span(w - 0.012), (0, hob - 0.015))])
    m.box("top", m.pick(BLACK, shell), (-d / 2, face), span(w), (hob - 0.015, hob), 0.004)
    m.box("top", shell, (-d / 2, -d / 2 + 0.035), span(w), (hob, h))
    front, y, level = (face - 0.02, face), span(w - 0.006), (h * 0.83 + hob - 0.015) / 2
    m.box("panel", shell, front, y, (h * 0.83, hob - 0.015))
    m.box("door", shell, front, y, (h * 0.22, h * 0.815), 0.006)
    m.box("drawer", shell, front, y, (h * 0.04, h * 0.205), 0.006)
    _glass(Canvas(m, "door", face + PROUD, span(w * m.pick(0.8, 0.92)), (h * 0.28, h * 0.7)))
    bar = CHROME if shell.color[0] < 0.8 else CHARCOAL
    for z in (h * 0.76, h * 0.16):
        _bow_handle(m, bar, face, span(w * 0.86), span(0, z))
    for at in (-0.39, -0.25, 0.25, 0.39):
        m.cylinder("knob", BLACK, (face, at * w, level), 0.023, 0.026, "x")
    m.sheet("screen", DARK_GLASS, face + PROUD, span(w * 0.28), span(0.055, level))
    m.sheet("screen", DISPLAY, face + 2 * PROUD, span(w * 0.09), span(0.018, level))
    rows, columns = spread((-d / 2 + 0.05, face - 0.02), 2), spread(span(w - 0.06), 2 + (w > 0.8))
    for x, at in itertools.product(rows, columns):
        with m.placed((x, at, hob)):
            _burner(m, min(d, w) * 0.16, gas)


def _burner(m: Model, r: float, gas: bool) -> None:
    if gas:
        m.cylinder("burner", CHROME, (0, 0, 0), r * 0.62, 0.008, sides=10)
        m.cylinder("burner", BLACK, (0, 0, 0.008), r * 0.36, 0.008)
        bars = [(span(r * 2.3), span(0.012, at)) for at in (-r * 1.1, 0, r * 1.1)]
        grate = [(a, b, (0.012, 0.028)) for bar in bars for a, b in (bar, bar[::-1])]
        m.bricks("burner", CHARCOAL, grate)
        return
    m.cylinder("burner", CHROME, (0, 0, 0), r * 1.12, 0.005, sides=12)
    for share in (0.38, 0.8):
        coil = [(x, y, 0.012) for x, y in circle(r * share, 10)]
        m.tube("burner", BLACK.shaded(1.3), coil, r * 0.17, sides=3, closed=True)


def microwave(m: Model) -> None:
    d, w, h = m.size
    shell, face = m.look.appliance, d / 2 - 0.022
    front = m.pick(shell, shell, BLACK.shaded(1.3))
    m.box("body", shell, (-d / 2, face - 0.02), span(w), (0.012, h - 0.006))
    m.box("top", shell, (-d / 2, face), span(w), (h - 0.006, h))
    legs(m, BLACK, span(d - 0.08), span(w - 0.06), 0.012, 0.025)
    x, z = (face - 0.018, face), (0.012, h - 0.006)
    m.box("door", front, x, (-w / 2, w * 0.26), z, 0.005)
    m.box("panel", front, x, (w * 0.265, w / 2), z, 0.005)
    _glass(Canvas(m, "door", face + PROUD, (-w * 0.45, w * 0.17), (h * 0.18, h * 0.87)))
    _bow_handle(m, CHROME, face, span(0, w * 0.215), (h * 0.14, h * 0.9), 0.022)
    panel = (w * 0.3, w * 0.465)
    m.sheet("panel", BLACK, face + PROUD, inset(panel, -0.006), (h * 0.12, h * 0.92))
    m.sheet("screen", DISPLAY, face + 2 * PROUD, inset(panel, w * 0.03), (h * 0.8, h * 0.86))
    dial = m.pick(True, False)
    rows = divide((h * (0.44 if dial else 0.18), h * 0.74), 3 if dial else 6, h * 0.045)
    keys = [(y, row) for y in divide(panel, 3, w * 0.023) for row in rows]
    m.tiles("button", GREY.shaded(0.75), face + 2 * PROUD, keys)
    if dial:
        m.cylinder("knob", CHROME, (face, w * 0.383, h * 0.28), h * 0.09, 0.016, "x", 10)
    for side in SIDES:
        with m.placed(yaw=90 * side):
            slots = divide(span(d * 0.4, side * d * 0.15), 6, d * 0.038)
            m.tiles("vent", CHARCOAL, w / 2 + PROUD / 2, [(y, (h * 0.55, h * 0.8)) for y in slots])


def toaster(m: Model) -> None:
    shell = m.pick(STEEL, STEEL, STEEL, WHITE, m.look.bright)
    m.loft("base", BLACK, [Ring(0.088, 0.136, z, 7) for z in (0, 0.02)], 24)
    shares = ((0, 0.02), (0, 0.085), (0.002, 0.145), (0.008, 0.167), (0.022, 0.179))
    rings = [Ring(0.087 - less, 0.135 - less, z, 7) for less, z in shares]
    m.loft("body", shell.shaded(0.95), rings, 24)
    m.bricks("body", CHROME, [(span(0.112), span(0.2), (0.17, 0.1805))])
    m.bricks("slot", BLACK, [(span(0.028, x), span(0.175), (0.17, 0.183)) for x in span(0.054)])
    m.bricks("lever", BLACK, [(span(0.01), (0.128, 0.137), (0.07, 0.15))])
    m.box("lever", BLACK, span(0.05), (0.134, 0.162), (0.125, 0.143), 0.004)
    m.cylinder("knob", BLACK, (0, 0.134, 0.046), 0.017, 0.014, "y")
    buttons = [(span(0.014, 0.04), (0.128, 0.138), z) for z in divide((0.04, 0.1), 3, 0.01)]
    m.bricks("button", CHARCOAL, buttons)
    cord = [(0, -0.13, 0.03), (-0.02, -0.155, 0.008), (-0.085, -0.15, 0.004)]
    m.tube("cord", BLACK, cord, 0.004, sides=3)
