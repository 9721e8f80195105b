"""Runs in habitat-sim's own Python, which may be 3.7: it imports only NumPy and habitat-sim.

Each request is a JSON line on standard input. Each reply is a JSON line and then raw pixels, on
the pipe whose number is the first argument, since the engine prints to standard output.
"""

from __future__ import annotations

import json
import os
import sys
from typing import Any

import numpy as np

NEAR_M, FAR_M = 0.03, 300.0
_SENSORS = ("COLOR", "DEPTH", "SEMANTIC")


class Engine:
    """One simulator, on one thread, with one lens: any more make it abort."""

    def __init__(self, width: int, height: int, hfov: float, gpu: int) -> None:
        import habitat_sim

        self._habitat = habitat_sim
        settings = habitat_sim.SimulatorConfiguration()
        settings.scene_id, settings.gpu_device_id = "NONE", gpu
        settings.enable_physics = True  # Without it there are no objects.
        agent = habitat_sim.agent.AgentConfiguration()
        agent.sensor_specifications = [self._sensor(one, width, height, hfov) for one in _SENSORS]
        self._simulator = habitat_sim.Simulator(habitat_sim.Configuration(settings, [agent]))

    def _sensor(self, kind: str, width: int, height: int, hfov: float) -> Any:
        spec = self._habitat.CameraSensorSpec()
        spec.uuid, spec.sensor_type = kind, getattr(self._habitat.SensorType, kind)
        spec.resolution, spec.hfov = [height, width], hfov
        spec.near, spec.far = NEAR_M, FAR_M
        spec.position = [0.0, 0.0, 0.0]
        return spec

    def add(self, path: str, index: int) -> None:
        """A mesh that is already in the world's frame, and already lit."""
        template = self._habitat.attributes.ObjectAttributes()
        template.render_asset_handle = path
        template.is_collidable = False
        template.compute_COM_from_shape = False  # Else its box's centre is moved to the origin.
        template.bounding_box_collisions = True
        if hasattr(template, "force_flat_shading"):
            template.force_flat_shading = True
        else:
            template.requires_lighting = False
        number = self._simulator.get_object_template_manager().register_template(template, path)
        thing = self._simulator.get_rigid_object_manager().add_object_by_template_id(
            number, light_setup_key=self._habitat.gfx.NO_LIGHT_KEY
        )
        if thing is None:
            raise RuntimeError(f"the mesh of object {index} could not be loaded")
        thing.semantic_id = index

    def clear(self) -> None:
        self._simulator.get_rigid_object_manager().remove_all_objects()

    def draw(self, position: list[float], rotation: list[float]) -> bytes:
        """`rotation` is x, y, z, w. It gives colour, then ids and millimetres as 16 bits."""
        state = self._habitat.AgentState()
        state.position, state.rotation = np.array(position, np.float32), np.array(rotation)
        self._simulator.get_agent(0).set_state(state)
        seen = self._simulator.get_sensor_observations()
        millimetres = np.minimum(np.rint(seen["DEPTH"] * 1000), 65535)
        layers = (seen["SEMANTIC"].astype("<u2"), millimetres.astype("<u2"))
        return b"".join(np.ascontiguousarray(one).tobytes() for one in (seen["COLOR"], *layers))


def main() -> None:
    import habitat_sim

    with os.fdopen(int(sys.argv[1]), "wb") as replies:
        engine = Engine(**json.loads(sys.argv[2]))
        pixels = b""
        while True:
            header = {"version": habitat_sim.__version__, "bytes": len(pixels)}
            replies.write(json.dumps(header).encode() + b"\n" + pixels)
            replies.flush()
            line = sys.stdin.readline()
            if not line:
                os._exit(0)  # Tearing the simulator down can abort, and nothing is left to save.
            request = json.loads(line)
            if request["clear"]:
                engine.clear()
            for path, index in request["add"]:
                engine.add(path, index)
            pixels = engine.draw(request["position"], request["rotation"])


if __name__ == "__main__":
    main()
