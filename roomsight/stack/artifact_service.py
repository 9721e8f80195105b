"""`ArtifactService`: files in and out as streams."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from functools import partial

import grpc

from roomsight.errors import InputError, NotReadyError, TooLargeError
from roomsight.hashing import hash_values
from roomsight.inputs import INPUTS_PREFIX, is_uploaded
from roomsight.jobs.records import load_result
from roomsight.jobs.steps import files_key
from roomsight.stack.reconciler import Reconciler
from roomsight.store import Store
from roomsight.v1 import artifacts_pb2 as pb
from roomsight.v1 import artifacts_pb2_grpc
from roomsight.wire import CHUNK_BYTES, KEYS_PER_CALL

_Chunks = Iterator[tuple[str, bytes, bool]]
"""A path, some of its bytes, and whether they are its last."""


class ArtifactServicer(artifacts_pb2_grpc.ArtifactServiceServicer):
    def __init__(self, store: Store, reconciler: Reconciler, max_upload_mb: int) -> None:
        self._store, self._reconciler, self._max_upload_mb = store, reconciler, max_upload_mb

    def Upload(
        self, request_iterator: Iterator[pb.UploadRequest], context: grpc.ServicerContext
    ) -> pb.UploadResponse:
        digest = hashlib.sha256()
        with tempfile.SpooledTemporaryFile(CHUNK_BYTES) as file:
            for chunk in request_iterator:
                if file.tell() + len(chunk.data) > self._max_upload_mb * 2**20:
                    limit = f"{self._max_upload_mb} MB (ROOMSIGHT_MAX_UPLOAD_MB)"
                    raise TooLargeError(f"the file is over the server's limit of {limit}")
                digest.update(chunk.data)
                file.write(chunk.data)
            key, size = INPUTS_PREFIX + digest.hexdigest(), file.tell()
            file.seek(0)
            self._store.write(key, file, size)
        return pb.UploadResponse(key=key)

    def FindMissing(
        self, request: pb.FindMissingRequest, context: grpc.ServicerContext
    ) -> pb.FindMissingResponse:
        if len(request.keys) > KEYS_PER_CALL:
            raise InputError(f"ask about {KEYS_PER_CALL} keys at most")
        wanted = (key for key in request.keys if context.is_active())
        return pb.FindMissingResponse(keys=[k for k in wanted if not is_uploaded(self._store, k)])

    def Download(
        self, request: pb.DownloadRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.DownloadResponse]:
        job = self._reconciler.get(request.job_id)
        result = load_result(self._store, job.id) if job.state == "succeeded" else None
        if result is None:
            raise NotReadyError(f"job {job.id} has no files: its state is {job.state}")
        parts, version = len(result.steps), hash_values(result)[:16]
        # A job that was resumed meanwhile has other parts, so the download starts again.
        first = request.first_part if request.result in ("", version) else 0
        if not 0 <= first <= parts:
            raise InputError(f"first_part should be from 0 to {parts}")
        for part in range(first, parts):
            start = partial(pb.DownloadResponse, result=version, part=part, parts=parts)
            chunks = self._chunks(result.steps[part])
            if request.batched:
                yield from _batches(chunks, start)
            else:
                yield from (
                    start(path=path, data=data, ends_file=end) for path, data, end in chunks
                )

    def _chunks(self, step: str) -> _Chunks:
        for path, stream in self._store.read_bundle(files_key(step)):
            is_last = False
            while not is_last:
                data = stream.read(CHUNK_BYTES)
                is_last = len(data) < CHUNK_BYTES
                yield path, data, is_last


def _batches(
    chunks: _Chunks, start: Callable[[], pb.DownloadResponse]
) -> Iterator[pb.DownloadResponse]:
    batch, size = start(), 0
    for path, data, ends_file in chunks:
        batch.chunks.add(path=path, data=data, ends_file=ends_file)
        size += len(path) + len(data)
        if size >= CHUNK_BYTES:
            yield batch
            batch, size = start(), 0
    if batch.chunks:
        yield batch
