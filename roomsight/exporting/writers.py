"""Rows streamed into several files at once: JSON Lines, or Parquet that `datasets` decodes."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet

from roomsight.exporting.export import Export

TEXT = pa.string()
TEXTS = pa.list_(TEXT)
IMAGE = pa.struct([("bytes", pa.binary()), ("path", TEXT)])
IMAGES = pa.list_(IMAGE)
ABOUT = dict.fromkeys(("id", "scene", "family", "labelled_by"), TEXT)
"""The columns of `Example.about`."""
HUB_SPLITS = {"train": "train", "val": "validation", "test": "test"}
SHARD_BYTES = 500 * 2**20
_HELD_BYTES = 48 * 2**20
_HELD_ROWS = 5000


class Files(ExitStack):
    """Text files, each opened when it is first written to."""

    def __init__(self, export: Export) -> None:
        super().__init__()
        self._export = export
        self.opened: dict[str, IO[str]] = {}

    def __getitem__(self, name: str) -> IO[str]:
        if name not in self.opened:
            file = self._export.place(name).open("w", encoding="utf-8", newline="")
            self.opened[name] = self.enter_context(file)
        return self.opened[name]

    def add_json(self, name: str, row: Mapping[str, Any]) -> None:
        # In ASCII, since some trainers open it in the machine's own encoding.
        self[name].write(f"{json.dumps(row)}\n")


class Tables(ExitStack):
    """Each config and split becomes the shards `<config>/<split>-<number>-<hash>.parquet`."""

    def __init__(self, export: Export, configs: Mapping[str, Mapping[str, Any]]) -> None:
        """`configs` holds each one's columns and their Arrow types."""
        super().__init__()
        self._export = export
        self._schemas = {name: _schema(columns) for name, columns in configs.items()}
        self._held: dict[tuple[str, str], list[Mapping[str, Any]]] = {}
        self._writers: dict[tuple[str, str], tuple[Any, Path]] = {}
        self._shards: dict[tuple[str, str], list[str]] = {}
        self._bytes = self._rows = 0

    def __exit__(self, *raised: Any) -> None:
        try:
            if raised[0] is None:
                self._flush()
                for key in list(self._writers):
                    self._close(key)
                self._export.card_header["configs"] = self._listed()
        finally:
            super().__exit__(*raised)

    def image(self, path: Path) -> dict[str, Any]:
        return self.inline(self._export.media.read(path), self._export.media.name(path))

    def inline(self, data: bytes, name: str) -> dict[str, Any]:
        self._bytes += len(data)
        return {"bytes": data, "path": name}

    def add(self, config: str, split: str, row: Mapping[str, Any]) -> None:
        self._held.setdefault((config, HUB_SPLITS[split]), []).append(row)
        self._rows += 1
        if self._bytes > _HELD_BYTES or self._rows >= _HELD_ROWS:
            self._flush()

    def _flush(self) -> None:
        for key, rows in self._held.items():
            writer, path = self._writers.get(key) or self._open(*key)
            writer.write_table(pa.Table.from_pylist(rows, self._schemas[key[0]]))
            if path.stat().st_size >= SHARD_BYTES:
                self._close(key)
        self._held, self._bytes, self._rows = {}, 0, 0

    def _open(self, config: str, split: str) -> tuple[Any, Path]:
        number = len(self._shards.get((config, split), ()))
        path = self._export.place(f"{config}/{split}-{number:05}.parquet")
        # With so large a dictionary, rows of one group that show the same frames share them.
        writer = pyarrow.parquet.ParquetWriter(
            path,
            self._schemas[config],
            compression="zstd",
            dictionary_pagesize_limit=2 * _HELD_BYTES,
            write_statistics=False,
        )
        self._writers[config, split] = self.enter_context(writer), path
        return writer, path

    def _close(self, key: tuple[str, str]) -> None:
        """`datasets` caches a folder by its name and its card's header, not by what it holds.

        So a shard's name has its hash, or `a/trl` would load as `b/trl` once that had been loaded.
        """
        writer, path = self._writers.pop(key)
        writer.close()
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        path = path.rename(path.with_stem(f"{path.stem}-{digest}"))
        self._shards.setdefault(key, []).append(f"{key[0]}/{path.name}")

    def _listed(self) -> list[dict[str, Any]]:
        """The first config that has rows is the one that loads by default."""
        listed = [
            {
                "config_name": config,
                "data_files": [
                    {"split": split, "path": self._shards[config, split]}
                    for split in HUB_SPLITS.values()
                    if (config, split) in self._shards
                ],
            }
            for config in self._schemas
        ]
        filled = [config for config in listed if config["data_files"]]
        return [{**config, "default": number == 0} for number, config in enumerate(filled)]


def bundle(export: Export, *names: str) -> None:
    """Put in the export some of the scripts that run without Roomsight."""
    for name in names:
        export.place(name).write_bytes((files(__package__) / "bundled" / name).read_bytes())


def _schema(columns: Mapping[str, Any]) -> Any:
    features = {name: _feature(kind) for name, kind in columns.items()}
    return pa.schema(columns.items(), {"huggingface": json.dumps({"info": {"features": features}})})


def _feature(kind: Any) -> Any:
    if kind == IMAGE:
        return {"_type": "Image"}
    if pa.types.is_list(kind):
        return [_feature(kind.value_type)]
    if pa.types.is_struct(kind):
        return {field.name: _feature(field.type) for field in kind}
    return {"_type": "Value", "dtype": str(kind)}
