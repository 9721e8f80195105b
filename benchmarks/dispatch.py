"""What the machinery costs: steps that only sleep, on real Redis and MinIO and 32 processes."""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from roomsight.stack.board import Board
from roomsight.stack.reconciler import Reconciler
from tests.servers.processes import TOY, Processes

PROCESSES = 32
STEP_SECONDS = 0.5


def cpu_seconds(processes: Processes) -> dict[str, float]:
    spent = {"reconciler": time.process_time()}
    for name, process in processes.named.items():
        top = psutil.Process(process.pid)
        spent[name] = sum(sum(one.cpu_times()[:2]) for one in (top, *top.children()))
    return spent


def main() -> None:
    sys.path.insert(0, str(TOY))
    from toy_service import Chores

    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        processes.redis()
        processes.minio()
        processes.roomsight("worker", "toy", concurrency=PROCESSES, log_level="warning")
        settings = processes.typed_settings()
        reconciler = Reconciler(settings.open_store(), Board(settings))
        processes.callback(reconciler.close)
        reconciler.start()

        def run(count: int) -> float:
            """Prints a line, and returns the CPU time of all parts per step."""
            before, started = cpu_seconds(processes), time.monotonic()
            job = reconciler.submit(
                "toy.chores", Chores(name=str(count), count=count, seconds=STEP_SECONDS)
            )
            while (job := reconciler.get(job.id)).state == "running":
                time.sleep(0.05)
            seconds = time.monotonic() - started
            assert (job.state, job.progress.done, job.set_aside) == ("succeeded", count, ())
            each = {
                name: 1000 * (now - before[name]) / count
                for name, now in cpu_seconds(processes).items()
            }
            parts = ", ".join(f"{name} {ms:.2f}" for name, ms in each.items())
            ideal = count * STEP_SECONDS / PROCESSES
            print(f"{count:>6} steps: {ideal / seconds:.1%} of ideal; CPU ms a step: {parts}")
            return sum(each.values())

        run(PROCESSES * 2)  # Every process makes its connections.
        small, large = run(1000), run(10_000)
        print(f"CPU per step at 10,000 is {large / small:.2f} of that at 1,000")


if __name__ == "__main__":
    main()
