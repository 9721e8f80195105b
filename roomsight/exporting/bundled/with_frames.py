"""Loads a Roomsight `hub` export, with each question's pictures in place of their ids."""

from pathlib import Path
from typing import Any


def load(path: str, split: str | None = None) -> Any:
    """`path` is the folder or its id on the Hub. The default split is the first."""
    from datasets import load_dataset

    if Path(path).is_dir():  # `datasets` takes a name from the path, and `.` has none.
        path = str(Path(path).resolve())
    splits = load_dataset(path, "questions")
    split = split or next(iter(splits))
    stores: dict[str, tuple[Any, dict[str, int]]] = {}

    def fetch(config: str, column: str, name: str) -> Any:
        if config not in stores:
            rows = load_dataset(path, config, split=split)
            stores[config] = rows, {key: number for number, key in enumerate(rows["id"])}
        rows, numbers = stores[config]
        return rows[numbers[name]][column]

    def joined(batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
        for column in {"images", "option_images"} & set(batch):
            batch[column] = [[fetch("frames", "image", n) for n in row] for row in batch[column]]
        if "video" in batch:
            batch["video"] = [name and fetch("videos", "mp4", name) for name in batch["video"]]
        return batch

    return splits[split].with_transform(joined)
