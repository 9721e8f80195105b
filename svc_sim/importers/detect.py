"""Tells the formats apart."""

from typing import Any

from roomsight.errors import InputError
from roomsight.records.scene import Scene
from svc_sim.importers.asset_sizes import AssetSizes
from svc_sim.importers.checks import describe_value, require_storable
from svc_sim.importers.house import import_house
from svc_sim.importers.own_scene import import_own_scene
from svc_sim.importers.scan import import_scan

_HOUSE_KEYS = frozenset({"rooms", "walls", "doors", "windows", "proceduralParameters"})
_EXPECTED = "expected a ProcTHOR or Holodeck house, a VSI-Bench box scene or a Roomsight scene.json"


def import_scene(document: object, name: str, asset_sizes: AssetSizes | None = None) -> Scene:
    """Turn one parsed document into a scene called `name`. A `scene.json` keeps its own id.

    Raises `InputError`, with the place and the cause, for anything else and for broken houses.
    """
    if not isinstance(document, dict) or not document:
        raise InputError(f"is {describe_value(document)}; {_EXPECTED}")
    require_storable(document)
    if _is_exemplar2vqa(document):
        raise InputError(
            "object_bboxes: this is an Exemplar2VQA box file (y up, no walls), which is not read; "
            "give the Holodeck house that it was made from"
        )
    if "object_bbox" in document:
        return import_scan(document, name)
    if _is_own(document):
        return import_own_scene(document)
    if _HOUSE_KEYS & document.keys():
        return import_house(document, name, asset_sizes or {})
    keys = ", ".join(repr(key)[:40] for key in list(document)[:4])
    raise InputError(f"has no `rooms` or `object_bbox` (its keys begin {keys}); {_EXPECTED}")


def _is_exemplar2vqa(document: dict[str, Any]) -> bool:
    # Its files come both bare and nested under the scene's name.
    levels = (document, *document.values())
    return any(isinstance(level, dict) and "object_bboxes" in level for level in levels)


def _is_own(document: dict[str, Any]) -> bool:
    rooms = document.get("rooms")
    if isinstance(rooms, list) and rooms and isinstance(rooms[0], dict):
        if "floorPolygon" in rooms[0]:
            return False
        if "floor" in rooms[0]:
            return True
    return "format_version" in document or {"source", "objects"} <= document.keys()
