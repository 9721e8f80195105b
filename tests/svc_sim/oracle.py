"""Geometry by other methods than the product's, over plain JSON."""

import numpy as np
from scipy.optimize import lsq_linear


def gap(a, b):
    """The distance between two boxes, as a bounded least-squares problem."""
    axes = np.hstack([np.array(a["rotation"]), -np.array(b["rotation"])])
    half = np.maximum(np.concatenate([a["size"], b["size"]]) / 2, 1e-12)
    offset = np.subtract(b["center"], a["center"])
    best = lsq_linear(axes, offset, bounds=(-half, half), method="bvls", tol=1e-14)
    return float(np.linalg.norm(axes @ best.x - offset))


def turn_left(origin, toward, target):
    """Degrees anticlockwise, seen from above, by complex division."""
    here, ahead, there = (complex(*point[:2]) for point in (origin, toward, target))
    return float(np.angle((there - here) / (ahead - here), deg=True))


def area(polygon):
    x, y = np.array(polygon).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def is_inside(point, polygon):
    """By winding number."""
    arms = np.array([complex(*corner) for corner in polygon]) - complex(*point[:2])
    return abs(np.angle(np.roll(arms, 1) / arms).sum()) > np.pi
