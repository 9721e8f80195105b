"""Large pieces that are neither seats, tables nor storage."""

from svc_sim.assets.kit.joinery import circle, divide, fitting, frame, inset, legs, spread
from svc_sim.assets.kit.look import BLACK, BRASS, PAPER, WHITE, paint
from svc_sim.assets.kit.model import PROUD, SIDES, Model, span
from svc_sim.assets.kit.pictures import Canvas
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture


def piano(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(BLACK.shaded(1.25), BLACK.shaded(1.25), m.look.wood.shaded(0.75))
    face, keys = d / 2 - min(0.25, d * 0.42), min(0.72, h * 0.64)
    m.box("body", look, (-d / 2 + 0.005, face), span(w - 0.02), (0, h - 0.025))
    m.box("top", look, (-d / 2, face + 0.02), span(w), (h - 0.025, h), 0.005)
    m.box("keybed", look, (face, d / 2), span(w - 0.03), (keys - 0.09, keys - 0.02))
    m.box(
        "lid",
        look.shaded(1.2),
        (face, face + 0.08),
        span(w - 0.12),
        (keys - 0.02, keys + 0.08),
        0.02,
    )
    for y in span(w - 0.07):
        m.box("body", look, (face, d / 2), span(0.05, y), (keys - 0.02, keys + 0.04), 0.01)
        m.box("leg", look, (d / 2 - 0.07, d / 2 - 0.02), span(0.045, y), (0.05, keys - 0.09))
        m.box("leg", look, (face, d / 2), span(0.05, y), (0, 0.05))
    whites, x = divide(span(w - 0.13), 36, 0.003), (face + 0.08, d / 2 - 0.008)
    m.bricks("key", WHITE, [(x, y, (keys - 0.02, keys)) for y in whites])
    sharps = [y[1] for index, y in enumerate(whites[:-1]) if index % 7 not in (2, 6)]
    rear = (x[0], x[0] + (x[1] - x[0]) * 0.6)
    m.bricks("key", BLACK, [(rear, span(0.02, y), (keys, keys + 0.012)) for y in sharps])
    pedals = [((face, face + 0.1), span(0.03, y), (0.03, 0.045)) for y in spread(span(0.27), 3)]
    m.bricks("pedal", BRASS, pedals)
    for side in SIDES:
        page = Canvas(
            m,
            "score",
            face + PROUD,
            span(0.19, side * 0.1),
            (keys + 0.09, min(keys + 0.34, h - 0.04)),
        )
        page.patch(PAPER, (0, 1), (0, 1), layer=0)
        for up in divide((0.1, 0.9), 4, 0.16):
            page.patch(paint("77736a"), (0.1, 0.9), up)


def fireplace(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(paint("a4573f", Texture.TILES), m.look.stone, WHITE)
    x, pier, hearth = (-d / 2, d / 2 - 0.06), min(w * 0.2, h * 0.28), 0.05
    m.box(
        "top",
        m.pick(m.look.wood, look.textured(Texture.PLAIN)),
        span(d),
        span(w),
        (h - 0.06, h),
        0.006,
    )
    m.box("hearth", paint("55565a", Texture.STONE), span(d), span(w), (0, hearth))
    frame(m, "surround", look, x, span(w - 0.08), (hearth, h - 0.06), pier, sill=False)
    y, z = span(w - 0.08 - 2 * pier), (hearth, h - 0.06 - pier)
    m.box("firebox", BLACK, (x[0], x[0] + 0.02), y, z)
    frame(m, "firebox", BLACK, (x[0] + 0.02, x[1] + 0.006), y, z, 0.03, sill=False)
    at, reach = (x[0] + x[1]) / 2 + 0.02, y[1] * 0.68
    for ahead, up, skew in ((0.045, 0.04, 0.01), (-0.045, 0.04, -0.01), (0, 0.105, 0.04)):
        log = [(at + ahead - skew, -reach, hearth + up), (at + ahead + skew, reach, hearth + up)]
        m.tube("log", paint("5b3d26", Texture.WOOD), log, 0.04)
    for index, across in enumerate(spread(span(reach * 1.7), 5)):
        tall = (z[1] - z[0]) * (0.62 - 0.13 * abs(index - 2)) * m.rng.uniform(0.85, 1.1)
        for code, scale, ahead in (("f2701d", 1, 0), ("ffd04a", 0.6, 0.025)):
            shares = ((0.5, 0), (1, 0.25), (0.55, 0.6), (0, 1))
            rings = [
                Ring(
                    0.025 * s,
                    reach * 0.24 * scale * s,
                    hearth + 0.1 + tall * scale * u,
                    2,
                    at + ahead,
                    across,
                )
                for s, u in shares
            ]
            m.loft("flame", paint(code, glow=1), rings, 6)


def rug(m: Model) -> None:
    """The pattern is a mosaic in one plane, as a rug has no height to spare for layers."""
    d, w, h = m.size
    design = m.pick("border", "stripes", "medallion", "checks")
    main, trim = (cloth.textured(Texture.CARPET) for cloth in (m.look.fabric, m.look.trim))
    inks = (main, trim, PAPER.shaded(0.9), main.shaded(0.75))
    m.bricks("backing", inks[3].textured(Texture.CARPET), [(span(d), span(w), (0, h - 0.0016))])
    edge = min(d, w) * 0.06
    xs, ys = (_rug_cuts(length, edge) for length in (d, w))
    cells, colors = [], []
    for i, x in enumerate(xs):
        for j, y in enumerate(ys):
            ring = min(i, j, len(xs) - 1 - i, len(ys) - 1 - j)
            from_middle = abs(2 * i + 1 - len(xs)) // 2 + abs(2 * j + 1 - len(ys)) // 2
            field = {"stripes": (0, 2, 0, 1)[j % 4], "checks": 3 * ((i + j) % 2)}
            field["medallion"] = (1, 2, 3, 0, 0)[from_middle % 5]
            ink = field.get(design, 0) if ring > 1 or design == "stripes" else 1 + ring
            cells.append((y, x))
            colors.append(inks[ink].color)
    with m.placed((0, 0, h), pitch=-90):
        m.tiles("top", main, 0, cells, colors)


def _rug_cuts(length: float, edge: float) -> list[tuple[float, float]]:
    half, field = length / 2, span(length - 3 * edge)
    border = [(-half, -half + edge), (-half + edge, field[0])]
    inner = divide(field, min(19, fitting(field, 0.18, least=3) | 1))
    return [*border, *inner, *[(-high, -low) for low, high in reversed(border)]]


def coat_rack(m: Model) -> None:
    d, w, h = m.size
    look, r = m.pick(m.look.wood, m.look.wood, BLACK), (d + w) / 4 - 0.016
    m.cylinder("pole", look, (0, 0, 0.2), 0.024, h - 0.24)
    m.ball("pole", look, (0, 0, h - 0.034), 0.034)
    for x, y in circle(r, 4):
        m.tube(
            "leg", look, [(0, 0, 0.36), (x * 0.55, y * 0.55, 0.2), (x, y, 0.008)], 0.018, sides=5
        )
    for start, z, share in ((0, h - 0.22, 0.9), (45, h - 0.48, 0.72)):
        for x, y in circle(r * share, 4, start):
            m.tube(
                "hook",
                look,
                [(0, 0, z), (x * 0.7, y * 0.7, z + 0.03), (x, y, z + 0.13)],
                0.011,
                sides=5,
            )
            m.ball("hook", look, (x, y, z + 0.135), 0.02, sides=5)


def cart(m: Model) -> None:
    d, w, h = m.size
    metal, trays = m.look.metal, m.pick(m.look.wood, m.look.bright, m.look.metal)
    x, y, top = span(d), (-w / 2, w / 2 - 0.07), h - 0.08
    with m.placed((0, 0, 0.09)):
        legs(m, metal, x, y, top - 0.06, 0.024)
    for z in (0.14, (0.14 + top) / 2, top):
        m.box("shelf", trays, inset(x, 0.006), inset(y, 0.006), (z - 0.035, z))
    for at_x in inset(x, 0.014):
        for at_y in inset(y, 0.045):
            m.cylinder("wheel", BLACK, (at_x - 0.014, at_y, 0.045), 0.045, 0.028, "x", 10)
            m.box("wheel", metal, span(0.02, at_x), span(0.05, at_y), (0.085, 0.106))
    left, right = inset(x, 0.012)
    grip = [(left, y[1] - 0.012, top), (left, w / 2 - 0.012, h - 0.012)]
    m.tube("handle", metal, [*grip, *[(right, b, c) for _, b, c in reversed(grip)]], 0.012)
