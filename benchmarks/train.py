"""Whether a small real model gets better on our data: `python -m benchmarks.train DIR`.

It needs the extra `train` and one core, best one with bf16 instructions. It resumes.
"""

import json
import sys
from pathlib import Path

from roomsight import Client
from roomsight.cli.display import progress_display
from roomsight.cli.training import as_lines
from roomsight.training.result import read_adapter

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
QUESTIONS = (
    "How many chairs are in the picture?",
    "Of the marked points A and B, which lies at the smaller depth from the camera?",
    "Which way is the person's body turned, whatever their head is doing? Use the picture's left "
    'and right; "front" is into the scene and "back" is toward the camera.',
)
FAMILIES = ("spatialgen/counting", "viewspatial/camera_object_orientation")
HOUSES = ["test"] * 22 + ["val"] * 6 + ["train"] * 52
GOAL = 10


def make_data(client, folder):
    folder.mkdir(parents=True, exist_ok=True)
    exemplars, splits = folder / "exemplars.json", folder / "splits.json"
    exemplars.write_text(json.dumps([{"question": question} for question in QUESTIONS]))
    splits.write_text(json.dumps({f"house-0-{n:05d}": split for n, split in enumerate(HOUSES)}))
    sizes = {"houses": len(HOUSES), "items": 3000, "width": 320, "height": 240}
    return client.generate(folder / "data", exemplars=exemplars, splits=splits, **sizes)


def main(folder):
    with progress_display() as display:
        client = Client(workers=1, on_progress=display)
        training = client.train(
            make_data(client, folder),
            folder / "training",
            model=MODEL,
            families=FAMILIES,
            items=960,
            answers="named",
            max_pixels=320 * 320,
            epochs=3,
            precision="bf16",
            batch=4,
            learning_rate=4e-4,
            checkpoint_steps=40,
            control=True,
            test_items=500,
            max_tokens=16,
            threads=1,
        )
    print(*as_lines(training), sep="\n")
    for arm in training.record.settings.arms:
        print(f"{arm.name}: {read_adapter(training.path / arm.folder).seconds / 60:.0f} minutes")
    is_met = all(gain.points >= GOAL for gain in training.record.gains.values())
    print(f"The goal of {GOAL} points over both is {'met' if is_met else 'not met'}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
