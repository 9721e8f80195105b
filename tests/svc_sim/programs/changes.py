"""A take with its whole world turned, mirrored or scaled, and what that should do to an answer."""

import json
import math
import re
from dataclasses import dataclass

import numpy as np

from svc_sim.pipeline.reels import Reel
from svc_sim.programs.layout import measure_layout

_SWAPS = {"left": "right", "east": "west", "clockwise": "counterclockwise"}
_SWAPS |= {b: a for a, b in _SWAPS.items()}
_SWAPS |= {a.title(): b.title() for a, b in _SWAPS.items()}
_WORDS = re.compile(rf"(?:\b|(?<=north)|(?<=south))({'|'.join(_SWAPS)})(?=most\b|\b)")
_POWERS = {"m": 1, "cm": 1, "m2": 2}


@dataclass(frozen=True)
class Change:
    degrees: float = 0.0
    shift: tuple = (0.0, 0.0, 0.0)
    mirror: bool = False
    scale: float = 1.0

    def facts(self, scene, take):
        scene = self._scene(scene)
        take = take.model_copy(update={"cameras": [self._camera(one) for one in take.cameras]})
        layout = _layouts.get((scene.id, self)) or _layouts.setdefault(
            (scene.id, self), measure_layout(scene, [room.id for room in scene.rooms])
        )
        return Reel(takes=[take], layout=layout).facts(scene, take, self._sightings(take.guess))

    def words(self, text):
        return _WORDS.sub(lambda found: _SWAPS[found[1]], text) if self.mirror else text

    def amount(self, value, unit):
        return value * self.scale ** _POWERS.get(unit, 0)

    def agree(self, before, after, unit):
        if not isinstance(before, str):
            return math.isclose(self.amount(before, unit), after, rel_tol=1e-4, abs_tol=1e-4)
        if before.startswith("["):
            return np.allclose(self.picture(json.loads(before)), json.loads(after), atol=0.011)
        if before.startswith("{") and self.mirror:
            grids = json.loads(before), json.loads(after)
            flipped = {name: sorted([9 - x, y] for x, y in its) for name, its in grids[0].items()}
            return flipped == {name: sorted(cells) for name, cells in grids[1].items()}
        return self.words(before) == after

    def picture(self, points):
        return np.abs(np.subtract((self.mirror, 0), points))

    @property
    def _turn(self):
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ np.diag(self._flip(0))

    def _flip(self, axis):
        return [-1 if self.mirror and n == axis else 1 for n in range(3)]

    def _point(self, point):
        moved = self._turn @ [*point, 0.0][:3] * self.scale + self.shift
        return tuple(moved.tolist()[: len(point)])

    def _posed(self, thing):
        """Left and right trade places in a mirrored thing, so that its axes stay right-handed."""
        rotation = self._turn @ thing.rotation @ np.diag(self._flip(1))
        changes = {"center": self._point(thing.center), "rotation": _rows(rotation)}
        return thing.model_copy(
            update=changes | {"variant": thing.variant and self.words(thing.variant)}
        )

    def _scene(self, scene):
        size = self.scale
        things = [
            self._posed(thing).model_copy(update={"size": tuple(size * s for s in thing.size)})
            for thing in scene.objects
        ]
        rooms = [
            room.model_copy(
                update={
                    "floor": tuple(map(self._point, room.floor))[:: -1 if self.mirror else 1],
                    "height": size * room.height,
                }
            )
            for room in scene.rooms
        ]
        openings = [
            way.model_copy(
                update={"start": self._point(way.start), "end": self._point(way.end)}
                | {"bottom": size * way.bottom, "top": size * way.top}
            )
            for way in scene.openings
        ]
        return scene.model_copy(update={"objects": things, "rooms": rooms, "openings": openings})

    def _camera(self, camera):
        pose = np.eye(4)
        pose[:3, :3] = self._turn @ camera.axes @ np.diag(self._flip(0))
        pose[:3, 3] = self._point(camera.position)
        moved = tuple(map(self._posed, camera.moved))
        return camera.model_copy(update={"camera_to_world": _rows(pose), "moved": moved})

    def _sightings(self, seen):
        def place(x, y, depth, inset, share, left, top, right, bottom):
            if self.mirror:
                x, left, right = 1 - x, 1 - right, 1 - left
            return x, y, depth * self.scale, inset, share, left, top, right, bottom

        def places(table):
            return {name: {k: place(*one) for k, one in its.items()} for name, its in table.items()}

        floor = seen.open_floor
        if floor:
            walks = [
                walk.model_copy(
                    update={"points": list(map(self._point, walk.points))}
                    | {"length": walk.length * self.scale}
                    | {"rival": walk.rival and walk.rival * self.scale}
                )
                for walk in floor.walks
            ]
            spots = list(map(self._point, floor.spots))
            floor = floor.model_copy(update={"spots": spots, "walks": walks})
        changes = {"places": places(seen.places), "parts": places(seen.parts), "open_floor": floor}
        return seen.model_copy(update=changes)


_layouts = {}


def _rows(matrix):
    return tuple(map(tuple, matrix.tolist()))
