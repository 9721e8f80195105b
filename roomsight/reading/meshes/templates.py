"""A Habitat dataset's templates: the mesh that each draws, and what it is called."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.meshes.files import named_like, objects_under, read_object
from roomsight.reading.tables import Columns, read_rows

_ENDINGS = re.compile(r"\.(?:(stage|object)_config\.json|glb)$", re.IGNORECASE)
_REPLICA_CAD = "frl_apartment_"
_COLUMNS = Columns(
    {
        "id": ("id", "object hash"),
        "category": ("main_category", "category"),
        "synset": ("wnsynsetkey",),
        "several": ("hasMultipleObjects",),
    },
    required="id",
)


class Templates:
    def __init__(
        self, root: Path, listed: Sequence[Path], defaults: Mapping[str, dict[str, Any]]
    ) -> None:
        """`listed` are the places that the config names, which may lie outside `root`."""
        self._root, self._defaults = root, defaults
        self._files: dict[tuple[str, str], list[Path]] = {}
        """By name, and `stage`, `object` or, for a bare GLB, nothing."""
        found = (
            Path(folder, name)
            for place in (root, *listed)
            for folder, _, names in os.walk(place)
            for name in names
        )
        for path in sorted({*found, *listed}):
            if ending := _ENDINGS.search(path.name):
                key = path.name[: ending.start()].lower(), (ending[1] or "").lower()
                self._files.setdefault(key, []).append(path)

    def find(self, template: str, kind: str) -> tuple[Path, dict[str, Any]]:
        """Its GLB file, and its config."""
        handle = _ENDINGS.sub("", template.replace("\\", "/")).lower()
        name = handle.rpartition("/")[2]
        files = self._files.get((name, kind)) or self._files.get((name, ""))
        if not files:
            raise InputError(f"{name}.{kind}_config.json is nowhere under {self._root}")
        fitting = [f for f in files if _ENDINGS.sub("", f.as_posix()).lower().endswith(handle)]
        path, config = (fitting or files)[0], self._defaults.get(kind, {})
        if path.suffix.lower() == ".glb":
            return path, config
        config = config | read_object(path)
        asset = path.parent / str(config.get("render_asset") or f"{name}.glb")
        if not os.path.isfile(asset):  # noqa: PTH113 (`Path` raises for a long name)
            raise InputError(f"its mesh {str(asset)[:500]} is missing")
        return asset, config

    def labels(self, template: str, config: dict[str, Any]) -> tuple[tuple[str, ...], bool]:
        """Its names, best first; and whether it may be more, or less, than one such thing."""
        name = _stem(template)
        if row := self._row(name):
            synset = str(row.get("synset", "")).partition(".")[0]
            is_several = str(row.get("several")).strip().lower() in ("true", "1", "yes")
            labels = tuple(str(one) for one in (row.get("category"), synset) if one)
            return labels, is_several or name.lower() not in self._table
        # HSSD's semantic ids do not follow its lexicon, so a table of objects rules that out.
        listed = None if self._table else self._lexicon.get(str(config.get("semantic_id")))
        return (name.removeprefix(_REPLICA_CAD), *filter(None, [listed])), False

    def is_annotated(self, template: str) -> bool:
        return self._row(_stem(template)) is not None

    def _row(self, name: str) -> dict[str, Any] | None:
        """In any letter case, as files are found."""
        return self._table.get(key := name.lower()) or self._table.get(key.partition("_part_")[0])

    @cached_property
    def _table(self) -> dict[str, dict[str, Any]]:
        path = self._root / "semantics" / "objects.csv"
        rows = read_rows(path, _COLUMNS) if path.is_file() else []
        if rows and not any(row.cells.keys() & {"category", "synset"} for row in rows):
            raise InputError(f"{path}: has no column main_category or wnsynsetkey with a value")
        return {str(row.cells.get("id")).strip().lower(): row.cells for row in rows}

    @cached_property
    def _lexicon(self) -> dict[str, str]:
        return {
            str(row.get("id")): str(row.get("name"))
            for path in named_like(self._root, "semantic_lexicon.json", 2)[:1]
            for row in objects_under(read_object(path), "classes", path)
        }


def _stem(template: str) -> str:
    return _ENDINGS.sub("", template.replace("\\", "/")).rpartition("/")[2]
