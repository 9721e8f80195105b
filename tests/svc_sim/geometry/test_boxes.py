import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from svc_sim.geometry.boxes import Boxes, gap_matrix, overlap_depths
from tests.svc_sim import oracle


def random_boxes(seed, count=22):
    """Tilted, upright and axis-aligned, some of them flat, some inside others."""
    rng = np.random.default_rng(seed)
    angles = rng.uniform(0, 360, (count, 3))
    angles[::2, 1:] = 0
    angles[::4] = rng.integers(4, size=angles[::4].shape) * 90
    halves = rng.uniform(0.02, 0.9, (count, 3))
    halves[::7, 2] = 0
    rotations = Rotation.from_euler("zyx", angles, degrees=True).as_matrix()
    return Boxes(rng.uniform(-1.5, 1.5, (count, 3)), halves, rotations)


@pytest.mark.parametrize("seed", range(4))
def test_gaps_agree_with_an_optimiser(seed):
    boxes = random_boxes(seed)
    rows = zip(boxes.centers, boxes.halves * 2, boxes.rotations, strict=True)
    plain = [{"center": c, "size": s, "rotation": r} for c, s, r in rows]
    expected = np.array([[oracle.gap(a, b) for b in plain] for a in plain])
    assert gap_matrix(boxes) == pytest.approx(expected, abs=1e-6)
    assert 0.02 < (expected < 1e-6).mean() < 0.6


def test_gaps_do_not_change_when_the_world_is_moved():
    boxes, turn = random_boxes(9), Rotation.from_rotvec([0.3, -1.1, 0.7]).as_matrix()
    moved = Boxes(boxes.centers @ turn.T + [40, -7, 3], boxes.halves, turn @ boxes.rotations)
    assert gap_matrix(moved) == pytest.approx(gap_matrix(boxes), abs=1e-7)


def test_crossed_planks_touch_though_no_corner_is_inside():
    planks = Boxes(
        np.zeros((2, 3)), np.array([[2, 0.1, 0.1], [0.2, 2, 0.3]]), np.array([np.eye(3)] * 2)
    )
    assert gap_matrix(planks)[0, 1] == 0
    assert overlap_depths(planks.take([0]), planks.take([1]))[0] == pytest.approx(0.4)
