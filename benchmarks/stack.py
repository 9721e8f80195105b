"""The reference job on one worker held to a core, on two workers, and embedded."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

import psutil

from benchmarks.generate import JOB
from infra.launch.compose import Compose
from infra.launch.images import build_images
from infra.launch.shell import run
from tests.servers.processes import Processes
from tests.stack.harness import assert_same_dataset, plain_env, project
from tests.support import ROOMSIGHT, free_port

WAYS = ("processes", "containers")
Way = Callable[[int], AbstractContextManager[str]]
"""Gives the address of a fresh stack with that many workers, once all of its parts are healthy."""


def one_core() -> int:
    return max(psutil.Process().cpu_affinity())


@contextmanager
def in_containers(env: dict[str, str], workers: int) -> Iterator[str]:
    with project(env, concurrency="1") as stack:
        stack.up("--scale", f"sim-worker={workers}")
        if workers == 1:
            run("docker", "update", "--cpuset-cpus", str(one_core()), stack.container("sim-worker"))
        yield stack.address


@contextmanager
def as_processes(workers: int) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        processes.redis()
        processes.minio()
        address = f"127.0.0.1:{free_port()}"
        processes.roomsight("serve", "all", listen=address)
        for _ in range(workers):
            processes.roomsight("worker", "sim", concurrency=1)
        if workers == 1:
            worker = psutil.Process(processes.named["worker"].pid)
            for process in (worker, *worker.children()):
                for thread in process.threads():
                    os.sched_setaffinity(thread.id, [one_core()])
        yield address


def timed(label: str, command: list[str]) -> float:
    """Prints a line. The machine's busy time shows whether anything else was running."""
    os.sync()  # Else this run would pay for writing the last one's files.
    before, started = psutil.cpu_times(), time.monotonic()
    done = subprocess.run(command, env=plain_env(), capture_output=True, text=True)
    seconds, after = time.monotonic() - started, psutil.cpu_times()
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    idle = (after.idle - before.idle) + (after.iowait - before.iowait)
    busy = seconds * psutil.cpu_count() - idle
    print(f"{label}: {seconds:.1f} s; cores busy {busy:.1f} s, idle {idle:.1f} s", flush=True)
    return seconds


def one_round(number: int, job: list[str], ways: dict[str, Way]) -> dict[str, tuple[float, float]]:
    """By way: how many times as fast two workers are as one, and their time over embedded."""
    seconds: dict[tuple[str, int], float] = {}
    # The machine drifts, so compared runs are next to each other, and the order turns round.
    runs = [(way, workers) for way in ways for workers in (1, 2)]
    runs[2:] = [("embedded", 2), *runs[:1:-1]]
    with tempfile.TemporaryDirectory() as name:
        for way, workers in runs if number % 2 else runs[::-1]:
            label = f"round {number}, {way}, {'one worker' if workers == 1 else 'two workers'}"
            out = Path(name, f"{way}-{workers}")
            command = [*ROOMSIGHT, *job, "--out", str(out)]
            if way == "embedded":
                seconds[way, workers] = timed(label, [*command, "--workers", "2"])
                continue
            with ways[way](workers) as address:
                seconds[way, workers] = timed(label, [*command, "--server", address])
            if workers == 1:
                shutil.rmtree(out)
        for way in ways:
            assert_same_dataset(Path(name, f"{way}-2"), Path(name, "embedded-2"))
    embedded = seconds["embedded", 2]
    return {way: (seconds[way, 1] / seconds[way, 2], seconds[way, 2] / embedded) for way in ways}


def report(title: str, speedup: float, slowdown: float) -> None:
    print(
        f"{title}: two workers are {speedup:.2f} times as fast as one (goal: 1.75), "
        f"and take {slowdown:.2f} times the embedded time (goal: 1.25 at most)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    parser.add_argument("--rounds", type=int, default=1, help="to take medians over")
    parser.add_argument("--job", nargs=argparse.REMAINDER, help="other flags for `generate`")
    arguments = parser.parse_args()
    job = ["generate", *arguments.job] if arguments.job else JOB
    ways: dict[str, Way] = {"processes": as_processes} if "processes" in arguments.ways else {}
    if "containers" in arguments.ways:
        local_bases = {"ROOMSIGHT_LOCAL_BASES": os.environ.get("ROOMSIGHT_LOCAL_BASES", "")}
        compose = Compose(plain_env() | local_bases)
        build_images(compose)
        ways["containers"] = partial(in_containers, compose.env)
    ratios = defaultdict(list)
    for number in range(1, arguments.rounds + 1):
        for way, pair in one_round(number, job, ways).items():
            report(f"round {number}, {way}", *pair)
            ratios[way].append(pair)
    if arguments.rounds > 1:
        for way, pairs in ratios.items():
            report(f"medians, {way}", *map(statistics.median, zip(*pairs, strict=True)))


if __name__ == "__main__":
    main()
