"""Small datasets cut from a real one, and readers of what `export` writes."""

import json
import shutil
from collections import Counter

import pyarrow.parquet

from roomsight import Dataset

AWKWARD = ("0", "1", "No", "None")


def cut(dataset, folder, train, test=()):
    """A dataset of these items, with just the files that they need."""
    folder.mkdir(parents=True)
    by_split, items = {"train": train, "val": (), "test": test}, [*train, *test]
    for split, own in by_split.items():
        (folder / f"{split}.jsonl").write_text("".join(f"{i.model_dump_json()}\n" for i in own))
    for item in items:
        names = [f"scenes/{item.scene}/scene.json", *item.images, *(item.option_images or ())]
        for name in filter(None, [*names, item.video, item.target and item.target.mask]):
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(dataset.path / name, folder / name)
    counts = {
        "items": len(items),
        "by_split": {split: len(own) for split, own in by_split.items()},
        "by_family": dict(Counter(item.family for item in items)),
    }
    counted = dataset.manifest.counts.model_copy(update=counts)
    splits = {item.scene: split for split, own in by_split.items() for item in own}
    manifest = dataset.manifest.model_copy(update={"counts": counted, "splits": splits})
    (folder / "manifest.json").write_text(manifest.model_dump_json())
    return Dataset(folder)


def one_of_each(dataset, *families):
    return [next(dataset.items(family=family)) for family in families]


def awkward_items(dataset):
    """Answers that a careless reader turns into a number, a boolean or a missing cell."""
    item = next(dataset.items(family="spatialgen/counting"))
    return [
        item.model_copy(
            update={"id": f"{kind}-{answer}", "question": f"Which is the {kind} one, {number}?"}
            | {"answer": answer, "options": options, "target": None}
        )
        for number, answer in enumerate(AWKWARD)
        for kind, options in (("open", None), ("choice", AWKWARD))
    ]


def json_rows(*paths):
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


def parquet_rows(folder):
    files = sorted(folder.glob("*.parquet"))
    return [row for file in files for row in pyarrow.parquet.read_table(file).to_pylist()]
