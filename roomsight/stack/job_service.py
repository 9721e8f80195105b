"""`JobService`. It translates and delegates to the reconciler."""

import threading
from collections.abc import Iterator

import grpc

from roomsight.errors import InputError
from roomsight.inputs import is_uploaded
from roomsight.records.base import Record
from roomsight.records.generation import JOB_KINDS, Input
from roomsight.records.job import Job
from roomsight.services import find_service, service_names
from roomsight.stack.reconciler import Reconciler
from roomsight.store import Store
from roomsight.v1 import jobs_pb2 as pb
from roomsight.v1 import jobs_pb2_grpc
from roomsight.wire import from_message, to_message

_PAGE_SIZE, _LARGEST_PAGE = 50, 500
_MOST_WATCHERS = 160
"""Each holds one of the server's threads. Any more get the job once, and must ask again."""
_HEARTBEAT_S = 3.0
_BETWEEN_UPDATES_S = 0.5
"""But a job's end is told at once."""
_UPLOADS_CHECKED = 200
"""A job with more finds any other missing upload as it runs."""


class JobServicer(jobs_pb2_grpc.JobServiceServicer):
    def __init__(self, store: Store, reconciler: Reconciler) -> None:
        self._store, self._reconciler = store, reconciler
        self._watchers = threading.Semaphore(_MOST_WATCHERS)

    def SubmitJob(
        self, request: pb.SubmitJobRequest, context: grpc.ServicerContext
    ) -> pb.SubmitJobResponse:
        field = request.WhichOneof("spec")
        if field is None:
            raise InputError("the request has no spec")
        kind = JOB_KINDS[field]
        spec = from_message(getattr(request, field), find_service(kind).specs[kind])
        for upload in _uploads(spec):
            if not is_uploaded(self._store, upload.key):
                raise InputError(f"{upload.key[:80]!r} is not the key of an upload")
        return pb.SubmitJobResponse(job=_message(self._reconciler.submit(kind, spec)))

    def ListWorkers(
        self, request: pb.ListWorkersRequest, context: grpc.ServicerContext
    ) -> pb.ListWorkersResponse:
        return pb.ListWorkersResponse(
            workers=[
                pb.ListWorkersResponse.Workers(service=name, slots=self._reconciler.slots(name))
                for name in service_names()
            ]
        )

    def GetJob(self, request: pb.GetJobRequest, context: grpc.ServicerContext) -> pb.GetJobResponse:
        return pb.GetJobResponse(job=_message(self._reconciler.get(request.id)))

    def ListJobs(
        self, request: pb.ListJobsRequest, context: grpc.ServicerContext
    ) -> pb.ListJobsResponse:
        jobs = self._reconciler.all()
        ids = [job.id for job in jobs]
        if request.page_size < 0 or (request.page_token and request.page_token not in ids):
            raise InputError("the page size or token is not valid")
        start = ids.index(request.page_token) if request.page_token else 0
        stop = start + min(request.page_size or _PAGE_SIZE, _LARGEST_PAGE)
        return pb.ListJobsResponse(
            jobs=map(_message, jobs[start:stop]), next_page_token=ids[stop] if ids[stop:] else ""
        )

    def WatchJob(
        self, request: pb.WatchJobRequest, context: grpc.ServicerContext
    ) -> Iterator[pb.WatchJobResponse]:
        job = self._reconciler.get(request.id)
        yield pb.WatchJobResponse(job=_message(job))
        if not self._watchers.acquire(blocking=False):
            return
        try:
            while job.state == "running" and context.is_active():
                self._reconciler.wait_for_end(job.id, _BETWEEN_UPDATES_S)
                job = self._reconciler.wait_for_change(job, _HEARTBEAT_S)
                yield pb.WatchJobResponse(job=_message(job))
        finally:
            self._watchers.release()

    def CancelJob(
        self, request: pb.CancelJobRequest, context: grpc.ServicerContext
    ) -> pb.CancelJobResponse:
        return pb.CancelJobResponse(job=_message(self._reconciler.cancel(request.id)))

    def ResumeJob(
        self, request: pb.ResumeJobRequest, context: grpc.ServicerContext
    ) -> pb.ResumeJobResponse:
        return pb.ResumeJobResponse(job=_message(self._reconciler.resume(request.id)))


def _uploads(spec: Record) -> Iterator[Input]:
    for _, value in spec:
        values = value[:_UPLOADS_CHECKED] if isinstance(value, tuple) else [value]
        yield from (one for one in values if isinstance(one, Input))


def _message(job: Job) -> pb.Job:
    return to_message(job, pb.Job)
