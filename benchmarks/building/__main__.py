"""Builds protocols for six fixtures with the built-in readers off, and scores painted answers.

python -m benchmarks.building DATASET --out DIR --model NAME --model-url URL
"""

import argparse
from pathlib import Path

from benchmarks.building.fixtures import pairs_in, write_all
from benchmarks.building.painting import painted_scores
from roomsight import Client, Dataset, InputError
from roomsight.benchmarks import open_benchmark
from roomsight.records.building import MAPPED, BenchmarkMapping


def truths(source: Path, mapping: BenchmarkMapping | None) -> list[object]:
    opened = open_benchmark(source, mapping=mapping)
    return [
        (item.points or item.answer_text, item.unit, *map(opened.media.read, files))
        for item in opened.items(pictures=True)
        for files in [(*item.images, item.mask or "no mask")]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="one from `generate --like all`")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--model")
    parser.add_argument("--model-url")
    parser.add_argument("--pairs", type=int, default=40)
    flags = parser.parse_args()
    sources = write_all(flags.out / "fixtures", pairs_in(Dataset(flags.dataset), flags.pairs))
    client = Client(workers=1)
    for name, source in sources.items():
        out, planner = (
            flags.out / "sets" / name,
            {"model": flags.model, "model_url": flags.model_url},
        )
        try:
            frozen = client.build_protocols(source, out, format=MAPPED, **planner)
            is_same = truths(source, frozen.mapping) == truths(source, None)
            print(f"{name}: ingested; truths and pictures as by its own reader: {is_same}")
        except InputError as error:
            print(f"{name}: not ingested, so its own reader is used. {error}")
            frozen = client.build_protocols(source, out, **planner)
        scores = painted_scores(source, out, flags.out / "painted" / name)
        for task in frozen.tasks:
            told = (
                "right {:.1f}, wrong {:.1f}".format(*scores[task.task])
                if task.task in scores
                else ""
            )
            print(
                f"  {task.task}: {task.status} {task.protocol} {told}\n    {task.reason}",
                flush=True,
            )


if __name__ == "__main__":
    main()
