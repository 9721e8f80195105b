"""What the readers of mesh scenes share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.text import parse_json, read_text
from roomsight.records.generation import Input

Put = Callable[[Path], Input]
"""Puts a mesh file in the store."""
NOT_STATED = "Not stated in the files."


def named_like(folder: Path, ending: str, depth: int = 0) -> list[Path]:
    """Files with that ending, in any letter case, down to `depth` folders below."""
    found = (path for level in range(depth + 1) for path in folder.glob("[!.]*/" * level + "[!.]*"))
    return sorted(path for path in found if path.name.lower().endswith(ending) and path.is_file())


def read_object(path: Path) -> dict[str, Any]:
    document = parse_json(read_text(path), path)
    if not isinstance(document, dict):
        raise InputError(f"{path}: should hold a JSON object")
    return document


def objects_under(document: dict[str, Any], key: str, path: Path) -> list[dict[str, Any]]:
    """Less any that is null."""
    rows = document.get(key) or []
    if not isinstance(rows, list) or not all(isinstance(row, dict | None) for row in rows):
        raise InputError(f"{path}: {key}: should be a list of objects")
    return [row for row in rows if row is not None]
