"""Compose, with the images that this machine can get.

usage: python -m infra.launch COMMAND [ARGUMENT...]

  up       get or build every image, start the stack, and wait until it is healthy
  build    only get or build the images
  others   such as down, ps and logs, go to Compose as they are

Name other Compose files in COMPOSE_FILE.
"""

import os
import sys

from infra.launch.compose import Compose
from infra.launch.images import build_images, choose_present_bases
from infra.launch.shell import LaunchError, say
from infra.launch.start import start


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        print(__doc__, end="")
        return 0 if arguments in (["-h"], ["--help"]) else 2
    command, *rest = arguments
    try:
        compose = Compose(dict(os.environ))
        if command not in ("up", "build"):
            choose_present_bases(compose)
            return compose.call(*arguments)
        build_images(compose)
        if command == "up":
            start(compose, rest)
    except LaunchError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
