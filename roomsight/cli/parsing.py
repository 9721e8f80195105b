"""Reading drawn answers."""

import argparse
from collections.abc import Callable
from importlib import import_module
from typing import Any

from roomsight.cli.building import add_build_action
from roomsight.cli.flags import Commands, add_command, add_model

_SOURCE = "a protocol's name, or a YAML file"
_JUDGE = "the vision model that reads the fallback's drawings"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "parse", "read drawn answers", "cases.jsonl --overlays")
    parser.add_argument(
        "cases", metavar="CASES", help="rows of id, protocol, source, answer and params"
    )
    parser.add_argument(
        "--out", metavar="DIR", help="for masks and overlays (default: CASES.parsed, beside it)"
    )
    parser.add_argument("--overlays", action="store_true", help="draw what was read in each")
    parser.add_argument("--workers", type=int, metavar="N", help="processes for a large file")
    add_model(parser, _JUDGE, "judge")
    parser.set_defaults(run=_later("parse"))

    family = add_command(
        commands,
        "protocols",
        "list, show, test and build drawing protocols",
        "list",
        is_client=False,
    )
    actions = family.add_subparsers(metavar="ACTION", required=True)
    add_protocol_actions(actions)
    add_build_action(actions)


def add_protocol_actions(actions: Commands) -> None:
    def add(name: str, does: str, example: str) -> argparse.ArgumentParser:
        parser = add_command(actions, name, does, example)
        parser.set_defaults(run=_later(f"{name}_protocols"))
        return parser

    listing = add("list", "list the installed protocols, or a file's", "")
    listing.add_argument("source", metavar="FILE", nargs="?")
    show = add("show", "show a protocol's prompt and hash; a file is type-checked", "trajectory")
    show.add_argument("source", metavar="PROTOCOL", help=_SOURCE)
    add("operators", "list what a YAML protocol may use", "").set_defaults(
        run=_later("list_operators")
    )
    test = add("test", "paint ideal answers, spoil them, and read them back", "out/demo")
    test.add_argument(
        "dataset", metavar="DIR", nargs="?", help="a dataset (default: a small new one)"
    )
    test.add_argument(
        "--protocol", action="append", default=[], help=f"{_SOURCE}; may be repeated (default: all)"
    )
    test.add_argument("--items", type=int, default=20, metavar="N", help="for each (default: 20)")
    add_model(test, _JUDGE, "judge")
    test.add_argument("--seed", type=int, default=0, metavar="S")
    test.add_argument(
        "--out", metavar="DIR", default="out/protocols", help="for the contact sheet (%(default)s)"
    )


def _later(name: str) -> Callable[..., int]:
    def run(**flags: Any) -> int:
        status: int = getattr(import_module("roomsight.cli.parsing_commands"), name)(**flags)
        return status

    return run
