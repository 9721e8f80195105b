"""One table for TRL's SFT and GRPO trainers: each reads the columns that it knows."""

from pathlib import Path

import pyarrow as pa

from roomsight.exporting.chats import untagged
from roomsight.exporting.export import Export
from roomsight.exporting.format import EXAMPLE_MODEL, MOST_TOKENS, TUNED, Format
from roomsight.exporting.writers import ABOUT, HUB_SPLITS, IMAGES, TEXT, Tables

_BLOCK = pa.struct({"type": TEXT, "text": TEXT})
_MESSAGES = pa.list_(pa.struct({"role": TEXT, "content": pa.list_(_BLOCK)}))
_COLUMNS = ABOUT | {"prompt": _MESSAGES, "completion": _MESSAGES, "images": IMAGES, "truth": TEXT}


def _write(export: Export) -> str:
    with Tables(export, {"data": _COLUMNS}) as tables:
        for example in export.examples():
            row = example.about() | {
                "prompt": [{"role": "user", "content": list(map(_block, example.turn.parts()))}],
                "completion": [{"role": "assistant", "content": [_block(example.turn.reply)]}],
                "images": [tables.image(path) for path in example.pictures],
                "truth": export.truth(example),
            }
            tables.add("data", example.split, row)
    shared = (
        f"--model_name_or_path {EXAMPLE_MODEL} \\\n"
        "  --use_peft --lora_target_modules q_proj v_proj \\\n"
        f'  --dataset_name "$PWD" --dataset_train_split {HUB_SPLITS[export.split_to_train_on()]}'
    )
    return (
        f"trl sft {shared} \\\n"
        f"  --max_length {MOST_TOKENS} --per_device_train_batch_size 1 --output_dir {TUNED}\n"
        f"trl grpo {shared} \\\n"
        '  --reward_funcs svc_eval.rewards.score_reward --output_dir "$PWD-rewarded"'
    )


def _block(part: Path | str) -> dict[str, str]:
    return {"type": "image"} if isinstance(part, Path) else {"type": "text", "text": untagged(part)}


FORMAT = Format(
    name="trl",
    write=_write,
    about="SFT reads `prompt`, `completion` and `images`. GRPO hands `truth` to a reward function "
    "of `svc_eval.rewards`, for which Roomsight must be installed beside TRL.",
    takes=frozenset({"answers", "points", "labels"}),
)
