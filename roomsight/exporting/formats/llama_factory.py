"""LLaMA-Factory's `sharegpt` rows, with the `dataset_info.json` that names them."""

import json
from typing import Any

from roomsight.exporting import chats
from roomsight.exporting.export import Export
from roomsight.exporting.format import EXAMPLE_MODEL, MOST_TOKENS, TUNED, VIDEO_FPS, Format

_TAGS = {
    "role_tag": "role",
    "content_tag": "content",
    "user_tag": "user",
    "assistant_tag": "assistant",
}


def _write(export: Export) -> str:
    stems = chats.write_chats(export)
    info = {f"roomsight_{stem}": _entry(stem) for stem in stems}
    export.place("dataset_info.json").write_text(f"{json.dumps(info, indent=1)}\n")
    names = ",".join(f"roomsight_{stem}" for stem in chats.to_train_on(export, stems))
    film = f" --video_fps {VIDEO_FPS} --video_max_pixels 307200" if export.videos else ""
    return (
        "llamafactory-cli train --stage sft --do_train --finetuning_type lora \\\n"
        f"  --model_name_or_path {EXAMPLE_MODEL} --template qwen2_vl \\\n"
        f"  --dataset_dir . --dataset {names} --cutoff_len {MOST_TOKENS}{film} \\\n"
        f"  --per_device_train_batch_size 1 --output_dir {TUNED}"
    )


def _entry(stem: str) -> dict[str, Any]:
    media = "videos" if stem.endswith("_video") else "images"
    return {
        "file_name": f"{stem}.jsonl",
        "formatting": "sharegpt",
        "columns": {"messages": "messages", media: media},
        "tags": _TAGS,
    }


FORMAT = Format(
    name="llama-factory",
    write=_write,
    about="`dataset_info.json` names each file as a dataset, such as `roomsight_train`. "
    "Paths start from this folder, so from elsewhere give it as `--dataset_dir`.",
)
