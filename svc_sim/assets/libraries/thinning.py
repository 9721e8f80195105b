"""Fewer triangles for heavy models, since light is baked at every vertex."""

import numpy as np
from scipy.spatial import KDTree

from roomsight.errors import InputError
from svc_sim.assets.libraries.rays import Probe, grid
from svc_sim.assets.libraries.soup import Soup, join
from svc_sim.geometry.arrays import Floats

_LEAST_PER_MATERIAL = 150
_MOST_CHANGED = 0.04
"""The share of a model's outline and depth that thinning may change."""


def thinned(soup: Soup, budget: int) -> Soup:
    """About `budget` triangles, or up to three times that where fewer would tear the model."""
    depths = None
    for allowed in (budget, 2 * budget, 3 * budget):
        if len(soup.corners) <= 1.2 * allowed:
            return soup
        share = allowed / len(soup.corners)
        parts = [soup.only(soup.material == number) for number in np.unique(soup.material)]
        thin = join([_thinned(part, int(len(part.corners) * share)) for part in parts])
        size = soup.extent()
        depths = _depths(soup, size) if depths is None else depths
        if 0 < len(thin.corners) <= 3.6 * budget:
            changed = ~np.isclose(_depths(thin, size), depths, rtol=0, atol=0.02 * size.max())
            if changed.sum() <= _MOST_CHANGED * np.isfinite(depths).sum():
                return thin
    raise InputError(f"has {len(soup.corners):,} triangles, and tears when cut to {3 * budget:,}")


def _thinned(part: Soup, count: int) -> Soup:
    from fast_simplification import simplify

    count = max(count, _LEAST_PER_MATERIAL)
    points, faces = part.welded()
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    if len(faces) <= count:
        return part
    # The simplifier's thresholds are absolute, so every model is given to it at one size.
    scale = part.extent().max()
    points, faces = simplify(points / scale, faces, target_count=count, agg=5)
    corners = points[faces] * scale
    # Each new face carries on the texture of the old face that is nearest and most parallel.
    thin = Soup(corners, corners[..., :2], corners, part.material[: len(faces)], part.materials)
    source = part.only(KDTree(_places(part, scale)).query(_places(thin, scale))[1])
    edges = source.corners[:, 1:] - source.corners[:, :1]
    along = (corners - source.corners[:, :1]) @ np.linalg.pinv(edges)
    uv = source.uv[:, :1] + along @ (source.uv[:, 1:] - source.uv[:, :1])
    colors = source.colors.mean(axis=1, keepdims=True).repeat(3, axis=1)
    thin = Soup(corners, uv, colors, source.material, part.materials)
    return thin.only(thin.areas() > 1e-11)


def _places(soup: Soup, scale: float) -> Floats:
    normals = soup.area_vectors() / np.maximum(soup.areas(), 1e-30)[:, None]
    return np.column_stack([soup.corners.mean(axis=1) / scale, 0.1 * normals])


def _depths(soup: Soup, size: Floats) -> Floats:
    """The model as seen from its six sides."""
    probe, views = Probe(soup.corners), []
    for axis in range(3):
        for way in (1, -1):
            origins = np.insert(grid(48), axis, way, axis=1) * size
            views.append(probe.distances(origins, -way * np.eye(3)[axis]))
    return np.array(views)
