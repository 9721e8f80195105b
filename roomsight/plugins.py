"""What other packages add, through entry points."""

import logging
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from roomsight.errors import InputError

T = TypeVar("T")
QUESTIONS = "roomsight.questions"

logger = logging.getLogger(__name__)


def added(group: str, kind: type[T]) -> list[T]:
    found = []
    for point in entry_points(group=group):
        try:
            if not isinstance(one := point.load(), kind):
                raise TypeError(f"it is not a {kind.__name__}")
            found.append(one)
        except Exception as error:  # One broken package must not take the others with it.
            logger.warning("%s could not be loaded: %s", point.value, error)
    return found


def added_programs(name: str) -> list[Path]:
    """The files and folders that `--like NAME` stands for. They are read, never imported."""
    paths = []
    for point in entry_points(group=QUESTIONS, name=name):
        try:
            spec = find_spec(point.module)
        except ImportError as error:
            raise InputError(f"--like {name}: {error}") from None
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        if not places:
            raise InputError(f"--like {name}: there is no module {point.module}")
        paths += [Path(place) for place in places]
    return paths
