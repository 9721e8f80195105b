"""What each command does. Each takes its flags by name and returns the exit status."""

import json
import sys
from collections.abc import Callable
from typing import Any

from roomsight.cli import summaries
from roomsight.cli.display import printable, progress_display
from roomsight.client import Client
from roomsight.errors import InputError
from roomsight.jobs.pool import available_cores


def generate(
    out: str | None,
    reuse: str | None,
    workers: int | None,
    dry_run: bool,
    as_json: bool,
    **options: Any,
) -> int:
    if dry_run:
        client = Client(workers=workers)
        print("Trying a few houses...", file=sys.stderr)
        estimate = client.estimate(**options)
        workers = workers or available_cores()
        seconds = round(estimate.cpu_seconds / min(workers, available_cores()), 1)
        if as_json:
            print(json.dumps({**estimate.model_dump(), "workers": workers, "seconds": seconds}))
        else:
            print(printable(summaries.of_estimate(estimate, workers, seconds)))
        return 0
    if not out:
        raise InputError("--out DIR is needed")
    with progress_display() as on_progress:
        dataset = Client(workers=workers, on_progress=on_progress).generate(
            out, reuse=reuse, **options
        )
    if as_json:
        places = {"out": str(dataset.path), "report": str(dataset.report), "items": len(dataset)}
        print(json.dumps({**places, **dataset.manifest.model_dump()}))
    else:
        print(printable(summaries.of_dataset(dataset)))
    for warning in summaries.warnings(dataset.manifest):
        print(printable(warning), file=sys.stderr)
    return 0


def solve(questions: str, scenes: list[str], as_json: bool, **options: Any) -> int:
    """Always prints JSON lines; `--json` is taken for uniformity."""
    with progress_display() as on_progress:
        solutions = Client(on_progress=on_progress).solve(questions, scenes, **options)
    for solution in solutions:
        print(json.dumps({"id": None, "answer": None, **solution.model_dump(exclude_none=True)}))
    answered = sum(solution.answer is not None for solution in solutions)
    print(f"Answered {answered} of {len(solutions)}.", file=sys.stderr)
    return 0


def verify(dataset: str, as_json: bool) -> int:
    with progress_display() as on_progress:
        verdict = Client(on_progress=on_progress).verify(dataset)
    if as_json:
        print(json.dumps({"ok": not verdict.faults, **verdict.model_dump()}))
    else:
        print(printable(summaries.of_verdict(verdict)))
    return 1 if verdict.faults else 0


COMMANDS: dict[str, Callable[..., int]] = {"generate": generate, "solve": solve, "verify": verify}
