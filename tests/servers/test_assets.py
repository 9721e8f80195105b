import grpc
import pytest

from roomsight import Client
from roomsight.v1 import sim_pb2, sim_pb2_grpc
from tests.support import SMALL, free_port, items_of
from tests.svc_sim.assets.libraries import models as made
from tests.svc_sim.rooms import scene, thing


def test_a_stack_draws_an_uploaded_library_and_its_own(with_redis, tmp_path, monkeypatch):
    (tmp_path / "debian").mkdir()
    made.write_sh3f(tmp_path / "debian/Scopia.sh3f", ("Chair", made.obj(made.chair())))
    address = f"127.0.0.1:{free_port()}"
    theirs = {"assets_dir": tmp_path / "theirs", "sweethome3d_dir": tmp_path / "debian"}
    with_redis.roomsight("serve", "all", listen=address, **theirs)
    with_redis.roomsight("worker", "sim", concurrency=1)
    monkeypatch.setenv("ROOMSIGHT_ASSETS_DIR", str(tmp_path / "ours"))
    monkeypatch.setenv("ROOMSIGHT_SWEETHOME3D_DIR", str(tmp_path / "not installed"))
    house = scene(*(thing("chair", 2, 1 + n, (0.5, 0.46, 0.88)) for n in range(3)))
    (tmp_path / "house.json").write_text(house.model_dump_json())
    job = {"scenes": tmp_path / "house.json", "items": 2, **SMALL}
    remote, local = Client(address), Client(workers=1)

    local.assets.add(made.write_folder(tmp_path / "mine", ("chair", made.glb(made.chair()))))
    there = remote.generate(tmp_path / "there", assets="mine", **job)
    here = local.generate(tmp_path / "here", assets="mine", **job)
    assert items_of(there.path) == items_of(here.path)
    assert there.manifest == here.manifest
    assert "| Ada |" in (there.path / "README.md").read_text()

    own = remote.generate(tmp_path / "own", assets="sweethome3d", **job)
    assert "| Renée |" in (own.path / "README.md").read_text()

    with grpc.insecure_channel(address) as channel, pytest.raises(grpc.RpcError) as refusal:
        request = sim_pb2.GetLibraryRequest(name=str(tmp_path / "debian"))
        sim_pb2_grpc.SimServiceStub(channel).GetLibrary(request)
    assert refusal.value.code() is grpc.StatusCode.NOT_FOUND
