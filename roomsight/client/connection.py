"""A channel to a stack: its token, deadlines, and carrying on through outages."""

import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import grpc

from roomsight.errors import InputError, NotFoundError, RoomsightError, UnreachableError
from roomsight.jobs.runner import OnProgress
from roomsight.records.job import Progress
from roomsight.wire import CHANNEL_OPTIONS, INTERNAL_ERROR

T = TypeVar("T")
DEFAULT_PORT = 50051
_FIRST_CONTACT_S = 8
_OUTAGE_S = 1800
"""How long a stack that has answered once is waited for."""
_ADDRESS = re.compile(r"(?:(grpcs?|https?)://)?(\[[0-9a-fA-F:]+\]|[\w.-]+)(?::(\d{1,5}))?/?")
_CODE = grpc.StatusCode
# A proxy whose back end dies mid-stream reports any of these.
_PASSING = (
    _CODE.UNAVAILABLE,
    _CODE.DEADLINE_EXCEEDED,
    _CODE.CANCELLED,
    _CODE.INTERNAL,
    _CODE.UNKNOWN,
)
_USERS_FAULT = (_CODE.INVALID_ARGUMENT, _CODE.FAILED_PRECONDITION, _CODE.RESOURCE_EXHAUSTED)


class Connection:
    """Every call that goes through it must be safe to repeat."""

    def __init__(self, server: str, token: str | None, on_progress: OnProgress) -> None:
        found = _ADDRESS.fullmatch(server.strip())
        if not found:
            raise InputError("server: should be HOST, HOST:PORT or grpcs://HOST:PORT")
        self.address = f"{found[2]}:{found[3] or DEFAULT_PORT}"
        options = [
            *CHANNEL_OPTIONS,
            ("grpc.max_reconnect_backoff_ms", 2000),
            ("grpc.min_reconnect_backoff_ms", 4000),  # In effect, the time allowed to connect.
            ("grpc.lb_policy_name", "round_robin"),
        ]
        target = f"dns:///{self.address}"
        if found[1] in ("grpcs", "https"):
            self.channel = grpc.secure_channel(target, _tls_credentials(), options)
        else:
            self.channel = grpc.insecure_channel(target, options)
        token = (token or os.environ.get("ROOMSIGHT_TOKEN") or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("the token should be printable ASCII")
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self.on_progress = on_progress
        self._has_answered = False
        self._down_since: float | None = None

    def call(
        self, method: Callable[..., T], request: Callable[[], Any], deadline_s: float = 60
    ) -> T:
        """`request` makes the request afresh for each try."""
        while True:
            try:
                response = method(request(), timeout=deadline_s, metadata=self._metadata)
            except grpc.RpcError as error:
                self._wait_or_raise(error)
            else:
                self._has_answered, self._down_since = True, None
                return response

    def call_once(self, method: Callable[..., T], request: Any) -> T:
        """It waits out no outage, and raises `grpc.RpcError`."""
        return method(request, timeout=_FIRST_CONTACT_S, metadata=self._metadata)

    def stream(
        self, method: Callable[..., Iterator[T]], request: Callable[[], Any], deadline_s: float
    ) -> Iterator[T]:
        """A broken stream starts again, from wherever `request` then says."""
        while True:
            call: Any = method(request(), timeout=deadline_s, metadata=self._metadata)
            try:
                for response in call:
                    self._has_answered, self._down_since = True, None
                    yield response
            except grpc.RpcError as error:
                self._wait_or_raise(error)
            else:
                return
            finally:
                call.cancel()

    def notify(self, notice: str) -> None:
        self.on_progress(Progress(stage="", done=0, total=0, notices=(notice,)))

    def _wait_or_raise(self, error: grpc.RpcError) -> None:
        code, detail = error.code(), error.details() or ""
        if code is _CODE.UNAUTHENTICATED:
            cause = "refused the token" if self._metadata else "needs a token"
            raise InputError(f"{self.address} {cause}; set ROOMSIGHT_TOKEN") from None
        if code is _CODE.NOT_FOUND:
            raise NotFoundError(detail) from None
        if code in _USERS_FAULT:
            raise InputError(detail) from None
        if code not in _PASSING or detail.startswith(INTERNAL_ERROR):
            raise RoomsightError(f"{self.address}: {code.name}: {detail}") from None
        now = time.monotonic()
        if self._down_since is None:
            self._down_since = now
            if self._has_answered and code is not _CODE.DEADLINE_EXCEEDED:
                self.notify(f"Lost {self.address}; waiting for it to come back.")
        if now - self._down_since > (_OUTAGE_S if self._has_answered else _FIRST_CONTACT_S):
            raise UnreachableError(f"cannot reach a stack at {self.address}: {detail}") from None
        time.sleep(0.5)


def _tls_credentials() -> grpc.ChannelCredentials:
    authority = os.environ.get("ROOMSIGHT_TLS_CA")
    try:
        return grpc.ssl_channel_credentials(Path(authority).read_bytes() if authority else None)
    except OSError as error:
        raise InputError(f"ROOMSIGHT_TLS_CA: {authority}: {error.strerror}") from None
