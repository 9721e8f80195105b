"""Flags that several commands share. This imports nothing heavy, so that help is instant."""

import argparse
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction

_SERVER = "a stack to use: HOST, HOST:PORT or grpcs://HOST:PORT. Its token is ROOMSIGHT_TOKEN"


def add_command(
    commands: Commands, name: str, does: str, example: str, is_client: bool = True
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name,
        help=does,
        description=f"{does[0].upper()}{does[1:]}.",
        allow_abbrev=False,
    )
    parser.epilog = f"example: {parser.prog} {example}".rstrip()
    if is_client:
        parser.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
        parser.add_argument("--server", metavar="HOST", help=_SERVER)
    return parser


def add_paths(
    group: "argparse._ActionsContainer", flag: str, does: str, required: bool = False
) -> None:
    group.add_argument(
        flag, metavar="PATH", nargs="+", action="extend", help=does, required=required
    )


def add_model(group: "argparse._ActionsContainer", does: str, flag: str = "model") -> None:
    group.add_argument(
        f"--{flag}", metavar="NAME", help=f"{does}: a name from your models file, or the endpoint's"
    )
    group.add_argument(
        f"--{flag}-url", metavar="URL", help="an OpenAI-compatible endpoint that serves it"
    )


def add_judge(group: "argparse._ActionsContainer") -> None:
    add_model(group, "a vision model, for drawings that no fixed reader can read", "judge")
    group.add_argument("--judge-all", action="store_true", help="the judge reads every drawing")
