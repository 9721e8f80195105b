"""The client against real gRPC servers whose streams break."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from roomsight import RoomsightError
from roomsight.client.connection import Connection
from roomsight.client.output import OutputFolder
from roomsight.client.remote import Remote
from roomsight.client.transfer import download
from roomsight.jobs.records import save_result
from roomsight.jobs.steps import files_key
from roomsight.records.job import Job, JobResult
from roomsight.stack.artifact_service import ArtifactServicer
from roomsight.store import FolderStore
from roomsight.v1 import artifacts_pb2_grpc, sim_pb2, sim_pb2_grpc
from roomsight.wire import CHUNK_BYTES

SIZES = {
    "one": {f"small/{number}": 30_000 for number in range(50)},
    "two": {"a/empty": 0, "b/large": 5 * CHUNK_BYTES + 1, "c/exact": CHUNK_BYTES, "d/last": 9},
}


@pytest.fixture
def serve():
    server = grpc.server(ThreadPoolExecutor(2))

    def serve(register, servicer):
        register(servicer, server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        return f"127.0.0.1:{port}"

    yield serve
    server.stop(0)


def breaking(responses, after, context):
    yield from itertools.islice(responses, after)
    if after is not None:
        context.abort(grpc.StatusCode.UNAVAILABLE, "gone")


@pytest.mark.parametrize("knows_batches", [True, False])
def test_a_download_that_breaks_inside_a_file_ends_whole(serve, tmp_path, knows_batches):
    store, files, first_parts = FolderStore(tmp_path / "store"), {}, []
    for step, sizes in SIZES.items():
        with store.new_bundle(files_key(step)) as bundle:
            for name, size in sizes.items():
                files[name] = random.Random(name).randbytes(size)
                bundle.put(name, files[name])
    save_result(store, "job", JobResult(steps=tuple(SIZES)))
    job = Job(id="job", kind="any", state="succeeded", submitted_at="")
    breaks = iter([4 if knows_batches else 53, None])

    class Breaking(ArtifactServicer):
        def Download(self, request, context):
            first_parts.append(request.first_part)
            request.batched &= knows_batches
            return breaking(super().Download(request, context), next(breaks), context)

    servicer = Breaking(store, SimpleNamespace(get=lambda _: job), 1)
    address = serve(artifacts_pb2_grpc.add_ArtifactServiceServicer_to_server, servicer)
    out = tmp_path / "out"
    download(Connection(address, None, lambda _: None), "job", OutputFolder(out))
    assert {p.relative_to(out).as_posix(): p.read_bytes() for p in out.glob("[!.]*/*")} == files
    assert first_parts == [0, 1]


def solve(serve, tmp_path, breaks):
    class Breaking(sim_pb2_grpc.SimServiceServicer):
        def Solve(self, request, context):
            answers = (sim_pb2.SolveResponse(solution={"id": name}) for name in "abcdef")
            return breaking(answers, next(breaks), context)

    address = serve(sim_pb2_grpc.add_SimServiceServicer_to_server, Breaking())
    responses = Remote(address, None, lambda _: None).solve(
        sim_pb2.SolveRequest(), FolderStore(tmp_path)
    )
    return "".join(response.solution.id for response in responses)


def test_a_stream_that_gets_further_each_time_gives_each_answer_once(serve, tmp_path):
    assert solve(serve, tmp_path, iter([1, 2, 3, 4, 5, None])) == "abcdef"


def test_a_stream_that_always_breaks_at_one_place_is_given_up(serve, tmp_path):
    with pytest.raises(RoomsightError, match="keeps breaking off"):
        solve(serve, tmp_path, itertools.repeat(2))
