"""Fewer triangles for heavy models, since light is baked at every vertex."""

import numpy as np
from scipy.spatial import KDTree

from roomsight.errors import InputError
from svc_sim.assets.libraries.rays import Probe, grid
from svc_sim.assets.libraries.soup import Soup, join
from svc_sim.geometry.arrays import Floats, Ints

_SCALES = (32, 16, 8, 4, 2, 1)
"""The simplifier stops at a fixed error, so a model shown to it smaller is cut further."""
_MOST_CHANGED = 0.03
"""The share of a model's outline, depth and materials that thinning may change."""

_Indexed = tuple[Floats, Ints]


def thinned(soup: Soup, budget: int, ceiling: int) -> Soup:
    """As near to `budget` triangles as keeps its shape. Refused if that is over `ceiling`."""
    if len(soup.corners) <= budget:
        return soup
    size = soup.extent()
    parts = [soup.only(soup.material == number) for number in np.unique(soup.material)]
    best = [part.welded() for part in parts]
    depths, shown = _views(best, size)
    # Open edges are moved only as a last resort: that is what tears cloth and leaves.
    for keep_edges in (True, False):
        for scale in _SCALES:
            if _count(best) <= budget:
                break
            trial = [_simplified(part, scale / size.max(), keep_edges) for part in best]
            new_depths, new_shown = _views(trial, size)
            changed = ~np.isclose(new_depths, depths, rtol=0, atol=0.015 * size.max())
            changed |= new_shown != shown
            if changed.sum() > _MOST_CHANGED * np.isfinite(depths).sum():
                break
            best = trial
    if _count(best) > ceiling:
        raise InputError(f"loses its shape when cut to {ceiling:,} triangles")
    thin = join(
        [_painted(points[faces], part) for (points, faces), part in zip(best, parts, strict=True)]
    )
    return thin.only(thin.areas() > 1e-11)


def _count(parts: list[_Indexed]) -> int:
    return sum(len(faces) for _, faces in parts)


def _simplified(part: _Indexed, scale: float, keep_edges: bool) -> _Indexed:
    from fast_simplification import simplify

    points, faces = part
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    if len(faces) <= 60:
        return part
    points, faces = simplify(
        points * scale, faces, target_count=60, agg=3, preserve_border=keep_edges
    )
    return points / scale, faces


def _painted(corners: Floats, old: Soup) -> Soup:
    """Each new face carries on the picture of the old face that is nearest and most parallel."""
    if len(corners) == len(old.corners):
        return old
    scale = old.extent().max()
    source = old.only(KDTree(_places(old, scale)).query(_places(old.moved(corners), scale))[1])
    edges = source.corners[:, 1:] - source.corners[:, :1]
    along = (corners - source.corners[:, :1]) @ np.linalg.pinv(edges)
    uv = source.uv[:, :1] + along @ (source.uv[:, 1:] - source.uv[:, :1])
    colors = source.colors.mean(axis=1, keepdims=True).repeat(3, axis=1)
    return Soup(corners, uv, colors, source.material, old.materials)


def _places(soup: Soup, scale: float) -> Floats:
    return np.column_stack([soup.corners.mean(axis=1) / scale, 0.1 * soup.normals()])


def _views(parts: list[_Indexed], size: Floats) -> tuple[Floats, Ints]:
    """The depth, and which part shows, over the model's six sides."""
    probe = Probe(np.concatenate([points[faces] for points, faces in parts]))
    owners = np.repeat(np.arange(len(parts)), [len(faces) for _, faces in parts])
    hits = [
        probe.first_hits(np.insert(grid(48), axis, way, axis=1) * size, -way * np.eye(3)[axis])
        for axis in range(3)
        for way in (1, -1)
    ]
    depths, triangles = zip(*hits, strict=True)
    return np.array(depths), np.append(owners, -1)[np.array(triangles)]
