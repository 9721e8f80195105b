"""The habitat-sim renderer. It is given our meshes and our light, and draws them itself."""

import math
import tempfile
from pathlib import Path
from typing import ClassVar

import cv2
import numpy as np

from svc_sim.geometry.camera import Camera
from svc_sim.render.culling import Culler
from svc_sim.render.embree import EmbreeRenderer
from svc_sim.render.frame import Frame, soften
from svc_sim.render.habitat.child import Child, EngineError, Optics
from svc_sim.render.habitat.glb import TO_HABITAT, body_glb
from svc_sim.render.lighting import Lighting
from svc_sim.render.world import Layers, World

_TO_OPENGL = np.diag([1.0, -1, -1])
_MOST_LOADED_BYTES = 100 * 2**20
"""The engine never frees a mesh, so it is started afresh after this much."""


def habitat_fault() -> str | None:
    """Why the engine cannot draw here, or None. Raises `InputError` if none is named."""
    try:
        child = Child(Optics(32, 24, 80))
        child.ask({"clear": False, "add": [], "position": [0, 0, 0], "rotation": [0, 0, 0, 1]})
    except EngineError as error:
        return str(error)
    child.close()
    return None


class HabitatRenderer:
    child: ClassVar[Child | None] = None
    """The process's one engine. Starting it takes a second or more, so worlds share it."""
    _user: ClassVar[object] = None
    _loaded_bytes: ClassVar[int] = 0

    def __init__(self, world: World) -> None:
        self._world, self._lighting, self._culler = world, Lighting(world), Culler(world)
        self._folder = tempfile.TemporaryDirectory(prefix="roomsight-")
        self._in_engine: set[int] = set()
        self._embree: EmbreeRenderer | None = None

    def render(self, camera: Camera) -> Frame:
        from scipy.spatial.transform import Rotation

        optics = _optics(camera)
        if optics is None:
            self._embree = self._embree or EmbreeRenderer(self._world)
            return self._embree.render(camera)
        child, is_new = self._take_over(optics)
        wanted = [n for n in self._culler.candidates(camera) if n not in self._in_engine]
        request = {
            "clear": is_new,
            "add": [(self._file(n), self._world.bodies[n].index) for n in wanted],
            "position": (TO_HABITAT @ camera.position).tolist(),
            "rotation": Rotation.from_matrix(TO_HABITAT @ camera.axes @ _TO_OPENGL)
            .as_quat()
            .tolist(),
        }
        pixels = np.frombuffer(child.ask(request), np.uint8).reshape(2, -1)
        self._in_engine.update(wanted)
        rgb = cv2.cvtColor(pixels[0].reshape(camera.height, camera.width, 4), cv2.COLOR_RGBA2RGB)
        ids, depth_mm = pixels[1].view("<u2").reshape(2, camera.height, camera.width).copy()
        return Frame(soften(np.asarray(rgb, np.uint8)), Layers(ids, depth_mm))

    def close(self) -> None:
        self._folder.cleanup()

    def _take_over(self, optics: Optics) -> tuple[Child, bool]:
        """The engine, and whether it holds anything but this world."""
        shared, child = HabitatRenderer, HabitatRenderer.child
        is_new = shared._user is not self._folder
        is_full = is_new and shared._loaded_bytes > _MOST_LOADED_BYTES
        if child is None or not child.is_alive or child.optics != optics or is_full:
            if child:
                child.close()
            child = shared.child = Child(optics)
            shared._loaded_bytes, is_new = 0, True
        if is_new:
            shared._user, self._in_engine = self._folder, set()
        return child, is_new

    def _file(self, number: int) -> str:
        path, body = Path(self._folder.name, f"{number}.glb"), self._world.bodies[number]
        if not path.exists():
            path.write_bytes(body_glb(body.mesh, self._lighting.lit_colors(body)))
        HabitatRenderer._loaded_bytes += path.stat().st_size
        return str(path)


def _optics(camera: Camera) -> Optics | None:
    """None for what its sensors cannot give with true depth: parallel rays, or a shifted lens."""
    (fx, _, cx), (_, fy, cy), _ = camera.intrinsics
    is_plain = np.allclose((fx, 2 * cx, 2 * cy), (fy, camera.width, camera.height), atol=1e-3)
    if camera.is_orthographic or not is_plain:
        return None
    return Optics(camera.width, camera.height, math.degrees(2 * math.atan(cx / fx)))
