"""Frozen protocol sets: their hash, their file, and those that are shipped."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from roomsight.dataset import StrPath
from roomsight.errors import InputError, describe_invalid
from roomsight.hashing import hash_values
from roomsight.reading.tables import load_yaml
from roomsight.records.base import Record
from roomsight.records.building import (
    SET_FILE,
    SET_FORMAT,
    BenchmarkMapping,
    FrozenTask,
    ProtocolSet,
)

_READY = Path(__file__).parent / "ready"
_MOST_BYTES = 16 * 2**20
_HEADING = "# Frozen: `evaluate` refuses it once edited. Use `protocols build --start` on a copy.\n"


def ready_sets() -> list[str]:
    """By the layout that each is for."""
    return sorted(path.stem for path in _READY.glob("*.yaml"))


def ready_file(name: str) -> Path:
    return _READY / f"{name}.yaml"


def freeze(draft: ProtocolSet) -> ProtocolSet:
    # Defaults are left out, so that a field added later keeps the hash of an older set.
    content = draft.model_dump(mode="json", exclude={"hash"}, exclude_defaults=True)
    return draft.model_copy(update={"hash": hash_values(content)})


def check_frozen(found: ProtocolSet, place: object) -> None:
    if freeze(found).hash != found.hash:
        raise InputError(
            f"{place}: {'has changed since it was frozen' if found.hash else 'was never frozen'}. "
            "To check it and freeze it anew: roomsight protocols build SOURCE --start THIS_FILE"
        )


def load_frozen(source: StrPath) -> ProtocolSet:
    found = load_draft(source)
    check_frozen(found, _file_of(source))
    return found


def load_draft(source: StrPath) -> ProtocolSet:
    """A set's folder or file, or a ready set's name. It may have been edited."""
    path = _file_of(source)
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path}: is over {_MOST_BYTES >> 20} MB, so it is no protocol set")
    document = load_yaml(path)
    if not isinstance(document, dict):
        raise InputError(f"{path}: should be a protocol set, with `tasks` or a `mapping`")
    if (version := str(document.get("format_version", SET_FORMAT))) != str(SET_FORMAT):
        raise InputError(f"{path}: protocol set format {version[:20]} needs a newer Roomsight")
    try:
        found = ProtocolSet.model_validate(document)
    except ValidationError as error:
        raise InputError(f"{path}: {describe_invalid(error)}") from None
    _check_names(path, document, ProtocolSet)
    _check_names(path, document.get("mapping", {}), BenchmarkMapping)
    for task in document.get("tasks", ()):
        _check_names(path, task, FrozenTask)
    return found


def _check_names(path: Path, fields: dict[str, Any], kind: type[Record]) -> None:
    if strange := sorted(set(fields) - set(kind.model_fields)):
        known = ", ".join(kind.model_fields)
        raise InputError(f"{path}: there is no field {strange[0][:60]!r}; use {known}")


def as_yaml(frozen: ProtocolSet) -> str:
    fields = frozen.model_dump(mode="json", exclude_defaults=True)
    if tasks := fields.get("tasks"):
        fields["tasks"] = [
            {"task": task.task, "status": task.status, **own}
            for task, own in zip(frozen.tasks, tasks, strict=True)
        ]
    return _HEADING + dump_yaml({"format_version": frozen.format_version, **fields})


def dump_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, default_flow_style=False, width=100)


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, which is easier to read and to edit."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _file_of(source: StrPath) -> Path:
    path = Path(source)
    if path.is_file():
        return path
    if (path / SET_FILE).is_file():
        return path / SET_FILE
    if str(source) in ready_sets():
        return ready_file(str(source))
    if path.is_dir():
        raise InputError(f"{path}: holds no {SET_FILE}; `roomsight protocols build` writes one")
    raise InputError(f"{path}: no such protocol set. The ready ones: {', '.join(ready_sets())}")
