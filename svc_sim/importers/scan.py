"""One scene of VSI-Bench's box files: labelled boxes and a floor area, already in our frame."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from roomsight.errors import InputError
from roomsight.records.scene import Scene, SceneObject, Source
from svc_sim.geometry.identity import layout_hash
from svc_sim.importers import checks
from svc_sim.importers.checks import Metres, Number
from svc_sim.importers.frames import as_mat3, is_orthonormal

_LICENCE = (
    "Not stated in the file. VSI-Bench's annotations are Apache-2.0; "
    "the scans behind them have their own terms, some non-commercial."
)
_Extent = Annotated[Number, Field(ge=0, le=checks.MAX_ACROSS_M)]


class _Box(BaseModel):
    centroid: tuple[Metres, Metres, Metres]
    lengths: tuple[_Extent, _Extent, _Extent] = Field(alias="axesLengths")
    axes: list[Number] = Field(alias="normalizedAxes", min_length=9, max_length=9)


class _Scan(BaseModel):
    object_bbox: dict[str, list[_Box]]
    room_size: Annotated[Number, Field(gt=0, le=checks.MAX_ACROSS_M**2)] | None = None
    dataset: str | None = None


def import_scan(document: dict[str, Any], name: str) -> Scene:
    scan = checks.parse(_Scan, document)
    boxes = [
        (f"object_bbox.{category}[{number}]", category, number, box)
        for category in sorted(scan.object_bbox)
        for number, box in enumerate(scan.object_bbox[category])
    ]
    checks.require_at_most(len(boxes), checks.MAX_OBJECTS, "object_bbox", "objects")
    checks.require_compact((f"{place}.centroid", box.centroid) for place, _, _, box in boxes)
    objects = []
    for index, (place, category, number, box) in enumerate(boxes, 1):
        rotation = np.array(box.axes).reshape(3, 3).T
        if not is_orthonormal(rotation):
            raise InputError(f"{place}.normalizedAxes: is not three perpendicular unit vectors")
        if np.linalg.det(rotation) < 0:
            rotation[:, 1] *= -1  # A box is the same with one axis reversed.
        objects.append(
            SceneObject(
                id=f"{category}-{number}",
                index=index,
                category=category,
                room=None,
                center=box.centroid,
                size=box.lengths,
                rotation=as_mat3(rotation),
            )
        )
    source = Source(
        origin=f"vsi-bench/{scan.dataset}" if scan.dataset else "vsi-bench",
        original_id=name,
        licence=_LICENCE,
        content_hash=layout_hash((), ((o.category, o.center) for o in objects)),
    )
    return Scene(
        id=name, source=source, rooms=(), objects=tuple(objects), floor_area=scan.room_size
    )
