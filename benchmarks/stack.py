"""The reference job in containers, on one worker and on two, against the embedded run."""

import os
import tempfile
from pathlib import Path

from benchmarks.generate import timed
from infra.launch.compose import Compose
from infra.launch.images import build_images
from infra.launch.shell import run
from tests.stack.harness import assert_same_dataset, plain_env, project


def on_stack(env: dict[str, str], out: Path, workers: int) -> float:
    """A fresh stack each time, so that no step is found done. Each worker gets one core."""
    with project(env, concurrency="1") as stack:
        stack.up("--scale", f"sim-worker={workers}")
        for core, container in enumerate(stack.containers("sim-worker")):
            run("docker", "update", "--cpuset-cpus", str(core), container["Id"])
        return timed(str(out), "--server", stack.address)[0]


def main() -> None:
    compose = Compose(
        plain_env() | {"ROOMSIGHT_LOCAL_BASES": os.environ.get("ROOMSIGHT_LOCAL_BASES", "")}
    )
    build_images(compose)
    env = compose.env
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        one = on_stack(env, folder / "one", workers=1)
        two = on_stack(env, folder / "two", workers=2)
        embedded = timed(str(folder / "embedded"), "--workers", "2")[0]
        assert_same_dataset(folder / "two", folder / "embedded")
    print(f"one worker {one:.0f} s, two workers {two:.0f} s, embedded {embedded:.0f} s")
    print(f"two workers are {one / two:.2f} times as fast as one")
    print(f"the stack takes {two / embedded:.2f} times the embedded time")


if __name__ == "__main__":
    main()
