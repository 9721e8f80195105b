"""A ProVisE package of `genbench.v1` samples."""

from typing import Any

import yaml

from roomsight.benchmarks.layouts import provise
from roomsight.exporting.example import Example
from roomsight.exporting.export import Export
from roomsight.exporting.format import Format
from roomsight.exporting.writers import Files

_NAME = "roomsight"
_PACKAGE = {
    "schema_version": "provise.benchmark.v1",
    "benchmark": _NAME,
    "data_file": "data.jsonl",
    "benchmark_root": ".",
}
_EXACT = {"choice": "choice", "boolean": "boolean", "text": "text"}


def _write(export: Export) -> str:
    with Files(export) as files:
        for example in export.examples(_unfit):
            files.add_json(_PACKAGE["data_file"], _sample(export, example))
    export.place(provise.PACKAGE_FILE).write_text(yaml.safe_dump(_PACKAGE, sort_keys=False))
    if len(export.splits) > 1:
        export.notes.append("ProVisE asks every split; --split test keeps only unseen houses.")
    return "provise run --source . --model YOUR_IMAGE_MODEL --full"


def _unfit(example: Example) -> str | None:
    asked = example.turn.asked
    if asked.form == "map" or (asked.metric == "same_points" and len(asked.points) > 1):
        return "ProVisE has no metric for a map or for several points"
    return None


def _sample(export: Export, example: Example) -> dict[str, Any]:
    asked, item = example.turn.asked, example.item
    media = [
        {
            "type": "image",
            "path": export.file(path),
            "role": "primary" if number == asked.target_image else "view",
            "label": f"picture {number + 1}",
        }
        for number, path in enumerate(example.images)
    ]
    choices: list[dict[str, Any]] = [
        {"label": label, "text": text}
        for label, text in zip(asked.labels, asked.options, strict=True)
    ]
    for choice, path in zip(choices, example.turn.option_images, strict=False):
        choice["media"] = {"type": "image", "path": export.file(path)}
        media.append({**choice["media"], "role": "option", "label": choice["label"]})
    answer_type, answer, evaluation = _truth(export, example)
    if item.family == "spatialgen/depth":
        evaluation["coordinates"] = asked.points
    return {
        "schema_version": "genbench.v1",
        "id": example.id.replace("/", "_"),
        "benchmark": _NAME,
        # ProVisE names a folder after each task, and a file after each id.
        "task": item.family.replace("/", "_"),
        "split": example.split,
        **({"capability": asked.level} if asked.level else {}),
        "question": asked.question,
        "answer": answer,
        "answer_type": answer_type,
        "choices": choices,
        "input": {"type": "image" if len(media) == 1 else "multi_image", "media": media},
        "evaluation": evaluation,
        "metadata": example.about() | ({"answer_unit": item.unit} if item.unit else {}),
    }


def _truth(export: Export, example: Example) -> tuple[str, Any, dict[str, Any]]:
    asked = example.turn.asked
    if asked.form in _EXACT:
        answer = asked.answer if asked.options else example.item.answer
        return _EXACT[asked.form], answer, {"metric": "accuracy"}
    if asked.form == "count":
        return "number", asked.answer, {"metric": "exact_count"}
    if asked.form == "measure":
        return "number", asked.answer, {"metric": "mra", "unit": asked.unit}
    if asked.form == "path":
        return "points", asked.points, {"metric": "dfd"}
    if not example.mask:
        return "points", asked.points, {"metric": "point_distance", "point": asked.points[0]}
    metric = "mask_precision" if asked.form == "mask" else "point_in_mask"
    return asked.form, asked.answer, {"metric": metric, "mask_path": export.file(example.mask)}


FORMAT = Format(
    name="provise",
    write=_write,
    about="`data.jsonl` holds every split. The metrics are ProVisE's nearest: a count must be "
    "exact, a measure may be out by half, and a path by 0.4 of the picture. So scores differ from "
    "Roomsight's own.",
    takes=frozenset(),
)
