"""Scoring saved replies, and auditing a benchmark's text."""

import argparse
from typing import Any

from roomsight.cli.flags import Commands, add_command, add_judge

_FORMATS = (
    "roomsight, spatialgen-bench, provise, vsi-bench, mmsi-bench, space-10, viewspatial, "
    "osr-bench, embspatial, omnispatial, q-spatial, robospatial, sat or roboafford"
)


def add_commands(commands: Commands) -> None:
    score = add_command(
        commands,
        "score",
        "score saved replies on a dataset or a published benchmark",
        "out --predictions replies.jsonl",
    )
    add_benchmark_flags(score)
    score.add_argument(
        "--predictions",
        metavar="PATH",
        required=True,
        help="rows of id and reply, or of id and drawing; a folder of drawings; or a run's folder",
    )
    score.add_argument(
        "--split",
        dest="splits",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="a dataset's train, val or test (default: those that the replies are for)",
    )
    score.add_argument(
        "--circular",
        action="store_true",
        help="every rotation of the options must be right; their ids are ID#1, ID#2 and so on",
    )
    score.add_argument(
        "--per-item", metavar="FILE", help="write each item's score to this new file"
    )
    score.add_argument("--out", metavar="DIR", help="also write them as a run, with its report")
    add_protocols(score)
    add_judge(score)
    score.set_defaults(run=_score)

    audit = add_command(
        commands, "audit", "see how much a benchmark's text gives away", "questions.jsonl"
    )
    add_benchmark_flags(audit, media=False)
    audit.set_defaults(run=_audit)


def add_benchmark_flags(parser: argparse.ArgumentParser, media: bool = True) -> None:
    parser.add_argument(
        "benchmark",
        metavar="BENCHMARK",
        help="a dataset folder, a benchmark's own file or folder, or hf:OWNER/NAME",
    )
    parser.add_argument(
        "--format", metavar="NAME", help=f"its layout (default: detected): {_FORMATS}"
    )
    if media:
        parser.add_argument(
            "--media", metavar="DIR", help="another folder with its pictures and masks"
        )


def add_protocols(group: "argparse._ActionsContainer") -> None:
    group.add_argument(
        "--protocols",
        metavar="DIR",
        help="a set that `protocols build` froze, or the name of a layout that has a ready one",
    )


def _score(as_json: bool, server: str | None, per_item: str | None, **options: Any) -> int:
    from contextlib import ExitStack
    from pathlib import Path

    from roomsight.cli import score_tables
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client
    from roomsight.errors import InputError
    from roomsight.store.folder import replacing

    if per_item and Path(per_item).exists():
        raise InputError(f"{per_item}: already exists; --per-item writes a new file")
    if (
        per_item
        and (out := options["out"])
        and Path(per_item).resolve().is_relative_to(Path(out).resolve())
    ):
        raise InputError(f"{per_item}: is inside --out, whose items.jsonl holds the same scores")
    with progress_display() as on_progress, ExitStack() as stack:
        if per_item:
            try:
                draft = stack.enter_context(replacing(Path(per_item)))
                file = stack.enter_context(draft.open("w", encoding="utf-8"))
            except OSError as error:
                raise InputError(f"{per_item}: cannot be written ({error.strerror})") from None
            options["on_item"] = lambda score: print(score.model_dump_json(), file=file)
        summary = Client(server, on_progress=on_progress).score(**options)
    score_tables.warn(score_tables.warnings(summary))
    show(summary.as_json() if as_json else score_tables.of_scores(summary))
    return 0


def _audit(as_json: bool, server: str | None, **options: Any) -> int:
    from roomsight.cli import score_tables
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client

    with progress_display() as on_progress:
        summary = Client(server, on_progress=on_progress).audit(**options)
    score_tables.warn(summary.notes)
    show(summary.model_dump(mode="json") if as_json else score_tables.of_audit(summary))
    return 0
