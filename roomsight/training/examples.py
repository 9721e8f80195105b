"""Datasets' items as examples in the store, with the prompts and pictures that `evaluate` sends."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from roomsight.benchmarks import open_benchmark, stage_benchmark
from roomsight.benchmarks.staging import put_lines
from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.exporting.houses import houses_of
from roomsight.exporting.labels import Label, relabelled
from roomsight.exporting.turns import Turn, numbers_a_picture, turn_of
from roomsight.hashing import derive_seed
from roomsight.inputs import is_uploaded
from roomsight.records.item import Item
from roomsight.records.scoring import BenchmarkItem
from roomsight.records.training import Example, ExamplePart, Replies, TrainSettings
from roomsight.store import Store


@dataclass(frozen=True)
class Examples:
    key: str
    houses: frozenset[str]
    notes: tuple[str, ...]


def stage_examples(
    store: Store,
    datasets: Sequence[Dataset],
    held_out: Collection[str],
    settings: TrainSettings,
    labels: Mapping[str, Label] | None = None,
) -> Examples:
    """From the `train` splits, less any house in `held_out`. `labels` replace the true replies."""
    houses = [houses_of(dataset, "train") for dataset in datasets]
    usable, withheld, unlabelled = [], 0, 0
    for number, dataset in enumerate(datasets):
        for item in dataset.items("train"):
            if settings.families and item.family not in settings.families:
                continue
            if item.scene not in houses[number] or houses[number][item.scene] in held_out:
                withheld += 1
            elif labels is not None and not (item.id in labels and labels[item.id].answer):
                unlabelled += 1
            else:
                usable.append((derive_seed("train", number, item.id), number, item.id, item.scene))
    notes = []
    if withheld:
        notes.append(f"Items left out, as their houses are for val or test: {withheld:,}.")
    if unlabelled:
        notes.append(f"Items left out, as they have no label: {unlabelled:,}.")
    if not usable:
        names = ", ".join(str(dataset.path) for dataset in datasets)
        raise InputError(" ".join([f"{names}: no item of the train split can be used.", *notes]))
    if len(usable) < (settings.items or 0):
        notes.append(f"There are {len(usable):,} items to train on, not {settings.items:,}.")
    chosen = sorted(usable)[: settings.items]

    def lines() -> Iterator[str]:
        for number, dataset in enumerate(datasets):
            ids = {name for _, its_number, name, _ in chosen if its_number == number}
            asked = _staged(store, dataset, ids, settings) if ids else {}
            for item in dataset.items("train"):
                if item.id in ids:
                    taught = relabelled(item, asked[item.id], labels[item.id]) if labels else item
                    reply = _reply(dataset, taught, settings.answers, len(asked[item.id].images))
                    yield _line(asked[item.id], f"{number}/{item.id}", reply)

    used = frozenset(houses[number][scene] for _, number, _, scene in chosen)
    return Examples(put_lines(store, lines()), used, tuple(notes))


def stage_questions(
    store: Store, dataset: Dataset, ids: Collection[str] | None, settings: TrainSettings
) -> str:
    asked = _staged(store, dataset, ids, settings)
    return put_lines(store, (_line(item, item.id, "") for item in asked.values()))


def _reply(dataset: Dataset, item: Item, answers: Replies, shown: int) -> str:
    if answers == "named" and item.options:
        return item.answer
    if answers == "worked" and shown < len(item.images) and numbers_a_picture(item.rationale):
        # Its "frame 21" is not the 21st of those that are left, if it is among them at all.
        return f"<answer>{turn_of(dataset, item).reply}</answer>"
    return turn_of(dataset, item, "worked" if answers == "worked" else "short").reply


def _staged(
    store: Store, dataset: Dataset, ids: Collection[str] | None, settings: TrainSettings
) -> dict[str, BenchmarkItem]:
    staged = stage_benchmark(
        store,
        open_benchmark(dataset.path),
        pictures=True,
        keep=ids,
        frames=settings.frames,
        max_pixels=settings.max_pixels,
    )
    items = [BenchmarkItem.model_validate_json(line) for line in store.get(staged.key).splitlines()]
    for key in dict.fromkeys(key for item in items for key in item.images + item.option_images):
        if not is_uploaded(store, key):
            raise InputError(f"{dataset.path / key}: is missing, or is not a picture")
    return {item.id: item for item in items}


def _line(asked: BenchmarkItem, name: str, reply: str) -> str:
    turn = Turn(asked, tuple(map(Path, asked.images)), tuple(map(Path, asked.option_images)), reply)
    parts = tuple(
        ExamplePart(text=part) if isinstance(part, str) else ExamplePart(picture=part.as_posix())
        for part in turn.parts()
    )
    return Example(id=name, parts=parts, reply=reply).model_dump_json(exclude_defaults=True)
