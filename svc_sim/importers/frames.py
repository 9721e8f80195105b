"""From Unity's frame (left-handed, y up, fronts along +z) to ours, and back to plain tuples."""

import math

import numpy as np

from roomsight.records.scene import Mat3, Vec3
from svc_sim.geometry.arrays import Floats

_SWAP_Y_AND_Z = np.array([[1.0, 0, 0], [0, 0, 1], [0, 1, 0]])
_FRONT_LEFT_UP_IN_UNITY = np.array([[0.0, 0, 1], [-1, 0, 0], [0, 1, 0]]).T
QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


def unity_point(x: float, y: float, z: float) -> Vec3:
    return x, z, y


def unity_extents(x: float, y: float, z: float) -> Vec3:
    """An asset's own extents, as depth, width and height."""
    return z, x, y


def unity_rotation(pitch: float, yaw: float, roll: float) -> Floats:
    """Columns front, left and up. Unity turns about z, then x, then y, in degrees."""
    (cx, sx), (cy, sy), (cz, sz) = (
        (math.cos(angle), math.sin(angle))
        for angle in (math.radians(degrees % 360) for degrees in (pitch, yaw, roll))
    )
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return np.asarray(_SWAP_Y_AND_Z @ about_y @ about_x @ about_z @ _FRONT_LEFT_UP_IN_UNITY)


def level_frame(rotation: Floats) -> Floats:
    """The upright rotation that heads the same way, so that a tilted box has a snug outline."""
    front, left = rotation[:2, 0], rotation[:2, 1]
    x, y = front if np.hypot(*front) >= np.hypot(*left) else (left[1], -left[0])
    length = math.hypot(x, y)
    cos, sin = x / length, y / length
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def is_orthonormal(matrix: Floats) -> bool:
    return bool(np.abs(matrix).max() < 2 and np.allclose(matrix.T @ matrix, np.eye(3), atol=5e-3))


def as_vec3(values: Floats, digits: int = 5) -> Vec3:
    x, y, z = (round(float(value), digits) + 0.0 for value in values)
    return x, y, z


def as_mat3(matrix: Floats) -> Mat3:
    return as_vec3(matrix[0], 9), as_vec3(matrix[1], 9), as_vec3(matrix[2], 9)
