"""The reference job on one worker and on two, each held to a core, against the embedded run."""

import os
import tempfile
from functools import partial
from pathlib import Path

import psutil

from benchmarks.generate import timed
from infra.launch.compose import Compose
from infra.launch.images import build_images
from infra.launch.shell import run
from tests.servers.processes import Processes
from tests.stack.harness import assert_same_dataset, plain_env, project
from tests.support import free_port


def in_containers(env: dict[str, str], out: Path, workers: int) -> float:
    with project(env, concurrency="1") as stack:
        stack.up("--scale", f"sim-worker={workers}")
        for core, container in enumerate(stack.containers("sim-worker")):
            run("docker", "update", "--cpuset-cpus", str(core), container["Id"])
        return timed(str(out), "--server", stack.address)[0]


def as_processes(out: Path, workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        processes.redis()
        processes.minio()
        address = f"127.0.0.1:{free_port()}"
        processes.roomsight("serve", "all", listen=address)
        for core in range(workers):
            processes.roomsight("worker", "sim", concurrency=1)
            worker = psutil.Process(processes.named["worker"].pid)
            for process in (worker, *worker.children()):
                process.cpu_affinity([core])
        return timed(str(out), "--server", address)[0]


def main() -> None:
    local_bases = {"ROOMSIGHT_LOCAL_BASES": os.environ.get("ROOMSIGHT_LOCAL_BASES", "")}
    compose = Compose(plain_env() | local_bases)
    build_images(compose)
    ways = {"processes": as_processes, "containers": partial(in_containers, compose.env)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        embedded = timed(str(folder / "embedded"), "--workers", "2")[0]
        print(f"embedded: {embedded:.1f} s", flush=True)
        for way, time_job in ways.items():
            # Each run has a fresh stack, so that no step is found done.
            one, two = (time_job(folder / f"{way}-{workers}", workers) for workers in (1, 2))
            assert_same_dataset(folder / f"{way}-2", folder / "embedded")
            print(
                f"{way}: one worker {one:.1f} s, two {two:.1f} s; two are {one / two:.2f} times "
                f"as fast as one, and take {two / embedded:.2f} times the embedded time",
                flush=True,
            )


if __name__ == "__main__":
    main()
