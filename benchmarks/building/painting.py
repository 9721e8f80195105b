"""What painted right and wrong answers score under a frozen set."""

import io
import json
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from roomsight import Client
from roomsight.benchmarks import open_benchmark, stage_benchmark
from roomsight.benchmarks.tasks import task_in
from roomsight.protocol_sets import load_frozen
from roomsight.records.evaluation import EvaluateSpec, RunSettings
from roomsight.records.scoring import BenchmarkItem
from roomsight.store import Store, scratch_store
from svc_eval.running import pictures
from svc_eval.scoring.staged import load_items

_READ_BY_A_MODEL = ("agentic_vlm_protocol", "marked_object_choice", "semantic_visual_choice")


def painted_scores(
    source: Path, protocols: Path | str, work: Path
) -> dict[str, tuple[float, float]]:
    """By task with a fixed reader, out of 100: right answers, and wrong ones."""
    frozen, tasks = load_frozen(protocols), {}
    with scratch_store() as store:
        opened = open_benchmark(source, mapping=frozen.mapping)
        staged = stage_benchmark(store, opened, pictures=True)
        settings = RunSettings(model="", benchmark="", layout="", data_hash="")
        spec = EvaluateSpec(benchmark=staged, settings=settings, protocol_set=frozen)
        rows: dict[str, list[str]] = {"right": [], "wrong": []}
        for n, item in enumerate(load_items(store, staged)):
            task = pictures.task_of(spec, item)
            if task is None or task.protocol in _READ_BY_A_MODEL:
                continue
            tasks[item.id] = task_in(frozen, item).task
            for kind, answer in (("right", item), ("wrong", _wrong(store, item))):
                (work / kind).mkdir(parents=True, exist_ok=True)
                (work / kind / f"{n}.png").write_bytes(pictures.paint(store, answer, task))
                rows[kind].append(json.dumps({"id": item.id, "drawing": f"{kind}/{n}.png"}))
    scores: dict[str, dict[str, list[float]]] = {name: {} for name in tasks.values()}
    for kind, lines in rows.items() if tasks else ():
        (work / f"{kind}.jsonl").write_text("\n".join(lines) + "\n")
        items = []
        Client(workers=1).score(
            source, work / f"{kind}.jsonl", protocols=protocols, on_item=items.append
        )
        for item in items:
            if item.id in tasks:
                # A wrong answer must be read, and be wrong: an unread one would also score 0.
                is_read = item.ending in ("correct", "incorrect")
                score = item.score if is_read else float(kind == "wrong")
                scores[tasks[item.id]].setdefault(kind, []).append(100 * score)
    return {name: (np.mean(own["right"]), np.mean(own["wrong"])) for name, own in scores.items()}


def _wrong(store: Store, item: BenchmarkItem) -> BenchmarkItem:
    changes: dict[str, object]
    if item.form == "choice":
        changes = {"answer": item.labels[item.labels.index(item.answer) - 1]}
    elif item.form == "boolean":
        changes = {"answer": "no" if item.answer == "yes" else "yes"}
    elif item.form in ("count", "measure"):
        changes = {"answer": f"{float(item.answer) * 3:g}"}
    else:
        mask = np.asarray(Image.open(io.BytesIO(store.get(item.mask))))
        gaps = distance_transform_edt(np.pad(mask == 0, 1))[1:-1, 1:-1]
        y, x = np.divide(np.unravel_index(gaps.argmax(), gaps.shape), gaps.shape)
        changes = {"points": ((x, y),), "mask": None}
    return item.model_copy(update=changes)
