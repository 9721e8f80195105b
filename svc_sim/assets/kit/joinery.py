"""Parts that much furniture shares: legs, drawers, doors, handles, frames and taps."""

import itertools
import math
from typing import Literal, NamedTuple

from roomsight.records.scene import Vec2, Vec3
from svc_sim.assets.kit.look import BLACK, CHROME, Material, contrast
from svc_sim.assets.kit.model import SIDES, Model, Span, span

LegKind = Literal["square", "tapered", "turned"]
FRONT_M = 0.008
"""A door or drawer front is thin, so that the dark gap round it shows from the side."""
HANDLE_M = 0.02
"""How far a handle stands off its front."""
_GAP_M = 0.007

_TURNED = ((0.5, 0), (0.95, 0.55), (0.55, 0.68), (1, 0.76), (1, 1))


class Fronts(NamedTuple):
    """The style that the doors and drawers of one piece share."""

    look: Material
    handle: Material
    knobs: bool
    panelled: bool

    @classmethod
    def chosen(cls, m: Model, look: Material) -> "Fronts":
        handle = m.look.metal
        if contrast(handle, look) < 0.18:
            handle = max(CHROME, BLACK, key=lambda metal: contrast(metal, look))
        return cls(look, handle, m.pick(True, False), m.pick(True, False))


def divide(whole: Span, count: int, gap: float = 0) -> list[Span]:
    step = (whole[1] - whole[0]) / count
    starts = (whole[0] + step * index for index in range(count))
    return [(start + gap / 2, start + step - gap / 2) for start in starts]


def spread(whole: Span, count: int) -> list[float]:
    """The middles of `count` equal shares."""
    return [middle(share) for share in divide(whole, count)]


def fitting(whole: Span, each: float, least: int = 1) -> int:
    """How many things of about the length `each` share a span."""
    return max(least, round((whole[1] - whole[0]) / each))


def middle(whole: Span) -> float:
    return (whole[0] + whole[1]) / 2


def inset(whole: Span, by: float) -> Span:
    return whole[0] + by, whole[1] - by


def arc(radii: Vec2, degrees: Span, points: int) -> list[Vec2]:
    """Points on an ellipse, both ends included."""
    step = (degrees[1] - degrees[0]) / (points - 1)
    angles = (math.radians(degrees[0] + step * index) for index in range(points))
    return [(radii[0] * math.cos(angle), radii[1] * math.sin(angle)) for angle in angles]


def circle(radius: float, points: int, start_degrees: float = 0) -> list[Vec2]:
    return arc((radius, radius), (start_degrees, start_degrees + 360), points + 1)[:-1]


def legs(
    m: Model,
    look: Material,
    x: Span,
    y: Span,
    height: float,
    thick: float,
    kind: LegKind = "square",
) -> None:
    """Four legs, just inside the corners of a rectangle."""
    for at_x, at_y in itertools.product(inset(x, thick / 2), inset(y, thick / 2)):
        if kind == "square":
            m.box("leg", look, span(thick, at_x), span(thick, at_y), (0, height))
        else:
            shares = _TURNED if kind == "turned" else ((0.55, 0), (1, 1))
            profile = [(radius * thick / 2, z * height) for radius, z in shares]
            m.lathe("leg", look, profile, (at_x, at_y, 0), sides=8)


def frame(
    m: Model, part: str, look: Material, x: Span, y: Span, z: Span, bar: float, sill: bool = True
) -> None:
    """Bars round the inside of an upright rectangle."""
    for edge, inner in zip(y, inset(y, bar), strict=True):
        m.box(part, look, x, (edge, inner), z)
    m.box(part, look, x, inset(y, bar), (z[1] - bar, z[1]))
    if sill:
        m.box(part, look, x, inset(y, bar), (z[0], z[0] + bar))


def bar_handle(
    m: Model, look: Material, at: Vec3, length: float, upright: bool, reach: float = HANDLE_M
) -> None:
    """A bar on two posts, on a surface that faces +x."""
    x, y, z = at
    thick = reach * 0.6
    posts, bar = (x, x + reach * 0.55), (x + reach * 0.55, x + reach)
    pieces = [(bar, span(length), span(thick))]
    pieces += [(posts, span(thick, side * (length / 2 - thick)), span(thick)) for side in SIDES]
    turned = [(out, b, a) if upright else (out, a, b) for out, a, b in pieces]
    moved = [(out, (a[0] + y, a[1] + y), (b[0] + z, b[1] + z)) for out, a, b in turned]
    m.bricks("handle", look, moved)


def _pull(m: Model, fronts: Fronts, at: Vec3, length: float, upright: bool) -> None:
    if fronts.knobs:
        m.lathe("handle", fronts.handle, [(0.009, 0), (0.018, HANDLE_M)], at, "x", sides=6)
    else:
        bar_handle(m, fronts.handle, at, length, upright)


def drawer(m: Model, fronts: Fronts, x: float, y: Span, z: Span) -> None:
    """A drawer front on a carcass whose face is at `x`."""
    m.box("drawer", fronts.look, (x, x + FRONT_M), inset(y, _GAP_M), inset(z, _GAP_M))
    width = y[1] - y[0]
    for at in spread(y, 2 if width > 0.75 else 1):
        _pull(m, fronts, (x + FRONT_M, at, middle(z)), min(0.15, width * 0.4), upright=False)


def doors(
    m: Model, fronts: Fronts, x: float, y: Span, z: Span, count: int, handle_share: float = 0.7
) -> None:
    """A row of doors, opening in pairs, on a carcass whose face is at `x`."""
    tall, face = inset(z, _GAP_M), x + FRONT_M
    for index, wide in enumerate(divide(y, count, 2 * _GAP_M)):
        rail = min(0.06, (wide[1] - wide[0]) / 5, (z[1] - z[0]) / 5)
        m.box("door", fronts.look, (x, face), wide, tall)
        if fronts.panelled:
            panel = fronts.look.shaded(0.86)
            m.box("door", panel, (face, face + 0.004), inset(wide, rail), inset(tall, rail))
        edge = inset(wide, rail / 2)[1 - index % 2]
        at = (face, edge, z[0] + (z[1] - z[0]) * handle_share)
        _pull(m, fronts, at, min(0.3, (z[1] - z[0]) * 0.25), upright=True)


def carcass(m: Model, look: Material, x: Span, y: Span, z: Span) -> None:
    """A closed body whose dark face, at `x[1]`, shows in the gaps between fronts."""
    m.box("body", look, (x[0], x[1] - 0.003), y, z)
    m.sheet("body", look.shaded(0.4), x[1], inset(y, 0.012), inset(z, 0.008))


def tap(m: Model, at: Vec3, height: float, reach: float) -> None:
    """A swan-neck spout that points to +x, between two handles."""
    look = m.look.metal if m.look.metal.color[0] < 0.3 else CHROME.shaded(0.85)
    rise = min(reach / 2, height * 0.45)
    bend = arc((reach / 2, rise), (180, 10), 6)
    with m.placed(at):
        neck = [(reach / 2 + x, 0.0, height - rise - 0.012 + z) for x, z in bend]
        m.tube("tap", look, [(0, 0, 0), *neck], 0.013)
        for side in SIDES:
            profile = [(0.013, 0), (0.013, 0.025), (0.026, 0.03), (0.022, 0.05)]
            m.lathe("tap", look, profile, (0, side * 0.085, 0), sides=6)
