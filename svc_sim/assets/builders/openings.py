"""Doors and windows. Each fills a hole in a wall that runs through the middle of its box."""

import itertools

from svc_sim.assets.kit.joinery import divide, fitting, frame, inset
from svc_sim.assets.kit.look import CHARCOAL, WHITE, Material, paint
from svc_sim.assets.kit.model import Model, Span, span
from svc_sim.assets.kit.pictures import Canvas, skyline

_JAMB_M = 0.06
_DOUBLE_FROM_M = 1.4


def _door_frame(m: Model) -> Material:
    d, w, h = m.size
    look = m.pick(WHITE, m.look.wood, m.look.wood)
    frame(m, "frame", look.shaded(0.92), span(d), span(w), (0, h), _JAMB_M, sill=False)
    return look


def doorway(m: Model) -> None:
    _door_frame(m)


def door(m: Model) -> None:
    d, w, h = m.size
    look = _door_frame(m)
    rows, columns = m.pick(((0.42,), 1), ((0.42,), 2), ((0.36, 0.8), 2), ((0.25, 0.5, 0.75), 1))
    hinge, half = m.pick(0, 1), min(0.02, d / 6)
    y, z = span(w - 2 * _JAMB_M), (0, h - _JAMB_M)
    # A dark core shows in the cracks round the leaves, where the next room otherwise would.
    m.bricks("frame", CHARCOAL, [(span(half), y, z)])
    leaves = divide(y, 2 if w > _DOUBLE_FROM_M else 1, 0.008)
    for index, leaf in enumerate(leaves):
        m.box("door", look, span(2 * half), leaf, inset(z, 0.004))
        latch = 1 - index if len(leaves) > 1 else hinge
        cuts = [0.14, *(z[1] * share for share in rows), z[1] - 0.07]
        for low, high in itertools.pairwise(cuts):
            for across in divide(inset(leaf, 0.07), columns, 0.08):
                _door_panel(m, look, half, across, (low + 0.045, high - 0.045))
        at, inward = inset(leaf, 0.055)[latch], 0.12 * (1 - 2 * latch)
        level = h * 0.48
        lever = [
            (
                (side * (d / 2 - 0.014), side * d / 2),
                (at - inward / 10, at + inward),
                span(0.022, level),
            )
            for side in (-1, 1)
        ]
        spindle = (span(d - 0.028), span(0.018, at), span(0.018, level))
        plate = (span(2 * half + 0.014), span(0.045, at), span(0.17, level - 0.03))
        m.bricks("handle", m.look.metal.shaded(0.85), [*lever, spindle, plate])


def _door_panel(m: Model, look: Material, half: float, y: Span, z: Span) -> None:
    """A raised field in a darker moulding, through both faces of the leaf."""
    m.bricks("door", look.shaded(0.76), [(span(2 * half + 0.004), y, z)])
    m.bricks("door", look.shaded(0.97), [(span(2 * half + 0.01), inset(y, 0.02), inset(z, 0.02))])


def window(m: Model) -> None:
    d, w, h = m.size
    look = m.pick(WHITE, WHITE, WHITE, m.look.wood, CHARCOAL)
    design = m.pick("casement", "sash", "transom", "grid")
    frame(m, "frame", look, span(d), span(w), (0, h), 0.055)
    y, z, bars = span(w - 0.11), (0.055, h - 0.055), min(0.05, d * 0.6)
    lights = divide(y, fitting(y, 0.6, least=1 if design == "sash" else 2))
    for _, at in lights[:-1]:
        m.box("mullion", look, span(bars), span(0.05, at), z)
    shares = {"casement": (0.5,), "sash": (0.5,), "transom": (0.72,), "grid": (1 / 3, 2 / 3)}
    for share in shares[design]:
        thick = 0.05 if design in ("sash", "transom") else 0.022
        m.box("mullion", look, span(bars * 0.8), y, span(thick, h * share))
    lawn, trees, haze, sky = map(paint, ("9cc07a", "6f9c6c", "eef6fb", "9cc8f0"))
    edges = [0, skyline(m, 0.12, 0.015, 0.5), skyline(m, 0.27, 0.045, 2.5), 1]
    fills = [(lawn, lawn.shaded(1.08)), (trees, trees.shaded(1.2)), (haze, sky)]
    for yaw in (0, 180):
        with m.placed(yaw=yaw):
            Canvas(m, "pane", 0.003, inset(y, -0.01), inset(z, -0.01), glow=1).bands(edges, fills)
