"""Shortest ways across a floor, exact to its corners, so that turning a house changes none."""

import itertools
from dataclasses import dataclass

import numpy as np
import shapely
from scipy.sparse import csgraph
from shapely.geometry.base import BaseGeometry

from svc_sim.geometry.arrays import Floats

_SAME_WAY_M = 0.3
_RIVAL_RATIO = 1.5


@dataclass(frozen=True)
class Way:
    points: Floats
    length: float
    rival: float | None
    """The length of a way round the other side of some obstacle, if under 1.5 times as long."""


def shortest_ways(free: BaseGeometry, ends: Floats) -> dict[tuple[int, int], Way]:
    """Between each two of `ends` that `free` joins, by their rows, the lower first."""
    nodes = np.concatenate([ends, _jutting_corners(free)])
    starts, goals = np.triu_indices(len(nodes), 1)
    roomy = free.buffer(1e-3, join_style="mitre")
    shapely.prepare(roomy)
    clear = shapely.covers(roomy, shapely.linestrings(np.stack([nodes[starts], nodes[goals]], 1)))
    lengths = np.zeros((len(nodes), len(nodes)))
    lengths[starts, goals] = np.linalg.norm(nodes[starts] - nodes[goals], axis=1) * clear
    costs, before = csgraph.dijkstra(lengths, False, range(len(ends)), return_predecessors=True)

    def trail(end: int, node: int) -> list[int]:
        return [end] if node == end else [node, *trail(end, before[end, node])]

    def rival_length(a: int, b: int, best: Floats) -> float | None:
        through = costs[a] + costs[b]
        aside = shapely.distance(shapely.LineString(best), shapely.points(nodes)) > _SAME_WAY_M
        near = np.flatnonzero(aside & (through < _RIVAL_RATIO * costs[a, b]))
        for node in sorted(near.tolist(), key=through.item):
            loop = nodes[[*trail(a, node)[::-1], *trail(b, node)[1:], *trail(b, a)[-2::-1]]]
            if shapely.intersects(shapely.Polygon(loop), obstacles).any():
                return float(through[node])
        return None

    holes = [ring for part in shapely.get_parts(free) for ring in part.interiors]
    obstacles = np.array([shapely.Polygon(ring).point_on_surface() for ring in holes], object)
    ways = {}
    for a, b in itertools.combinations(range(len(ends)), 2):
        if not np.isfinite(costs[a, b]):
            continue
        best = nodes[trail(b, a)]
        rival = rival_length(a, b, best) if len(best) > 2 else None
        ways[a, b] = Way(best, float(costs[a, b]), rival)
    return ways


def _jutting_corners(free: BaseGeometry) -> Floats:
    """A shortest way bends only where an obstacle juts into the floor."""
    corners = [np.empty((0, 2))]
    for ring in shapely.get_rings(shapely.orient_polygons(shapely.get_parts(free))):
        points = shapely.get_coordinates(ring)[:-1]
        into, out = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
        corners.append(points[into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0] < -1e-9])
    return np.concatenate(corners)
