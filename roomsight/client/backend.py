"""What every part of `Client` stands on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from roomsight.client.output import OutputFolder
from roomsight.jobs.runner import OnProgress
from roomsight.records.base import Record
from roomsight.records.checks import Check
from roomsight.store import Store
from roomsight.v1 import sim_pb2


class Backend(Protocol):
    """This machine, or a stack. `staged` holds the files that a request names by key."""

    def run(
        self, kind: str, spec: Record, staged: Store, out: OutputFolder, old: Store | None
    ) -> None:
        """Take a job to its end, and put its files in `out`."""

    def call(self, service: str, method: str, request: Any, staged: Store) -> Any: ...

    def stream(self, service: str, method: str, request: Any, staged: Store) -> Iterator[Any]: ...

    def solve(
        self, request: sim_pb2.SolveRequest, staged: Store
    ) -> Iterator[sim_pb2.SolveResponse]: ...

    def verify(self, folder: Path) -> Iterator[sim_pb2.VerifyResponse]: ...

    def check(self) -> list[Check]:
        """Of a stack's parts."""


class Calls:
    """One family of `Client`'s methods."""

    _backend: Backend
    _on_progress: OnProgress
    _is_remote: bool
    _workers: int | None
