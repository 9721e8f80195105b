"""Which bodies a camera might see, so that the rest are neither lit nor drawn."""

import numpy as np
import shapely

from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.floor import passages
from svc_sim.render.world import World

_BESIDE_PASSAGE_M = 0.3


class Culler:
    def __init__(self, world: World) -> None:
        self._bodies = world.bodies
        self._is_scan = world.scene.scan is not None
        self._rooms = world.scene.rooms
        self._floors = [shapely.Polygon(room.floor) for room in self._rooms]
        self._passages = passages(world.scene)
        low = np.array([body.mesh.vertices.min(axis=0) for body in world.bodies])
        high = np.array([body.mesh.vertices.max(axis=0) for body in world.bodies])
        self._centers, self._halves = (low + high) / 2, (high - low) / 2

    def candidates(self, camera: Camera) -> list[int]:
        """Positions in `world.bodies`. Never leaves out a body that shows."""
        if camera.is_orthographic:  # Its rays start in many rooms at once.
            return list(range(len(self._bodies)))
        position, planes = camera.position, camera.frustum_normals()
        reach = (self._centers - position) @ planes.T + self._halves @ np.abs(planes).T
        in_frustum: list[int] = np.flatnonzero((reach >= 0).all(axis=1)).tolist()
        if self._is_scan:  # Its doorways are not known.
            return in_frustum
        rooms = self._rooms_in_sight(position, planes)
        return [number for number in in_frustum if self._bodies[number].rooms & rooms]

    def _rooms_in_sight(self, position: Floats, planes: Floats) -> set[str]:
        spot = shapely.Point(position[:2])
        distances = shapely.distance(self._floors, spot)
        rooms = {
            room.id
            for room, distance in zip(self._rooms, distances, strict=True)
            if distance <= _BESIDE_PASSAGE_M and position[2] < room.height
        }
        if not rooms:
            return {room.id for room in self._rooms}
        ways = []
        for way in self._passages:
            corners = [(*end, z) for end in (way.start, way.end) for z in (way.bottom, way.top)]
            if ((np.array(corners) - position) @ planes.T >= -0.01).any(axis=0).all():
                ways.append(set(way.rooms))
        while further := {room for way in ways if way & rooms for room in way} - rooms:
            rooms |= further
        return rooms
