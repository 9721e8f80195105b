"""Logs, metrics and health, the same for every server and worker."""

import contextvars
import json
import logging
import socket
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import prometheus_client as prometheus
import redis

from roomsight.errors import InputError
from roomsight.stack.settings import Settings

current_job: contextvars.ContextVar[str | None] = contextvars.ContextVar("job", default=None)
logger = logging.getLogger("roomsight")

RPCS = prometheus.Counter("roomsight_rpcs", "Finished calls", ["method", "code"])
RPC_SECONDS = prometheus.Histogram("roomsight_rpc_seconds", "Time in calls", ["method"])
JOBS_RUNNING = prometheus.Gauge("roomsight_jobs_running", "Jobs being reconciled")
JOBS_ENDED = prometheus.Counter("roomsight_jobs_ended", "Jobs that stopped", ["state"])
STEPS = prometheus.Counter("roomsight_steps", "Attempts at steps", ["task", "result"])
STEP_SECONDS = prometheus.Histogram(
    "roomsight_step_seconds", "Time in steps", ["task"], buckets=(0.1, 0.3, 1, 3, 10, 30, 100, 600)
)
WORKER_SLOTS = prometheus.Gauge("roomsight_worker_slots", "This worker's processes", ["state"])
UP = prometheus.Gauge("roomsight_dependency_up", "1 if this process can use it", ["name"])

_CHECK_EVERY_S = 4.0


class JsonLines(logging.Formatter):
    """Add fields with `extra={"fields": {...}}`."""

    def __init__(self, service: str, secrets: Sequence[str]) -> None:
        super().__init__()
        self._service = service
        self._secrets = [json.dumps(secret)[1:-1] for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "job": current_job.get(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
            "traceback": self.formatException(record.exc_info) if record.exc_info else None,
        }
        line = json.dumps({name: value for name, value in entry.items() if value is not None})
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


class Health:
    """Tries what the process depends on every few seconds. It is unhealthy until that works."""

    def __init__(self, checks: Mapping[str, Callable[[], object]]) -> None:
        self._checks = checks
        self._faults: dict[str, str] = dict.fromkeys(checks, "not yet checked")
        self._stopping = threading.Event()

    @property
    def faults(self) -> dict[str, str]:
        return {"process": "shutting down"} if self._stopping.is_set() else dict(self._faults)

    def start(self) -> None:
        threading.Thread(target=self._watch, name="health", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _watch(self) -> None:
        while not self._stopping.is_set():
            for name, check in self._checks.items():
                try:
                    check()
                except (OSError, redis.RedisError) as error:
                    if self._faults.get(name) != str(error):
                        logger.warning("%s is unusable: %s", name, error)
                    self._faults[name] = str(error)
                else:
                    if self._faults.pop(name, None) is not None:
                        logger.info("%s is usable", name)
                UP.labels(name).set(name not in self._faults)
            self._stopping.wait(0.5 if self._faults else _CHECK_EVERY_S)


def start_observing(service: str, settings: Settings, health: Health) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines(service, settings.secrets))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    logger.setLevel(settings.log_level)
    health.start()
    if settings.metrics_listen:
        _serve_http(settings.metrics_listen, health)


def _serve_http(address: str, health: Health) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            status, kind, body = 404, "text/plain", b"try /healthz or /metrics\n"
            if self.path == "/metrics":
                status, kind = 200, prometheus.CONTENT_TYPE_LATEST
                body = prometheus.generate_latest()
            elif self.path == "/healthz":
                faults = health.faults
                status, body = (
                    (503, f"{', '.join(faults)}\n".encode()) if faults else (200, b"ok\n")
                )
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            """Health checks would drown the log."""

    host, _, port = address.rpartition(":")

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    try:
        server = Server((host.strip("[]"), int(port)), Handler)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot serve metrics on {address}: {error}") from None
    # It ends with the process, so it need not keep waking to see whether to stop.
    threading.Thread(target=server.serve_forever, args=(3600,), name="metrics", daemon=True).start()
