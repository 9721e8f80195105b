"""The reference job, embedded: its time, the share of each stage, and peak memory per process."""

import contextlib
import os
import subprocess
import sys
import tempfile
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak_mb, stages = timed(folder, "--workers", "2")
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", "roomsight", "verify", folder], check=True)
        verifying = time.monotonic() - started
    print(f"2,000 items, 20 houses: {seconds:.0f} s, {seconds / 120:.2f} of the 120 s goal")
    print(f"largest process: {peak_mb:.0f} MB, {peak_mb / 1000:.2f} of the 1 GB goal")
    print(", ".join(f"{stage} {spent / seconds:.0%}" for stage, spent in stages.most_common(5)))
    print(f"verify: {verifying / seconds:.2f} of the time to generate")


if __name__ == "__main__":
    main()
