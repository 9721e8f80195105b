"""Triangle meshes and the materials on them."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from svc_sim.geometry.arrays import Floats, Ints

SKIN_PX = 256


class Texture(IntEnum):
    """A grey, tiling pattern that multiplies a surface's colour. Renderers map it by position."""

    PLAIN = 0
    WOOD = 1
    FABRIC = 2
    STONE = 3
    BRUSHED = 4
    WICKER = 5
    PLANKS = 6
    TILES = 7
    CARPET = 8
    PLASTER = 9
    PARQUET = 10
    WALL_TILES = 11
    STRIPES = 12
    PLAID = 13
    LEATHER = 14
    CREASES = 15


@dataclass(frozen=True)
class Skin:
    """A real model's pictures, which multiply its colours. They tile, and start bottom left."""

    pictures: Ints
    """(count, side, side, 3), sRGB bytes. A library's side is `SKIN_PX`."""
    picture: Ints
    """Per vertex, which of them."""
    uv: Floats


@dataclass(frozen=True)
class Mesh:
    """Opaque triangles, anticlockwise seen from outside. Arrays but `faces` are per vertex."""

    vertices: Floats
    normals: Floats
    faces: Ints
    colors: Floats
    """sRGB, 0 to 1."""
    textures: Ints
    glow: Floats
    """0 is lit by the room; 1 shows its colour whatever the light, as a window or screen does."""
    parts: Ints
    """Indices into `part_names`."""
    part_names: tuple[str, ...]
    skin: Skin | None = None
    """Only real models have one. They may have open edges, so both sides of a face are drawn."""


def surface_samples(mesh: Mesh, count: int) -> Floats:
    """Points spread over the faces by area, always the same ones."""
    corners = mesh.vertices.take(mesh.faces, axis=0).astype(float)
    areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)), axis=1)
    faces = np.searchsorted(np.cumsum(areas), (np.arange(count) + 0.5) / count * areas.sum())
    return np.asarray((_mixes(count) @ corners.take(faces, axis=0))[:, 0])


@cache
def _mixes(count: int) -> Floats:
    return np.random.default_rng(0).dirichlet(np.ones(3), count)[:, None]
