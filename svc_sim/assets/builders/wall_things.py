"""Pictures, mirrors, boards and clocks. Those that hang have their backs at -x."""

import math

from svc_sim.assets.kit.joinery import arc, circle, frame, inset, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRASS,
    BRIGHTS,
    CHROME,
    DISPLAY,
    GREY,
    PAPER,
    RED,
    WHITE,
    Material,
    paint,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, Span, span
from svc_sim.assets.kit.pictures import Canvas, abstract, landscape, portrait, sheen

_SEGMENTS = (
    *("1011111", "0000101", "1110110", "1110101", "0101101"),
    *("1111001", "1111011", "1000101", "1111111", "1111101"),
)
"""By digit: the top, middle and bottom bars, then the upper and lower pairs, left first."""


def _framed(m: Model, part: str, look: Material, x: Span, y: Span, z: Span, bar: float) -> Canvas:
    """Draw a frame and its backing. Returns the space inside."""
    frame(m, "frame", look, x, y, z, bar)
    y, z, face = inset(y, bar), inset(z, bar), x[0] + (x[1] - x[0]) * 0.4
    m.box("frame", look.shaded(0.8), (x[0], face), y, z)
    return Canvas(m, part, face + PROUD, y, z)


def painting(m: Model) -> None:
    d, w, h = m.size
    look, bar = m.pick(m.look.wood, BLACK, BRASS), min(w, h) * m.pick(0.035, 0.06)
    subject = m.pick(landscape, landscape, abstract, portrait if h > w else landscape)
    canvas = _framed(m, "picture", look, span(max(d, 0.022)), span(w), (0, h), bar)
    if m.pick(True, False):
        canvas.patch(PAPER, (0, 1), (0, 1), layer=0)
        mat = min(w, h) * 0.08
        canvas = canvas._replace(x=canvas.x + PROUD, y=inset(canvas.y, mat), z=inset(canvas.z, mat))
    subject(canvas)


def photo_frame(m: Model) -> None:
    d, w, h = m.size
    look, lean = m.pick(m.look.wood, m.look.metal), d * 0.55
    with m.placed((d / 2, 0, 0), pitch=-math.degrees(math.atan2(lean, h))):
        portrait(_framed(m, "picture", look, (-0.014, 0), span(w), (0.002, h), min(w, h) * 0.12))
    m.tube(
        "stand",
        BLACK,
        [(d / 2 - lean * 0.65 - 0.017, 0, h * 0.62), (-d / 2, 0, 0.004)],
        0.005,
        sides=4,
    )


def mirror(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(m.look.wood, m.look.metal, BRASS)
    glass = _framed(m, "glass", look, span(d), span(w), (0, h), m.pick(0.018, 0.045))
    sheen(glass._replace(glow=0.35), paint("b4c5cd"), paint("eef4f6"))


def whiteboard(m: Model) -> None:
    d, w, h = m.size
    face = -d / 2 + min(0.02, d * 0.6)
    board = _framed(m, "board", GREY.shaded(1.2), (-d / 2, face), span(w), (0, h), 0.022)
    board._replace(glow=0.25).patch(WHITE.shaded(1.04), (0, 1), (0, 1), layer=0)
    m.box("tray", GREY, (face, d / 2), span(w * 0.7), (0, 0.012))
    inks = (BRIGHTS[6], RED, BRIGHTS[3], BLACK)
    pens = [
        (span(0.016, (face + d / 2) / 2), span(0.12, y), (0.012, 0.028))
        for y in spread(span(w * 0.45), 3)
    ]
    m.bricks("marker", BLACK, pens, [ink.color for ink in inks[:3]])
    for up in spread((0.3, 0.9), 5):
        steps = range(m.rng.randint(12, 24))
        words = [(0.07 + 0.016 * step, up + m.rng.uniform(-0.018, 0.018)) for step in steps]
        board.stroke(inks[0], words, 0.009)
    for axis in ([(0.56, 0.82), (0.56, 0.3)], [(0.56, 0.3), (0.93, 0.3)]):
        board.stroke(BLACK, axis, 0.009)
    trend = [(0.59 + 0.08 * step, 0.36 + 0.09 * step + m.rng.uniform(0, 0.14)) for step in range(5)]
    board.stroke(RED, trend, 0.012)


def projector_screen(m: Model) -> None:
    d, w, h = m.size
    case = min(0.09, h * 0.1)
    m.box("case", m.pick(WHITE.shaded(0.9), BLACK), span(d), span(w), (h - case, h), 0.02)
    y = span(w - 0.12)
    m.box("border", BLACK, span(0.006), y, (0.02, h - case + 0.01))
    m.sheet(
        "screen", WHITE._replace(glow=0.35), 0.003 + PROUD, inset(y, 0.045), (0.08, h - case - 0.08)
    )
    m.tube("bar", GREY, [(0, -w / 2 + 0.04, 0.016), (0, w / 2 - 0.04, 0.016)], 0.016)


def _clock_face(m: Model, rim: Material, r: float, depth: float) -> None:
    """Centred on the x axis, from x = 0 forwards."""
    face = depth - 0.012
    case = [(r, 0), (r, depth), (r * 0.9, depth), (r * 0.88, face - PROUD)]
    m.lathe("frame", rim, case, axis="x", sides=20)
    dial = Canvas(m, "face", face, span(2 * r), span(2 * r))
    dial._replace(glow=0.45).spot(WHITE, 0.5, 0.5, 0.455, layer=0)
    for hour, (y, z) in enumerate(circle(0.5, 12)):
        ends = [(0.5 + y * share, 0.5 + z * share) for share in (0.66, 0.82)]
        dial.stroke(BLACK, ends, r * (0.04 if hour % 3 else 0.075))
    minutes = m.rng.uniform(0, 720)
    for angle, length, width in ((minutes / 2, 0.42, 0.085), (minutes * 6, 0.64, 0.055)):
        with m.placed(roll=-angle):
            hand = (face + 0.004, face + 0.007), span(r * width), (-r * 0.1, r * length)
            m.box("hand", BLACK, *hand)


def wall_clock(m: Model) -> None:
    _clock_face(m, m.pick(BLACK, m.look.wood, m.look.metal, m.look.bright), 0.165, 0.045)


def _digital_clock(m: Model) -> None:
    m.box("body", m.pick(BLACK.shaded(1.5), WHITE), span(0.08), span(0.17), (0, 0.09), 0.01)
    m.box("button", GREY, span(0.03), span(0.08), (0.09, 0.097), 0.002)
    m.sheet("face", BLACK, 0.04 + PROUD, span(0.146), (0.014, 0.076))
    digits = (0, m.rng.randint(5, 9), m.rng.randint(0, 5), m.rng.randint(0, 9))
    lit = [(span(0.005), span(0.005, z)) for z in (0.036, 0.054)]
    for digit, y in zip(digits, (-0.053, -0.021, 0.021, 0.053), strict=True):
        bars = [(span(0.015, y), span(0.005, z)) for z in (0.066, 0.045, 0.024)]
        bars += [(span(0.005, at), span(0.02, z)) for z in (0.056, 0.034) for at in span(0.02, y)]
        lit += [bar for bar, on in zip(bars, _SEGMENTS[digit], strict=True) if on == "1"]
    m.tiles("face", m.pick(DISPLAY, paint("ff4a3a", glow=1)), 0.04 + 2 * PROUD, lit)


def alarm_clock(m: Model) -> None:
    if m.size[1] > m.size[2] * 1.15:
        _digital_clock(m)
        return
    shell = m.pick(m.look.bright, RED, BLACK)
    with m.placed((-0.03, 0, 0.066)):
        _clock_face(m, shell, 0.056, 0.06)
    for side in SIDES:
        with m.placed((0, 0, 0.066), roll=side * 34):
            m.lathe("bell", CHROME, [(0.028, 0.06), (0.023, 0.074), (0, 0.083)], sides=8)
            m.cylinder("leg", CHROME, (0, 0, -0.078), 0.005, 0.145, sides=4)
    m.tube(
        "handle",
        CHROME,
        [(0, y, 0.132 + z) for y, z in arc((0.042, 0.026), (0, 180), 5)],
        0.003,
        sides=3,
    )
