"""Whether the frozen features hold the answers: `python -m benchmarks.train_probe DIR`.

DIR is that of `benchmarks.train`. A ridge classifier reads which way the person faces from the
features that the language model is given, and is scored on other houses.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from benchmarks.train import FAMILIES, MODEL
from roomsight import Dataset
from roomsight.comparing.statistics import Design, numbered
from roomsight.records.training import TrainSettings
from svc_eval.training.loading import load_model, load_processor

ITEMS, FOLDS, RIDGE = 240, 10, 1.0
SIDES = {"front": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}


def features(dataset, items, file):
    if not file.exists():
        torch.set_num_threads(1)
        model = load_model(MODEL, "fp32").model
        pictures = load_processor(TrainSettings(model=MODEL, max_pixels=320 * 320)).image_processor
        rows = []
        for item in items:
            shown = pictures([[Image.open(dataset.images(item)[0])]], return_tensors="pt")
            with torch.no_grad():
                rows.append(
                    model.get_image_features(shown["pixel_values"]).pooler_output[0].numpy()
                )
        np.save(file, rows)
    return np.load(file)


def direction(option):
    step = np.sum([SIDES[side] for side in option.split("-")], axis=0)
    return step / np.linalg.norm(step)


def rights(rows, items, houses):
    """Each item's direction is regressed from other houses' items; the nearest option is chosen."""
    rows = rows - rows.mean(axis=0)
    kernel = rows @ rows.T / np.square(rows).sum(axis=1).mean()
    truths = np.array([direction(item.answer) for item in items])
    guesses = np.zeros_like(truths)
    for fold in range(FOLDS):
        out, known = houses % FOLDS == fold, houses % FOLDS != fold
        own = kernel[known][:, known] + RIDGE * np.eye(known.sum())
        guesses[out] = kernel[out][:, known] @ np.linalg.solve(own, truths[known])
    return np.array(
        [
            max(item.options, key=lambda option: direction(option) @ guess) == item.answer
            for item, guess in zip(items, guesses, strict=True)
        ],
        float,
    )


def main(folder):
    dataset = Dataset(folder / "data")
    items = list(dataset.items("train", FAMILIES[1]))[:ITEMS]
    tokens, houses = (
        features(dataset, items, folder / "probe.npy"),
        numbered(i.scene for i in items),
    )
    print(f"{len(items)} items of {houses.max() + 1} train houses; chance is 25.")
    readings = {"every token": tokens.reshape(len(items), -1), "their mean": tokens.mean(axis=1)}
    for name, rows in readings.items():
        found = Design(houses).score(rights(rows, items, houses))
        print(f"{name}: {found.score:.1f} ({found.low:.1f} to {found.high:.1f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
