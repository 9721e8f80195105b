"""What the images install, so that the libraries get a layer that source changes leave alone."""

import sys
import tomllib
from pathlib import Path


def stack_requirements(pyproject: Path) -> list[str]:
    project = tomllib.loads(pyproject.read_text())["project"]
    return [*project["dependencies"], *project["optional-dependencies"]["stack"]]


if __name__ == "__main__":
    print(*stack_requirements(Path(sys.argv[1])), sep="\n")
