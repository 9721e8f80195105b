"""What happens round every call: the token, status codes, a deadline, logs and metrics."""

import hmac
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc
import redis

from roomsight.errors import InputError, NotFoundError, NotReadyError, TooLargeError
from roomsight.stack.observing import RPC_SECONDS, RPCS, current_job, logger
from roomsight.stack.reconciler import TooBusyError
from roomsight.wire import INTERNAL_ERROR

_OPEN_TO_ALL = "/grpc.health.v1.Health/"
_LONGEST_CALL_S = 3600
"""Ends a stream whose caller set no deadline, or a longer one."""
_DETAIL_CHARS = 1500  # Details travel in a header, and proxies limit those.
_CODES: tuple[tuple[type[Exception], grpc.StatusCode], ...] = (
    (NotFoundError, grpc.StatusCode.NOT_FOUND),
    (NotReadyError, grpc.StatusCode.FAILED_PRECONDITION),
    (TooLargeError, grpc.StatusCode.RESOURCE_EXHAUSTED),
    (TooBusyError, grpc.StatusCode.RESOURCE_EXHAUSTED),
    (InputError, grpc.StatusCode.INVALID_ARGUMENT),
    (TimeoutError, grpc.StatusCode.DEADLINE_EXCEEDED),
    (OSError, grpc.StatusCode.UNAVAILABLE),
    (redis.RedisError, grpc.StatusCode.UNAVAILABLE),
)


class Interceptor(grpc.ServerInterceptor):
    def __init__(self, token: str | None) -> None:
        self._expected = None if token is None else token.encode()

    def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        handler, method = continuation(handler_call_details), handler_call_details.method
        if handler is None or method.startswith(_OPEN_TO_ALL):
            return handler
        shape = "_".join(
            "stream" if streams else "unary"
            for streams in (handler.request_streaming, handler.response_streaming)
        )
        behaviour: Callable[[Any, grpc.ServicerContext], Any] = getattr(handler, shape)

        def unary(request: Any, context: grpc.ServicerContext) -> Any:
            with self._call(method, request, context):
                return behaviour(request, context)

        def streaming(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._call(method, request, context):
                deadline = time.monotonic() + _LONGEST_CALL_S
                for response in behaviour(request, context):
                    yield response
                    if time.monotonic() > deadline:
                        raise TimeoutError("a call may last an hour; call again")

        return getattr(grpc, f"{shape}_rpc_method_handler")(
            streaming if handler.response_streaming else unary,
            handler.request_deserializer,
            handler.response_serializer,
        )

    @contextmanager
    def _call(self, method: str, request: Any, context: grpc.ServicerContext) -> Iterator[None]:
        started = time.monotonic()
        code = grpc.StatusCode.CANCELLED
        job = getattr(request, "job_id", None) or getattr(request, "id", None)
        current_job.set(job[:40] if job else None)
        try:
            if not self._is_authorised(context):
                code = grpc.StatusCode.UNAUTHENTICATED
                context.abort(code, "send the stack's token as 'authorization: Bearer TOKEN'")
            try:
                yield
            except Exception as error:
                if not context.is_active():
                    context.abort(code, "the call was cancelled, or its deadline passed")
                code, detail = _status(error)
                context.abort(code, detail[:_DETAIL_CHARS])
            code = grpc.StatusCode.OK
        finally:
            seconds = time.monotonic() - started
            RPCS.labels(method, code.name).inc()
            RPC_SECONDS.labels(method).observe(seconds)
            fields = {"method": method, "code": code.name, "seconds": round(seconds, 3)}
            is_routine = code is grpc.StatusCode.OK and method.endswith(("/Upload", "/GetJob"))
            (logger.debug if is_routine else logger.info)("call", extra={"fields": fields})

    def _is_authorised(self, context: grpc.ServicerContext) -> bool:
        if self._expected is None:
            return True
        scheme, _, token = str(dict(context.invocation_metadata()).get("authorization")).partition(
            " "
        )
        return scheme.lower() == "bearer" and hmac.compare_digest(token.encode(), self._expected)


def _status(error: Exception) -> tuple[grpc.StatusCode, str]:
    code = next((code for kind, code in _CODES if isinstance(error, kind)), None)
    if code is None:
        logger.error("a call failed", exc_info=error)
        return grpc.StatusCode.INTERNAL, f"{INTERNAL_ERROR}: {type(error).__name__}; see its log"
    if code is grpc.StatusCode.UNAVAILABLE:
        # The cause may name the server's own paths or hosts.
        logger.warning("a call could not be served: %s", error)
        return code, "the stack is starting, or cannot reach its store"
    return code, str(error)
