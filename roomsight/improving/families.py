"""Which of our families teaches what a benchmark's question asks."""

import re

from roomsight.benchmarks.layouts import provise, vsi
from roomsight.records.evaluation import RunItem

_PLACES = {"Cam": "camera", "Obj": "object", "Reg": "region"}
_SPATIALGEN = {task: f"spatialgen/{task}" for task in provise.LEVELS}
_BY_LAYOUT = {
    "mmsi-bench": {
        **{
            f"Positional Relationship ({one}.-{other}.)": f"mmsi/{_PLACES[one]}_{_PLACES[other]}"
            for one in _PLACES
            for other in _PLACES
            if one <= other
        },
        "Attribute (Meas.)": "mmsi/attribute_measurement",
        "Attribute (Appr.)": "mmsi/attribute_appearance",
        "Motion (Cam.)": "mmsi/motion_camera",
        "Motion (Obj.)": "mmsi/motion_object",
        "MSR": "mmsi/multi_step",
    },
    "space-10": {
        "eq": "space10/entity_quantification",
        "sq": "space10/scene_quantification",
        "sa": "space10/size_assessment",
        "oo": "space10/object_object_relation",
        "os": "space10/object_scene_relation",
        "ep": "space10/entity_presence",
        "fr": "space10/function_reasoning",
        "sp": "space10/spatial_planning",
    },
    "viewspatial": {
        f"{who} perspective - {what}": f"viewspatial/{ours}"
        for who, what, ours in (
            ("Camera", "Relative Direction", "camera_relative_direction"),
            ("Camera", "Object View Orientation", "camera_object_orientation"),
            ("Person", "Relative Direction", "person_relative_direction"),
            ("Person", "Object View Orientation", "person_object_orientation"),
            ("Person", "Scene Simulation Relative Direction", "scene_simulation_direction"),
        )
    },
    "osr-bench": {
        skill: f"osr/{skill}"
        for skill in ("cognitive_map", "object_counting", "relative_direction", "relative_distance")
    },
    "vsi-bench": {family: family for family in vsi.FAMILIES},
    "spatialgen-bench": _SPATIALGEN,
    "provise": _SPATIALGEN,
}
_OSR_ABSENT = re.compile(r"0|.* found in the picture\.")


def _plain(family: str) -> str:
    """SpaCE-10's types each have a twin with two right options, which asks the same."""
    return re.sub(r"[\W_]+", "", family.casefold().removesuffix("_double"))


_OURS = {
    (layout, _plain(theirs)): ours
    for layout, names in _BY_LAYOUT.items()
    for theirs, ours in names.items()
}


def our_family(layout: str, item: RunItem) -> str | None:
    if layout == "roomsight":
        return item.family
    ours = _OURS.get((layout, _plain(item.family)))
    is_absent = layout == "osr-bench" and _OSR_ABSENT.fullmatch(item.truth)
    return f"{ours}_absent" if ours and is_absent else ours
