"""On the real habitat-sim, which `ROOMSIGHT_HABITAT_PYTHON` names."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from roomsight import Client
from roomsight.records.generation import Capture
from svc_sim.cameras.clips import plan_clips
from svc_sim.geometry.camera import Camera
from svc_sim.houses import generate_house
from svc_sim.render import World
from svc_sim.render.habitat import HabitatRenderer
from svc_sim.render.habitat.child import PYTHON_SETTING, EngineError
from svc_sim.render.studio import Studio
from tests import mesh_fixtures as made
from tests.support import SHARED, SMALL, needs_shared

ENGINE = shutil.which(os.environ.get(PYTHON_SETTING, ""))
pytestmark = pytest.mark.skipif(not ENGINE, reason="needs habitat-sim")


def walk(number):
    world = World(generate_house(seed=5, number=number, rooms=2))
    return world, next(plan_clips(world, Capture(frames=6, width=320, height=240), 0)).cameras


def rolled(camera, angle):
    pose = np.array(camera.camera_to_world)
    cos, sin = np.cos(angle), np.sin(angle)
    pose[:3, :3] = camera.axes @ [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]
    return camera.model_copy(update={"camera_to_world": tuple(map(tuple, pose.tolist()))})


@pytest.mark.parametrize("number", [0, 3])
def test_it_agrees_with_ray_casting(number):
    world, cameras = walk(number)
    others = [rolled(cameras[1], 0.4), Camera.all_round(512, cameras[0].position, 1.0)]
    with Studio(world, "habitat") as theirs, Studio(world, "embree") as ours:
        for camera in (*cameras, *others):
            a, b = theirs.render(camera), ours.render(camera)
            assert (a.layers.ids == b.layers.ids).mean() >= 0.99
            assert (np.abs(a.layers.depth_mm.astype(int) - b.layers.depth_mm) <= 10).mean() >= 0.99
            assert np.abs(a.rgb.astype(int) - b.rgb).mean() < 5


def scanned(path):
    found = made.imported(path)
    world = World(found.scene, bodies=found.scenery)
    return world, next(plan_clips(world, Capture(frames=4, width=320, height=240), 0)).cameras


@pytest.mark.parametrize("layout", made.LAYOUTS)
def test_it_agrees_on_each_layout_of_meshes(layout, tmp_path):
    world, cameras = scanned(made.LAYOUTS[layout](tmp_path, made.house(1)))
    with Studio(world, "habitat") as theirs, Studio(world, "embree") as ours:
        for camera in cameras:
            a, b = theirs.render(camera), ours.render(camera)
            assert (a.layers.ids == b.layers.ids).mean() >= 0.99
            assert (np.abs(a.layers.depth_mm.astype(int) - b.layers.depth_mm) <= 10).mean() >= 0.99
            assert np.abs(a.rgb.astype(int) - b.rgb).mean() < 5


@pytest.mark.parametrize("dataset", ["hssd-hab", "replicaCAD"])
def test_the_engine_s_own_loader_puts_a_dataset_s_things_where_we_do(dataset, tmp_path):
    config = made.write_instances(tmp_path, made.house(1), dataset)
    world, cameras = scanned(config)
    turns = [made.TO_Y_UP @ camera.axes @ np.diag([1, -1, -1]) for camera in cameras]
    poses = [
        [(made.TO_Y_UP @ camera.position).tolist(), Rotation.from_matrix(turn).as_quat().tolist()]
        for camera, turn in zip(cameras, turns, strict=True)
    ]
    script, out = Path(__file__).with_name("habitat_loader.py"), tmp_path / "depth.npy"
    subprocess.run([ENGINE, "-I", script, config, "1234", json.dumps(poses), out], check=True)
    for camera, theirs in zip(cameras, np.load(out), strict=True):
        ours = world.trace(camera)[0]
        assert np.count_nonzero(ours.ids) > 1000
        assert (np.abs(theirs * 1000 - ours.depth_mm)[ours.ids > 0] <= 10).mean() >= 0.98


@needs_shared
def test_it_films_an_imported_house_and_a_scan_in_one_job(tmp_path):
    scenes = [SHARED / "scenes/holodeck_bedroom.json", made.write_hm3d(tmp_path, made.house(1))]
    client = Client(workers=1)
    dataset = client.generate(tmp_path / "o", scenes=scenes, items=40, renderer="habitat", **SMALL)
    assert len({item.scene for item in dataset}) == 2
    assert client.verify(dataset).faults == ()


def test_two_worlds_in_turn_never_show_each_other_s_things():
    walks = [walk(0), walk(3)]
    renderers = [HabitatRenderer(world) for world, _ in walks]
    for turn in (0, 1, 0):
        (world, cameras), renderer = walks[turn], renderers[turn]
        ids = renderer.render(cameras[0]).layers.ids
        assert (ids == world.trace(cameras[0])[0].ids).mean() >= 0.99


def test_a_crash_loses_one_frame_and_no_more(monkeypatch):
    world, cameras = walk(0)
    with Studio(world, "habitat") as studio:
        before = studio.render(cameras[0])
        child = HabitatRenderer.child
        ask = child.ask
        monkeypatch.setattr(child, "ask", lambda r: os.kill(child.pid, signal.SIGSEGV) or ask(r))
        with pytest.raises(EngineError, match="Segmentation fault"):
            studio.render(cameras[0])
        assert np.array_equal(studio.render(cameras[0]).layers.ids, before.layers.ids)


def test_the_main_job_verifies_though_the_engine_dies_once(tmp_path, monkeypatch):
    # Its first start is the check that it works, and its second is a step's.
    flaky = tmp_path / "python"
    flaky.write_text(
        f'#!/bin/sh\necho >> "$0.starts"\n[ "$(wc -l < "$0.starts")" = 2 ] && kill -SEGV $$\n'
        f'exec "{ENGINE}" "$@"\n'
    )
    flaky.chmod(0o755)
    monkeypatch.setenv(PYTHON_SETTING, str(flaky))
    client = Client(workers=1)
    dataset = client.generate(tmp_path / "out", houses=1, items=20, renderer="habitat", **SMALL)
    assert (dataset.manifest.renderer, len(dataset)) == ("habitat", 20)
    assert len((tmp_path / "python.starts").read_text()) >= 3
    assert client.verify(dataset).faults == ()
