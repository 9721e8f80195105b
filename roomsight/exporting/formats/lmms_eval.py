"""A task of lmms-eval for each split, with a scorer that needs no Roomsight."""

from roomsight.exporting.export import Export
from roomsight.exporting.format import EXAMPLE_MODEL, VIDEO_FPS, Format
from roomsight.exporting.writers import Files, bundle

_TASK = """\
task: roomsight_{split}
dataset_path: json
dataset_kwargs:
  data_files:
    test: {split}.jsonl
test_split: test
output_type: generate_until
doc_to_visual: !function lmms_task.doc_to_visual
doc_to_text: !function lmms_task.doc_to_text
doc_to_messages: !function lmms_task.doc_to_messages
doc_to_target: !function lmms_task.doc_to_target
process_results: !function lmms_task.process_results
generation_kwargs:
  max_new_tokens: 256
  temperature: 0
  do_sample: false
  until: []
metric_list:
  - metric: overall
    aggregation: !function lmms_task.overall
    higher_is_better: true
metadata:
  version: 1
"""


def _write(export: Export) -> str:
    with Files(export) as files:
        for example in export.examples():
            # One list that is never empty, so that Arrow can tell its type from any row.
            shown = [example.video] if example.video else example.pictures
            row = example.about() | {
                "question": example.turn.asked.question,
                "prompt": example.turn.prompt,
                "media": [export.file(path) for path in shown],
                "option_pictures": len(example.turn.option_images),
                "answer": example.turn.in_scale(example.item.answer),
                "reply": example.turn.reply,
                "truth": export.truth(example),
            }
            files.add_json(f"{example.split}.jsonl", row)
    for split in export.splits:
        export.place(f"roomsight_{split}.yaml").write_text(_TASK.format(split=split))
    bundle(export, "lmms_task.py", "scoring.py")
    film = f",fps={VIDEO_FPS}" if export.videos else ""
    return (
        f"lmms-eval --include_path . --tasks roomsight_{export.splits[-1]} \\\n"
        f"  --model qwen2_5_vl --model_args pretrained={EXAMPLE_MODEL}{film} \\\n"
        "  --log_samples --output_path ../results"
    )


FORMAT = Format(
    name="lmms-eval",
    write=_write,
    about="Each split is a task, such as `roomsight_test`. `overall` is the mean of the families, "
    "out of 100. `scoring.py` has Roomsight's metrics and reads short replies; for a model that "
    "talks, give the logged samples to `roomsight score`.",
    takes=frozenset({"points", "video"}),
)
