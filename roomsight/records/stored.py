"""Reading a record that carries a format version."""

import contextlib
import json
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.records.base import Record

R = TypeVar("R", bound=Record)


def read_stored(path: Path, kind: type[R], name: str) -> R:
    try:
        return parse_stored(path.read_bytes(), kind, name, path)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def parse_stored(data: bytes, kind: type[R], name: str, place: object, fault: str = "") -> R:
    """`name` is the format's, and `fault` goes before the cause if the data does not fit it."""
    # The version is looked at first: a newer record may differ in every other way.
    with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError):
        version = json.loads(data)["format_version"]
        if version > kind.model_fields["format_version"].default:
            raise InputError(f"{place}: {name} format {version} needs a newer Roomsight")
    try:
        return kind.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        raise InputError(f"{place}: {fault}{describe_invalid(error)}") from None
