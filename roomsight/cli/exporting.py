"""Exporting datasets to other tools' formats."""

from typing import Any

from roomsight.cli.flags import Commands, add_command

_FORMATS = (
    "hub, parquet, llama-factory, ms-swift, trl, qwen-vl, lmms-eval, vlmevalkit, provise, "
    "image-edit, or one that another package adds"
)


def add_commands(commands: Commands) -> None:
    does = "write datasets in the format of a trainer, an evaluation tool or the Hugging Face Hub"
    parser = add_command(commands, "export", does, "out/demo --format trl --out out/trl")
    parser.add_argument("datasets", metavar="DIR", nargs="+", help="folders that generate wrote")
    parser.add_argument("--format", metavar="NAME", required=True, help=_FORMATS)
    parser.add_argument("--out", metavar="DIR", required=True, help="a new or empty folder")

    which = parser.add_argument_group("which items")
    for flag, name, about in (
        ("--split", "splits", "train, val or test (default: all)"),
        ("--family", "families", "names, patterns such as 'object_*', or benchmarks: vsi-bench"),
        ("--source", "sources", "where the houses are from, such as roomsight or procthor"),
    ):
        which.add_argument(
            flag, dest=name, metavar="NAME", nargs="+", action="extend", default=[], help=about
        )
    which.add_argument(
        "--limit",
        metavar="N",
        type=int,
        help="so many in all; splits and families keep their shares",
    )
    which.add_argument("--seed", metavar="S", type=int, default=0, help="for --limit (0)")

    form = parser.add_argument_group("in what form")
    form.add_argument(
        "--answers",
        choices=["short", "worked"],
        default="short",
        help="worked ones give the reasoning first (default: short)",
    )
    form.add_argument(
        "--points",
        choices=["0-1", "0-1000", "pixels"],
        default="0-1",
        help="the scale in which places are asked for and given (default: 0-1)",
    )
    form.add_argument("--video", action="store_true", help="an item's MP4 in place of its frames")

    control = parser.add_argument_group("to compare a model's labels with geometry's")
    control.add_argument(
        "--labels",
        metavar="FILE",
        help="from `roomsight label`: its answers, in the training split",
    )
    control.add_argument(
        "--items-of",
        metavar="FILE",
        help="the same items as --labels FILE, with geometry's answers",
    )
    parser.set_defaults(run=_export)


def _export(server: str | None, as_json: bool, **options: Any) -> int:
    import shlex

    from roomsight.cli.display import progress_display, show
    from roomsight.cli.score_tables import warn
    from roomsight.client import Client

    with progress_display() as on_progress:
        summary = Client(server, on_progress=on_progress).export(**options)
    warn(summary.notes)
    if as_json:
        show(summary.model_dump(mode="json"))
        return 0
    splits = ", ".join(f"{split} {count:,}" for split, count in summary.by_split.items())
    show(f"{summary.items:,} items ({splits}) of {summary.scenes:,} houses.")
    if summary.model_labelled:
        show(f"The training split is model-labelled, by {', '.join(summary.model_labelled)}.")
    show(f"To use it:\n\ncd {shlex.quote(options['out'])}\n{summary.usage}")
    return 0
