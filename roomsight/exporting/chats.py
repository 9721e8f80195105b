"""A turn as text in which tags stand for the pictures."""

import re
from pathlib import Path

from roomsight.exporting.example import Example
from roomsight.exporting.export import Export
from roomsight.exporting.writers import Files

_TAG = re.compile(r"<(/?(?:image|img|video|audio|bbox|ref-object))>")


def tagged_prompt(example: Example) -> str:
    """With an `<image>` for each of `example.pictures`, or one `<video>`."""
    if example.video:
        return f"<video>{untagged(example.turn.prompt)}"
    parts = example.turn.parts()
    return "".join("<image>" if isinstance(part, Path) else untagged(part) for part in parts)


def untagged(text: str) -> str:
    """A trainer would take such a tag in a question or reply for one more picture."""
    return _TAG.sub(r"[\1]", text)


def messages(example: Example) -> list[dict[str, str]]:
    return [
        {"role": "user", "content": tagged_prompt(example)},
        {"role": "assistant", "content": untagged(example.turn.reply)},
    ]


def write_chats(export: Export) -> list[str]:
    """JSON Lines of `messages` and their media's paths. Gives the files' names, less `.jsonl`."""
    with Files(export) as files:
        for example in export.examples():
            row: dict[str, object] = {**example.about(), "messages": messages(example)}
            # Videos get their own file: Arrow cannot type a column whose first rows are all empty.
            if example.video:
                row["videos"] = [export.file(example.video)]
                files.add_json(f"{example.split}_video.jsonl", row)
            else:
                row["images"] = [export.file(path) for path in example.pictures]
                files.add_json(f"{example.split}.jsonl", row)
    return [name.removesuffix(".jsonl") for name in files.opened]


def to_train_on(export: Export, stems: list[str]) -> list[str]:
    split = export.split_to_train_on()
    return [stem for stem in stems if stem.partition("_")[0] == split]
