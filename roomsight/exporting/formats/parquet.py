"""Parquet in which each row holds its own pictures."""

from typing import Any

import pyarrow as pa

from roomsight.exporting.example import Example
from roomsight.exporting.export import Export
from roomsight.exporting.format import LOAD_WITH_DATASETS, Format
from roomsight.exporting.writers import ABOUT, IMAGES, TEXT, TEXTS, Tables

COLUMNS = {
    **ABOUT,
    "question": TEXT,
    "options": TEXTS,
    **dict.fromkeys(["answer", "unit", "rationale", "prompt", "reply", "truth"], TEXT),
    **dict.fromkeys(["source", "licence"], TEXT),
}
ABOUT_COLUMNS = (
    "`prompt` and `reply` are a turn of a chat, and `answer` is the option's own words or the open "
    "answer. `truth` is what the reward functions of `svc_eval.rewards` score a reply against. "
    "`source` and `licence` are the house's. The split `val` loads as `validation`."
)


def words_of(export: Export, example: Example) -> dict[str, Any]:
    item, turn = example.item, example.turn
    return example.about() | {
        "question": turn.asked.question,
        "options": item.options,
        "answer": turn.in_scale(item.answer),
        "unit": item.unit,
        "rationale": turn.in_scale(item.rationale) or None,
        "prompt": turn.prompt,
        "reply": turn.reply,
        "truth": export.truth(example),
        "source": example.house.origin,
        "licence": example.house.licence,
    }


def _write(export: Export) -> str:
    columns = COLUMNS | {"images": IMAGES, "option_images": IMAGES}
    if export.settings.video:
        columns["video"] = pa.binary()
    with Tables(export, {"data": columns}) as tables:
        for example in export.examples():
            row = words_of(export, example) | {
                "images": [tables.image(path) for path in example.images],
                "option_images": [tables.image(path) for path in example.turn.option_images],
                "video": example.video and tables.image(example.video)["bytes"],
            }
            tables.add("data", example.split, row)
    return LOAD_WITH_DATASETS


FORMAT = Format(
    name="parquet",
    write=_write,
    about="Each row holds its `images` and `option_images`, which `datasets` decodes, or its "
    f"`video` as the bytes of an MP4. {ABOUT_COLUMNS}",
)
