"""Beds and bedding."""

from svc_sim.assets.kit.joinery import arc, divide, fitting, inset, legs, spread
from svc_sim.assets.kit.look import PAPER, WHITE
from svc_sim.assets.kit.model import Model, span
from svc_sim.assets.kit.shapes import Ring
from svc_sim.assets.mesh import Texture

_LINEN = WHITE.shaded(1.04).textured(Texture.CREASES)


def bed(m: Model) -> None:
    """The head is at -x."""
    d, w, h = m.size
    design = m.pick("panel", "slatted", "padded")
    look = m.look.trim if design == "padded" else m.look.carcass
    top = min(0.56, h * 0.62)
    deck, lift = top * 0.58, top * 0.25
    x, y = (-d / 2 + 0.07, d / 2 - 0.05), span(w - 0.07)
    legs(m, m.look.wood, inset(x, 0.02), inset(y, 0.01), lift, 0.06)
    for at in span(w - 0.06):
        m.box("frame", look, inset(x, -0.01), span(0.04, at), (lift, deck))
    _bed_end(m, design, (-d / 2, x[0]), h)
    _bed_end(m, design, (x[1], d / 2), top + 0.08 if design == "slatted" else deck + 0.03)
    fold = x[0] + d * 0.27
    m.cushion("mattress", _LINEN, (x[0], fold + 0.1), y, (lift + 0.02, top))
    cover = m.look.fabric.shaded(1.15).textured(
        m.pick(Texture.CREASES, Texture.CREASES, Texture.PLAID)
    )
    m.cushion("blanket", cover, (fold, x[1]), span(w - 0.008), (lift + 0.04, top + 0.03), 0.06)
    turned_down = (fold - 0.02, fold + 0.2)
    m.cushion("blanket", _LINEN, turned_down, span(w), (deck + 0.01, top + 0.042), 0.05)
    if m.pick(True, False, False):
        runner = (x[1] - d * 0.26, x[1] - d * 0.07)
        m.cushion("blanket", m.look.trim, runner, span(w), (deck + 0.01, top + 0.042), 0.05)
    if m.variant != "bare":
        for share in divide(y, 2 if w > 1.25 else 1):
            with m.placed((x[0] + 0.23, sum(share) / 2, top + 0.075), pitch=16):
                m.pillow("pillow", _LINEN, (0.42, min(0.7, share[1] - share[0] - 0.06), 0.16))


def _bed_end(m: Model, design: str, x: tuple[float, float], top: float) -> None:
    w, wood = m.size[1], m.look.carcass
    part = "headboard" if x[0] < 0 else "footboard"
    if design == "padded":
        for y in divide(span(w), 3 if x[0] < 0 else 1):
            m.box(part, m.look.trim, x, y, (0.06, top), 0.025)
        return
    for at in span(w - 0.06):
        m.box(part, wood, x, span(0.06, at), (0, top))
    between, thin = span(w - 0.12), inset(x, 0.008)
    m.box(part, wood, thin, between, (top - 0.09, top - 0.01))
    if design == "panel":
        m.box(part, wood.shaded(0.88), inset(x, 0.016), between, (top * 0.2, top - 0.09))
        return
    m.box(part, wood, thin, between, (top * 0.2, top * 0.32))
    places = spread(between, fitting(between, 0.14))
    slats = [(inset(x, 0.016), span(0.06, at), (top * 0.32, top - 0.09)) for at in places]
    m.bricks(part, wood, slats)


def pillow(m: Model) -> None:
    m.pillow(
        "pillow",
        m.pick(_LINEN, m.look.fabric.textured(Texture.PLAID), m.look.trim.shaded(1.2)),
        m.size,
        detail=11,
    )


def dog_bed(m: Model) -> None:
    cloth, pad = m.look.fabric, m.pick(PAPER.textured(Texture.CARPET), m.look.trim.shaded(1.2))
    m.loft(
        "cushion",
        pad,
        [Ring(0.27, 0.35, 0, 2.6), Ring(0.27, 0.35, 0.06, 2.6), Ring(0.18, 0.25, 0.08)],
    )
    wall = [(x, y, 0.075) for x, y in arc((0.26, 0.34), (0, 337.5), 16)]
    m.tube("bolster", cloth, wall, 0.075, sides=8, closed=True)
    rim = [(x, y, 0.155) for x, y in arc((0.27, 0.35), (42, 318), 13)]
    m.tube("bolster", cloth, rim, 0.06, sides=8)
    bone = PAPER if pad.color != PAPER.color else cloth
    m.tube("motif", bone, [(0, -0.07, 0.08), (0, 0.07, 0.08)], 0.018)
    for x in span(0.036):
        for y in span(0.15):
            m.ball("motif", bone, (x, y, 0.08), 0.024, sides=6)
