"""habitat-sim as a child process, so that it can have its own Python and crash alone."""

import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from roomsight.errors import InputError, RoomsightError

PYTHON_SETTING, GPU_SETTING = "ROOMSIGHT_HABITAT_PYTHON", "ROOMSIGHT_HABITAT_GPU"
_ENGINE = Path(__file__).with_name("engine.py")
_PATIENCE_S = 300
_QUIET = {"HABITAT_SIM_LOG": "quiet", "MAGNUM_LOG": "quiet", "GLOG_minloglevel": "2"}
_NOT_ITS_OWN = ("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV")
_LAST_WORDS_BYTES = 600


class EngineError(RoomsightError):
    """The engine crashed or hung. The next frame starts another."""


class Optics(NamedTuple):
    width: int
    height: int
    hfov: float


class Child:
    def __init__(self, optics: Optics) -> None:
        self.optics = optics
        command = [interpreter(), "-I", str(_ENGINE)]
        lens = json.dumps({**optics._asdict(), "gpu": _gpu()})
        environment = {k: v for k, v in os.environ.items() if k not in _NOT_ITS_OWN}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._replies, theirs = os.pipe()
        try:
            self._process = subprocess.Popen(
                [*command, str(theirs), lens],
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs],
                env=_QUIET | environment,
            )
        except OSError as error:
            os.close(self._replies)
            raise InputError(f"{PYTHON_SETTING}: {command[0]}: {error.strerror}") from None
        finally:
            os.close(theirs)
        self.version = str(self._reply()[0]["version"])

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: dict[str, Any]) -> bytes:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # Reading the reply finds that it has ended, and why.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        return self._reply()[1]

    def close(self) -> None:
        if self._log.closed:
            return
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.communicate()
        os.close(self._replies)
        self._log.close()

    def _reply(self) -> tuple[dict[str, Any], bytes]:
        deadline, data = time.monotonic() + _PATIENCE_S, bytearray()
        while b"\n" not in data:
            data += self._read(deadline)
        line, _, pixels = data.partition(b"\n")
        header = json.loads(line)
        while len(pixels) < header["bytes"]:
            pixels += self._read(deadline)
        return header, bytes(pixels)

    def _read(self, deadline: float) -> bytes:
        is_ready = select.select([self._replies], [], [], max(0, deadline - time.monotonic()))[0]
        if is_ready and (chunk := os.read(self._replies, 2**20)):
            return chunk
        how = f"did not answer in {_PATIENCE_S} s"
        if is_ready:
            status = self._process.wait()
            how = f"exited with {status}" if status >= 0 else signal.strsignal(-status) or "crashed"
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LAST_WORDS_BYTES))
        last = self._log.read().decode(errors="replace").strip().splitlines()[-2:]
        self.close()
        raise EngineError(f"habitat-sim: {how}. {' '.join(' '.join(last).split())}".strip())


def interpreter() -> str:
    named = os.environ.get(PYTHON_SETTING, "").strip()
    if not named:
        raise InputError(
            f"--renderer habitat needs {PYTHON_SETTING}: the Python of an environment that has "
            "habitat-sim. docs/habitat.md shows how to make one"
        )
    found = shutil.which(str(Path(named).expanduser()))
    if found is None:
        raise InputError(f"{PYTHON_SETTING}: {named} is not a program")
    return found


def _gpu() -> int:
    """-1 takes any device, which on a machine with no GPU is the only choice that starts."""
    given = os.environ.get(GPU_SETTING, "").strip() or "-1"
    if not given.removeprefix("-").isdecimal():
        raise InputError(f"{GPU_SETTING}: should be a CUDA device's number, or -1 for any")
    return int(given)
