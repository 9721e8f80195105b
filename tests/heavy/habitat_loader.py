"""Depth from habitat-sim's own loading of a dataset's scene. It runs in the engine's Python."""

import json
import os
import sys

import habitat_sim
import numpy as np

dataset, scene, poses, out = sys.argv[1:]
settings = habitat_sim.SimulatorConfiguration()
settings.scene_dataset_config_file, settings.scene_id = dataset, scene
settings.gpu_device_id, settings.enable_physics = -1, True
sensor = habitat_sim.CameraSensorSpec()
sensor.uuid, sensor.sensor_type = "depth", habitat_sim.SensorType.DEPTH
sensor.resolution, sensor.hfov, sensor.position = [240, 320], 80, [0.0, 0.0, 0.0]
agent = habitat_sim.agent.AgentConfiguration()
agent.sensor_specifications = [sensor]
simulator = habitat_sim.Simulator(habitat_sim.Configuration(settings, [agent]))
depths = []
for position, rotation in json.loads(poses):
    state = habitat_sim.AgentState()
    state.position, state.rotation = np.array(position, np.float32), np.array(rotation)
    simulator.get_agent(0).set_state(state)
    depths.append(np.array(simulator.get_sensor_observations()["depth"]))
np.save(out, depths)
os._exit(0)
