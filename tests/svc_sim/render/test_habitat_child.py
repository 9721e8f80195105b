"""What needs no engine. tests/heavy/test_habitat.py runs the real one."""

import io
import sys

import numpy as np
import pytest
import trimesh

from roomsight import InputError
from svc_sim.assets import build_mesh
from svc_sim.render import choose_renderer
from svc_sim.render.habitat.child import GPU_SETTING, PYTHON_SETTING
from svc_sim.render.habitat.glb import body_glb


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({PYTHON_SETTING: ""}, f"needs {PYTHON_SETTING}"),
        ({PYTHON_SETTING: "/no/such/python"}, "is not a program"),
        ({PYTHON_SETTING: sys.executable}, "No module named 'habitat_sim'"),
        ({PYTHON_SETTING: sys.executable, GPU_SETTING: "first"}, "a CUDA device's number"),
    ],
)
def test_an_engine_that_cannot_start_is_named_at_once(monkeypatch, settings, message):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=message):
        choose_renderer("habitat")


def test_a_body_s_file_is_the_same_shape_with_y_up():
    mesh = build_mesh("bed", (2.0, 1.5, 0.9), style=1)
    loaded = trimesh.load_scene(io.BytesIO(body_glb(mesh, mesh.colors)), "glb", process=False)
    assert np.allclose(loaded.extents, (2.0, 0.9, 1.5), atol=1e-5)
    assert sum(len(part.faces) for part in loaded.geometry.values()) == len(mesh.faces)
