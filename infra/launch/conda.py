"""Programs from conda-forge, kept in an ignored folder."""

from pathlib import Path

from infra.launch.shell import INFRA, require, run, say

TOOLS = INFRA / "tools"


def conda_program(package: str, path: str) -> Path:
    """The file at `path` in `package`, which is fetched the first time."""
    prefix = TOOLS / package.replace("=", "-")
    if not (prefix / path).exists():
        require("micromamba", f"to fetch {package} from conda-forge")
        say(f"Fetching {package} from conda-forge")
        channel = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", "--prefix", prefix, *channel, package)
    return prefix / path
