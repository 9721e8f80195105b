"""The paper's 10,000 items on two workers and on one, and ten times as many.

python -m benchmarks.scale [two | one] [verify] [tenfold]

The run on two workers is always made, and with no names so are the rest.
`tenfold` needs 12 GB of disk.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from benchmarks.generate import timed

HOUSES, ITEMS, GOAL_S = 100, 10_000, 300


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run(folder, workers, times=1):
    sizes = ["--houses", str(times * HOUSES), "--items", str(times * ITEMS)]
    seconds, peak_mb, stages = timed(folder, *sizes, "--workers", str(workers))
    shares = ", ".join(f"{stage} {spent / seconds:.0%}" for stage, spent in stages.most_common(6))
    print(f"{times * ITEMS:,} items on {workers}: {seconds:.0f} s, {peak_mb:.0f} MB; {shares}")
    return seconds


def main(parts):
    with tempfile.TemporaryDirectory() as folder:
        two = run(folder, 2)
        print(f"{two / GOAL_S:.2f} of the {GOAL_S} s goal", flush=True)
        if "verify" in parts:
            started = time.monotonic()
            subprocess.run([sys.executable, "-m", "roomsight", "verify", folder], check=True)
            print(f"verify: {(time.monotonic() - started) / two:.2f} of the time to generate")
    if "one" in parts:
        with tempfile.TemporaryDirectory() as folder, one_core():
            print(f"two workers are {run(folder, 1) / two:.2f} times as fast (goal: 1.75)")
    if "tenfold" in parts:
        with tempfile.TemporaryDirectory() as folder:
            print(f"it takes {run(folder, 2, 10) / two:.1f} times as long (goal: 11 at most)")


if __name__ == "__main__":
    main(sys.argv[1:] or ["one", "verify", "tenfold"])
