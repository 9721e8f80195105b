"""Splitting scene files into one JSON text per house. The simulator works out what each one is."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from roomsight.errors import InputError
from roomsight.reading.meshes import scene_files
from roomsight.reading.meshes.files import named_like
from roomsight.reading.text import json_texts, parse_json

_ENDINGS = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$|\.gz$", re.IGNORECASE)
_HOUSE_FIELDS = {"rooms", "objects", "object_bbox", "object_bboxes"}


@dataclass(frozen=True)
class HouseText:
    name: str
    place: str
    text: str


def house_files(paths: Sequence[Path]) -> list[Path]:
    """The files meant: a folder stands for its JSON and GLB files, and a dataset for its scenes."""
    files = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        ours = sorted([*path.glob("scenes/*/scene.json"), *path.glob("*/scene.json")])
        found = ours or scene_files(path) or (_files_in(path) if path.is_dir() else [path])
        if not found:
            raise InputError(
                f"{path}: the folder holds no .json, .jsonl or .jsonl.gz file, no .glb file, "
                "and no Habitat dataset"
            )
        files += found
    return list(dict.fromkeys(files))


def _files_in(folder: Path) -> list[Path]:
    return [
        f for f in named_like(folder, "") if _ENDINGS.search(f.name) or f.suffix.lower() == ".glb"
    ]


def read_houses(path: Path) -> Iterator[HouseText]:
    """One house, a list, a mapping by name, or JSON Lines, which is streamed."""
    stem = _ENDINGS.sub("", path.name)
    for number, (line, text) in enumerate(json_texts(path)):
        if line is not None:
            yield HouseText(f"{stem}-{number:05d}", f"{path.name}: line {line}", text.strip())
            continue
        document = parse_json(text, path)
        if isinstance(document, dict) and len(document) == 1:
            (inner,) = document.values()
            if isinstance(inner, list) and not _HOUSE_FIELDS & document.keys():
                document = inner
        if isinstance(document, list):
            if not document:
                raise InputError(f"{path}: the list is empty")
            for position, house in enumerate(document):
                place = f"{path.name}: entry {position}"
                yield HouseText(f"{stem}-{position:05d}", place, json.dumps(house))
        elif isinstance(document, dict) and not _is_house(document) and _holds_houses(document):
            for name, house in document.items():
                yield HouseText(name, f"{path.name}: {name}", json.dumps(house))
        else:
            is_ours = isinstance(document, dict) and "source" in document and "id" in document
            name = str(document["id"]) if is_ours else stem
            place = f"{name}/{path.name}" if path.name == "scene.json" else path.name
            yield HouseText(name, place, json.dumps(document))


def _is_house(document: object) -> bool:
    return isinstance(document, dict) and bool(_HOUSE_FIELDS & document.keys())


def _holds_houses(document: dict[str, object]) -> bool:
    return any(map(_is_house, document.values()))
