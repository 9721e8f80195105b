"""From a category, size and style to a mesh that exactly fills its box."""

import dataclasses
import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from roomsight.records.scene import SceneObject, Vec3
from svc_sim.assets.builders import find_builder
from svc_sim.assets.catalogue import CATALOGUE, Category
from svc_sim.assets.kit.model import Model
from svc_sim.assets.kit.shapes import unit
from svc_sim.assets.mesh import Mesh
from svc_sim.geometry.arrays import Floats

if TYPE_CHECKING:
    from svc_sim.assets.libraries import Library

_LEAST_SHARE = 0.7
_MOST_M = 5.0
"""Under this share of its smallest size, or over this length, a thing is stretched to fit."""

_LIE_ANY_WAY = {"baseball bat", "tennis racket", "book", "pillow", "cell phone", "remote control"}
_POINT_EITHER_WAY = {
    *("bathtub", "bench", "bread", "cart", "coffee table", "conference table", "dining table"),
    *("kettle", "mug", "pan", "pot", "spray bottle", "suitcase", "tissue box", "toaster"),
}


def build_mesh(category: str, size: Vec3, style: int, variant: str = "") -> Mesh:
    """The object in its own frame (x front, y left, z up), centred, with bounds equal to `size`.

    The arrays are shared between callers, and so read-only.
    """
    depth, width, height = map(float, size)
    return _build_mesh(category, (depth, width, height), int(style), variant)


def model_mesh(library: "Library", model: str, size: Vec3) -> Mesh:
    """As `build_mesh`, for one of a library's models."""
    cube, about = library.mesh(model), library.models[model]
    own = dataclasses.replace(cube, vertices=cube.vertices * np.array(about.size))
    return _fit(own, turn_to_fit(CATALOGUE[about.category], size), size)


def place_mesh(thing: SceneObject, library: "Library | None" = None) -> Mesh:
    """The object's mesh in world coordinates. With no library, it is the built-in one."""
    if library is not None and thing.model is not None:
        mesh = model_mesh(library, thing.model, thing.size)
    else:
        mesh = build_mesh(thing.category, thing.size, thing.style, thing.variant)
    to_world = np.array(thing.rotation).T
    return dataclasses.replace(
        mesh,
        vertices=(mesh.vertices @ to_world + thing.center).astype(np.float32),
        normals=(mesh.normals @ to_world).astype(np.float32),
    )


@lru_cache(maxsize=256)
def _build_mesh(category: str, size: Vec3, style: int, variant: str) -> Mesh:
    if category not in CATALOGUE:
        raise ValueError(f"there is no mesh for the category {category!r}")
    kind = CATALOGUE[category]
    if variant and variant not in kind.variants:
        raise ValueError(f"{category!r} has no variant {variant!r}")
    if not all(0 <= extent < math.inf for extent in size):
        raise ValueError(f"a {category} cannot have the size {size}")
    turn = turn_to_fit(kind, size)
    wanted = np.abs(turn) @ size
    depth, width, height = wanted.clip(np.multiply(kind.smallest, _LEAST_SHARE), _MOST_M).tolist()
    model = Model(category, (depth, width, height), style, variant)
    find_builder(category)(model)
    mesh = _fit(model.finish(), turn, size)
    for value in vars(mesh).values():
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
    return mesh


def turn_to_fit(kind: Category, size: Vec3) -> Floats:
    """Quarter turns that lay a thing along its box. Row i is where the builder's axis i goes."""
    axes = np.arange(3)
    free = 3 if kind.name in _LIE_ANY_WAY else 2 if kind.name in _POINT_EITHER_WAY else 0
    axes[np.argsort(kind.typical[:free], kind="stable")] = np.argsort(size[:free], kind="stable")
    turn = np.eye(3)[axes]
    turn[0] *= round(np.linalg.det(turn))
    return turn


def _fit(mesh: Mesh, turn: Floats, size: Vec3) -> Mesh:
    points = mesh.vertices @ turn
    low = points.min(axis=0)
    extent = points.max(axis=0) - low
    stretch = np.maximum(size, 1e-6) / extent
    return dataclasses.replace(
        mesh,
        vertices=(((points - low) / extent - 0.5) * size).astype(np.float32),
        normals=unit(mesh.normals @ turn / stretch).astype(np.float32),
    )
