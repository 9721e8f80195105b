"""Whether each part of a stack answers, and has workers."""

from collections.abc import Iterator
from functools import partial

import grpc

from roomsight.client.connection import Connection
from roomsight.peers import rpc
from roomsight.records.checks import Check
from roomsight.v1 import agents_pb2, eval_pb2, jobs_pb2, llm_pb2, parser_pb2, sim_pb2

_CODE = grpc.StatusCode
_GREETINGS = {
    "sim": ("ListPrograms", sim_pb2.ListProgramsRequest),
    "llm": ("ListModels", llm_pb2.ListModelsRequest),
    "agents": ("Triage", agents_pb2.TriageRequest),
    "parser": ("ListProtocols", parser_pb2.ListProtocolsRequest),
    "eval": ("Audit", eval_pb2.AuditRequest),
}
"""A health check reaches only one server behind the gateway, so each gets an empty call."""
_check = partial(Check, area="stack")


def check_stack(connection: Connection) -> Iterator[Check]:
    try:
        listed = connection.call_once(
            rpc(connection, "jobs", "ListWorkers"), jobs_pb2.ListWorkersRequest()
        )
    except grpc.RpcError as error:
        fix = {
            _CODE.UNAUTHENTICATED: "set ROOMSIGHT_TOKEN to the stack's token",
            _CODE.UNIMPLEMENTED: "upgrade the stack to this version of Roomsight",
        }.get(error.code(), "start it with `make up`; write grpcs:// before a stack with TLS")
        yield _check(name=connection.address, status="problem", detail=_cause(error), fix=fix)
        return
    yield _check(name="jobs", status="ok", detail=f"it answers at {connection.address}")
    for service in _GREETINGS:
        yield _server(connection, service)
    for workers in listed.workers:
        name = f"{workers.service}-worker"
        if workers.slots:
            yield _check(name=name, status="ok", detail=f"steps at once: {workers.slots}")
        else:
            detail = "none of the stack's version is running, so its steps would wait"
            fix = f"docker compose up --wait {name}, or roomsight worker {workers.service}"
            yield _check(name=name, status="problem", detail=detail, fix=fix)


def _server(connection: Connection, service: str) -> Check:
    method, request = _GREETINGS[service]
    try:
        connection.call_once(rpc(connection, service, method), request())
    except grpc.RpcError as error:
        # `llm` has nothing to refuse in an empty call but its own models file.
        if error.code() is not _CODE.INVALID_ARGUMENT or service == "llm":
            fix = f"read `docker compose logs {service}`, and start it again"
            return _check(name=service, status="problem", detail=_cause(error), fix=fix)
    return _check(name=service, status="ok", detail="it answers")


def _cause(error: grpc.RpcError) -> str:
    return f"{error.code().name.lower().replace('_', ' ')}: {error.details()}"
