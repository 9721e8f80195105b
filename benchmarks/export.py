"""The memory, time and size of exports of 100,000 items.

python -m benchmarks.export DATASET [FORMAT...]

The dataset's houses are repeated under new names, and each copy of a frame is made to differ.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from roomsight import Dataset
from tests.support import ROOMSIGHT

ITEMS = 100_000
FORMATS = ("hub", "parquet", "llama-factory")
MB = 2**20


def large_dataset(dataset, folder):
    """Gives the bytes of its distinct frames."""
    items, frames, splits, families = list(dataset), {}, {}, Counter()
    numbered = ((copy, item) for copy in itertools.count() for item in items)
    folder.mkdir()
    with (folder / "train.jsonl").open("w") as lines:
        for copy, item in itertools.islice(numbered, ITEMS):
            scene = f"{item.scene}-{copy}"
            pictures = [*item.images, *(item.option_images or ())]
            mask = item.target and item.target.mask
            for name in filter(None, [*pictures, mask, f"scenes/{item.scene}/scene.json"]):
                if not (path := folder / name.replace(item.scene, scene)).exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    data = (dataset.path / name).read_bytes()
                    if name in pictures:  # A decoder ignores what follows a picture's end.
                        data += str(copy).encode()
                        frames[hash(data)] = len(data)
                    path.write_bytes(data)
            lines.write(item.model_dump_json().replace(item.scene, scene) + "\n")
            splits[scene] = "train"
            families[item.family] += 1
    counts = {"items": ITEMS, "by_split": {"train": ITEMS}, "by_family": dict(families)}
    changes = {"counts": dataset.manifest.counts.model_copy(update=counts), "splits": splits}
    manifest = dataset.manifest.model_copy(update=changes)
    (folder / "manifest.json").write_text(manifest.model_dump_json())
    size = sum(frames.values())
    print(f"{ITEMS:,} items, {len(splits):,} houses, {len(frames):,} frames of {size / MB:,.0f} MB")
    return size


def measure(folder, format, frame_bytes):
    with tempfile.TemporaryDirectory() as out:
        command = [*ROOMSIGHT, "export", folder, "--format", format, "--out", out]
        export = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(export.pid, 0)
        assert status == 0
        sizes = [path.stat().st_size for path in Path(out).rglob("*") if path.is_file()]
    print(
        f"{format}: {used.ru_maxrss / 1024:.0f} MB of memory, {sum(used[:2]):.0f} CPU s, "
        f"{len(sizes):,} files, {sum(sizes) / frame_bytes:.2f} times the frames",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch, "dataset")
        frame_bytes = large_dataset(Dataset(sys.argv[1]), large)
        for name in sys.argv[2:] or FORMATS:
            measure(large, name, frame_bytes)
