"""VSI-Bench (Yang et al., 2024). The prompt and settings are those of lmms-eval's `vsibench`."""

from typing import Any

from roomsight.benchmarks.layout import PICK_A_LETTER, Entry, Layout, columns, unlettered
from roomsight.records.item import Unit
from roomsight.records.scoring import AskingDefaults, BenchmarkItem

PREAMBLE = "These are frames of a video."
SAY_A_WORD = "Please answer the question using a single word or phrase."
_UNITS: dict[str, Unit | None] = {
    "object_counting": None,
    "object_abs_distance": "m",
    "object_size_estimation": "cm",
    "room_size_estimation": "m2",
}
FAMILIES = (
    *_UNITS,
    "object_rel_distance",
    "object_rel_direction_easy",
    "object_rel_direction_medium",
    "object_rel_direction_hard",
    "route_planning",
    "obj_appearance_order",
)


def _item(entry: Entry) -> BenchmarkItem:
    family, question = entry.text("question_type").strip(), entry.text("question")
    if family not in FAMILIES:
        raise entry.fault(f"{family[:60]!r} is not one of VSI-Bench's question types")
    fields: dict[str, Any]
    if family in _UNITS:
        entry.number("ground_truth")
        lines = [SAY_A_WORD]
        fields = {
            "form": "measure" if _UNITS[family] else "count",
            "answer": entry.text("ground_truth").strip(),
            "unit": _UNITS[family],
            "metric": "vsi_mra",
        }
    else:
        options = entry.texts("options")
        labels = entry.letters(options)
        lines = ["Options:", *options, PICK_A_LETTER]
        fields = {"form": "choice", "options": unlettered(options), "labels": labels}
        fields["answer"] = entry.label("ground_truth", labels)
    scene = f"{entry.text('dataset', '')}/{entry.text('scene_name', '')}".strip("/")
    return BenchmarkItem(
        id=entry.id,
        family=family,
        scene=scene,
        question=question,
        prompt="\n".join([PREAMBLE, question, *lines]),
        video=f"{scene}.mp4",
        **fields,
    )


LAYOUT = Layout(
    name="vsi-bench",
    signatures=["question_type ground_truth"],
    columns=columns(
        "id dataset scene_name question_type question options ground_truth", decimals="ground_truth"
    ),
    item=_item,
    rule="vsi-bench",
    averaging="families",
    asking=AskingDefaults(max_tokens=16, frames=32),
    files=["test.jsonl", "test-*.parquet", "*.jsonl", "*.parquet"],
    families=FAMILIES,
    hub_ids=["nyu-visionx/VSI-Bench"],
)
