"""Wheels fetched with the host's pip and its settings, for builds that cannot reach an index."""

import hashlib
import sys
import tomllib

from infra.container.requirements import stack_requirements
from infra.launch.shell import INFRA, ROOT, run, say

WHEELS = INFRA / "wheels"
STAMP = WHEELS / "gathered-for"
IMAGE_PYTHON = "3.11"
IMAGE_GLIBC_MINOR = 36
# pip judges markers by the host's Python, but Debian's 3.11.2 needs this for redis.
NEEDED_IN_IMAGE_ONLY = ["async-timeout"]


def have_wheels() -> bool:
    return any(WHEELS.glob("*.whl"))


def gather_wheels() -> None:
    pyproject, constraints = ROOT / "pyproject.toml", ROOT / "constraints.txt"
    backend = tomllib.loads(pyproject.read_text())["build-system"]["requires"]
    wanted = [*stack_requirements(pyproject), *backend, *NEEDED_IN_IMAGE_ONLY]
    digest = hashlib.sha256(repr(wanted).encode() + constraints.read_bytes()).hexdigest()
    if have_wheels() and STAMP.exists() and STAMP.read_text() == digest:
        return
    say("Gathering wheels on the host")
    STAMP.unlink(missing_ok=True)
    for stale in WHEELS.glob("*.whl"):
        stale.unlink()
    pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:")
    run(*pip, *_image_platform(), "--dest", WHEELS, "--constraint", constraints, *wanted)
    STAMP.write_text(digest)


def _image_platform() -> list[str]:
    machine = run("docker", "info", "--format", "{{.Architecture}}").strip()
    tags = [*(f"manylinux_2_{minor}" for minor in range(IMAGE_GLIBC_MINOR, 4, -1)), "manylinux2014"]
    return [f"--python-version={IMAGE_PYTHON}", *(f"--platform={tag}_{machine}" for tag in tags)]
