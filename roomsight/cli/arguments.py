"""Commands and flags. This imports nothing heavy, so that help is instant."""

import argparse

from roomsight._version import __version__
from roomsight.cameras import CAMERAS
from roomsight.cli import (
    comparing,
    doctor,
    evaluating,
    exporting,
    improving,
    models,
    parsing,
    scenes,
    scoring,
    suite,
    synthesis,
    training,
)
from roomsight.cli.flags import Commands, add_command, add_paths

_SERVICES = "sim, llm, agents, parser, eval"
_PROGRAMS = "your question and camera programs: files or folders. They run in the sandbox"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roomsight",
        description="Spatial question-answer datasets whose answers are computed from geometry.",
        epilog="example: roomsight generate --houses 6 --items 300 --out out/demo",
    )
    parser.add_argument("--version", action="version", version=f"roomsight {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_generate(commands)
    _add_solve(commands)
    verify = add_command(commands, "verify", "recheck every item of a dataset", "out/demo")
    verify.add_argument("dataset", metavar="DIR")
    judging = (parsing, evaluating, scoring, comparing, suite)
    for family in (scenes, synthesis, *judging, exporting, training, improving, models):
        family.add_commands(commands)
    doctor.add_commands(commands)
    _add_assets(commands)
    _add_jobs(commands)
    for name, does, names in (
        ("serve", "run a gRPC server of the stack", f"jobs, {_SERVICES}, or all on one port"),
        ("worker", "run a service's steps from the stack's queue", _SERVICES),
    ):
        process = add_command(commands, name, does, "sim", is_client=False)
        process.add_argument(
            "name", metavar="NAME", help=f"{names}. Set up by ROOMSIGHT_* variables"
        )
    return parser


def _add_generate(commands: Commands) -> None:
    parser = add_command(
        commands,
        "generate",
        "make a dataset, or finish an interrupted one",
        "--exemplars questions.csv --scenes houses.jsonl.gz --max-scenes 50 --out out/mine",
    )
    parser.add_argument(
        "--out", metavar="DIR", help="a new or empty folder (needed unless --dry-run)"
    )
    parser.add_argument("--items", type=int, metavar="N", help="how many (default: 1000)")
    parser.add_argument(
        "--seed", type=int, metavar="S", help="default: 0, or with --focus a fresh one"
    )
    parser.add_argument(
        "--splits", metavar="FILE", help="each house's split (default: by its hash)"
    )

    questions = parser.add_argument_group("questions (default: --like vsi-bench)")
    questions.add_argument(
        "--exemplars",
        metavar="FILE",
        help="JSON, JSON Lines, CSV, .xlsx, YAML, Parquet or Q:/A: text",
    )
    add_paths(questions, "--programs", _PROGRAMS)
    questions.add_argument(
        "--like",
        metavar="NAME",
        help="a benchmark's kinds: vsi-bench, mmsi-bench, space-10, viewspatial, osr-bench, "
        "spatialgen or all; or a set that another package adds",
    )
    questions.add_argument(
        "--focus",
        metavar="RUN",
        help="an evaluation: make its families, more of the weak ones, in houses new to it",
    )

    houses = parser.add_argument_group("houses (default: --houses 20)")
    source = houses.add_mutually_exclusive_group()
    source.add_argument("--houses", type=int, metavar="N", help="generate this many")
    add_paths(source, "--scenes", scenes.SOURCES)
    houses.add_argument("--max-scenes", type=int, metavar="N", help="read only the first N houses")
    scenes.add_reading(houses)
    add_paths(houses, "--avoid", "datasets whose houses are not to be used")

    pictures = parser.add_argument_group("pictures")
    pictures.add_argument(
        "--camera",
        choices=CAMERAS,
        metavar="NAME",
        help=f"for questions with no camera of their own: {', '.join(CAMERAS)} (default: walk)",
    )
    pictures.add_argument(
        "--capture",
        metavar="TEXT",
        help="in place of --camera: in words, or a camera program's file",
    )
    pictures.add_argument(
        "--scope",
        choices=("auto", "house", "room"),
        help="what one clip films (default: a small house whole, a large one by room)",
    )
    pictures.add_argument("--frames", type=int, metavar="N", help="per clip (default: 32)")
    pictures.add_argument("--width", type=int, metavar="PX", help="default: 640")
    pictures.add_argument("--height", type=int, metavar="PX", help="default: 480")
    pictures.add_argument(
        "--overlap", type=float, metavar="SHARE", help="between paired views (default: 0.35)"
    )
    pictures.add_argument(
        "--assets", metavar="NAME", help="real models: sweethome3d, or a library that you added"
    )
    pictures.add_argument("--video", action="store_true", help="also write clips as MP4")
    pictures.add_argument(
        "--renderer", metavar="NAME", help="gl, embree or habitat (default: gl if it works)"
    )

    synthesis.add_team(parser)

    running = parser.add_argument_group("running")
    running.add_argument("--workers", type=int, metavar="N", help="default: one per usable core")
    running.add_argument(
        "--reuse", metavar="DIR", help="start from an earlier folder's finished steps"
    )
    running.add_argument("--dry-run", action="store_true", help="estimate yield, time and disk")
    running.add_argument("--detach", action="store_true", help="with --server: submit, and return")


def _add_assets(commands: Commands) -> None:
    does = "manage this machine's libraries of real models"
    parser = add_command(commands, "assets", does, "add models/ --name mine", is_client=False)
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, does: str, example: str) -> argparse.ArgumentParser:
        own = add_command(actions, name, does, example, is_client=False)
        own.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
        return own

    add = action("add", "make a library from .sh3f files, or GLB files with a catalogue", "models/")
    add.add_argument("paths", metavar="PATH", nargs="+", help="a .sh3f, a catalogue, or a folder")
    add.add_argument("--name", metavar="NAME", help="default: from the file or folder")
    listing = action("list", "list the libraries, or one's models and what it left out", "")
    listing.add_argument("name", metavar="NAME", nargs="?")
    action("remove", "remove a library that was added", "mine").add_argument("name", metavar="NAME")
    sheet = action(
        "sheet", "draw a contact sheet of a library, or of the built-in furniture", "mine"
    )
    sheet.add_argument("name", metavar="NAME", nargs="?")
    sheet.add_argument("--out", metavar="FILE", help="a new .png or .jpg (default: NAME.png)")
    sheet.add_argument(
        "--category",
        dest="categories",
        action="append",
        metavar="NAME",
        help="only this; repeatable",
    )


def _add_jobs(commands: Commands) -> None:
    does = "manage a stack's jobs (default server: localhost)"
    parser = add_command(commands, "jobs", does, "download ID --out out/mine")
    actions = ("list", "get", "watch", "cancel", "resume", "download")
    parser.add_argument("action", nargs="?", choices=actions, default="list")
    parser.add_argument("job_id", metavar="ID", nargs="?")
    parser.add_argument("--out", metavar="DIR", help="for download: a new or empty folder")


def _add_solve(commands: Commands) -> None:
    parser = add_command(
        commands,
        "solve",
        "answer existing questions from geometry, a JSON line each",
        "questions.jsonl --scenes boxes.json",
    )
    parser.add_argument("questions", metavar="QUESTIONS", help="any format that --exemplars takes")
    add_paths(parser, "--scenes", "houses, VSI-Bench box files or a dataset", required=True)
    parser.add_argument("--asset-sizes", metavar="FILE", help=scenes.ASSET_SIZES)
    add_paths(parser, "--programs", _PROGRAMS)
