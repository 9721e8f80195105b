"""Pictures made of coloured triangles. Each faces +x, and lies just off a larger solid."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svc_sim.assets.kit.joinery import circle, divide
from svc_sim.assets.kit.look import BRIGHTS, GLAZES, PAPER, WHITE, Material, paint, palette
from svc_sim.assets.kit.model import PROUD, Model, Span
from svc_sim.assets.kit.shapes import Shape, grid_faces

_LANDSCAPES = (
    palette("cfe3ee 6fa5d2 7c8fae 5f8a62 8fae55 fff3c4"),
    palette("f6c56f c9607a 7a4a6e 4b3558 2c2b45 fff0b8"),
    palette("f3dfb8 8fc0cf c9804f d9a35f e8c88a ffffff"),
    palette("e6eef0 8db8d8 44708f 2f8fa8 e3d2a2 ffe9a0"),
)


class Canvas(NamedTuple):
    """An upright rectangle to draw on. Places on it are shares, from the viewer's bottom left."""

    m: Model
    part: str
    x: float
    y: Span
    z: Span
    glow: float = 0.0

    def bands(self, edges: Sequence[ArrayLike], fills: Sequence[tuple[Material, Material]]) -> None:
        """Fill between curves, lowest first, fading each band from one colour up to another."""
        columns = max(2, *(np.size(edge) for edge in edges))
        curves = np.array([np.broadcast_to(edge, columns) for edge in edges], float)
        curves = np.maximum.accumulate(curves.clip(0, 1), axis=0)
        across = np.linspace(*self.y, curves.shape[1])
        for index, (low, high) in enumerate(fills):
            heights = curves[index : index + 2]
            points = np.full((*heights.shape, 3), self.x)
            points[..., 1] = across
            points[..., 2] = self.z[0] + heights * (self.z[1] - self.z[0])
            open_columns = heights[1] - heights[0] > 1e-6
            faces = grid_faces(*heights.shape)[
                np.stack([open_columns[1:], open_columns[:-1]], 1).ravel()
            ]
            colors = np.repeat([low.color, high.color], heights.shape[1], axis=0)
            look = low._replace(glow=self.glow)
            self.m.add(self.part, look, Shape(points.reshape(-1, 3), faces), colors)

    def fade(self, low: Material, high: Material) -> None:
        self.bands([0, 1], [(low, high)])

    def patch(self, look: Material, across: Span, up: Span, layer: int = 1) -> None:
        (left, bottom), (right, top) = self._at(across[0], up[0]), self._at(across[1], up[1])
        look = look._replace(glow=self.glow)
        self.m.sheet(self.part, look, self.x + layer * PROUD, (left, right), (bottom, top))

    def spot(self, look: Material, across: float, up: float, share: float, layer: int = 1) -> None:
        """A disc whose radius is a share of the canvas's shorter side."""
        y, z = self._at(across, up)
        radius = share * min(self.y[1] - self.y[0], self.z[1] - self.z[0])
        rim = [(self.x + layer * PROUD, y + a, z + b) for a, b in circle(radius, 14)]
        faces = np.array([(0, index, index + 1) for index in range(1, len(rim) - 1)])
        self.m.add(self.part, look._replace(glow=self.glow), Shape(np.array(rim), faces))

    def stroke(self, look: Material, shares: Sequence[tuple[float, float]], width: float) -> None:
        """A pen line, `width` metres wide."""
        line = np.array([self._at(*share) for share in shares])
        along = np.gradient(line, axis=0)
        aside = along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True) * width / 2
        points = np.full((2, len(line), 3), self.x + PROUD)
        points[..., 1:] = line - aside, line + aside
        self.m.add(self.part, look, Shape(points.reshape(-1, 3), grid_faces(2, len(line))))

    def _at(self, across: float, up: float) -> tuple[float, float]:
        (left, right), (bottom, top) = self.y, self.z
        return left + across * (right - left), bottom + up * (top - bottom)


def skyline(m: Model, level: float, swing: float, waves: float) -> ArrayLike:
    across = np.linspace(0, 2 * math.pi * waves, 15)
    first, second = m.rng.uniform(0, 7), m.rng.uniform(0, 7)
    return level + swing * (np.sin(across + first) + 0.5 * np.sin(2.3 * across + second))


def landscape(canvas: Canvas) -> None:
    m = canvas.m
    horizon, sky, far, hill, near, sun = m.pick(*_LANDSCAPES)
    ridges = [skyline(m, 0.18, 0.05, 0.6), skyline(m, 0.36, 0.06, 1), skyline(m, 0.54, 0.08, 1.8)]
    lands = [(land.shaded(0.8), land.shaded(1.08)) for land in (near, hill, far)]
    canvas.bands([0, *ridges, 1], [*lands, (horizon, sky)])
    canvas.spot(sun, m.rng.uniform(0.2, 0.8), 0.8, 0.08)


def abstract(canvas: Canvas) -> None:
    m = canvas.m
    inks = [*m.rng.sample(BRIGHTS, 3), m.pick(*GLAZES), PAPER]
    for across in divide((0, 1), 3):
        cuts = (0, m.rng.uniform(0.2, 0.45), m.rng.uniform(0.55, 0.8), 1)
        for row, ink in enumerate(m.rng.sample(inks, 3)):
            canvas.patch(ink, across, (cuts[row], cuts[row + 1]), layer=0)
    canvas.spot(m.pick(*BRIGHTS).shaded(0.7), m.rng.uniform(0.3, 0.7), m.rng.uniform(0.3, 0.7), 0.2)


def portrait(canvas: Canvas) -> None:
    m = canvas.m
    backdrop, clothes = m.pick(*GLAZES[1:5]), m.pick(*BRIGHTS)
    shoulders = 0.4 * np.sqrt((1 - np.linspace(-1.35, 1.35, 15) ** 2).clip(0))
    canvas.bands(
        [0, shoulders, 1], [(clothes.shaded(0.8), clothes), (backdrop.shaded(0.8), backdrop)]
    )
    canvas.spot(m.pick(*palette("2b211c 5b3a22 b08a45")), 0.5, 0.62, 0.22)
    canvas.spot(m.pick(*palette("edc3a0 c99468 8a5a3c")), 0.5, 0.55, 0.18, layer=2)


def sheen(canvas: Canvas, base: Material, light: Material) -> None:
    """Slanting glints, as on glass."""
    slant = np.linspace(0, 0.9, 13)
    edges: list[ArrayLike] = [0, slant - 0.22, slant - 0.15, slant - 0.02, slant + 0.2, 1]
    between = base.shaded(1.06)
    fills = [
        (base.shaded(0.88), base),
        (light, light),
        (base, base),
        (light, between),
        (between, base),
    ]
    canvas.bands(edges, fills)


def desktop(canvas: Canvas) -> None:
    """A computer's screen: wallpaper, a task bar and a window of text."""
    m = canvas.m
    wallpaper, bar = m.pick(*BRIGHTS[4:8]), paint("22262e")
    canvas.bands([0, 0.07, 1], [(bar, bar), (wallpaper.shaded(0.6), wallpaper.shaded(1.25))])
    left = m.rng.uniform(0.16, 0.36)
    canvas.patch(WHITE, (left, left + 0.55), (0.2, 0.8))
    canvas.patch(paint("aab4c2"), (left, left + 0.55), (0.8, 0.87))
    for up in divide((0.27, 0.75), 4, gap=0.085):
        canvas.patch(paint("77808c"), (left + 0.05, left + m.rng.uniform(0.3, 0.5)), up, layer=2)
    for up in divide((0.45, 0.95), 3, gap=0.08):
        canvas.patch(paint("f0d27a"), (0.04, 0.09), up)


def programme_menu(canvas: Canvas) -> None:
    """A television's home screen."""
    m = canvas.m
    canvas.fade(paint("10141c"), paint("1f2c48"))
    canvas.patch(m.pick(*BRIGHTS), (0.42, 0.95), (0.42, 0.92))
    canvas.patch(WHITE, (0.06, 0.34), (0.76, 0.83))
    canvas.patch(paint("8b94a3"), (0.06, 0.28), (0.66, 0.69))
    for across in divide((0.04, 0.96), 5, gap=0.025):
        canvas.patch(m.pick(*BRIGHTS), across, (0.09, 0.32))
