"""What a library of real models holds."""

from typing import Annotated

from pydantic import Field

from roomsight.records.base import Record
from roomsight.records.generation import Skipped

BUNDLED_LIBRARY = "sweethome3d"
"""Debian's `sweethome3d-furniture`, which needs no adding where it is installed."""

Label = Annotated[str, Field(min_length=1, max_length=300)]
Extent = Annotated[float, Field(gt=0)]


class LibraryModel(Record):
    id: Label
    title: Label
    author: Label
    licence: Label
    category: Label
    variant: str = ""
    """A `bare` model may also draw an object of no variant; any other must match."""
    size: tuple[Extent, Extent, Extent]
    """Depth, width and height. Only the proportions matter."""
    triangles: int = Field(ge=1)


class LibrarySummary(Record):
    name: str
    path: str
    sha256: str | None = None
    """None for Debian's library, until its first use converts it."""
    models: tuple[LibraryModel, ...] = ()
    left_out: tuple[Skipped, ...] = ()
