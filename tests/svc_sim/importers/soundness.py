"""What must hold of every imported house, checked without the importer's own geometry."""

import itertools

import numpy as np
import shapely

from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets import place_mesh
from svc_sim.geometry.boxes import Boxes, footprint, overlap_depths, vertical_span
from svc_sim.geometry.floor import walkable


def by_id(scene: Scene) -> dict[str, SceneObject]:
    return {thing.id: thing for thing in scene.objects}


def dropped(scene: Scene) -> dict[str, str]:
    return {note.object: note.detail for note in scene.source.dropped}


def drop_to_mesh(thing: SceneObject, support: SceneObject) -> float:
    """From the middle of a thing's underside to the nearest of its support's triangles."""
    mesh = place_mesh(support)
    corners = mesh.vertices[mesh.faces].astype(float)
    over = shapely.dwithin(
        shapely.polygons(corners[..., :2]), shapely.Point(thing.center[:2]), 1e-4
    )
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    over &= normals[:, 2] > 1e-9
    underside = np.array([*thing.center[:2], vertical_span(thing)[0]])
    drops = ((underside - corners[over, 0]) * normals[over]).sum(axis=1) / normals[over, 2]
    return float(np.abs(drops).min(initial=np.inf))


def faults(scene: Scene) -> list[str]:
    things, found = by_id(scene), []
    rooms = {room.id: room for room in scene.rooms}
    fillings = {opening.object for opening in scene.openings}
    for thing in scene.objects:
        if thing.id in fillings:
            continue
        room = rooms[thing.room]
        low, high = vertical_span(thing)
        inside = shapely.Polygon(room.floor).buffer(0.01, join_style="mitre")
        if not inside.covers(footprint(thing)) or low < -0.01 or high > room.height + 0.01:
            found.append(f"{thing.id} pokes out of its room")
        if thing.mount == "floor" and low > 0.001:
            found.append(f"{thing.id} floats")
        if thing.support and drop_to_mesh(thing, things[thing.support]) > 0.015:
            found.append(f"{thing.id} is not on {thing.support}")
    boxes = Boxes.of(scene.objects)
    for a, first in enumerate(scene.objects):
        depths = overlap_depths(boxes.take(np.array([a])), boxes)
        for second in itertools.compress(scene.objects[a + 1 :], depths[a + 1 :] > 0.01):
            related = first.id == second.support or second.id == first.support
            if (first.estimated or second.estimated) and not related:
                found.append(f"{first.id} overlaps {second.id}")
    floors = [shapely.Polygon(room.floor) for room in scene.rooms]
    areas = shapely.get_parts(walkable(scene))
    if not any(all(area.intersection(floor).area > 0.2 for floor in floors) for area in areas):
        found.append("the rooms are not connected")
    return found
