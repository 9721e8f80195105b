"""Files to and from a stack, in streams."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from roomsight.client.connection import Connection
from roomsight.client.output import OutputFolder
from roomsight.errors import RoomsightError
from roomsight.inputs import INPUTS_PREFIX
from roomsight.records.job import Progress
from roomsight.store import Store
from roomsight.store.folder import Draft
from roomsight.v1 import artifacts_pb2 as pb
from roomsight.v1.artifacts_pb2_grpc import ArtifactServiceStub
from roomsight.wire import CHUNK_BYTES, KEYS_PER_CALL

_UPLOADS_AT_ONCE = 4
_STREAM_DEADLINE_S = 3600


def upload_staged(connection: Connection, staged: Store) -> None:
    upload(connection, staged, {key: key for key in staged.keys(INPUTS_PREFIX)})


def upload(connection: Connection, source: Store, files: Mapping[str, str]) -> None:
    """Send those that the stack lacks. `files` maps each one's key there to its key in `source`."""
    stub = ArtifactServiceStub(connection.channel)

    def chunks(key: str) -> Iterator[pb.UploadRequest]:
        with source.open(files[key]) as stream:
            while data := stream.read(CHUNK_BYTES):
                yield pb.UploadRequest(data=data)

    def send(key: str) -> None:
        if connection.call(stub.Upload, lambda: chunks(key), _STREAM_DEADLINE_S).key != key:
            raise RoomsightError(f"{files[key]} changed while it was being sent")

    def missing(keys: list[str]) -> list[str]:
        return list(
            connection.call(stub.FindMissing, lambda: pb.FindMissingRequest(keys=keys)).keys
        )

    keys = sorted(files)
    batches = (keys[start : start + KEYS_PER_CALL] for start in range(0, len(keys), KEYS_PER_CALL))
    wanted = [key for batch in batches for key in missing(batch)]
    pool = ThreadPoolExecutor(_UPLOADS_AT_ONCE)
    try:
        for done, _ in enumerate(pool.map(send, wanted), 1):
            connection.on_progress(Progress(stage="upload", done=done, total=len(wanted)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def download(connection: Connection, job: str, out: OutputFolder) -> None:
    """Each file appears whole or not at all. A broken stream starts again at its last part."""
    stub = ArtifactServiceStub(connection.channel)
    part = parts = 0
    result = ""
    draft: Draft | None = None

    def discard_draft() -> None:
        nonlocal draft
        if draft:
            draft.discard()
        draft = None

    def request() -> pb.DownloadRequest:
        discard_draft()
        return pb.DownloadRequest(job_id=job, first_part=part, result=result, batched=True)

    try:
        for batch in connection.stream(stub.Download, request, _STREAM_DEADLINE_S):
            if batch.result != result:
                result = batch.result
                out.expect(result)
            if (batch.part, batch.parts) != (part, parts):
                part, parts = batch.part, batch.parts
                connection.on_progress(Progress(stage="download", done=part, total=parts))
            # An older server knows no batches, and each of its messages is a chunk.
            chunks: Sequence[pb.Chunk | pb.DownloadResponse] = batch.chunks or [batch]
            for chunk in chunks:
                if draft is None and (path := out.place_for(chunk.path)):
                    draft = Draft(path)
                if draft:
                    draft.file.write(chunk.data)
                    if chunk.ends_file:
                        draft.finish()
                        draft = None
    finally:
        discard_draft()
    connection.on_progress(Progress(stage="download", done=parts, total=parts))
