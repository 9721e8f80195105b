"""`roomsight protocols build`: making a benchmark answerable by drawing."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

from roomsight.cli.flags import Commands, add_command, add_model


def add_build_action(actions: Commands) -> None:
    example = "my-benchmark --model planner --out protocols/mine"
    does = "make a benchmark answerable by drawing, and freeze its protocols"
    parser = add_command(actions, "build", does, example)
    parser.add_argument(
        "source", metavar="SOURCE", help="a benchmark's file or folder, or hf:OWNER/NAME"
    )
    parser.add_argument("--out", metavar="DIR", required=True, help="new, or one to carry on")
    add_model(parser, "maps an unknown layout, and plans each task")
    add_model(parser, "draws the trial's pictures", "image-model")
    add_model(parser, "the vision model that reads the fallback's trial", "judge")
    parser.add_argument(
        "--start",
        metavar="SET",
        help="a mapping and protocols to try first: a set, an edited copy or a ready one's name",
    )
    parser.add_argument(
        "--format", metavar="NAME", help="its layout (default: detected); mapped uses no reader"
    )
    parser.add_argument("--media", metavar="DIR", help="another folder with its pictures and masks")
    parser.add_argument("--workers", metavar="N", type=int, help="local processes")
    parser.set_defaults(run=_build)


def _build(as_json: bool, server: str | None, workers: int | None, **options: Any) -> int:
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client

    with progress_display() as on_progress:
        client = Client(server, workers=workers, on_progress=on_progress)
        frozen = client.build_protocols(**options)
    for task in frozen.tasks:
        row = {"task": task.task, "status": task.status, "protocol": task.protocol or None}
        told = f"{task.task}: {task.status} {task.protocol}".strip()
        show(row | {"reason": task.reason} if as_json else f"{told}\n  {task.reason}")
    counts = Counter(task.status for task in frozen.tasks)
    summary = ", ".join(f"{status} {count}" for status, count in counts.items())
    where = f"Frozen as {frozen.hash[:16]}; see {Path(options['out'], 'report.html')}"
    print(f"In all: {summary}. {where if frozen.hash else 'Nothing was written.'}", file=sys.stderr)
    return 1 if counts["failed"] and not any(task.definition for task in frozen.tasks) else 0
