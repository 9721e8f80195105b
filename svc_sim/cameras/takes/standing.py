"""Where on a room's floor something can be stood."""

import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.scene import Room, Scene, SceneObject
from svc_sim.geometry.boxes import footprint, vertical_span

_RUG_M = 0.05
_GAP_M = 0.04


def standing_room(scene: Scene, room: Room, thing: SceneObject) -> BaseGeometry:
    """The centres at which it touches no wall or object, whichever way it faces. A rug is floor."""
    height = vertical_span(thing)[1]
    if height >= room.height:
        return shapely.Polygon()
    floor = shapely.Polygon(room.floor)
    spans = ((one, *vertical_span(one)) for one in scene.objects if one.id != thing.id)
    prints = [footprint(one) for one, low, high in spans if high > _RUG_M and low < height + _GAP_M]
    taken = shapely.union_all([one for one in prints if one.distance(floor) < _GAP_M])
    radius = shapely.minimum_bounding_radius(footprint(thing))
    area = floor.difference(taken).buffer(-radius - _GAP_M, quad_segs=4)
    shapely.prepare(area)
    return area
