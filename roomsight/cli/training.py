"""`roomsight train`: fine-tuning a model."""

import argparse
from typing import TYPE_CHECKING, Any

from roomsight.cli.flags import Commands, add_command
from roomsight.training.recipes import RECIPES

if TYPE_CHECKING:
    from roomsight.training.result import Training


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands,
        "train",
        "tune a vision model with LoRA, and report on test houses before and after",
        "out/data --model Qwen/Qwen2.5-VL-3B-Instruct --out out/tuned",
    )
    parser.add_argument("datasets", metavar="DIR", nargs="+", help="their train splits are used")
    parser.add_argument(
        "--out", metavar="DIR", required=True, help="a new folder, or one to carry on"
    )
    parser.add_argument(
        "--model", metavar="NAME", help="a Hugging Face id, a folder, or an adapter to go on from"
    )
    parser.add_argument("--recipe", choices=RECIPES, help="ready settings, which flags override")
    _switch(parser, "--merge", "also write a whole model, which vLLM serves")

    data = parser.add_argument_group("what it learns from")
    _number(data, "--items", "so many, at random (default: all)")
    data.add_argument(
        "--family", dest="families", metavar="NAME", nargs="+", action="extend", help="only these"
    )
    data.add_argument(
        "--answers",
        choices=("short", "named", "worked"),
        help="an option's letter, its words, or the working and then the letter (short)",
    )
    data.add_argument("--labels", metavar="FILE", help="a model's answers, in place of geometry's")
    _number(data, "--frames", "frames to show of a walk (default: all)")
    _number(data, "--max-pixels", "shrink each picture to this area")

    tuning = add_tuning(parser)
    tuning.add_argument("--seeds", metavar="S", type=int, nargs="+", help="an adapter each (0)")

    report = parser.add_argument_group("the report")
    report.add_argument("--test", metavar="DIR", help="a dataset whose test split is asked")
    _number(report, "--test-items", "so many of it, or 0 for no report (default: all)")
    _number(report, "--max-tokens", "the longest reply (256)")
    _switch(report, "--control", "also tune an adapter on the same text without pictures")

    add_running(parser)
    parser.set_defaults(run=_train)


def add_tuning(parser: argparse.ArgumentParser) -> "argparse._ActionsContainer":
    tuning = parser.add_argument_group("how it learns")
    tuning.add_argument("--epochs", metavar="X", type=float, help="passes over the items (1)")
    _number(tuning, "--steps", "in place of --epochs")
    _number(tuning, "--batch", "items a step, over all processes (16)")
    tuning.add_argument("--learning-rate", metavar="X", type=float, help="at its peak (0.0001)")
    _number(tuning, "--rank", "of the adapter (16)")
    _switch(tuning, "--tune-vision", "adapt the vision tower too")
    return tuning


def add_running(parser: argparse.ArgumentParser) -> None:
    running = parser.add_argument_group("running")
    running.add_argument(
        "--precision", choices=("auto", "bf16", "fp32"), help="default: bf16 on a GPU that has it"
    )
    _switch(running, "--gradient-checkpointing", "use less memory, and more time")
    _number(running, "--checkpoint-steps", "steps between checkpoints (25)")
    _number(running, "--processes", "default: one for each GPU, or else one")
    _number(running, "--threads", "for each process (default: its share of the cores)")


def _number(group: "argparse._ActionsContainer", flag: str, does: str) -> None:
    group.add_argument(flag, metavar="N", type=int, help=does)


def _switch(group: "argparse._ActionsContainer", flag: str, does: str) -> None:
    group.add_argument(flag, action="store_true", default=None, help=does)


def _train(as_json: bool, server: str | None, **options: Any) -> int:
    from roomsight.cli.display import progress_display, show
    from roomsight.client import Client

    with progress_display() as display:
        training = Client(server, on_progress=display).train(**options)
    places = {"adapter": training.adapter, "merged": training.merged, "report": training.report}
    if as_json:
        paths = {name: path and str(path) for name, path in places.items()}
        show(training.record.model_dump(mode="json") | paths)
    else:
        paths_told = [f"{name.capitalize()}: {path}" for name, path in places.items() if path]
        show("\n".join([*as_lines(training), *paths_told]))
    return 0


def as_lines(training: "Training") -> list[str]:
    record = training.record
    kind = "model-labelled items" if record.settings.model_labelled else "items"
    lines = [f"{record.settings.model}: {record.steps:,} steps on {record.examples:,} {kind}."]
    if not record.scores:
        return lines
    lines += [f"Tested on {record.questions:,} items of {record.test_houses:,} unseen houses.", ""]
    tested = record.scores.values()
    rows = [["", *record.scores]]
    for family in next(iter(tested)).by_family:
        rows.append([family, *(f"{one.by_family[family].score:.1f}" for one in tested)])
    rows.append(["overall", *(f"{one.overall.score:.1f}" for one in tested)])
    rows.append(["95% interval", *(_span(one.overall.low, one.overall.high) for one in tested)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        lines.append("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))
    lines.append("")
    for name, gain in record.gains.items():
        lines.append(f"tuned less {name}: {gain.points:+.1f} ({_span(gain.low, gain.high)})")
    if spread := record.spread:
        lines.append(
            f"Over {spread.seeds} seeds: mean {spread.mean:.1f}, "
            f"standard deviation {spread.standard_deviation:.1f}."
        )
    return lines


def _span(low: float | None, high: float | None) -> str:
    return "no interval" if low is None else f"{low:.1f} to {high:.1f}"
