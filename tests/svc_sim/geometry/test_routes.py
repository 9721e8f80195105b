import itertools
import math

import numpy as np
import pytest
import shapely
from scipy.sparse import coo_array, csgraph
from shapely import affinity

from svc_sim.geometry.routes import shortest_ways

FLOOR = shapely.box(0, 0, 12, 12)


def way(free, a, b):
    return shortest_ways(free, np.array([a, b], float)).get((0, 1))


def test_a_clear_way_is_straight():
    found = way(FLOOR, (1, 1), (4, 5))
    assert (found.points.tolist(), found.length, found.rival) == ([[1, 1], [4, 5]], 5, None)


def test_a_way_bends_at_the_inner_corner_of_a_room():
    found = way(FLOOR - shapely.box(5, 5, 12, 12), (1, 8), (8, 1))
    assert len(found.points) == 2  # This line passes the corner by.
    found = way(FLOOR - shapely.box(5, 5, 12, 12), (2, 9), (9, 5))
    assert found.points[1].tolist() == [5, 5]
    assert (found.length, found.rival) == (pytest.approx(5 + 4), None)


@pytest.mark.parametrize(
    ("top", "rival"),
    [(9.01, 2 * math.hypot(4, 3.01) + 2), (10, 2 * math.hypot(4, 4) + 2)],
)
def test_the_way_round_the_other_side_is_the_rival(top, rival):
    found = way(FLOOR - shapely.box(5, 3, 7, top), (1, 6), (11, 6))
    assert (found.length, found.rival) == pytest.approx((12, rival))
    assert found.points.tolist() == [[1, 6], [5, 3], [7, 3], [11, 6]]


def test_two_equal_ways_are_rivals():
    found = way(FLOOR - shapely.box(5, 3, 7, 9), (1, 6), (11, 6))
    assert (found.length, found.rival) == pytest.approx((12, 12))


@pytest.mark.parametrize("top", [11.9, 12])
def test_a_way_that_is_far_longer_or_shut_is_no_rival(top):
    # The best is 2 + 2 * sqrt(17), 10.2 m, and over the top it is 20.7 m.
    found = way(FLOOR - shapely.box(5, 2.5, 7, top), (1, 3.5), (11, 3.5))
    assert (found.length, found.rival) == (pytest.approx(2 + 2 * math.sqrt(17)), None)


def test_ends_that_the_floor_does_not_join_have_no_way():
    ends = np.array([(1, 1), (11, 1), (1, 11), (6, 6)], float)
    assert list(shortest_ways(FLOOR - shapely.box(5, 0, 7, 12), ends)) == [(0, 2)]


def random_floor(seed):
    """Turned blocks, each in its own part of the floor, so that no gap is too fine for a grid."""
    rng = np.random.default_rng(seed)
    free = FLOOR
    for x, y in itertools.product((2, 6, 10), repeat=2):
        a, b = rng.uniform(0.4, 1.2, 2)
        free -= affinity.rotate(shapely.box(x - a, y - b, x + a, y + b), rng.uniform(0, 90))
    ends = rng.integers(1, 60, (40, 2)) / 5
    return free, np.unique(ends[shapely.contains_xy(free, *ends.T)][:6], axis=0)


def grid_lengths(free, ends):
    """Dijkstra over points 0.2 m apart, with steps in 16 directions."""
    cells = np.array(list(itertools.product(range(61), repeat=2)))
    steps = [(1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]
    edges = np.concatenate([np.stack([cells, cells + step], 1) for step in steps])
    shapely.prepare(free)
    edges = edges[shapely.covers(free, shapely.linestrings(edges / 5))]
    lengths = np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1) / 5
    graph = coo_array((lengths, tuple((edges @ (61, 1)).T)), shape=(len(cells),) * 2)
    rows = (ends * 5).round().astype(int) @ (61, 1)
    return csgraph.dijkstra(graph.tocsr(), False, rows)[:, rows]


@pytest.mark.parametrize("seed", range(4))
def test_ways_agree_with_a_grid_search(seed):
    free, ends = random_floor(seed)
    ways, on_grid = shortest_ways(free, ends), grid_lengths(free, ends)
    assert list(ways) == list(itertools.combinations(range(len(ends)), 2))
    assert any(len(found.points) > 2 for found in ways.values())
    for (a, b), found in ways.items():
        line = shapely.LineString(found.points)
        assert np.array_equal(found.points[[0, -1]], ends[[a, b]])
        assert free.buffer(0.002).covers(line)
        assert found.length == pytest.approx(line.length)
        # A grid's way is a real one, up to 2.8% longer, and may swing a cell wide of a corner.
        assert found.length - 1e-6 <= on_grid[a, b] <= 1.028 * found.length + 0.2


def test_turning_the_floor_changes_no_length():
    free, ends = random_floor(0)
    turned = [affinity.rotate(one, 37, (0, 0)) for one in (free, shapely.MultiPoint(ends))]
    before = shortest_ways(free, ends)
    after = shortest_ways(turned[0], shapely.get_coordinates(turned[1]))
    assert list(after) == list(before)
    for pair, found in before.items():
        assert (after[pair].length, after[pair].rival) == pytest.approx((found.length, found.rival))
