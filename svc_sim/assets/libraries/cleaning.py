"""Making a found model fit to draw: opaque, with no hidden parts, and facing outwards."""

import dataclasses

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from roomsight.errors import InputError
from svc_sim.assets.libraries.rays import Probe
from svc_sim.assets.libraries.soup import Soup, distinct_rows
from svc_sim.geometry.arrays import Bools, Ints

_GLASS_BELOW = 0.85
_GLASS = np.array([0.72, 0.8, 0.82])
_COVER_GAP_M = 0.03
_LIFT_M = 2e-4
_CLEARANCE_M = 0.002
_RAYS = 12


def cleaned(soup: Soup) -> Soup:
    """`soup` is in metres."""
    soup = soup.only(soup.areas() > 1e-11)
    if not len(soup.corners):
        raise InputError("has no surface")
    _refuse_cut_outs(soup)
    soup = _without_glass(soup)
    front, back = _openness(soup)
    pieces = _pieces(soup)
    _, faces = soup.welded()
    # Of two faces back to back, keep the one that was painted for the side that shows.
    order = np.argsort(back > front, kind="stable")
    keep = np.zeros(len(faces), bool)
    keep[order[distinct_rows(np.sort(faces[order], axis=1))[0]]] = True
    keep &= np.bincount(pieces, front + back)[pieces] > 0
    return soup.only(keep)


def facing_out(soup: Soup) -> Soup:
    """Turn each face to its more open side, which is the side that is lit."""
    front, back = _openness(soup)
    pieces, areas = _pieces(soup), soup.areas()
    inside_out = (np.bincount(pieces, (back - front) * areas) > 0)[pieces]
    soup = _off_the_floor(soup, np.where(soup.normals()[:, 2] > 0, front, back) > 0)
    # A face follows its piece unless its own evidence is clear, so that crevices stay smooth.
    return soup.flipped(np.where(inside_out, front <= 2 * back + 1, back > 2 * front + 1))


def _off_the_floor(soup: Soup, shows_from_above: Bools) -> Soup:
    """A face that lies in the floor would tie with it, and each renderer would settle that anew."""
    heights, corners = soup.corners[..., 2], soup.corners.copy()
    level = heights.min() + min(_CLEARANCE_M, soup.extent()[2] / 3)
    corners[shows_from_above & (heights < level).all(axis=1), :, 2] = level
    return soup.moved(corners)


def _openness(soup: Soup) -> tuple[Ints, Ints]:
    """How many rays get away from the front, and from the back, of each face."""
    steps = np.arange(_RAYS) + 0.5
    height, turn = 1 - steps / _RAYS, steps * np.pi * (3 - 5**0.5)
    ring = np.sqrt(1 - height**2)
    fan = np.column_stack([ring * np.cos(turn), ring * np.sin(turn), height])
    probe, normals = Probe(soup.corners), soup.normals()
    # Rays start all over the face, since a large one may be mostly covered.
    mixes = np.random.default_rng(0).dirichlet(np.ones(3), _RAYS)
    counts = []
    for start in range(0, len(normals), 50_000):
        outward = normals[start : start + 50_000, None]
        spots = mixes @ soup.corners[start : start + 50_000]
        rays = fan * np.where((fan * outward).sum(axis=2, keepdims=True) < 0, -1, 1)
        sides = [probe.distances(spots + way * _LIFT_M * outward, way * rays) for way in (1, -1)]
        counts.append(np.isinf(sides).sum(axis=2))
    front, back = np.concatenate(counts, axis=1)
    return front, back


def _without_glass(soup: Soup) -> Soup:
    """Glass that only covers something, such as a dial, goes. The rest becomes frosted."""
    opacity = np.array([material.opacity for material in soup.materials])[soup.material]
    glass = opacity < _GLASS_BELOW
    if not glass.any():
        return soup
    keep = np.ones(len(glass), bool)
    if not glass.all():
        panes, probe = soup.only(glass), Probe(soup.corners[~glass])
        middles, normals, areas = panes.corners.mean(axis=1), panes.normals(), panes.areas()
        gaps = np.minimum(*(probe.distances(middles, way * normals) for way in (1, -1)))
        pieces = _pieces(panes)
        covered = np.bincount(pieces, areas * (gaps < _COVER_GAP_M)) / np.bincount(pieces, areas)
        keep[glass] = covered[pieces] < 0.8
    own = np.clip(opacity + 0.25, 0, 1)[:, None, None]
    colors = np.where(glass[:, None, None], own * soup.colors + (1 - own) * _GLASS, soup.colors)
    return dataclasses.replace(soup, colors=colors).only(keep)


def _refuse_cut_outs(soup: Soup) -> None:
    """A leaf that is a picture on a clear card would be drawn, and masked, as the whole card."""
    areas, clear_area = soup.areas(), 0.0
    for number, material in enumerate(soup.materials):
        if material.picture is not None and (clear := material.picture[..., 3] < 128).any():
            chosen = soup.material == number
            spots = np.random.default_rng(0).dirichlet(np.ones(3), 8) @ soup.uv[chosen]
            column, row = (np.floor(spots % 1 * len(clear)).astype(int) % len(clear)).T
            clear_area += float(clear[row, column].mean(axis=0) @ areas[chosen])
    if clear_area > 0.02 * areas.sum():
        raise InputError("is shaped by see-through pictures, and every surface is drawn opaque")


def _pieces(soup: Soup) -> Ints:
    """Per face, the number of the connected piece that it is in."""
    points, faces = soup.welded()
    ends = faces.ravel(), np.roll(faces, 1, axis=1).ravel()
    links = coo_array((np.ones(faces.size, bool), ends), shape=(len(points), len(points)))
    return np.unique(
        connected_components(links, directed=False)[1][faces[:, 0]], return_inverse=True
    )[1]
