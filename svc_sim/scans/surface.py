"""Triangles on their way in. Each face knows which labelled instance it belongs to."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from roomsight.errors import InputError
from svc_sim.assets.libraries.soup import distinct_rows
from svc_sim.geometry.arrays import Bools, Floats, Ints

MAX_TRIANGLES = 12_000_000
NOBODY = NO_PICTURE = -1


@dataclass(frozen=True)
class Surface:
    rows: Floats
    """Per vertex: x, y, z, red, green, blue, u and v."""
    faces: Ints
    pictures: Ints
    owners: Ints
    """These two are per face."""

    @classmethod
    def of(
        cls, points: Floats, colors: Floats, uv: Floats | None, faces: Ints, picture: int
    ) -> "Surface":
        uv = np.zeros((len(points), 2), np.float32) if uv is None else uv
        rows = np.concatenate([points, colors, uv], axis=1, dtype=np.float32)
        pictures, owners = (np.full(len(faces), n, np.int32) for n in (picture, NOBODY))
        return cls(rows, faces.astype(np.int32), pictures, owners)

    @property
    def points(self) -> Floats:
        return self.rows[:, :3]

    def corners(self) -> Floats:
        return self.points[self.faces]

    def area_vectors(self) -> Floats:
        """Each face's normal, as long as its area."""
        first, second, third = (self.points[column] for column in self.faces.T)
        return np.asarray(np.cross(second - first, third - first) / 2)

    def owned_by(self, owners: int | Ints) -> "Surface":
        return dataclasses.replace(self, owners=np.full(len(self.faces), owners, np.int32))

    def only(self, chosen: Bools | Ints) -> "Surface":
        used, faces = np.unique(self.faces[chosen], return_inverse=True)
        faces = faces.reshape(-1, 3).astype(np.int32)
        return Surface(self.rows[used], faces, self.pictures[chosen], self.owners[chosen])

    def moved(self, matrix: Floats, offset: Floats | Sequence[float] = (0, 0, 0)) -> "Surface":
        rows = self.rows.copy()
        rows[:, :3] = self.points @ matrix.T + offset
        faces = self.faces[:, ::-1] if np.linalg.det(matrix) < 0 else self.faces
        return dataclasses.replace(self, rows=rows, faces=faces)

    def samples(self, per_m2: float) -> tuple[Floats, Ints]:
        """Points spread over it by area, always the same ones; and the face that each is on."""
        rng = np.random.default_rng(0)
        wanted = np.linalg.norm(self.area_vectors(), axis=1) * per_m2
        on = np.repeat(np.arange(len(wanted)), (wanted + rng.random(len(wanted))).astype(int))
        mixes = rng.dirichlet(np.ones(3), len(on)).astype(np.float32)
        return np.einsum("nk,nki->ni", mixes, self.points[self.faces[on]]), on


def join(parts: Sequence[Surface]) -> Surface:
    require_few(sum(len(part.faces) for part in parts))
    starts = np.cumsum([0, *(len(part.rows) for part in parts[:-1])], dtype=np.int32)
    return Surface(
        np.concatenate([part.rows for part in parts]),
        np.concatenate([part.faces + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.pictures for part in parts]),
        np.concatenate([part.owners for part in parts]),
    )


def require_few(triangles: int) -> None:
    if triangles > MAX_TRIANGLES:
        raise InputError(f"has over {MAX_TRIANGLES:,} triangles")


def groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Each key, with the places where it stands."""
    order = np.argsort(keys, kind="stable")
    values, starts = np.unique(keys[order], return_index=True)
    return zip(values.tolist(), np.split(order, starts[1:]) if len(keys) else (), strict=True)


def bisected(
    surface: Surface, longest_m: float, matters: Callable[[Floats], Bools] | None = None
) -> Surface:
    """With no longer edge, in the faces whose corners `matters` accepts.

    Every long edge is cut at its middle from both sides, so no crack opens.
    """
    rows, finished = surface.rows, []
    pending = np.column_stack([surface.faces, surface.pictures, surface.owners])
    while len(pending):
        corners = rows[pending[:, :3], :3]
        lengths = np.square(corners - np.roll(corners, -1, axis=1)).sum(axis=2)
        long = lengths.max(axis=1) > longest_m**2
        if matters:
            long &= matters(corners)
        finished.append(pending[~long])
        pending = pending[long]
        turn = (lengths[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(pending, turn, axis=1).T
        keys = np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b)
        edges, middles = np.unique(keys, return_inverse=True)
        middles, rest = middles + len(rows), pending[:, 3:]
        rows = np.concatenate([rows, (rows[edges >> 32] + rows[edges & 0xFFFFFFFF]) / 2])
        halves = [np.column_stack([*half, rest]) for half in ((a, middles, c), (middles, b, c))]
        pending = np.concatenate(halves).astype(np.int32)
        require_few(len(pending) + sum(map(len, finished)))
    table = np.concatenate([*finished, pending])
    return Surface(rows, table[:, :3], table[:, 3], table[:, 4])


def thinned(surface: Surface, most: int) -> Surface:
    """Merge the vertices in each cell of a grid, ever coarser. Only for colours at vertices."""
    cell_m = 0.015
    while len(surface.faces) > most:
        firsts, numbers = distinct_rows(np.rint(surface.points / cell_m).astype(np.int32))
        faces = numbers.astype(np.int32)[surface.faces]
        merged = dataclasses.replace(surface, rows=surface.rows[firsts], faces=faces)
        surface = merged.only((faces != np.roll(faces, 1, axis=1)).all(axis=1))
        cell_m *= 1.4
    return surface
