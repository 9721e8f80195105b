"""Toys, sports gear, books and ornaments."""

from svc_sim.assets.kit.joinery import arc, circle, divide, spread
from svc_sim.assets.kit.look import (
    BLACK,
    BRASS,
    CHROME,
    PAPER,
    RED,
    WHITE,
    Material,
    paint,
    palette,
)
from svc_sim.assets.kit.model import PROUD, SIDES, Model, span
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture


def book(m: Model) -> None:
    """Closed and lying flat, with its spine at -y."""
    d, w, h = m.size
    cover, board, top = m.pick(m.look.bright, m.look.bright, m.look.fabric), h * 0.1, h - 0.0016
    y = (-w / 2 + 0.004, w / 2)
    m.box("pages", PAPER, span(d - 0.008), (y[0], y[1] - 0.004), (board, top - board))
    for z in ((0, board), (top - board, top)):
        m.box("cover", cover, span(d), y, z)
    m.box("spine", cover.shaded(0.75), span(d), (-w / 2, y[0]), (0, top))
    with m.placed((0, 0, h), pitch=-90):
        title = [(span(w * 0.62), (d * 0.22, d * 0.33)), (span(w * 0.4), (d * 0.12, d * 0.16))]
        m.tiles("title", PAPER, 0, title)
        m.tiles("title", m.look.glaze, 0, [(span(w * 0.5), (-d * 0.34, d * 0.02))])


def teddy_bear(m: Model) -> None:
    fur = m.pick(*palette("a9743f 8a5a33 c79f68 6e4a30", Texture.CARPET))
    pale = paint("ead4ac", Texture.CARPET)
    m.ball("body", fur, (0, 0, 0.1), (0.08, 0.085, 0.1))
    m.ball("body", pale, (0.045, 0, 0.095), (0.042, 0.052, 0.062), sides=6)
    m.ball("head", fur, (0.005, 0, 0.245), (0.068, 0.075, 0.066), sides=10)
    m.ball("head", pale, (0.062, 0, 0.23), (0.028, 0.032, 0.025), sides=6)
    m.ball("nose", BLACK, (0.088, 0, 0.238), 0.01, sides=4)
    for side in SIDES:
        m.ball("eye", BLACK, (0.062, side * 0.028, 0.265), 0.009, sides=4)
        m.ball("ear", fur, (0, side * 0.058, 0.303), (0.016, 0.03, 0.03), sides=7)
        m.ball("bow", RED, (0.058, side * 0.022, 0.183), (0.012, 0.024, 0.015), sides=4)
        with m.placed((0.025, side * 0.095, 0.135), yaw=side * 60, pitch=35):
            m.ball("arm", fur, (0, 0, 0), (0.062, 0.028, 0.028), sides=6)
        with m.placed((0.075, side * 0.07, 0.036), yaw=side * 25):
            m.ball("leg", fur, (0, 0, 0), (0.07, 0.036, 0.036), sides=7)
            m.ball("leg", pale, (0.058, 0, 0.004), (0.014, 0.025, 0.03), sides=5)


def basketball(m: Model) -> None:
    m.ball("body", paint("d9692a", Texture.PLASTER), (0, 0, 0), 0.12, sides=16)
    with m.placed(yaw=m.rng.uniform(0, 180), roll=25):
        seams = [
            [(a, b, 0.0) for a, b in circle(0.1185, 16)],
            [(a, 0.0, b) for a, b in circle(0.1185, 16)],
        ]
        seams += [[(a, side * 0.078, b) for a, b in circle(0.0895, 14)] for side in SIDES]
        for seam in seams:
            m.tube("seam", BLACK, seam, 0.004, sides=3, closed=True)


def baseball_bat(m: Model) -> None:
    look = m.pick(paint("d2b07a", Texture.WOOD), paint("b98a52", Texture.WOOD), CHROME)
    barrel = [(0.024, 0), (0.0325, 0.015), (0.0325, 0.24), (0.017, 0.48), (0.013, 0.6)]
    m.lathe("barrel", look, barrel, sides=10)
    m.lathe("handle", BLACK, [(0.015, 0.6), (0.014, 0.79), (0.025, 0.803), (0.02, 0.82)], sides=10)
    m.cylinder("label", m.look.bright, (0, 0, 0.19), 0.0342, 0.035, sides=10)


def tennis_racket(m: Model) -> None:
    look, (long, wide), centre = m.look.bright, (0.165, 0.122), 0.16
    head = [(centre + x, y, 0.0) for x, y in arc((long, wide), (0, 340), 18)]
    m.tube("frame", look, head, 0.011, sides=4, closed=True)
    for side in SIDES:
        m.tube(
            "frame",
            look,
            [(0.04, side * 0.083, 0), (-0.06, side * 0.02, 0), (-0.14, 0, 0)],
            0.009,
            sides=4,
        )
    m.cylinder("handle", BLACK, (-0.335, 0, 0), 0.015, 0.2, "x")
    mains = [
        (span(2 * long * (1 - (y / wide) ** 2) ** 0.5, centre), span(0.003, y))
        for y in spread(span(2 * wide), 8)
    ]
    crosses = [
        (span(0.003, centre + x), span(2 * wide * (1 - (x / long) ** 2) ** 0.5))
        for x in spread(span(2 * long), 10)
    ]
    m.bricks("strings", WHITE, [(x, y, span(0.002)) for x, y in mains + crosses])


def guitar(m: Model) -> None:
    """An acoustic guitar, leaning back on its stand."""
    top = m.pick(*palette("d9a85c c27a35 a5482a", Texture.WOOD))
    dark = paint("3b2618", Texture.WOOD)
    lower_bout = ((0.07, 0), (0.15, 0.035), (0.19, 0.11), (0.185, 0.19), (0.13, 0.28))
    outline = (*lower_bout, (0.125, 0.32), (0.145, 0.39), (0.125, 0.46), (0.05, 0.49))
    with m.placed((0.07, 0, 0.07), pitch=-11):
        m.loft("body", top, [Ring(0.048, half, z, 9) for half, z in outline])
        m.cylinder("sound hole", BLACK, (0.045, 0, 0.335), 0.046, 0.005, "x", 12)
        m.box("bridge", dark, (0.045, 0.056), span(0.14), span(0.028, 0.16))
        m.box("neck", dark, (0.025, 0.055), span(0.052), (0.385, 0.85))
        m.box("head", top.shaded(0.7), (0.022, 0.046), span(0.072), (0.85, 0.99), 0.006)
        m.bricks(
            "peg", CHROME, [((0.028, 0.04), span(0.115), z) for z in divide((0.87, 0.98), 3, 0.02)]
        )
        m.tiles(
            "fret",
            CHROME,
            0.055 + PROUD,
            [(span(0.05), span(0.004, z)) for z in spread((0.4, 0.85), 9)],
        )
        m.bricks(
            "strings",
            PAPER,
            [((0.058, 0.06), span(0.002, y), (0.16, 0.86)) for y in spread(span(0.046), 4)],
        )
    m.tube("stand", BLACK, [(-0.15, 0, 0.008), (-0.06, 0, 0.42)], 0.009)
    for side in SIDES:
        foot = [(-0.1, 0, 0.23), (-0.02, side * 0.14, 0.01), (0.14, side * 0.12, 0.01)]
        m.tube("stand", BLACK, [*foot, (0.135, side * 0.11, 0.12)], 0.009)


def _horse(m: Model, look: Material) -> None:
    """Seen side on from the front."""
    m.ball("figure", look, (0, 0, 0.125), (0.03, 0.075, 0.034))
    m.tube("figure", look, [(0, 0.045, 0.13), (0, 0.085, 0.195)], 0.026, 0.015)
    m.tube("figure", look, [(0, 0.075, 0.2), (0, 0.125, 0.172)], 0.016, 0.009)
    m.tube(
        "figure", look, [(0, -0.07, 0.14), (0, -0.1, 0.13), (0, -0.11, 0.07)], 0.006, 0.01, sides=4
    )
    for side in SIDES:
        x = side * 0.016
        m.tube("figure", look, [(x / 2, 0.08, 0.205), (x / 2, 0.076, 0.226)], 0.005, 0.002, sides=3)
        for y in (-0.05, 0.047):
            m.tube(
                "figure", look, [(x, y, 0.125), (x, y + side * 0.012, 0.02)], 0.014, 0.007, sides=5
            )


def statue(m: Model) -> None:
    """A bust, a standing figure or, in a wide box, a horse; on a plinth."""
    look = m.pick(paint("e9e6de", Texture.STONE), paint("8a6a3c"), BRASS, paint("6f9488"))
    plinth = m.pick(BLACK.shaded(1.6), look.shaded(0.8))
    if m.size[1] > m.size[2] * 0.85:
        m.box("base", plinth, span(0.09), span(0.24), (0, 0.02), 0.003)
        m.sheet("plaque", PAPER, 0.045 + PROUD, span(0.09), (0.005, 0.015))
        _horse(m, look)
        return
    if m.pick(True, False):
        m.lathe("base", plinth, [(0.065, 0), (0.065, 0.02), (0.03, 0.035), (0.03, 0.07)], sides=12)
        chest = (
            (0.03, 0.04, 0.065),
            (0.052, 0.08, 0.12),
            (0.045, 0.09, 0.165),
            (0.025, 0.028, 0.192),
        )
        m.loft("figure", look, [*(Ring(*ring) for ring in chest), Ring(0.023, 0.023, 0.23)], 12)
        m.ball("figure", look, (0.008, 0, 0.265), (0.047, 0.041, 0.058), sides=10)
        m.ball("figure", look.shaded(0.82), (-0.008, 0, 0.285), (0.052, 0.047, 0.045))
        m.tube("figure", look, [(0.049, 0, 0.275), (0.056, 0, 0.252)], 0.004, 0.01, sides=4)
        for side in SIDES:
            m.ball(
                "figure",
                look.shaded(0.6),
                (0.047, side * 0.017, 0.274),
                (0.005, 0.008, 0.004),
                sides=4,
            )
        return
    m.box("base", plinth, span(0.13), span(0.16), (0, 0.04), 0.004)
    torso = (
        (0.022, 0.032, 0.15),
        (0.017, 0.023, 0.195),
        (0.023, 0.036, 0.245),
        (0.009, 0.01, 0.265),
    )
    m.loft("figure", look, [*(Ring(*ring) for ring in torso), Ring(0.008, 0.008, 0.285)], 8)
    m.ball("figure", look, (0.002, 0, 0.297), (0.02, 0.018, 0.023))
    m.ball("figure", look.shaded(0.55), (-0.006, 0, 0.301), (0.021, 0.021, 0.023))
    m.sheet("plaque", PAPER, 0.065 + PROUD, span(0.09), (0.01, 0.03))
    limbs = (
        [(0, 0.016, 0.16), (0.018, 0.022, 0.1), (0.012, 0.026, 0.04)],
        [(0, -0.016, 0.16), (-0.004, -0.022, 0.1), (-0.018, -0.03, 0.04)],
    )
    for limb in limbs:
        m.tube("figure", look, limb, 0.018, 0.01)
    m.tube(
        "figure",
        look,
        [(0, 0.032, 0.245), (0.005, 0.068, 0.27), (0.01, 0.072, 0.325)],
        0.011,
        0.007,
    )
    m.tube(
        "figure",
        look,
        [(0, -0.032, 0.245), (-0.005, -0.07, 0.205), (0.005, -0.03, 0.175)],
        0.011,
        0.007,
    )
