"""One question, with its answer and the facts behind it."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from roomsight.records.base import Record
from roomsight.records.scene import Vec2

Unit = Literal["m", "cm", "mm", "ft", "in", "m2", "ft2", "deg"]
Split = Literal["train", "val", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)


class Evidence(Record):
    """A value that the program worked out on the way to its answer."""

    name: str
    value: float
    unit: Unit | None = None


class Target(Record):
    """The truth in one view's pixels. Points are [x, y] from 0 to 1, origin top left."""

    kind: Literal["points", "mask", "path"]
    view: str
    points: tuple[Vec2, ...] = ()
    mask: str | None = None
    """An 8-bit PNG, 255 on the target. `points` then holds one inside each object."""
    objects: tuple[str, ...] = ()
    part: str | None = None
    """The objects, and the part of them, that the points or mask lie on."""


class Filled(Record):
    """What one slot of the program held: object ids, categories, view ids or numbers."""

    slot: str
    values: tuple[str, ...]


class Item(Record):
    id: str
    scene: str
    family: str
    program: str
    exemplar: str | None = None
    question: str
    options: tuple[str, ...] | None = None
    option_images: tuple[str, ...] | None = None
    answer: str
    unit: Unit | None = None
    target: Target | None = None
    rationale: str
    images: tuple[str, ...]
    views: tuple[str, ...]
    objects: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    rooms: tuple[str, ...]
    """The scope: what is named is unique in these rooms, and what is counted is in them.

    For a camera that is not `OF_ROOMS`, the scope is the pictures, and these are where they are.
    """
    binding: tuple[Filled, ...]
    clip: str | None = None
    """The clip of `scene.json` that its views and option images come from."""
    video: str | None = None

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.options is not None and self.options.count(self.answer) != 1:
            raise ValueError("the answer is not exactly one of the options")
        if len(self.images) != len(self.views):
            raise ValueError("images and views differ in number")
        if self.option_images is not None and len(self.option_images) != len(self.options or ()):
            raise ValueError("options and option images differ in number")
        return self
