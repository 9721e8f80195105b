"""The command line. Results go to standard output; progress and messages to standard error."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from roomsight.cli.arguments import build_parser

_RESUMING = ("generate", "synthesize", "evaluate", "suite", "train", "label", "improve")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        return _run(dict(vars(arguments)))
    except KeyboardInterrupt:
        resumes = arguments.command in _RESUMING
        hint = " Run the same command to carry on." if resumes else ""
        print(f"\nInterrupted.{hint}", file=sys.stderr)
        return 130


def _run(arguments: dict[str, Any]) -> int:
    from roomsight.cli.commands import COMMANDS
    from roomsight.cli.display import printable
    from roomsight.errors import InputError, RoomsightError

    command = str(arguments.pop("command"))
    run = arguments.pop("run", None) or COMMANDS[command]
    try:
        status: int = run(**arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (RoomsightError, OSError) as error:
        print(f"roomsight {command}: {printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    return status
