"""The floor plan: walls, obstacles, and where one can walk."""

from collections.abc import Iterable
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Opening, Scan, Scene, SceneObject
from svc_sim.geometry.boxes import footprint, vertical_span

WALKER_RADIUS_M = 0.22
ON_WALL_M = 0.05
"""An opening this close to a wall's line is a hole in that wall."""
_STEP_OVER_M = 0.1
_HEADROOM_M = 1.9


def passages(scene: Scene) -> list[Opening]:
    return [opening for opening in scene.openings if opening.kind in ("doorway", "open")]


def solid_walls(scene: Scene) -> BaseGeometry:
    """The lines on the plan that cannot be walked through; in a scan, areas too."""
    walls = shapely.union_all([shapely.LinearRing(room.floor) for room in scene.rooms])
    if scene.scan:
        return walls.union(_blocked(scene.scan))
    holes = [
        shapely.LineString([way.start, way.end]).buffer(ON_WALL_M, cap_style="flat")
        for way in passages(scene)
    ]
    return walls.difference(shapely.union_all(holes)) if holes else walls


@lru_cache(maxsize=2)
def _blocked(scan: Scan) -> BaseGeometry:
    return shapely.union_all([shapely.box(*corners) for corners in scan.blocked])


def obstacles(scene: Scene) -> list[SceneObject]:
    """The objects that a walker can neither step over, pass under nor go through."""
    frames = {way.object for way in passages(scene)}
    spans = ((thing, *vertical_span(thing)) for thing in scene.objects if thing.id not in frames)
    return [thing for thing, low, high in spans if high > _STEP_OVER_M and low < _HEADROOM_M]


def floor_of(scene: Scene, rooms: Iterable[str] | None = None) -> BaseGeometry:
    """The floor of the given rooms, or of the whole house."""
    wanted = None if rooms is None else set(rooms)
    floors = [shapely.Polygon(r.floor) for r in scene.rooms if wanted is None or r.id in wanted]
    return shapely.union_all(floors)


def walkable(scene: Scene, radius_m: float = WALKER_RADIUS_M, corners: int = 4) -> BaseGeometry:
    """Every spot where a walker of this radius can stand. `corners` edges round a quarter turn."""
    blocked = shapely.union_all([solid_walls(scene), *map(footprint, obstacles(scene))])
    # Closes the hairline cracks that rounding leaves between imported rooms.
    floor = floor_of(scene).buffer(ON_WALL_M / 2, join_style="mitre")
    return floor.difference(blocked.buffer(radius_m, quad_segs=corners))
