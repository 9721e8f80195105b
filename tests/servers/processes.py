"""Real Redis, MinIO, servers and workers as plain processes on loopback."""

import contextlib
import os
import secrets
import signal
import socket
import subprocess
import urllib.request
from pathlib import Path

from roomsight.stack.settings import Settings
from tests.support import ROOMSIGHT, free_port, wait_until

TOY = Path(__file__).parent / "toy"


class Processes(contextlib.ExitStack):
    """`settings` grows as parts are started, and is given to those that start later."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.settings = {"store": str(folder / "store")}
        self.named = {}

    def start(self, name, *command, env=None):
        plain = {k: v for k, v in os.environ.items() if not k.startswith("ROOMSIGHT_")}
        with (self.folder / f"{name}.log").open("a") as log:
            process = subprocess.Popen(
                command, env=plain | (env or {}), stdout=log, stderr=log, start_new_session=True
            )
        self.named[name] = process
        self.callback(_end, process)
        return process

    def kill(self, name):
        _end(self.named[name])

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def redis(self):
        """Starting it again gives an empty Redis on the same port."""
        url = self.settings.setdefault("redis_url", f"redis://127.0.0.1:{free_port()}/0")
        password = self.settings.setdefault("redis_password", f"p@ss/{secrets.token_hex(8)}")
        port = url.split(":")[2].split("/")[0]
        config = self.folder / "redis.conf"
        config.write_text(f'bind 127.0.0.1\nport {port}\nsave ""\nrequirepass {password}\n')
        self.start("redis", "redis-server", config)
        wait_until(lambda: _accepts(int(port)), "Redis")

    def minio(self):
        port, secret = free_port(), secrets.token_hex(12)
        env = {"MINIO_ROOT_USER": "roomsight", "MINIO_ROOT_PASSWORD": secret}
        env |= {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off"}
        address = f"127.0.0.1:{port}"
        self.start("minio", "minio", "server", self.folder / "minio", "--address", address, env=env)
        self.settings |= {"store": "s3://roomsight/some/prefix", "s3_endpoint": f"http://{address}"}
        self.settings |= {"s3_access_key": "roomsight", "s3_secret_key": secret}
        wait_until(lambda: fetch(address, "/minio/health/cluster")[0] == 200, "MinIO")
        self.typed_settings().open_store().prepare()

    def roomsight(self, role, name, **settings):
        """Returns the address of its health and metrics, once it is healthy."""
        metrics = f"127.0.0.1:{free_port()}"
        given = {**self.settings, "metrics_listen": metrics, **settings}
        env = {f"ROOMSIGHT_{key.upper()}": str(value) for key, value in given.items()}
        env |= {"PYTHONPATH": str(TOY)} if name == "toy" else {}
        process = self.start(role, *ROOMSIGHT, role, name, env=env)
        wait_until(lambda: process.poll() or fetch(metrics, "/healthz")[0] == 200, f"{role} {name}")
        assert process.poll() is None, self.log(role)
        return metrics

    def typed_settings(self):
        return Settings(**self.settings)


def fetch(address, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://{address}{path}", timeout=5) as response:
            return response.status, response.read().decode()
    except OSError as error:
        return getattr(error, "code", None), ""


def _accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _end(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
