"""Building drawing protocols for a benchmark."""

from roomsight.cli.flags import Commands


def add_commands(commands: Commands) -> None:
    pass
