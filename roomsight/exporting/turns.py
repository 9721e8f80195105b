"""An item as one turn of a chat: what `evaluate` asks, and a reply that `score` marks right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from roomsight.benchmarks.layout import Entry
from roomsight.benchmarks.layouts import own
from roomsight.benchmarks.media import Media
from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.records.item import Item
from roomsight.records.scoring import PLACE_FORMS, BenchmarkItem
from roomsight.store.base import checked_key

Answers = Literal["short", "worked"]
PointScale = Literal["0-1", "0-1000", "pixels"]

_POINT = re.compile(r"\[(\d(?:\.\d+)?), ?(\d(?:\.\d+)?)\]")
_FROM_0_TO_1 = re.compile(r"(?:from 0 to 1|between 0 and 1)\b(?!\.\d)")
_NUMBERED = re.compile(r"\b(?:picture|image|frame|view)s? \d", re.IGNORECASE)
_NO_MEDIA = Media(())


@dataclass(frozen=True)
class Turn:
    asked: BenchmarkItem
    """The question as it is scored. Its media are paths in the dataset, and its points 0 to 1."""
    images: tuple[Path, ...]
    option_images: tuple[Path, ...]
    reply: str
    points: PointScale = "0-1"
    """The scale of the prompt and reply, if the answer is a place."""

    @property
    def prompt(self) -> str:
        return self.asked.prompt

    @property
    def pictures(self) -> tuple[Path, ...]:
        return self.images + self.option_images

    def parts(self) -> Iterator[Path | str]:
        """The user's message, in the order in which `evaluate` sends it."""
        yield from self.images
        for number, picture in enumerate(self.option_images, 1):
            yield f"Option picture {number}:"
            yield picture
        yield self.prompt

    def in_scale(self, text: str) -> str:
        """The item's own words, such as its answer, with their points in this turn's scale."""
        if self.points == "0-1":
            return text
        is_pixels = self.points == "pixels"
        size = picture_size(self.images[self.asked.target_image]) if is_pixels else None
        return rescaled(text, size)


def turn_of(
    dataset: Dataset, item: Item, answers: Answers = "short", points: PointScale = "0-1"
) -> Turn:
    """A worked reply is the item's rationale, then the short reply in `<answer>` tags.

    Only another scale of points changes the prompt, and only where the answer is a place.
    """
    asked = as_asked(dataset, item)
    images = tuple(dataset.path / checked_key(image) for image in item.images)
    options = tuple(dataset.path / checked_key(image) for image in item.option_images or ())
    reply = short_reply(asked, asked.answer if asked.options else item.answer)
    if answers == "worked":
        reply = f"{item.rationale}\n<answer>{reply}</answer>"
    if points != "0-1" and asked.form in PLACE_FORMS:
        size = picture_size(images[asked.target_image]) if points == "pixels" else None
        return Turn(_asked_in(asked, size), images, options, rescaled(reply, size), points)
    return Turn(asked, images, options, reply)


def as_asked(dataset: Dataset, item: Item) -> BenchmarkItem:
    """Read by the layout that `evaluate` and `score` read it by, so that they cannot differ."""
    cells = item.model_dump(mode="json", include=set(own.LAYOUT.columns.names))
    filled = {name: cell for name, cell in cells.items() if cell not in (None, [], "")}
    split = dataset.manifest.splits.get(item.scene, "train")
    file = dataset.path / f"{split}.jsonl"
    return own.LAYOUT.item(Entry(f"{file}: item {item.id}", filled, 0, file, False, _NO_MEDIA))


def short_reply(asked: BenchmarkItem, answer: str) -> str:
    """`answer` is written as `asked.answer` is: for a choice, its letter."""
    if answer in asked.labels and answer in asked.options:
        # Where the options are themselves letters, a bare one could mean either.
        return f"{answer}. {asked.options[asked.labels.index(answer)]}"
    return answer


def numbers_a_picture(text: str) -> bool:
    """Such words hold only while every picture is shown, each on its own."""
    return bool(_NUMBERED.search(text))


def rescaled(text: str, size: tuple[int, int] | None) -> str:
    """With each `[x, y]` in the pixels of a picture of that size, or else in thousandths."""

    def whole(found: re.Match[str]) -> str:
        x, y = float(found[1]), float(found[2])
        if size is None:
            return f"[{round(x * 1000)}, {round(y * 1000)}]"
        return f"[{min(int(x * size[0]), size[0] - 1)}, {min(int(y * size[1]), size[1] - 1)}]"

    return _POINT.sub(whole, text)


@lru_cache(maxsize=1024)
def picture_size(path: Path) -> tuple[int, int]:
    from PIL import Image

    try:
        with Image.open(path) as picture:
            return picture.size
    except (OSError, Image.DecompressionBombError):
        raise InputError(f"{path}: is missing, or is not a picture") from None


def _asked_in(asked: BenchmarkItem, size: tuple[int, int] | None) -> BenchmarkItem:
    scale = f"in pixels of the {size[0]} by {size[1]} picture" if size else "from 0 to 1000"
    question, changes = _FROM_0_TO_1.subn(scale, rescaled(asked.question, size))
    if not changes:
        question += f" Give x and y {scale}."
    sides = dict(zip(("width", "height"), map(float, size or ()), strict=False))
    return asked.model_copy(
        update={
            "question": question,
            "prompt": asked.prompt.replace(asked.question, question),
            "settings": asked.settings | sides,
        }
    )
