"""An export in the making: its examples as a stream, and a folder to put them in."""

import base64
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomsight.dataset import Dataset
from roomsight.exporting.choosing import Place, choose, placed
from roomsight.exporting.example import Example
from roomsight.exporting.houses import House, Houses
from roomsight.exporting.labels import Label, relabelled
from roomsight.exporting.media import MediaFiles
from roomsight.exporting.records import ExportSettings
from roomsight.exporting.turns import as_asked, numbers_a_picture, turn_of
from roomsight.jobs.runner import OnProgress
from roomsight.records.item import SPLITS, Item, Split
from roomsight.records.job import Progress
from roomsight.store.base import checked_key

AskParser = Callable[[str, Any], Any]
"""From a method of the parser service and its request, to its response."""
_ITEMS_PER_REPORT = 100
_SCORED_BY = {
    "id", "family", "question", "form", "options", "labels", "candidates", "answer", "unit",
    "metric", "settings", "points", "mask",
}  # fmt: skip


class Export:
    def __init__(
        self,
        folder: Path,
        datasets: list[Dataset],
        settings: ExportSettings,
        labels: Mapping[str, Label] | None,
        uses_labels: bool,
        ask_parser: AskParser,
        on_progress: OnProgress,
    ) -> None:
        """Without `uses_labels`, `labels` only choose the training items."""
        self.folder, self.settings, self.ask_parser = folder, settings, ask_parser
        self.media = MediaFiles(datasets)
        self._datasets, self._houses, self._on_progress = datasets, Houses(datasets), on_progress
        choice = choose(datasets, self._houses, self.media, settings, labels)
        self._ids, self.left_out, self.notes = choice.ids, choice.left_out, choice.notes
        self.most_options = choice.most_options
        self._labels = labels if uses_labels else None
        self._copied: set[str] = set()
        self.counts: Counter[tuple[Split, str]] = Counter()
        """By split and family, of the examples so far."""
        self.houses: dict[str, House] = {}
        self.models: Counter[str] = Counter()
        self.videos = 0
        self.card_header: dict[str, Any] = {}
        """More YAML for the top of the card, where the Hub and `datasets` look."""

    @property
    def splits(self) -> list[Split]:
        """Those of the examples so far."""
        return [split for split in SPLITS if any(key[0] == split for key in self.counts)]

    def split_to_train_on(self) -> Split:
        """For the printed command, once the examples are written."""
        split = self.splits[0] if self.splits else "train"
        if split != "train":
            self.notes.append(
                f"There are no train items, so the command tunes on {split}. "
                "A later test on those houses would not be fair."
            )
        return split

    def examples(self, unfit: Callable[[Example], str | None] | None = None) -> Iterator[Example]:
        """Split by split, once. `unfit` gives the reason why the format cannot hold one."""
        wanted = {place.split for place in self._ids}
        rows = placed(self._datasets, (split for split in SPLITS if split in wanted))
        chosen = ((place, item) for place, item in rows if place in self._ids)
        for done, (place, item) in enumerate(chosen, 1):
            example = self._example(place, item)
            if unfit and (reason := unfit(example)):
                self.left_out[reason] += 1
            else:
                self._count(example)
                yield example
            if done % _ITEMS_PER_REPORT == 0 or done == len(self._ids):
                self._on_progress(Progress(stage="export", done=done, total=len(self._ids)))

    def file(self, path: Path) -> str:
        """Copy a dataset's file into the export, once, and give its path there."""
        name = self.media.name(path)
        relative = f"media/{name[:2]}/{name}"
        if name not in self._copied:
            self._copied.add(name)
            self.place(relative).write_bytes(self.media.read(path))
        return relative

    def place(self, name: str) -> Path:
        path = self.folder / checked_key(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def truth(self, example: Example) -> str:
        """All that scoring a reply needs, as JSON with any mask in it as a base64 PNG."""
        mask = example.mask and base64.b64encode(self.media.read(example.mask)).decode()
        asked = example.turn.asked.model_copy(update={"id": example.id, "mask": mask})
        return asked.model_dump_json(include=_SCORED_BY)

    def _example(self, place: Place, item: Item) -> Example:
        dataset, model = self._datasets[place.dataset], None
        if self._labels and place.split == "train":
            asked, label = as_asked(dataset, item), self._labels[item.id]
            item, model = relabelled(item, asked, label), label.model
        turn = turn_of(dataset, item, self.settings.answers, self.settings.points)
        if model and not item.target:
            # The form of a model's answer must not change the question.
            turn = replace(turn, asked=turn.asked.model_copy(update={"prompt": asked.prompt}))
        needs_stills = item.option_images or numbers_a_picture(item.question)
        is_film = self.settings.video and item.video and not needs_stills
        video = dataset.path / checked_key(str(item.video)) if is_film else None
        house = self._houses.of(place.dataset, item.scene)
        return Example(self._ids[place], place.split, house, dataset, item, turn, video, model)

    def _count(self, example: Example) -> None:
        self.counts[example.split, example.item.family] += 1
        self.houses[example.house.name] = example.house
        self.videos += bool(example.video)
        if example.model:
            self.models[example.model] += 1
