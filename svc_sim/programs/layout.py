"""The facts about a set of rooms that do not depend on any picture."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from roomsight.records.base import Record
from roomsight.records.scene import Scene, SceneObject, Vec2
from svc_sim.assets.mesh import Mesh, surface_samples
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.boxes import Boxes, footprint, gap_matrix
from svc_sim.geometry.floor import obstacles, solid_walls

_SURFACE_POINTS = 500
_STAND_OFF_M = 0.3
_HALF_PATH_WIDTH_M = 0.12
_SHORTEST_LEG_M = 0.4
_LONGEST_LEG_M = 12.0


class Layout(Record):
    """Matrices follow the order of `things_in(scene, rooms)`."""

    rooms: tuple[str, ...]
    gaps: list[list[float]]
    surface_gaps: list[list[float]] | None
    stops: dict[str, dict[str, Vec2]]


def things_in(scene: Scene, rooms: Sequence[str]) -> list[SceneObject]:
    return [thing for thing in scene.objects if thing.room is None or thing.room in rooms]


def measure_layout(
    scene: Scene, rooms: Sequence[str], meshes: Mapping[int, Mesh] | None = None
) -> Layout:
    """`meshes` are in world coordinates, by object index."""
    things = things_in(scene, rooms)
    gaps = gap_matrix(Boxes.of(things)).round(6)
    surface_gaps = None
    if meshes is not None and things:
        between = _surface_gaps([meshes[thing.index] for thing in things])
        surface_gaps = np.maximum(between, gaps).round(6).tolist()
    stops = _stops(scene, things) if scene.rooms else {}
    return Layout(rooms=tuple(rooms), gaps=gaps.tolist(), surface_gaps=surface_gaps, stops=stops)


def layout_among(scene: Scene, layout: Layout, things: Sequence[SceneObject]) -> Layout:
    """The part of a layout that is about some of its things, which may have been moved."""
    before = things_in(scene, layout.rooms)
    if list(things) == before:
        return layout
    rows = {thing.id: row for row, thing in enumerate(before)}
    kept = [rows[thing.id] for thing in things]
    if any(thing != before[row] for thing, row in zip(things, kept, strict=True)):
        gaps = gap_matrix(Boxes.of(things)).round(6).tolist()
        return Layout(rooms=layout.rooms, gaps=gaps, surface_gaps=None, stops={})

    def cut(matrix: list[list[float]]) -> list[list[float]]:
        return [[matrix[a][b] for b in kept] for a in kept]

    surface_gaps = layout.surface_gaps and cut(layout.surface_gaps)
    return layout.model_copy(update={"gaps": cut(layout.gaps), "surface_gaps": surface_gaps})


def _surface_gaps(meshes: Sequence[Mesh]) -> Floats:
    """Hop between each pair's nearest sample points. Any two points bound the gap from above."""
    points = np.stack([_surface_points(mesh) for mesh in meshes])
    count = len(points)
    # reached[a, b] is the point of a that is nearest to b, so far.
    reached = np.repeat(points.mean(axis=1)[:, None], count, axis=1)
    for _ in range(3):
        for row, own in enumerate(points):
            nearest = ((own**2).sum(axis=1) - 2 * reached[:, row] @ own.T).argmin(axis=1)
            reached[row] = own[nearest]
    return np.asarray(np.linalg.norm(reached - reached.transpose(1, 0, 2), axis=-1))


def _surface_points(mesh: Mesh) -> Floats:
    """Half are vertices, which hold the extremes; half are spread over the faces by area."""
    rng = np.random.default_rng(0)
    half = _SURFACE_POINTS // 2
    directions = rng.normal(size=(half // 2, 3))
    extremes = mesh.vertices[(directions @ mesh.vertices.T).argmax(axis=1)]
    others = mesh.vertices[rng.integers(len(mesh.vertices), size=half - len(extremes))]
    return np.concatenate([surface_samples(mesh, half), extremes, others])


def _stops(scene: Scene, things: Sequence[SceneObject]) -> dict[str, dict[str, Vec2]]:
    """For landmarks with a clear, straight walk between them, where that walk ends."""
    blocking = [thing for thing in obstacles(scene) if thing.mount == "floor"]
    marks = [thing for thing in things if thing.mount == "wall" or thing in blocking]
    boxes = Boxes.of(marks)
    centers = boxes.centers[:, :2]
    offsets = centers[None] - centers[:, None]
    lengths = np.linalg.norm(offsets, axis=-1)
    directions = offsets / np.maximum(lengths, 1e-9)[..., None]
    local = np.abs(np.pad(directions, ((0, 0), (0, 0), (0, 1))) @ boxes.rotations)
    # How far from its centre a landmark's surroundings reach, toward each other landmark.
    reach = ((boxes.halves[:, None] + _STAND_OFF_M) / np.maximum(local, 1e-9)).min(axis=-1)
    walked = lengths - reach - reach.T
    starts, goals = np.nonzero(np.triu((walked >= _SHORTEST_LEG_M) & (walked <= _LONGEST_LEG_M)))
    if not len(starts):
        return {}
    beside = centers[:, None] + directions * reach[..., None]
    legs = shapely.linestrings(np.stack([beside[starts, goals], beside[goals, starts]], axis=1))
    in_the_way = shapely.STRtree(
        [*shapely.get_parts(solid_walls(scene)), *map(footprint, blocking)]
    )
    blocked = set(in_the_way.query(legs, "dwithin", _HALF_PATH_WIDTH_M)[0].tolist())
    stops: dict[str, dict[str, Vec2]] = {}
    for leg, pair in enumerate(zip(starts.tolist(), goals.tolist(), strict=True)):
        for start, goal in () if leg in blocked else (pair, pair[::-1]):
            x, y = beside[goal, start].round(4).tolist()
            stops.setdefault(marks[start].id, {})[marks[goal].id] = (x, y)
    return stops
