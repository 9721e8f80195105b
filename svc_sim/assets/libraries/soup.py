"""A model on its way into a library: loose triangles, each with its own corners and material."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from roomsight.records.scene import Vec3
from svc_sim.assets.kit.shapes import unit
from svc_sim.geometry.arrays import Bools, Floats, Ints

MAX_SOURCE_TRIANGLES = 1_000_000
MAX_SOURCE_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Material:
    picture: Ints | None = None
    """RGBA, `SKIN_PX` square, bottom row first."""
    opacity: float = 1.0


@dataclass(frozen=True)
class Soup:
    """Arrays are per triangle, then per corner."""

    corners: Floats
    uv: Floats
    colors: Floats
    material: Ints
    materials: tuple[Material, ...]

    def only(self, chosen: Bools | Ints) -> "Soup":
        arrays = (self.corners, self.uv, self.colors)
        corners, uv, colors = (array[chosen] for array in arrays)
        return Soup(corners, uv, colors, self.material[chosen], self.materials)

    def moved(self, corners: Floats) -> "Soup":
        return dataclasses.replace(self, corners=corners)

    def flipped(self, chosen: Bools) -> "Soup":
        arrays = (self.corners, self.uv, self.colors)
        corners, uv, colors = (np.where(chosen[:, None, None], a[:, ::-1], a) for a in arrays)
        return Soup(corners, uv, colors, self.material, self.materials)

    def extent(self) -> Floats:
        return np.asarray(np.ptp(self.corners, axis=(0, 1)))

    def fitted(self, size: Floats | Vec3) -> "Soup":
        """Centred, and stretched to `size`."""
        shares = (self.corners - self.corners.min(axis=(0, 1))) / np.maximum(self.extent(), 1e-30)
        return self.moved((shares - 0.5) * size)

    def area_vectors(self) -> Floats:
        """Each triangle's normal, as long as its area."""
        first, second, third = self.corners.transpose(1, 0, 2)
        return np.asarray(np.cross(second - first, third - first) / 2)

    def areas(self) -> Floats:
        return np.asarray(np.linalg.norm(self.area_vectors(), axis=1))

    def normals(self) -> Floats:
        return unit(self.area_vectors())

    def welded(self) -> tuple[Floats, Ints]:
        """Points and faces, with corners that coincide made one."""
        points = self.corners.reshape(-1, 3)
        firsts, numbers = distinct_rows(np.rint(points * 1e5))
        return points[firsts], numbers.reshape(-1, 3)


@dataclass(frozen=True)
class Offer:
    """What a source says of one model, and how to read it."""

    id: str
    title: str
    author: str
    licence: str
    category: str
    variant: str
    read: Callable[[], Soup]
    """Gives x front, y left and z up, in any unit."""
    size: Vec3 | None = None


def join(soups: Sequence[Soup]) -> Soup:
    """Of soups that share one list of materials."""
    corners, uv, colors, material = (
        np.concatenate([getattr(soup, name) for soup in soups])
        for name in ("corners", "uv", "colors", "material")
    )
    return Soup(corners, uv, colors, material, soups[0].materials)


def distinct_rows(rows: np.ndarray) -> tuple[Ints, Ints]:
    """Where each distinct row first comes, and which of them each row is."""
    order = np.lexsort(rows.T)
    starts = np.append(True, (np.diff(rows[order], axis=0) != 0).any(axis=1))
    numbers = np.empty(len(rows), np.int64)
    numbers[order] = np.cumsum(starts) - 1
    return order[starts], numbers
