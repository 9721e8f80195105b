"""The image's own copy of Debian's Sweet Home 3D models."""

import json

import grpc

from roomsight.v1 import sim_pb2, sim_pb2_grpc
from tests.stack.harness import project, roomsight


def test_the_stack_has_sweethome3d_though_the_client_does_not(env, tmp_path):
    out = tmp_path / "out"
    lacking = {"assets_dir": str(tmp_path), "sweethome3d_dir": str(tmp_path)}
    with project(env) as stack:
        stack.up()
        # The first call converts the models, which takes longer than a command is given here.
        with grpc.insecure_channel(stack.address) as channel:
            request = sim_pb2.GetLibraryRequest(name="sweethome3d")
            sim_pb2_grpc.SimServiceStub(channel).GetLibrary(request, timeout=1800)
        job = ("generate", "--houses", 1, "--items", 10, "--assets", "sweethome3d", "--out", out)
        roomsight(*job, "--server", stack.address, **lacking)
    (scene,) = (json.loads(path.read_text()) for path in out.glob("scenes/*/scene.json"))
    assert sum(bool(thing["model"]) for thing in scene["objects"]) >= 5
    card = (out / "README.md").read_text()
    assert all(credit["author"] in card for credit in scene["credits"])
