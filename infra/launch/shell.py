"""Running other programs from the repository's root."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INFRA = ROOT / "infra"
LINES_SHOWN_ON_FAILURE = 30


class LaunchError(Exception):
    """Something that the user can put right, so it is shown without a traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Return a program's output. If it fails, raise with the last that it said."""
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    if done.returncode:
        last_lines = (done.stdout + done.stderr).splitlines()[-LINES_SHOWN_ON_FAILURE:]
        name = " ".join(Path(word).name for word in command[:2])
        raise LaunchError("\n".join([f"`{name}` failed:", *last_lines]))
    return done.stdout


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def require(program: str, purpose: str) -> None:
    if not shutil.which(program):
        raise LaunchError(f"Install {program}: it is needed {purpose}.")
