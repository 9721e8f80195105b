"""Things that hold other things."""

from svc_sim.assets.kit.joinery import arc, circle, divide, inset, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRIGHTS,
    CHARCOAL,
    CHROME,
    GREY,
    STEEL,
    WHITE,
    Material,
    paint,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, Span, span
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture


def trash_can(m: Model) -> None:
    design = m.pick("pedal", "lined", "lidded")
    if design == "pedal":
        m.cylinder("body", m.pick(STEEL, STEEL, WHITE), (0, 0, 0.03), 0.148, 0.38, sides=16)
        m.cylinder("base", BLACK, (0, 0, 0), 0.153, 0.035, sides=16)
        m.cylinder("lid", BLACK, (0, 0, 0.41), 0.153, 0.025, sides=16)
        m.lathe("lid", STEEL, [(0.15, 0.435), (0.11, 0.465), (0, 0.48)])
        m.box("pedal", CHARCOAL, (0.13, 0.178), span(0.09), (0.015, 0.035), 0.005)
        return
    shell = m.pick(CHARCOAL.shaded(1.3), paint("3f6b4a"), paint("3a6196"), paint("9a9ea3"))
    if design == "lined":
        m.lathe("body", shell, [(0.115, 0), (0.147, 0.44), (0.144, 0.44), (0.11, 0.01)])
        fold = [(0.1, 0.3), (0.14, 0.41), (0.149, 0.41), (0.155, 0.47), (0.147, 0.48)]
        bag = [*fold, (0.132, 0.43), (0.1, 0.33)]
        m.lathe("liner", BLACK.shaded(1.2), bag)
        for x, y in circle(0.06, 3, m.rng.uniform(0, 120)):
            m.ball("litter", WHITE, (x, y, m.rng.uniform(0.37, 0.42)), 0.055, sides=5)
        return
    m.lathe("body", shell, [(0.12, 0), (0.143, 0.4)])
    for x, y in circle(1, 12):
        rib = [(x * 0.121, y * 0.121, 0.04), (x * 0.138, y * 0.138, 0.35)]
        m.tube("body", shell.shaded(0.75), rib, 0.008, sides=3)
    m.lathe("lid", shell.shaded(1.15), [(0.155, 0.39), (0.155, 0.415), (0.1, 0.44), (0, 0.45)])
    m.tube("handle", BLACK, [(0, y, 0.44 + z) for y, z in arc((0.05, 0.035), (0, 180), 5)], 0.007)


def laundry_basket(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(paint("c9a670", Texture.WICKER), paint("e6e2d8", Texture.WICKER))
    rim, a, b = h - 0.07, d / 2 - 0.012, w / 2 - 0.012

    def ring(z: float, out: float = 0) -> Ring:
        share = 0.8 + 0.2 * z / rim
        return Ring(a * share + out, b * share + out, z, 4)

    m.loft("body", look, [ring(0), ring(rim), ring(rim, -0.012), ring(rim * 0.75, -0.012)])
    for z in (*spread((0, rim * 0.85), 4), rim - 0.004):
        band = [ring(z - 0.014, -0.002), ring(z, 0.012), ring(z + 0.014, -0.002)]
        m.loft("band", look.shaded(0.78), band, hoop=True)
    cloths = [*m.rng.sample(BRIGHTS, 3), WHITE]
    for index, (x, y) in enumerate(circle(0.42, 4, 35)):
        cloth = cloths[index].textured(Texture.FABRIC)
        m.ball("laundry", cloth, (x * a, y * b, rim - 0.008 * index), (a * 0.6, b * 0.6, 0.07))
    with m.placed((a - 0.004, b * 0.2, rim + 0.02), pitch=3):
        m.box("laundry", cloths[0], (-0.06, 0.022), span(b * 0.7), (-0.02, 0), 0.008)
        m.box("laundry", cloths[0], (0.004, 0.022), span(b * 0.7), (-rim * 0.36, -0.005), 0.008)


def box(m: Model) -> None:
    d, w, h = m.size
    card = paint("b98f5c", Texture.PLASTER).shaded(m.rng.uniform(0.88, 1.12))
    tape, top = m.pick(paint("dcc293"), paint("8a6236")), h - 0.0016
    m.box("body", card, span(d - 0.004), span(w - 0.004), (0, top - 0.004))
    for x in divide(span(d), 2, 0.004):
        m.box("flap", card.shaded(1.06), x, span(w - 0.004), (top - 0.004, top))
    m.box("tape", tape, span(min(0.06, d * 0.2)), span(w), (h * 0.68, h))
    for yaw in (0, 180):
        with m.placed(yaw=yaw):
            face = d / 2 - PROUD
            m.sheet("label", WHITE, face + PROUD, (w * 0.05, w * 0.38), (h * 0.45, h * 0.78))
            lines = [((w * 0.09, w * 0.33), z) for z in divide((h * 0.48, h * 0.75), 3, h * 0.06)]
            m.tiles("label", CHARCOAL, face + 2 * PROUD, lines)
            marks = [(y, (h * 0.14, h * 0.32)) for y in divide((-w * 0.4, -w * 0.2), 2, w * 0.05)]
            m.tiles("label", card.shaded(0.45), face + PROUD, marks)


def suitcase(m: Model) -> None:
    d, w, h = m.size
    lift, top = 0.045, h * m.pick(0.8, 0.92)
    m.pick(_soft_case, _soft_case, _hard_case)(m, (lift, top))
    for x in span(d - 0.08):
        for y in span(w - 0.09):
            m.cylinder("wheel", BLACK, (x, y - 0.018, 0.028), 0.028, 0.036, "y")
    for y in span(w * 0.42):
        m.tube("handle", CHROME, [(-d * 0.28, y, top - 0.01), (-d * 0.28, y, h - 0.02)], 0.01)
    m.box("handle", BLACK, span(0.032, -d * 0.28), span(w * 0.5), (h - 0.03, h), 0.008)
    loop = arc((0.075, 0.028), (-10, 190), 6)
    m.tube("handle", BLACK, [(d * 0.1, y, top + z) for y, z in loop], 0.011)
    m.tube("handle", BLACK, [(0, w / 2 - 0.012 + y * 0.6, top * 0.55 - z) for z, y in loop], 0.01)
    with m.placed((d / 2, w * 0.2, top - 0.03), roll=14):
        m.bricks("tag", WHITE, [((-0.02, 0.003), span(0.045), (-0.085, 0))])


def _soft_case(m: Model, z: Span) -> None:
    """Cloth, with piping round its edges and zipped pockets."""
    d, w, _ = m.size
    cloth = m.pick(CHARCOAL, m.look.bright.shaded(0.7), m.look.fabric).textured(Texture.CREASES)
    m.cushion("body", cloth, span(d - 0.04), span(w - 0.02), z, 0.035)
    for x, look in ((-d / 2 + 0.035, BLACK), (d * 0.14, GREY), (d / 2 - 0.035, BLACK)):
        _piping(m, look, x, span(w - 0.022), inset(z, 0.001))
    split = z[0] + (z[1] - z[0]) * 0.62
    for side in SIDES:
        for low, high in ((z[0] + 0.04, split), (split + 0.02, z[1] - 0.04))[: 1 + (side > 0)]:
            deep, y = (side * (d / 2 - 0.045), side * (d / 2 - 0.004)), span(w - 0.09)
            m.cushion("pocket", cloth.shaded(1.12), deep, y, (low, high), 0.018)
            out = (deep[1] - side * 0.004, side * d / 2)
            m.bricks("zip", BLACK, [(out, inset(y, 0.02), span(0.012, high - 0.035))])
            m.bricks("zip", CHROME, [(out, span(0.012, -w * 0.2), span(0.035, high - 0.06))])


def _hard_case(m: Model, z: Span) -> None:
    """Two ribbed shells with a zip between them."""
    d, w, _ = m.size
    shell = m.pick(m.look.bright, m.look.bright.shaded(0.7), CHARCOAL.shaded(1.2))
    m.cushion("body", shell, span(d - 0.014), span(w - 0.016), z, 0.04)
    for x in span(0.018):
        _piping(m, BLACK, x, span(w - 0.016), z)
    for level in divide(inset(z, 0.05), 7, 0.035):
        m.box("body", shell.shaded(1.12), span(d), span(w - 0.09), level, 0.007)


def _piping(m: Model, look: Material, x: float, y: Span, z: Span) -> None:
    """A cord round an upright rectangle with rounded corners."""
    (left, right), (low, high) = inset(y, 0.04), inset(z, 0.04)
    corners = ((right, high), (left, high), (left, low), (right, low))
    path = [
        (x, across + a, up + b)
        for turn, (across, up) in enumerate(corners)
        for a, b in arc((0.04, 0.04), (90 * turn, 90 * turn + 90), 3)
    ]
    m.tube("zip", look, path, 0.007, sides=4, closed=True)


def backpack(m: Model) -> None:
    """It sags a little, with zips, side straps and a pocket or two."""
    dyed = m.look.bright.shaded(0.8).textured(Texture.CREASES)
    dark = CHARCOAL.textured(Texture.CREASES)
    cloth, panel = m.pick(
        (dyed, dark), (dark, dyed), (dark, dark.shaded(1.4)), (dyed, dyed.shaded(0.7))
    )
    shares = (
        (0.85, 0.9, 0),
        (1.1, 1, 0.04),
        (1.1, 1.02, 0.13),
        (0.92, 0.94, 0.2),
        (1, 0.93, 0.29),
        (0.8, 0.76, 0.37),
        (0.4, 0.42, 0.415),
    )
    lean = m.rng.uniform(-0.1, 0.1)
    rings = [Ring(0.075 * a, 0.14 * b, z, 2.8, -0.05 * z, lean * z * z) for a, b, z in shares]
    m.loft("body", cloth, rings)
    m.loft(
        "base", BLACK.shaded(1.3), [Ring(0.07, 0.13, -0.003, 2.8), Ring(0.085, 0.144, 0.04, 2.8)]
    )
    for x, half, low, high in ((0.055, 0.105, 0.1, 0.35), (0.085, 0.1, 0.035, 0.21)):
        bulge = ((0.6, 0), (1, 0.15), (1, 0.6), (0.85, 0.88), (0.45, 1))
        pocket = [Ring(0.038 * s, half * s, low + (high - low) * up, 2.8, x) for s, up in bulge]
        m.loft("pocket", panel if x > 0.06 else cloth.shaded(1.15), pocket, 12)
        seam = arc((half * 0.93, (high - low) * 0.42), (0, 180), 7)
        m.tube(
            "zip",
            GREY,
            [(x + 0.022, y, low + (high - low) * 0.52 + z) for y, z in seam],
            0.004,
            sides=3,
        )
        m.bricks(
            "zip", WHITE, [(span(0.008, x + 0.034), span(0.008, 0.04), (high - 0.07, high - 0.03))]
        )
    loop = arc((0.035, 0.04), (0, 180), 5)
    m.tube("handle", BLACK, [(-0.03, y, 0.405 + z) for y, z in loop], 0.007, sides=4)
    for side in SIDES:
        strap = (
            (-0.06, 0.04, 0.38),
            (-0.1, 0.11, 0.35),
            (-0.09, 0.165, 0.22),
            (-0.05, 0.165, 0.08),
            (-0.03, 0.12, 0.03),
        )
        m.tube(
            "strap",
            BLACK.shaded(1.5),
            [(x, side * y, z) for x, y, z in strap],
            0.022,
            0.009,
            sides=4,
        )
        m.ball("pocket", dark, (0, side * 0.135, 0.09), (0.05, 0.025, 0.075), sides=6)
        cinch = [
            (-0.05, side * 0.125, 0.27),
            (0.01, side * 0.134, 0.26),
            (0.06, side * 0.105, 0.24),
        ]
        m.tube("strap", BLACK, cinch, 0.008, sides=3)
        tail = [(0.06, side * 0.115, 0.24), (0.075, side * 0.135, 0.12), (0.1, side * 0.15, 0.005)]
        m.tube("strap", BLACK, tail, 0.005, sides=3)


def vase(m: Model) -> None:
    outside = m.pick(
        [(0.4, 0), (0.85, 0.18), (1, 0.4), (0.8, 0.62), (0.4, 0.78), (0.38, 0.9), (0.58, 1)],
        [(0.5, 0), (0.7, 0.25), (1, 0.62), (0.9, 0.76), (0.48, 0.87), (0.46, 0.94), (0.6, 1)],
        [(0.6, 0), (0.98, 0.14), (1, 0.3), (0.65, 0.5), (0.34, 0.68), (0.32, 0.88), (0.5, 1)],
    )
    inside = [(outside[-1][0] - 0.06, 1), (outside[-2][0] - 0.06, outside[-2][1]), (0.2, 0.72)]
    look = m.pick(m.look.glaze, m.look.bright)
    m.lathe("body", look, [(r * 0.075, z * 0.27) for r, z in (*outside, *inside)])
    (low_r, low), (high_r, high) = outside[1:3]
    band = [(low_r + (high_r - low_r) * s, low + (high - low) * s) for s in (0.6, 0.9)]
    m.lathe("band", paint("e8d9ae"), [(r * 0.075 + 0.0016, z * 0.27) for r, z in band])
