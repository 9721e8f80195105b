"""`roomsight improve` and `roomsight label`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roomsight.cli import training
from roomsight.cli.flags import Commands, add_command, add_model, add_paths

if TYPE_CHECKING:
    from roomsight.comparing.records import Figure


def add_commands(commands: Commands) -> None:
    _add_improve(commands)
    _add_label(commands)


def _add_improve(commands: Commands) -> None:
    parser = add_command(
        commands,
        "improve",
        "tune a model in rounds, on new data for the families that it does worst",
        "out/data --model Qwen/Qwen2.5-VL-3B-Instruct --rounds 3 --out out/improved",
    )
    parser.set_defaults(run=_improve)
    _add_folders(parser, "a dataset: its val houses steer, and its test houses measure")
    parser.add_argument(
        "--model", metavar="NAME", required=True, help="a Hugging Face id, a folder or an adapter"
    )
    parser.add_argument("--rounds", metavar="N", type=int, default=2, help="raise it to go on (2)")
    parser.add_argument("--seed", metavar="S", type=int, help="for new houses and training (0)")
    parser.add_argument(
        "--merge", action="store_true", default=None, help="also write each round's whole model"
    )

    data = parser.add_argument_group("each round's new data, filmed as the dataset was")
    data.add_argument("--items", metavar="N", type=int, help="default: 1000")
    data.add_argument("--houses", metavar="N", type=int, help="default: 20")
    add_paths(data, "--scenes", "take unused houses from these, in place of generating them")
    data.add_argument("--asset-sizes", metavar="FILE", help="exact sizes for those houses")
    data.add_argument("--exemplars", metavar="FILE", help="those that the dataset was made from")
    add_paths(data, "--programs", "default: the dataset's")
    data.add_argument("--answers", choices=("short", "named", "worked"), help="as for train")

    asking = parser.add_argument_group("asking")
    for split in ("val", "test"):
        does = f"so many {split} questions (default: all)"
        asking.add_argument(f"--{split}-items", metavar="N", type=int, help=does)
    _add_showing(asking)
    training.add_tuning(parser)
    training.add_running(parser)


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


def _improve(
    as_json: bool, server: str | None, workers: int | None, out: str, **options: Any
) -> int:
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client
    from roomsight.improving import tables
    from roomsight.improving.report import report_of

    with progress_display() as display:
        found = Client(server, workers=workers, on_progress=display).improve(out=out, **options)
    best, report = found.best, report_of(Path(out))
    adapter = best.adapter and str(Path(out) / best.adapter)
    if as_json:
        places = {"best": best.number, "adapter": adapter, "out": out, "report": str(report)}
        show(found.model_dump(mode="json") | places)
        return 0
    rounds = tables.by_round(found)
    lines = [tables.families_by_round(found).as_text(), "", rounds.as_text(), rounds.note, ""]
    if gain := found.rounds[-1].gain:
        lines.append(f"Last round's gain: {gain.points:+.1f}{_interval(gain.low, gain.high)}.")
    lines.append(f"Best on val: round {best.number}, {adapter or 'the model as it was given'}")
    show("\n".join([*lines, f"Report: {report}"]))
    return 0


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
    return f", or {one.score:.1f}%{_interval(one.low, one.high)}" if one else ""


def _interval(low: float | None, high: float | None) -> str:
    return "" if low is None else f" (95% interval by house: {low:.1f} to {high:.1f})"
