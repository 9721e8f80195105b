"""Tables of exact asset sizes, which the houses themselves leave out."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from roomsight.errors import InputError
from roomsight.records.base import Record
from roomsight.records.scene import Vec3
from svc_sim.importers.checks import describe_value
from svc_sim.importers.frames import unity_extents

_THINNEST_M = 1e-4
_EXPECTED = (
    "expected asset ids mapped to a `boundingBox`, ProcTHOR's asset-database.json "
    "or Objathor's annotations.json"
)


class Asset(Record):
    size: Vec3
    """Depth, width and height, in metres."""
    category: str | None = None
    """In the table's own words."""


AssetSizes = Mapping[str, Asset]


def read_asset_sizes(document: object) -> AssetSizes:
    """Read a parsed size table. Entries with no box are passed over; broken boxes are refused."""
    if not isinstance(document, dict) or not document:
        raise InputError(f"is {describe_value(document)}; {_EXPECTED}")
    sizes = {}
    for place, asset_id, entry in _entries(document):
        if (found := _find_box(place, entry)) is not None:
            sizes[asset_id] = Asset(size=_extents(*found), category=_category(entry))
    if not sizes:
        raise InputError(f"holds no asset sizes; {_EXPECTED}")
    return sizes


def _entries(document: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield key, key, value
        elif isinstance(value, list):
            for number, entry in enumerate(value):
                # A house's doors can have both `assetId` and `boundingBox`, but never a type.
                typed = isinstance(entry, dict) and "objectType" in entry
                if typed and isinstance(entry.get("assetId"), str):
                    yield f"{key}[{number}]", entry["assetId"], entry


def _find_box(place: str, entry: dict[str, Any]) -> tuple[str, object] | None:
    for key in ("thor_metadata", "assetMetadata"):
        if isinstance(entry.get(key), dict):
            place, entry = f"{place}.{key}", entry[key]
    box = entry.get("boundingBox")
    return None if box is None else (f"{place}.boundingBox", box)


def _extents(place: str, box: object) -> Vec3:
    if isinstance(box, dict) and "size" in box:
        extents = _numbers(f"{place}.size", box["size"])
    elif isinstance(box, dict) and "min" in box:
        low, high = _numbers(f"{place}.min", box["min"]), _numbers(f"{place}.max", box.get("max"))
        extents = [b - a for a, b in zip(low, high, strict=True)]
    else:
        extents = _numbers(place, box)
    if min(extents) < 0:
        raise InputError(f"{place}: has a negative extent")
    return unity_extents(*(max(extent, _THINNEST_M) for extent in extents))


def _numbers(place: str, vector: object) -> list[float]:
    if not isinstance(vector, dict):
        raise InputError(f"{place}: is {describe_value(vector)}; it should hold x, y and z")
    for axis in "xyz":
        value = vector.get(axis)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise InputError(f"{place}.{axis}: is {describe_value(value)}; it should be a number")
        if abs(value) > 1e9 or math.isnan(value):
            raise InputError(f"{place}.{axis}: is NaN, infinite or huge; it should be in metres")
    return [float(vector[axis]) for axis in "xyz"]


def _category(entry: dict[str, Any]) -> str | None:
    notes = entry.get("annotations")
    named = (notes if isinstance(notes, dict) else entry).get("category") or entry.get("objectType")
    return named if isinstance(named, str) and named.isprintable() else None
