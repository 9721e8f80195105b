"""Cupboards, drawers and shelves."""

import itertools

from svc_sim.assets.kit.joinery import (
    FRONT_M,
    HANDLE_M,
    Fronts,
    carcass,
    divide,
    doors,
    drawer,
    fitting,
    inset,
    legs,
)
from svc_sim.assets.kit.look import (
    BLACK,
    BRIGHTS,
    FABRICS,
    PAPER,
    STEEL,
    STONES,
    Material,
    contrast,
)
from svc_sim.assets.kit.model import Model, Span, span

_BOARD_M = 0.022
_MOST_BOOKS = 95
_BINDINGS = (*BRIGHTS, *FABRICS, PAPER, PAPER)
_RUN_M = 0.6
"""The depth of each run of an L- or U-shaped counter."""


def _case(m: Model, leg_height: float) -> tuple[Fronts, Span, Span, Span]:
    """Draw a top and a base. Returns the style of the fronts and the space left for the body."""
    d, w, h = m.size
    look = m.look.carcass
    fronts, on_legs = Fronts.chosen(m, look), m.pick(True, False)
    x, y = (-d / 2, d / 2 - FRONT_M - HANDLE_M), span(w - 0.02)
    lift = min(leg_height if on_legs else 0.06, h * 0.25)
    m.box("top", m.pick(look, m.look.wood), span(d), span(w), (h - 0.025, h), 0.004)
    if on_legs:
        legs(m, m.look.wood, inset(x, 0.015), inset(y, 0.015), lift, 0.048, "tapered")
    else:
        m.box("base", look.shaded(0.8), inset(x, 0.008), inset(y, 0.008), (0, lift))
    return fronts, x, y, (lift, h - 0.025)


def _cubby(m: Model, look: Material, x: Span, y: Span, z: Span) -> None:
    """An open-fronted compartment."""
    m.box("body", look.shaded(0.75), (x[0], x[0] + 0.012), y, z)
    x = (x[0] + 0.012, x[1])
    for at in inset(y, _BOARD_M / 2):
        m.box("body", look, x, span(_BOARD_M, at), z)
    m.box("shelf", look, x, inset(y, _BOARD_M), (z[0], z[0] + _BOARD_M))


def nightstand(m: Model) -> None:
    fronts, x, y, z = _case(m, 0.15)
    if m.pick(True, False, False):
        split = z[1] - (z[1] - z[0]) * 0.42
        _cubby(m, fronts.look, x, y, (z[0], split))
        z, rows = (split, z[1]), 1
    else:
        rows = fitting(z, 0.2, least=2)
    carcass(m, fronts.look, x, y, z)
    for row in divide(z, rows):
        drawer(m, fronts, x[1], y, row)


def dresser(m: Model) -> None:
    fronts, x, y, z = _case(m, 0.13)
    carcass(m, fronts.look, x, y, z)
    rows, columns = min(5, fitting(z, 0.22, least=3)), min(3, fitting(y, 0.72))
    for row, column in itertools.product(divide(z, rows), divide(y, columns)):
        drawer(m, fronts, x[1], column, row)


def wardrobe(m: Model) -> None:
    fronts, x, y, z = _case(m, 0.09)
    carcass(m, fronts.look, x, y, z)
    count = min(4, fitting(y, 0.55, least=2))
    if m.pick(True, False):
        for column in divide(y, 1 if count < 3 else 2):
            drawer(m, fronts, x[1], column, (z[0], z[0] + 0.26))
        z = (z[0] + 0.26, z[1])
    doors(m, fronts, x[1], y, z, count, handle_share=0.45)


def cabinet(m: Model) -> None:
    fronts, x, y, z = _case(m, 0.14)
    carcass(m, fronts.look, x, y, z)
    count = min(4, fitting(y, 0.45, least=2))
    if z[1] - z[0] > 1.1:
        # Two tiers keep a tall cabinet from passing for a wardrobe.
        lower, upper = divide(z, 2)
        doors(m, fronts, x[1], y, upper, count, handle_share=0.25)
        z = lower
    doors(m, fronts, x[1], y, z, count)


def tv_stand(m: Model) -> None:
    fronts, x, y, z = _case(m, 0.13)
    bay = inset(y, (y[1] - y[0]) * 0.29)
    for level in divide(z, 2):
        _cubby(m, fronts.look, x, bay, level)
    has_doors = m.pick(True, False)
    for end in ((y[0], bay[0]), (bay[1], y[1])):
        carcass(m, fronts.look, x, end, z)
        if has_doors:
            doors(m, fronts, x[1], end, z, 1)
        else:
            for row in divide(z, 2):
                drawer(m, fronts, x[1], end, row)


def bookshelf(m: Model) -> None:
    d, w, h = m.size
    look, x, y = m.look.carcass, (-d / 2 + 0.01, d / 2), span(w - 2 * _BOARD_M)
    m.box("top", look, span(d), span(w), (h - _BOARD_M, h))
    m.box("back", look.shaded(0.8), (-d / 2, x[0]), span(w), (0, h - _BOARD_M))
    for at in span(w - _BOARD_M):
        m.box("side", look, x, span(_BOARD_M, at), (0, h - _BOARD_M))
    x = (x[0], x[1] - 0.006)
    levels = divide((0.05, h - _BOARD_M), min(6, fitting((0.05, h), 0.35, least=2)))
    for index, (low, _) in enumerate(levels):
        m.box("shelf", look, x, y, (low if index else 0, low + _BOARD_M))
    bays = divide(y, 2 if w > 1.15 else 1)
    if len(bays) > 1:
        m.box("side", look, (x[0], x[1] + 0.003), span(_BOARD_M), (0.002, h - _BOARD_M))
    if m.variant != "bare":
        rows = [(inset(bay, 0.014), (z[0] + _BOARD_M, z[1])) for bay in bays for z in levels]
        _books(m, x, rows)


def _books(m: Model, x: Span, rows: list[tuple[Span, Span]]) -> None:
    each = _MOST_BOOKS // len(rows)
    books: list[tuple[Span, Span, Span]] = []
    for y, z in rows:
        filled = (y[1] - y[0]) * m.rng.uniform(0.55, 0.95)
        count = max(1, min(each, int(filled / 0.036)))
        weights = [m.rng.uniform(0.6, 1.4) for _ in range(count)]
        scale = min(filled, count * 0.055) / sum(weights)
        at, step = m.pick((y[0], scale), (y[0], scale), (y[1], -scale))
        for weight in weights:
            front = x[1] - m.rng.uniform(0.015, 0.04)
            tall = min(0.3, z[1] - z[0] - 0.02) * m.rng.uniform(0.68, 1)
            books.append(
                ((x[0] + 0.01, front), (at, at + step * weight * 0.95), (z[0], z[0] + tall))
            )
            at += step * weight
    m.bricks("book", PAPER, books, [m.pick(*_BINDINGS).color for _ in books])


def shelving_unit(m: Model) -> None:
    d, w, h = m.size
    posts, boards = m.pick((BLACK, m.look.wood), (STEEL, STEEL), (m.look.wood,) * 2)
    legs(m, posts, span(d), span(w), h - 0.026, 0.034)
    m.box("top", boards, span(d), span(w), (h - 0.026, h))
    for low, _ in divide((0.08, h - 0.026), min(5, fitting((0.08, h), 0.38, least=2))):
        m.box("shelf", boards, span(d - 0.008), span(w - 0.008), (low, low + 0.026))
    for y in span(w - 0.06), span(w - 0.06)[::-1]:
        brace = [(-d / 2 + 0.012, y[0], h * 0.2), (-d / 2 + 0.012, y[1], h * 0.85)]
        m.tube("frame", posts, brace, 0.005, sides=4)


def kitchen_counter(m: Model) -> None:
    d, w, _ = m.size
    fronts = Fronts.chosen(m, m.pick(m.look.painted, m.look.carcass))
    # A worktop that stands out is what tells a counter from a sideboard.
    worktop = m.pick(*(top for top in STONES if contrast(top, fronts.look) > 0.18))
    wings = {"l-left": (1,), "l-right": (-1,), "u": (-1, 1)}.get(m.variant, ())
    if d < _RUN_M + 0.1 or w < _RUN_M * len(wings) + 0.1:
        wings = ()
    deep = _RUN_M if wings else d
    open_y = (-w / 2 + deep * (-1 in wings), w / 2 - deep * (1 in wings))
    # The triangle budget is the same however long the runs are.
    length = open_y[1] - open_y[0] + (d - deep) * len(wings)
    unit = max(0.5, length / 6)
    if length > 3.3:
        fronts = fronts._replace(panelled=False, knobs=True)
    with m.placed((-d / 2, 0, 0)):
        _counter_run(m, fronts, worktop, deep, span(w), open_y, unit)
    for side in wings:
        with m.placed((deep / 2, side * w / 2, 0), yaw=-90 * side):
            _counter_run(m, fronts, worktop, deep, span(d - deep), span(d - deep), unit)


def _counter_run(
    m: Model, fronts: Fronts, worktop: Material, deep: float, y: Span, open_y: Span, unit: float
) -> None:
    """Cupboards with their backs at x = 0, and fronts over `open_y` only."""
    h, face = m.size[2], deep - FRONT_M - HANDLE_M
    under, plinth = h - 0.04, min(0.1, h * 0.12)
    m.box("top", worktop, (0, deep), y, (under, h))
    m.box("base", fronts.look.shaded(0.45), (face - 0.07, face - 0.05), y, (0, plinth))
    for at in inset(y, 0.009):
        m.box("base", fronts.look, (0, face - 0.07), span(0.018, at), (0, plinth))
    carcass(m, fronts.look, (0, face), y, (plinth, under))
    count, split = fitting(open_y, unit), under - (under - plinth) * 0.22
    for share in divide(open_y, count):
        drawer(m, fronts, face, share, (split, under))
    doors(m, fronts, face, open_y, (plinth, split), count, 0.8)
