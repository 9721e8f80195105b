"""Docker Compose: the machine's own, or else one from conda-forge."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from typing import Any

from infra.launch.conda import conda_program
from infra.launch.shell import ROOT, LaunchError, require, run, succeeds


@dataclass
class Compose:
    """One Compose project, as its environment describes it."""

    env: dict[str, str]

    def call(self, *arguments: str) -> int:
        """Run with the output shown, and return the exit status."""
        return subprocess.call([*_program(), *arguments], cwd=ROOT, env=self.env)

    def output(self, *arguments: str) -> str:
        return run(*_program(), *arguments, env=self.env)

    def services(self) -> dict[str, Any]:
        """Each service's settings, after overrides and variables."""
        return dict(json.loads(self.output("config", "--format", "json"))["services"])

    def containers(self) -> list[dict[str, Any]]:
        """Docker's description of each of the project's containers, running or not."""
        ids = self.output("ps", "--all", "--quiet").split()
        return list(json.loads(run("docker", "inspect", *ids))) if ids else []


def service_of(container: dict[str, Any]) -> str:
    return str(container["Config"]["Labels"]["com.docker.compose.service"])


@cache
def _program() -> tuple[str, ...]:
    require("docker", "to run the stack")
    if not succeeds("docker", "version"):
        raise LaunchError("Docker's engine does not answer. `docker version` says why.")
    if succeeds("docker", "compose", "version"):
        return ("docker", "compose")
    # Later ones cannot build without the buildx plug-in, which such a machine lacks too.
    return (str(conda_program("docker-compose=2.33.0", "bin/docker-compose")),)
