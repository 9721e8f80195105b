"""`roomsight evaluate`: asking a model a benchmark."""

import argparse
from typing import Any

from roomsight.cli.flags import Commands, add_command, add_judge, add_model
from roomsight.cli.scoring import add_benchmark_flags, add_protocols


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        "evaluate",
        "ask a model a dataset or a published benchmark, and score it",
        "out --model oracle --out runs/oracle",
    )
    add_benchmark_flags(parser)
    parser.add_argument("--out", metavar="DIR", help="a new folder, or one to carry on")
    parser.add_argument("--dry-run", action="store_true", help="count the calls, and make none")
    parser.add_argument("--workers", metavar="N", type=int, help="local processes")

    asked = parser.add_argument_group("who answers, and how")
    add_model(asked, "the baseline oracle, random or majority, or a model")
    asked.add_argument(
        "--mode",
        choices=("text", "visual"),
        help="in words, or by drawing (text; with --protocols, visual)",
    )
    add_protocols(asked)
    asked.add_argument("--blind", action="store_true", help="withhold the pictures")
    for flag, does in (
        ("--frames", "frames to show of a video or a walk (default: the benchmark's)"),
        ("--max-pixels", "shrink each picture to this area"),
        ("--max-tokens", "the longest reply (default: the benchmark's)"),
    ):
        asked.add_argument(flag, metavar="N", type=int, help=does)
    add_judge(asked)
    _add_choosing(parser.add_argument_group("which questions"))
    parser.set_defaults(run=_evaluate)


def _add_choosing(group: "argparse._ActionsContainer") -> None:
    group.add_argument("--limit", metavar="N", type=int, help="so many in all, across the families")
    group.add_argument(
        "--seed", metavar="S", type=int, default=0, help="for --limit and the random baseline (0)"
    )
    for flag, name, does in (
        ("--split", "splits", "a dataset's train, val or test (default: all)"),
        ("--family", "families", "only these families or tasks"),
    ):
        group.add_argument(
            flag, dest=name, metavar="NAME", nargs="+", action="extend", default=[], help=does
        )
    group.add_argument(
        "--circular",
        action="store_true",
        help="ask every rotation of the options; all must be right",
    )


def _evaluate(
    as_json: bool,
    server: str | None,
    workers: int | None,
    dry_run: bool,
    out: str | None,
    **options: Any,
) -> int:
    from roomsight.cli import run_tables, score_tables
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client
    from roomsight.errors import InputError
    from roomsight.records.job import Progress

    if dry_run:
        with progress_display() as display:
            preview = Client(server, on_progress=display).preview_run(**options)
        score_tables.warn(preview.warnings)
        show(preview.model_dump(mode="json") if as_json else run_tables.of_preview(preview))
        return 0
    if not out:
        raise InputError("give --out DIR, or --dry-run")
    told: set[str] = set()
    with progress_display() as display:

        def on_progress(progress: Progress) -> None:
            told.update(progress.notices)
            display(progress)

        client = Client(server, workers=workers, on_progress=on_progress)
        run = client.evaluate(out=out, **options)
    overall = client.compare(run).runs[0].overall
    score_tables.warn(line for line in run_tables.warnings(run) if line not in told)
    show(run_tables.as_json(run, overall) if as_json else run_tables.of_run(run, overall))
    return 0
