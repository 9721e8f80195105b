"""Exporting datasets to other tools' formats."""

from roomsight.cli.flags import Commands


def add_commands(commands: Commands) -> None:
    pass
