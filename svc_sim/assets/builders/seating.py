"""Things to sit on."""

import itertools

from svc_sim.assets.kit.joinery import circle, divide, fitting, inset, legs, middle, spread
from svc_sim.assets.kit.look import BLACK, CHARCOAL, CHROME, Material
from svc_sim.assets.kit.model import SIDES, Model, Span, span
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture

_CHAISE_FROM_M = 1.3


def chair(m: Model) -> None:
    d, w, h = m.size
    design = m.pick("ladder", "spindle", "crossed", "padded", "tubular", "shell")
    wood, seat = m.look.carcass, min(0.46, h * 0.55)
    lean, y = 0.05, span(w)
    x = (-d / 2 + lean, d / 2)
    if design == "tubular":
        _tubular_chair(m, x, seat)
        return
    if design == "shell":
        _shell_chair(m, seat)
        return
    legs(m, wood, inset(x, 0.005), inset(y, 0.005), seat - 0.03, 0.038)
    m.box("frame", wood.shaded(0.9), inset(x, 0.012), inset(y, 0.012), (seat - 0.08, seat - 0.03))
    if design == "padded":
        m.cushion("seat", m.look.fabric, x, y, (seat - 0.05, seat + 0.02), 0.025)
    else:
        m.box("seat", m.pick(wood, m.look.wood), x, y, (seat - 0.03, seat), 0.008)
        if m.pick(True, False):
            pad = (x[0] + 0.045, x[1] - 0.01)
            m.cushion("seat", m.look.trim, pad, inset(y, 0.02), (seat - 0.01, seat + 0.03), 0.02)
        for at in inset(y, 0.024):
            m.box("frame", wood, inset(x, 0.04), span(0.018, at), span(0.025, seat * 0.4))
    tall = h - seat
    with m.placed((x[0], 0, seat), pitch=-57 * lean / tall):
        if design == "padded":
            m.cushion("back", m.look.fabric, (0, 0.06), inset(y, 0.004), (0, tall), 0.025)
            return
        for at in inset(y, 0.024):
            m.box("back", wood, (0.004, 0.038), span(0.036, at), (-0.01, tall))
        between = inset(y, 0.042)
        m.box("back", wood, (0.01, 0.032), between, (tall - 0.08, tall - 0.004))
        if design == "ladder":
            for z in spread((0.03, tall - 0.09), 2):
                m.box("back", wood, (0.012, 0.03), between, span(0.05, z))
        elif design == "crossed":
            m.box("back", wood, (0.012, 0.03), between, (0.06, 0.1))
            for start, end in (between, between[::-1]):
                m.tube(
                    "back", wood, [(0.02, start, 0.09), (0.02, end, tall - 0.07)], 0.015, sides=4
                )
        else:
            for at in spread(between, 4):
                m.box("back", wood, (0.014, 0.028), span(0.026, at), (-0.01, tall - 0.08))


def _tubular_chair(m: Model, x: Span, seat: float) -> None:
    d, w, h = m.size
    shell = m.pick(m.look.wood, m.look.bright, m.look.painted)
    for y in span(w - 0.024):
        rear = [(-d / 2 + 0.012, y, 0), (x[0] + 0.02, y, seat), (-d / 2 + 0.012, y, h - 0.03)]
        m.tube("leg", m.look.metal, rear, 0.012)
        bend = [(x[1] - 0.04, y, seat - 0.07), (x[1] - 0.08, y, seat - 0.035)]
        path = [(x[1] - 0.012, y, 0), *bend, (x[0] + 0.02, y, seat - 0.035)]
        m.tube("leg", m.look.metal, path, 0.012)
    m.cushion("seat", shell, (x[0] + 0.01, x[1]), span(w - 0.01), (seat - 0.03, seat), 0.015)
    with m.placed((-d / 2 + 0.02, 0, h), pitch=-7):
        m.cushion("back", shell, (0, 0.024), span(w), (-(h - seat) * 0.55, 0), 0.012)


def _shell_chair(m: Model, seat: float) -> None:
    """A moulded seat and back on splayed legs."""
    d, w, h = m.size
    shell = m.pick(m.look.painted, m.look.bright, m.look.fabric, CHARCOAL)
    a, b = d / 2 - 0.03, w / 2
    pan = ((0.6, -0.055), (0.97, -0.025), (1, -0.005), (0.9, 0))
    m.loft("seat", shell, [Ring(a * share, b * share, seat + z, 3.5, 0.03) for share, z in pan], 20)
    outline = (
        (0.6, -0.08, 0.1),
        (0.8, 0.1, 0.06),
        (0.9, 0.5, 0.035),
        (0.84, 0.85, 0.02),
        (0.55, 1, 0.016),
    )
    rings = [Ring(0.018, b * wide, seat + (h - seat) * up, 3, x - d / 2) for wide, up, x in outline]
    m.loft("back", shell, rings)
    for x, y in itertools.product(SIDES, SIDES):
        hip = (0.02 + x * a * 0.45, y * b * 0.45, seat - 0.04)
        m.tube("leg", m.look.wood, [(0.02 + x * a * 0.92, y * b * 0.9, 0), hip], 0.011, 0.018)
        m.tube(
            "leg",
            BLACK,
            [(0.02 + x * a * 0.66, y * b * 0.65, seat * 0.5), (0.02, 0, seat * 0.72)],
            0.005,
            sides=3,
        )


def office_chair(m: Model) -> None:
    d, w, h = m.size
    cloth = m.pick(CHARCOAL.textured(Texture.FABRIC), BLACK.shaded(1.4), m.look.fabric)
    base, seat, reach = m.pick(BLACK, CHROME), min(0.5, h * 0.5), min(d, w) / 2 - 0.02
    for x, y in circle(reach, 5):
        m.tube("base", base, [(0, 0, 0.13), (x, y, 0.07)], 0.024, 0.016, sides=5)
        m.cylinder("wheel", BLACK, (x, y - 0.02, 0.03), 0.03, 0.04, "y")
    m.lathe(
        "base", base, [(0.035, 0.09), (0.03, 0.26), (0.018, 0.27), (0.018, seat - 0.07)], sides=8
    )
    rear = -d / 2 + 0.03
    m.cushion("seat", cloth, (rear + 0.09, d / 2 - 0.02), span(w - 0.13), (seat - 0.08, seat), 0.04)
    spine = [(0, 0, seat - 0.1), (rear + 0.08, 0, seat - 0.1), (rear + 0.04, 0, seat - 0.03)]
    m.tube("back", BLACK, [*spine, (rear + 0.01, 0, seat + (h - seat) * 0.5)], 0.024)
    tall, half = h - seat - 0.06, (w - 0.16) / 2
    outline = ((0.6, 0.7, 0), (1, 0.95, 0.08), (1.1, 1, 0.35), (1, 0.9, 0.9), (0.5, 0.68, 1))
    with m.placed((rear + 0.08, 0, seat + 0.06), pitch=-57 * 0.07 / tall):
        m.loft("back", cloth, [Ring(0.033 * a, half * b, tall * z, 4) for a, b, z in outline])
    for side in SIDES:
        y = side * (w / 2 - 0.03)
        post = [(0, side * 0.1, seat - 0.09), (0, y, seat - 0.07), (0, y, seat + 0.17)]
        m.tube("arm", BLACK, post, 0.016, sides=5)
        m.box("arm", BLACK, (-d * 0.2, d * 0.22), span(0.06, y), span(0.03, seat + 0.18), 0.012)


def sofa(m: Model) -> None:
    _upholstered(m, seats=min(3, fitting(span(m.size[1] - 0.3), 0.72, least=2)))


def armchair(m: Model) -> None:
    _upholstered(m, seats=1)


def _upholstered(m: Model, seats: int) -> None:
    d, w, h = m.size
    design, cloth = m.pick("block", "rolled", "slim", "timber"), m.look.upholstery
    lift = min({"block": 0.05, "rolled": 0.07}.get(design, 0.17), h * 0.2)
    arm = min({"block": 0.2, "rolled": 0.19, "slim": 0.1, "timber": 0.06}[design], w * 0.18)
    seat = min(0.45, h * 0.55)
    deck, arm_top = seat - min(0.13, seat * 0.3), min(seat + 0.19, h * 0.8)
    has_chaise = seats > 1 and d > _CHAISE_FROM_M
    x, inner = (-d / 2, -d / 2 + 0.95 if has_chaise else d / 2), span(w - 2 * arm)
    body = cloth.shaded(0.92)
    m.box("base", body, (x[0] + 0.14, x[1] - 0.02), inset(inner, -0.02), (lift, deck))
    m.box("back", body, (x[0], x[0] + 0.15), span(w - arm), (lift + 0.003, h - 0.05), 0.03)
    if design != "timber":
        legs(m, m.look.wood, inset(x, 0.04), span(w - 0.08), lift + 0.02, 0.055, "tapered")
    for side in SIDES:
        y = span(arm, side * (w - arm) / 2)
        _arm(m, design, body, (x[0] + 0.01, x[1]), y, (lift - 0.003, arm_top))
    for index, y in enumerate(divide(inner, seats, 0.004)):
        front = d / 2 if index == 0 else x[1]
        m.cushion("seat", cloth, (x[0] + 0.26, front), y, (deck - 0.01, seat))
        with m.placed((x[0] + 0.17, 0, seat - 0.02), pitch=-57 * 0.08 / (h - seat)):
            m.cushion("back", cloth, (0, 0.16), y, (0, h - seat + 0.01), 0.06)
        if front > x[1]:
            m.box("base", body, (x[1] - 0.05, front - 0.02), y, (lift, deck), 0.015)
            legs(m, m.look.wood, (x[1], front - 0.05), inset(y, 0.03), lift + 0.02, 0.055)
    if seats > 1 and m.variant != "bare":
        side_m = min(0.4, (h - seat) * 1.02)
        for side in SIDES:
            at = (x[0] + 0.4, side * (inner[1] - side_m * 0.55), seat + side_m * 0.44)
            with m.placed(at, yaw=-side * 20, pitch=66):
                m.pillow("pillow", m.look.trim, (side_m, side_m * 1.05, 0.15), detail=6)


def _arm(m: Model, design: str, cloth: Material, x: Span, y: Span, z: Span) -> None:
    if design == "timber":
        for at in inset(x, 0.04):
            m.box("leg", m.look.wood, span(0.045, at), inset(y, 0.008), (0, z[1] - 0.025))
        m.box("arm", m.look.wood, x, y, (z[1] - 0.025, z[1]), 0.008)
    elif design == "rolled":
        radius, length = (y[1] - y[0]) / 2, x[1] - x[0]
        m.box("arm", cloth, inset(x, 0.01), inset(y, 0.02), (z[0], z[1] - radius), 0.015)
        profile = [(radius, 0), (radius, length - 0.015), (radius * 0.8, length)]
        m.lathe("arm", cloth, profile, (x[0], middle(y), z[1] - radius), "x", sides=10)
    else:
        m.box("arm", cloth, x, y, z, 0.03)


def ottoman(m: Model) -> None:
    d, w, h = m.size
    cloth, lift = m.look.upholstery, h * m.pick(0.14, 0.35)
    seam = h - (h - lift) * 0.45
    legs(m, m.look.wood, span(d - 0.07), span(w - 0.07), lift + 0.01, 0.055, "tapered")
    m.cushion(
        "base", cloth.shaded(0.9), span(d - 0.015), span(w - 0.015), (lift, seam + 0.01), 0.02
    )
    m.cushion("seat", cloth, span(d), span(w), (seam, h - 0.003), 0.05)
    for x, y in itertools.product(spread(span(d * 0.85), 2), spread(span(w * 0.85), 3)):
        m.cylinder("seat", cloth.shaded(0.6), (x, y, h - 0.005), 0.015, 0.005, sides=6)


def stool(m: Model) -> None:
    d, w, h = m.size
    design, r = m.pick("timber", "timber", "padded", "pedestal"), (d + w) / 4
    thick = 0.035 if design == "timber" else 0.065
    top = m.look.wood if design == "timber" else m.look.fabric
    edge = [(r * 0.92, h - thick), (r, h - thick * 0.7), (r, h - thick * 0.3), (r * 0.9, h)]
    m.lathe("seat", top, edge)
    if design == "pedestal":
        column = [(r, 0), (r * 0.95, 0.012), (0.03, 0.045), (0.022, h - thick)]
        m.lathe("leg", m.look.metal, column)
        rest = [(x + r * 0.3, y, h * 0.36) for x, y in circle(r * 0.4, 10)]
        m.tube("rail", m.look.metal, rest, 0.011, closed=True)
        return
    look = m.look.wood if design == "timber" else m.look.metal
    feet = circle(r * 1.2, 4, 45)
    for (x, y), (next_x, next_y) in zip(feet, [*feet[1:], feet[0]], strict=True):
        m.tube("leg", look, [(x, y, 0), (x * 0.55, y * 0.55, h - thick + 0.005)], 0.015, 0.019)
        rail = [(x * 0.84, y * 0.84, h * 0.33), (next_x * 0.84, next_y * 0.84, h * 0.33)]
        m.tube("rail", look, rail, 0.011)


def bench(m: Model) -> None:
    d, w, h = m.size
    design, wood = m.pick("slatted", "padded"), m.look.wood
    under = h - (0.03 if design == "slatted" else 0.075)
    if design == "slatted":
        for x in divide(span(d + 0.014), 4, 0.014):
            m.box("seat", wood, x, span(w), (under, h))
    else:
        m.cushion("seat", m.look.fabric, span(d), span(w), (under, h), 0.03)
    look = m.pick(wood.shaded(0.9), m.look.metal)
    legs(m, look, span(d - 0.03), span(w - 0.12), under, 0.045)
    for y in span(w - 0.165):
        for z in (h * 0.28, under - 0.025):
            m.box("frame", look, span(d - 0.12), span(0.03, y), span(0.045, z))
    m.box("frame", look, span(0.03), span(w - 0.195), span(0.04, h * 0.28))
