"""The reference job, and timing a job: the share of each stage, and peak memory per process."""

import contextlib
import os
import subprocess
import sys
import time
from collections import Counter

import psutil

JOB = ["generate", "--houses", "20", "--items", "2000"]


def timed(out: str, *flags: str) -> tuple[float, float, Counter[str]]:
    """Seconds, the largest resident size of any one process in MB, and seconds by stage."""
    command = [sys.executable, "-m", "roomsight", *JOB, "--out", out, *flags]
    started = last = time.monotonic()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    os.set_blocking(process.stderr.fileno(), False)
    peak, stages = 0, Counter[str]()
    family, listed = [process], started
    while process.poll() is None:
        time.sleep(0.1)
        with contextlib.suppress(psutil.Error):
            # Listing children reads every process on the machine, which would slow the job.
            if "--server" not in flags and time.monotonic() - listed > 2:
                family, listed = [process, *process.children(recursive=True)], time.monotonic()
            peak = max(peak, *(one.memory_info().rss for one in family))
        for line in process.stderr.readlines():
            now = time.monotonic()
            stages[line.partition(":")[0]] += now - last
            last = now
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return time.monotonic() - started, peak / 1e6, stages
