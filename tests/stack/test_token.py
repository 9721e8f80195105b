"""A stack with a token, called by clients that are not ours."""

import contextlib
import hashlib
import importlib
import os
import pkgutil
import shutil
import sys
import sysconfig
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2

from infra.launch.conda import conda_program
from infra.launch.shell import ROOT, run
from roomsight import v1
from roomsight.v1 import artifacts_pb2, artifacts_pb2_grpc
from tests.stack.harness import TOKEN, plain_env, project, roomsight

UPLOAD_LIMIT_MB = 48
AUTHORISED = [("authorization", f"Bearer {TOKEN}")]


def every_rpc_but_health() -> list[str]:
    names = [found.name for found in pkgutil.iter_modules(v1.__path__)]
    ours = [importlib.import_module(f"roomsight.v1.{n}") for n in names if n.endswith("_pb2")]
    return [
        f"/{service.full_name}/{method.name}"
        for module in (*ours, reflection_pb2)
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    ]


@pytest.fixture(scope="module")
def stack(env):
    with project(env, token=TOKEN, max_upload_mb=str(UPLOAD_LIMIT_MB)) as stack:
        stack.up()
        yield stack


@pytest.fixture
def channel(stack):
    with grpc.insecure_channel(stack.address) as channel:
        yield channel


@pytest.mark.parametrize("rpc", every_rpc_but_health())
def test_an_rpc_needs_the_right_token(channel, rpc):
    def status(metadata) -> grpc.StatusCode:
        # On the wire every kind of call is a stream, and no bytes are a valid message.
        call = channel.stream_stream(rpc)(iter([b""]), metadata=metadata, timeout=10)
        with contextlib.suppress(grpc.RpcError):
            list(call)
        return call.code()

    assert status([]) is grpc.StatusCode.UNAUTHENTICATED
    for wrong in ("Bearer wrong", f"Bearer {TOKEN[:-1]}", "Bearer", TOKEN):
        assert status([("authorization", wrong)]) is grpc.StatusCode.UNAUTHENTICATED
    reached = (grpc.StatusCode.OK, grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.NOT_FOUND)
    assert status(AUTHORISED) in reached


def test_health_needs_none(channel):
    health, request = health_pb2_grpc.HealthStub(channel), health_pb2.HealthCheckRequest()
    serving = health_pb2.HealthCheckResponse.SERVING
    assert health.Check(request, timeout=10).status == serving
    assert next(health.Watch(request, timeout=10)).status == serving


def test_the_command_line_says_what_is_missing(stack):
    refused = roomsight("jobs", "list", "--server", stack.address, status=2)
    assert "ROOMSIGHT_TOKEN" in refused.stderr
    roomsight("jobs", "list", "--server", stack.address, token=TOKEN)


def test_large_uploads_pass_the_gateway_up_to_the_limit(channel):
    def upload(megabytes: int) -> str:
        chunks = (artifacts_pb2.UploadRequest(data=bytes(2**20)) for _ in range(megabytes))
        stub = artifacts_pb2_grpc.ArtifactServiceStub(channel)
        return stub.Upload(chunks, metadata=AUTHORISED, timeout=60).key

    digest = hashlib.sha256(bytes(UPLOAD_LIMIT_MB * 2**20)).hexdigest()
    assert upload(UPLOAD_LIMIT_MB) == f"inputs/{digest}"
    with pytest.raises(grpc.RpcError) as refusal:
        upload(2 * UPLOAD_LIMIT_MB)
    assert refusal.value.code() is grpc.StatusCode.RESOURCE_EXHAUSTED


def test_the_stub_example(stack, tmp_path):
    protos = [path.relative_to(ROOT) for path in ROOT.glob("proto/roomsight/v1/*.proto")]
    outputs = (f"--python_out={tmp_path}", f"--grpc_python_out={tmp_path}")
    run(sys.executable, "-m", "grpc_tools.protoc", "-I", "proto", *outputs, *protos)
    # With -S the checkout is off the path, so the new stubs are all that it has of Roomsight.
    example = (sys.executable, "-S", ROOT / "examples/stub_client.py", stack.address)
    path = os.pathsep.join([str(tmp_path), sysconfig.get_path("platlib")])
    env = plain_env() | {"PYTHONPATH": path, "ROOMSIGHT_TOKEN": TOKEN}

    run(*example, tmp_path / "generated", env=env)
    (house,) = tmp_path.glob("generated/scenes/*/scene.json")
    run(*example, tmp_path / "uploaded", house, env=env)
    roomsight("verify", tmp_path / "uploaded")


def test_the_grpcurl_example(stack):
    grpcurl = Path(shutil.which("grpcurl") or conda_program("grpcurl", "bin/grpcurl"))
    path = os.pathsep.join([str(grpcurl.parent), os.environ["PATH"]])
    env = plain_env() | {"PATH": path, "ROOMSIGHT_TOKEN": TOKEN}
    assert '"state": "succeeded"' in run(ROOT / "examples/grpcurl.sh", stack.address, env=env)
    assert TOKEN not in stack.logs()
