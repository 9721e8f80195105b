"""`roomsight suite`: several benchmarks and models, ending in one comparison."""

from pathlib import Path
from typing import Any

from roomsight.cli.flags import Commands, add_command, add_model


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        "suite",
        "build protocols for several benchmarks, evaluate several models, and compare them",
        "SAT RoboAfford --model vision --image-model editor oracle --out runs/suite",
    )
    parser.add_argument(
        "benchmarks", metavar="BENCHMARK", nargs="+", help="files, folders or hf:OWNER/NAME"
    )
    parser.add_argument("--out", metavar="DIR", required=True, help="new, or one to carry on")
    for flag, does in (("model", "answer in words"), ("image-model", "answer by drawing")):
        parser.add_argument(
            f"--{flag}",
            dest=f"{flag.replace('-', '_')}s",
            metavar="NAME",
            nargs="+",
            action="extend",
            default=[],
            help=f"the models or baselines that {does}",
        )
        parser.add_argument(f"--{flag}-url", metavar="URL", help="an endpoint that serves them")
    add_model(parser, "maps unknown layouts, and plans tasks", "planner")
    add_model(parser, "a vision model, for drawings that no fixed reader can read", "judge")
    parser.add_argument(
        "--rebuild", action="store_true", help="build protocols even where a ready set is shipped"
    )
    parser.add_argument("--limit", metavar="N", type=int, help="questions of each benchmark")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="for --limit (0)")
    parser.add_argument("--workers", metavar="N", type=int, help="local processes")
    parser.set_defaults(run=_suite)


def _suite(as_json: bool, server: str | None, workers: int | None, **options: Any) -> int:
    from roomsight.cli.display import progress_display, show
    from roomsight.cli.score_tables import warn
    from roomsight.client import Client
    from roomsight.pages.report import REPORT_FILE
    from roomsight.pages.suite import overview

    with progress_display() as on_progress:
        found = Client(server, workers=workers, on_progress=on_progress).suite(**options)
    show(found.model_dump(mode="json") if as_json else overview(found).as_text())
    warn([*found.faults, f"Report: {Path(options['out'], REPORT_FILE)}"])
    return 1 if found.faults else 0
