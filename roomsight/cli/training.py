"""Fine-tuning a model."""

from roomsight.cli.flags import Commands


def add_commands(commands: Commands) -> None:
    pass
