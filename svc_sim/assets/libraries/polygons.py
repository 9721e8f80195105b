"""Concave faces of OBJ files. trimesh cuts each face as a fan, which would cover their hollows."""

import re

import numpy as np
import shapely

from svc_sim.geometry.arrays import Floats

_MANY_SIDED = re.compile(rb"^f((?:[ \t]+\d\S*){5,})[ \t\r]*$", re.MULTILINE)
_VERTEX = re.compile(rb"^v[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)", re.MULTILINE)
_MOST_SIDES = 2000


def cut_concave_faces(obj: bytes) -> bytes:
    if not _MANY_SIDED.search(obj):
        return obj
    points = np.array(_VERTEX.findall(obj), float)

    def cut(face: re.Match[bytes]) -> bytes:
        corners = face[1].split()
        outline = points[[int(corner.partition(b"/")[0]) - 1 for corner in corners]]
        lines = [b" ".join([b"f", *(corners[n] for n in one)]) for one in _triangles(outline)]
        return b"\n".join(lines) or face[0]

    return _MANY_SIDED.sub(cut, obj)


def _triangles(outline: Floats) -> list[list[int]]:
    """None where a fan will do."""
    spokes = outline[1:] - outline[0]
    fan = np.cross(spokes[:-1], spokes[1:])
    normal = fan.sum(axis=0)
    if (fan @ normal >= 0).all() or len(outline) > _MOST_SIDES or not np.isfinite(fan).all():
        return []
    flat = np.delete(outline, np.abs(normal).argmax(), axis=1)
    shape = shapely.make_valid(shapely.Polygon(flat), method="structure", keep_collapsed=False)
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(shape))
    corners = shapely.get_coordinates(pieces).reshape(-1, 4, 1, 2)[:, :3]
    return list(np.abs(corners - flat).sum(axis=3).argmin(axis=2).tolist())
