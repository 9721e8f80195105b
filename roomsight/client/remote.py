"""Running on a stack, with local inputs and outputs."""

import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from roomsight.client.connection import Connection
from roomsight.client.jobs import Jobs
from roomsight.client.output import OutputFolder
from roomsight.client.stack_checks import check_stack
from roomsight.client.transfer import download, upload, upload_staged
from roomsight.errors import NotFoundError, RoomsightError
from roomsight.inputs import INPUTS_PREFIX, put_text
from roomsight.jobs.runner import OnProgress
from roomsight.peers import rpc
from roomsight.records.base import Record
from roomsight.records.checks import Check
from roomsight.records.generation import Input
from roomsight.store import FolderStore, Store, scratch_store
from roomsight.v1 import sim_pb2
from roomsight.v1.sim_pb2_grpc import SimServiceStub
from roomsight.wire import from_message

T = TypeVar("T")
_DEADLINE_S = 3600
_MOST_FRUITLESS_TRIES = 3


class Remote:
    def __init__(self, server: str, token: str | None, on_progress: OnProgress) -> None:
        self._connection = Connection(server, token, on_progress)
        self._sim = SimServiceStub(self._connection.channel)
        self.jobs = Jobs(self._connection)

    def run(
        self, kind: str, spec: Record, staged: Store, out: OutputFolder, old: Store | None
    ) -> None:
        job = self.jobs.submit(kind, spec, staged)
        self._connection.notify(f"Job {job.id} is on {self._connection.address}.")
        self.jobs.wait(job.id)
        download(self._connection, job.id, out)

    def library(self, name: str) -> Input | None:
        """The stack's own copy, if it has one."""
        self._connection.notify(f"Asking the stack for {name}. Its first use takes a few minutes.")
        request = sim_pb2.GetLibraryRequest(name=name)
        try:
            response = self._connection.call(self._sim.GetLibrary, lambda: request, _DEADLINE_S)
        except NotFoundError:
            return None
        return from_message(response.library, Input)

    def call(self, service: str, method: str, request: Any, staged: Store) -> Any:
        upload_staged(self._connection, staged)
        own = rpc(self._connection, service, method)
        return self._connection.call(own, lambda: request, _DEADLINE_S)

    def stream(self, service: str, method: str, request: Any, staged: Store) -> Iterator[Any]:
        upload_staged(self._connection, staged)
        return self._each_once(rpc(self._connection, service, method), request)

    def solve(
        self, request: sim_pb2.SolveRequest, staged: Store
    ) -> Iterator[sim_pb2.SolveResponse]:
        return self.stream("sim", "Solve", request, staged)

    def verify(self, folder: Path) -> Iterator[sim_pb2.VerifyResponse]:
        files = FolderStore(folder)
        # Only what `verify` reads is sent, whatever else the user keeps in the folder.
        names = [path.name for path in folder.iterdir() if path.suffix in (".json", ".jsonl")]
        listing = {}
        for name in (*names, *files.keys("programs/"), *files.keys("scenes/")):
            with files.path(name).open("rb") as stream:
                listing[name] = INPUTS_PREFIX + hashlib.file_digest(stream, "sha256").hexdigest()
        upload(self._connection, files, {key: name for name, key in listing.items()})
        with scratch_store() as staged:
            request = sim_pb2.VerifyRequest(listing=put_text(staged, json.dumps(listing)))
            upload_staged(self._connection, staged)
        return self._each_once(self._sim.Verify, request)

    def check(self) -> list[Check]:
        return list(check_stack(self._connection))

    def _each_once(self, method: Callable[..., Iterator[T]], request: Any) -> Iterator[T]:
        """A stream that starts again repeats itself, so what was already given is passed over."""
        given = position = fruitless = 0

        def from_the_top() -> Any:
            nonlocal position, fruitless
            fruitless += position > 0
            if fruitless > _MOST_FRUITLESS_TRIES:
                raise RoomsightError("the call keeps breaking off at one place; run it embedded")
            position = 0
            return request

        for response in self._connection.stream(method, from_the_top, _DEADLINE_S):
            position += 1
            if position > given:
                given, fruitless = position, 0
                yield response
