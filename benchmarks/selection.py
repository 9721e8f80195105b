"""Peak memory and time of the select step on a million made-up candidates, and on a tenth."""

import itertools
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from roomsight.jobs.steps import Workspace
from roomsight.store.folder import FolderStore
from svc_sim.pipeline.digests import save_digests
from svc_sim.pipeline.select import Offer, Selecting, select
from svc_sim.programs.candidates import Candidate, Harvest

PER_CLIP, CLIPS_PER_HOUSE, CANDIDATES_PER_ITEM = 25, 2, 5
NAMES = [f"thing{n}" for n in range(90)]
WAYS = ["front-left", "front-right", "back-left", "back-right"]
PADDING = "Measure from the closest point of each object, as one who stands in the room would."


def direction(rng, names):
    answer = WAYS[len(names[0]) % 4] if rng.random() < 0.2 else rng.choice(WAYS)
    return "At the {}, facing the {}, where is the {}?", rng.sample(WAYS, 4), answer


def nearest(rng, names):
    options = names[1:]
    return "Which is nearest the {}?", options, min(rng.sample(options, 2))


def order(rng, names):
    options = [", ".join(one) for one in rng.sample(list(itertools.permutations(names[:4])), 4)]
    return "In what order do the {}, {}, {} and {} appear?", options, min(rng.sample(options, 2))


def distance(rng, names):
    return "How far is the {} from the {}?", None, f"{rng.uniform(0.5, len(names[0])):.1f}"


def candidate(family, rng):
    names = rng.sample(NAMES, 5)
    wording, options, answer = family(rng, names)
    return Candidate(
        id=f"{rng.getrandbits(48):012x}",
        wording=0,
        question=f"{wording.format(*names)} {PADDING}",
        options=options,
        answer=answer,
        rationale="",
        objects=(),
        evidence=(),
        binding=(),
        names={f"slot{n}": [name] for n, name in enumerate(names[: wording.count("{}")])},
    )


def offer(folder: Path, candidates: int) -> Selecting:
    families, rng, offers = [direction, nearest, order, distance], random.Random(0), []
    for clip in range(candidates // (PER_CLIP * len(families))):
        found = {
            family.__name__: Harvest(
                candidates=[candidate(family, rng) for _ in range(PER_CLIP)],
                rejections={},
                exhausted=False,
            )
            for family in families
        }
        save_digests(FolderStore(folder), str(clip), found)
        scene = f"house{clip // CLIPS_PER_HOUSE}"
        offers.append(
            Offer(scene=scene, clip=f"{scene}/{clip}", proposals=str(clip), rendered=False)
        )
    asked = dict.fromkeys(found, candidates // CANDIDATES_PER_ITEM // len(families))
    return Selecting(offers=offers, asked=asked, counts=dict.fromkeys(asked), seed=0)


def measure(folder: Path, selecting: Selecting) -> tuple[int, float, float]:
    """Items, CPU seconds, and the process's peak in MB."""
    started = time.process_time()
    selection = select(selecting, Workspace(FolderStore(folder), "selection"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    items = sum(result.delivered for result in selection.by_kind.values())
    return items, time.process_time() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    for candidates in (most // 10, most):
        fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        with tempfile.TemporaryDirectory() as name, fresh:
            selecting = offer(Path(name), candidates)
            items, seconds, peak = fresh.submit(measure, Path(name), selecting).result()
        print(
            f"{candidates:,} candidates, {items:,} items: {seconds:.1f} CPU s, "
            f"{1000 * seconds / items:.2f} ms an item; {peak:.0f} MB, {peak / 1000:.2f} of 1 GB",
            flush=True,
        )


if __name__ == "__main__":
    main()
