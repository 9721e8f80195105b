"""`roomsight improve` and `roomsight label`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roomsight.cli.flags import Commands, add_command, add_model

if TYPE_CHECKING:
    from roomsight.comparing.records import Figure


def add_commands(commands: Commands) -> None:
    _add_label(commands)


def _add_label(commands: Commands) -> None:
    parser = add_command(
        commands,
        "label",
        "have a vision model label a dataset, and count where geometry disagrees",
        "out/demo --model vision --out out/labels",
    )
    parser.set_defaults(run=_label)
    _add_folders(parser, "a dataset")
    add_model(parser, "the model that labels")
    parser.add_argument("--limit", metavar="N", type=int, help="so many, across the families")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="for --limit (0)")
    for flag, name, does in (
        ("--split", "splits", "train, val or test (default: all)"),
        ("--family", "families", "only these families"),
    ):
        parser.add_argument(
            flag, dest=name, metavar="NAME", nargs="+", action="extend", default=[], help=does
        )
    _add_showing(parser)


def _add_folders(parser: argparse.ArgumentParser, dataset: str) -> None:
    parser.add_argument("dataset", metavar="DIR", help=dataset)
    parser.add_argument(
        "--out", metavar="DIR", required=True, help="a new folder, or one to carry on"
    )
    parser.add_argument("--workers", metavar="N", type=int, help="local processes")


def _add_showing(group: "argparse._ActionsContainer") -> None:
    for flag, does in (
        ("--frames", "frames to show of a walk (default: all)"),
        ("--max-pixels", "shrink each picture to this area"),
        ("--max-tokens", "the longest reply (256)"),
    ):
        group.add_argument(flag, metavar="N", type=int, help=does)


def _label(as_json: bool, server: str | None, workers: int | None, out: str, **options: Any) -> int:
    from roomsight.cli import run_tables, score_tables
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client
    from roomsight.improving import tables
    from roomsight.improving.records import LABELS_FILE
    from roomsight.run import Run

    with progress_display() as display:
        found = Client(server, workers=workers, on_progress=display).label(out=out, **options)
    score_tables.warn(run_tables.warnings(Run(out)))
    labels, overall = Path(out) / LABELS_FILE, found.overall
    if as_json:
        show(found.model_dump(mode="json") | {"out": out, "labels": str(labels)})
        return 0
    read = overall.agreeing + overall.disagreeing
    lines = [
        tables.of_agreement(found).as_text(),
        "",
        f"Labels that disagree with geometry: {overall.disagreeing:,} of {read:,} read"
        f"{_share(overall.disagreement)}.",
        f"Replies with no single answer: {overall.unreadable:,} of {read + overall.unreadable:,}"
        f"{_share(overall.unreadable_share)}.",
        f"Model-labelled answers: {labels}",
    ]
    show("\n".join(lines))
    return 0


def _share(one: "Figure | None") -> str:
    if one is None:
        return ""
    interval = (
        "" if one.low is None else f" (95% interval by house: {one.low:.1f} to {one.high:.1f})"
    )
    return f", or {one.score:.1f}%{interval}"
