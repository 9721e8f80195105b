"""The file that says which split each house belongs to."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.tables import Columns, load_yaml, read_rows, table_format
from roomsight.reading.text import json_texts, parse_json
from roomsight.records.generation import SceneSplit
from roomsight.records.item import Split

_COLUMNS = Columns(
    {
        "scene": ("scene", "scene name", "scene id", "house", "id", "name"),
        "split": ("split", "set"),
    },
    required="scene",
)
_SPELLINGS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "dev"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def read_splits(path: Path) -> list[SceneSplit]:
    """Takes `{split: [scenes]}`, `{scene: split}`, or a table with columns `scene` and `split`."""
    splits: dict[str, Split] = {}
    for place, scene, spelled in _entries(path):
        split = _SPELLINGS.get(spelled.strip().casefold()) if isinstance(spelled, str) else None
        if split is None:
            raise InputError(f"{place}: each split should be train, val or test")
        if not isinstance(scene, str | int):
            raise InputError(f"{place}: each scene should be a name")
        if splits.setdefault(str(scene).strip(), split) != split:
            raise InputError(f"{place}: {scene!r} is in two splits")
    if not splits:
        raise InputError(f"{path}: names no scene")
    return [SceneSplit(scene=scene, split=split) for scene, split in sorted(splits.items())]


def _entries(path: Path) -> Iterator[tuple[str, Any, Any]]:
    kind, document = table_format(path), None
    if kind == "yaml":
        document = load_yaml(path)
    elif kind == "json":
        line, text = next(json_texts(path))
        document = parse_json(text, path) if line is None else None
    if isinstance(document, dict) and "scene" not in _COLUMNS.find(document):
        for key, value in document.items():
            if isinstance(value, list):
                yield from ((f"{path}: {key}", scene, key) for scene in value)
            else:
                yield f"{path}: {key}", key, value
    else:
        for row in read_rows(path, _COLUMNS):
            yield row.place, row.cells["scene"], row.cells.get("split")
