"""Making data where a model is weak, and training on it."""

from roomsight.cli.flags import Commands


def add_commands(commands: Commands) -> None:
    pass
