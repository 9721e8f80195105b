"""How much of our furniture a detector trained on photographs finds. Needs the extra `heavy`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.detector_frames import COCO_CLASSES, Box, Picture, Target, pictures
from svc_sim.assets.libraries import open_named_library
from svc_sim.geometry.arrays import Ints

MODEL = "facebook/detr-resnet-50"
LEAST_SCORE = 0.5
LEAST_OVERLAP = 0.5
REPORT_SEED = 1
"""Meshes and lighting are tuned on the houses of seed 0, never on these."""


class Detection(NamedTuple):
    label: str
    score: float
    box: Box


class Detector:
    def __init__(self) -> None:
        import torch
        from transformers import AutoImageProcessor, AutoModelForObjectDetection

        self.processor = AutoImageProcessor.from_pretrained(MODEL)
        self.model = AutoModelForObjectDetection.from_pretrained(MODEL).eval()
        self.model.to(memory_format=torch.channels_last)  # Faster on a CPU.

    def detect(self, rgb: Ints, least_score: float = LEAST_SCORE) -> list[Detection]:
        import torch

        with torch.inference_mode():
            outputs = self.model(**self.processor(images=rgb, return_tensors="pt"))
        (found,) = self.processor.post_process_object_detection(
            outputs, threshold=least_score, target_sizes=[rgb.shape[:2]]
        )
        rows = zip(*(found[key].tolist() for key in ("labels", "scores", "boxes")), strict=True)
        names = self.model.config.id2label
        return [Detection(names[label], score, tuple(box)) for label, score, box in rows]


@dataclass
class Tally:
    """Counts by COCO class."""

    targets: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    frames: int = 0

    @property
    def recall(self) -> float:
        return self.found.total() / self.targets.total()

    def table(self) -> str:
        rows = [(name, self.found[name], count) for name, count in self.targets.most_common()]
        rows.append(("all", self.found.total(), self.targets.total()))
        mean = sum(found / count for _, found, count in rows[:-1]) / len(self.targets)
        lines = [
            f"{name:14}{found:4} of {count:<4}{found / count:5.0%}" for name, found, count in rows
        ]
        return "\n".join([*lines, f"mean of classes {mean:.0%}, in {self.frames} frames"])


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    wide = min(first[2], second[2]) - max(first[0], second[0])
    tall = min(first[3], second[3]) - max(first[1], second[1])
    shared = max(wide, 0) * max(tall, 0)
    return shared / (sum((b[2] - b[0]) * (b[3] - b[1]) for b in (first, second)) - shared)


def found_among(targets: Sequence[Target], detections: Sequence[Detection]) -> list[Target]:
    """As COCO matches: surest first, each detection takes the free target that it overlaps most."""
    found: list[Target] = []
    for label, score, box in sorted(detections, key=lambda one: -one.score):
        free = [t for t in targets if t not in found and COCO_CLASSES[t.thing.category] == label]
        best = max(free, key=lambda target: overlap(target.box, box), default=None)
        if best and score >= LEAST_SCORE and overlap(best.box, box) >= LEAST_OVERLAP:
            found.append(best)
    return found


def measure(detector: Detector, sample: Iterable[Picture]) -> Tally:
    tally = Tally()
    for picture in sample:
        found = found_among(picture.targets, detector.detect(picture.rgb))
        tally.targets.update(COCO_CLASSES[target.thing.category] for target in picture.targets)
        tally.found.update(COCO_CLASSES[target.thing.category] for target in found)
        tally.frames += 1
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=REPORT_SEED)
    parser.add_argument("--houses", type=int, default=12)
    parser.add_argument("--assets", metavar="NAME", help="a library of real models to draw with")
    options = parser.parse_args()
    library = open_named_library(options.assets) if options.assets else None
    print(measure(Detector(), pictures(options.seed, options.houses, library)).table())


if __name__ == "__main__":
    main()
