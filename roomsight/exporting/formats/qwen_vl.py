"""The `conversations` of Qwen-VL's own fine-tuning code."""

from typing import Any

from roomsight.exporting import chats
from roomsight.exporting.export import Export
from roomsight.exporting.format import EXAMPLE_MODEL, MOST_TOKENS, TUNED, VIDEO_FPS, Format
from roomsight.exporting.writers import Files

_SPEAKERS = {"user": "human", "assistant": "gpt"}


def _write(export: Export) -> str:
    with Files(export) as files:
        for example in export.examples():
            turns = [
                {"from": _SPEAKERS[message["role"]], "value": message["content"]}
                for message in chats.messages(example)
            ]
            row: dict[str, Any] = {**example.about(), "conversations": turns}
            if example.video:
                row["video"] = export.file(example.video)
            else:
                row["image"] = [export.file(path) for path in example.pictures]
            files.add_json(f"{example.split}.jsonl", row)
    first = f"{export.split_to_train_on()}.jsonl"
    film = f" --video_fps {VIDEO_FPS} --video_max_frames 256" if export.videos else ""
    # It has no other way to name a dataset than a line in its own source.
    return (
        "QWEN=~/Qwen3-VL/qwen-vl-finetune  # your clone of github.com/QwenLM/Qwen3-VL\n"
        f"""python -c "import os; print('\\ndata_dict[%r] =' % 'roomsight', dict(\n"""
        f"""    annotation_path=os.path.abspath('{first}'), data_path=os.getcwd()))" \\\n"""
        '  >> "$QWEN/qwenvl/data/__init__.py"\n'
        'torchrun "$QWEN/qwenvl/train/train_qwen.py" --dataset_use roomsight \\\n'
        f"  --model_name_or_path {EXAMPLE_MODEL} --tune_mm_llm True --bf16 \\\n"
        f"  --model_max_length {MOST_TOKENS} --max_pixels 307200{film} \\\n"
        f"  --per_device_train_batch_size 1 --output_dir {TUNED}"
    )


FORMAT = Format(
    name="qwen-vl",
    write=_write,
    about="A split's file is the `annotation_path`, and this folder the `data_path`.",
)
