"""ms-swift's JSON Lines of `messages`."""

from roomsight.exporting import chats
from roomsight.exporting.export import Export
from roomsight.exporting.format import EXAMPLE_MODEL, MOST_TOKENS, TUNED, VIDEO_FPS, Format


def _write(export: Export) -> str:
    stems = chats.write_chats(export)
    files = " ".join(f"{stem}.jsonl" for stem in chats.to_train_on(export, stems))
    film = f"FPS={VIDEO_FPS} " if export.videos else ""
    return (
        f"{film}swift sft --model {EXAMPLE_MODEL} --use_hf true \\\n"
        f"  --dataset {files} --max_length {MOST_TOKENS} --output_dir {TUNED}"
    )


FORMAT = Format(
    name="ms-swift",
    write=_write,
    about="Paths start from this folder, so from elsewhere set `ROOT_IMAGE_DIR` to it.",
)
