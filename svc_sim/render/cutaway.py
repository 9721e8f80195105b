"""A house with its roof off, for a camera above it: floors, and low walls that read as a plan."""

import dataclasses

import numpy as np
import shapely

from roomsight.records.scene import Room, Scene, SceneObject
from svc_sim.assets.mesh import Mesh, Texture
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.floor import passages, solid_walls
from svc_sim.render.shell import build_shell

_WALL_HEIGHT_M = 0.25
_HALF_THICKNESS_M = 0.05
_WALL_COLOR = (0.2, 0.2, 0.22)


def is_above_roof(scene: Scene, position: Floats) -> bool:
    """Above the ceiling of the room beneath it; or with none beneath, of every room."""
    if scene.scan:  # Its heights are guesses, and no camera goes above it.
        return False
    taller = [room for room in scene.rooms if position[2] <= room.height]
    if len(taller) in (0, len(scene.rooms)):
        return bool(scene.rooms) and not taller
    spot = shapely.Point(position[:2])
    beneath = [room for room in scene.rooms if shapely.Polygon(room.floor).distance(spot) < 0.05]
    return bool(beneath) and not any(room in taller for room in beneath)


def left_in(scene: Scene) -> list[SceneObject]:
    """What hangs on a wall or ceiling would float, and a lintel would seem to close its doorway."""
    frames = {way.object for way in passages(scene)}
    return [t for t in scene.objects if t.mount in ("floor", "surface") and t.id not in frames]


def floor_mesh(room: Room, cell_m: float) -> Mesh:
    shell = build_shell(room, (), cell_m)
    on_floor = shell.parts[shell.faces[:, 0]] == shell.part_names.index("floor")
    return dataclasses.replace(shell, faces=shell.faces[on_floor])


def wall_mesh(scene: Scene) -> Mesh:
    """Only the walls' tops, which is all that both renderers draw alike from any side."""
    band = solid_walls(scene).buffer(_HALF_THICKNESS_M, cap_style="square", join_style="mitre")
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(band))
    corners = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3]
    vertices = np.pad(corners.reshape(-1, 2), ((0, 0), (0, 1)), constant_values=_WALL_HEIGHT_M)
    count = len(vertices)
    return Mesh(
        vertices=vertices.astype(np.float32),
        normals=np.tile(np.array([0, 0, 1], np.float32), (count, 1)),
        faces=np.arange(count, dtype=np.int32).reshape(-1, 3),
        colors=np.tile(np.array(_WALL_COLOR, np.float32), (count, 1)),
        textures=np.full(count, Texture.PLAIN, np.int32),
        glow=np.ones(count, np.float32),
        parts=np.zeros(count, np.int32),
        part_names=("wall",),
    )
