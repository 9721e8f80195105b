"""What many tests share."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared folder")

ROOMSIGHT = [sys.executable, "-m", "roomsight"]
SMALL = {"frames": 12, "width": 320, "height": 240}
SMALL_FLAGS = [word for name, value in SMALL.items() for word in (f"--{name}", str(value))]


def roomsight(*arguments, timeout=300, **options):
    """Run the command line as a user does."""
    command = [*ROOMSIGHT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)


def items_of(folder):
    return {split: (folder / f"{split}.jsonl").read_text() for split in ("train", "val", "test")}


def wait_until(condition, what, timeout_s=90):
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def require(found, what):
    """Skip without an outside program, except in CI, which installs them all."""
    if not found:
        assert not os.environ.get("ROOMSIGHT_TEST_EVERYTHING"), f"{what} is missing"
        pytest.skip(f"needs {what}")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
