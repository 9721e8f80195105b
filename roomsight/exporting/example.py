"""One item as a format sees it."""

from dataclasses import dataclass
from pathlib import Path

from roomsight.dataset import Dataset
from roomsight.exporting.houses import House
from roomsight.exporting.records import GEOMETRY
from roomsight.exporting.turns import Turn
from roomsight.records.item import Item, Split
from roomsight.store.base import checked_key


@dataclass(frozen=True)
class Example:
    id: str
    """Unique in the export, as `item.id` may not be."""
    split: Split
    house: House
    dataset: Dataset
    item: Item
    turn: Turn
    video: Path | None
    """If there is one, it is shown in place of `turn.images`."""
    model: str | None
    """The model whose answer this is, if it is not geometry's."""

    @property
    def images(self) -> tuple[Path, ...]:
        """Those that are shown as pictures, without the options'."""
        return () if self.video else self.turn.images

    @property
    def pictures(self) -> tuple[Path, ...]:
        return self.images + self.turn.option_images

    @property
    def mask(self) -> Path | None:
        """What a point is scored against."""
        asked = self.turn.asked
        is_scored = asked.mask and asked.metric == "point_in_mask"
        return self.dataset.path / checked_key(str(asked.mask)) if is_scored else None

    def about(self) -> dict[str, str]:
        """What a row of any format says of itself."""
        return {
            "id": self.id,
            "scene": self.house.name,
            "family": self.item.family,
            "labelled_by": f"model-labelled: {self.model}" if self.model else GEOMETRY,
        }
