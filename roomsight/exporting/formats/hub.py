"""For the Hugging Face Hub: a few Parquet shards, in which each frame is stored once."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from roomsight.exporting.export import Export
from roomsight.exporting.format import Format
from roomsight.exporting.formats import parquet
from roomsight.exporting.houses import House
from roomsight.exporting.writers import IMAGE, TEXT, TEXTS, Tables, bundle
from roomsight.records.scene import Credit

_CONFIGS = {
    "questions": parquet.COLUMNS | {"images": TEXTS, "option_images": TEXTS, "video": TEXT},
    "frames": {"id": TEXT, "scene": TEXT, "image": IMAGE},
    "videos": {"id": TEXT, "scene": TEXT, "mp4": pa.binary()},
    "scenes": {
        **dict.fromkeys(["id", "source", "original_id", "licence", "content_hash"], TEXT),
        "credits": pa.list_(pa.struct(dict.fromkeys(Credit.model_fields, TEXT))),
    },
}


def _write(export: Export) -> str:
    stored: set[tuple[str, str]] = set()
    scenes: dict[tuple[str, str], House] = {}
    with Tables(export, _CONFIGS) as tables:

        def store(config: str, path: Path, split: str, scene: str) -> str:
            name = export.media.name(path)
            if (split, name) not in stored:
                stored.add((split, name))
                cell = tables.image(path)
                held = {"image": cell} if config == "frames" else {"mp4": cell["bytes"]}
                tables.add(config, split, {"id": name, "scene": scene, **held})
            return name

        for example in export.examples():
            place = example.split, example.house.name
            scenes[place] = example.house
            row = parquet.words_of(export, example) | {
                "images": [store("frames", path, *place) for path in example.images],
                "option_images": [store("frames", p, *place) for p in example.turn.option_images],
                "video": example.video and store("videos", example.video, *place),
            }
            tables.add("questions", example.split, row)
        for (split, _), house in scenes.items():
            tables.add("scenes", split, _scene_row(house))
    bundle(export, "with_frames.py")
    return (
        """python -c "import with_frames; print(with_frames.load('.')[0])"\n"""
        "hf upload YOUR_NAME/roomsight . --repo-type dataset"
    )


def _scene_row(house: House) -> dict[str, Any]:
    return {
        "id": house.name,
        "source": house.origin,
        "original_id": house.original_id,
        "licence": house.licence,
        "content_hash": house.content_hash,
        "credits": [dict(credit) for credit in sorted(house.credits, key=repr)],
    }


FORMAT = Format(
    name="hub",
    write=_write,
    about="Many questions share their frames, so each is stored once. In `questions`, the default "
    "config, `images` and `option_images` list ids of the config `frames`, and `video` is one of "
    "`videos`. `with_frames.load(PATH, SPLIT)` joins them as rows are read. `scenes` has each "
    f"house's source, licence and credits. {parquet.ABOUT_COLUMNS}",
)
