"""Scans with semantic annotations, in the layouts of HM3D and Replica."""

import csv
import math
import re
from pathlib import Path
from typing import Any

from roomsight.errors import InputError
from roomsight.reading.meshes.files import NOT_STATED, Put, named_like, objects_under, read_object
from roomsight.reading.text import read_text
from roomsight.records.meshes import Label, MeshScene

HM3D, REPLICA = ".semantic.txt", "info_semantic.json"
_HM3D_HEADER = "hm3d semantic annotations"
_HM3D_ENDINGS = re.compile(r"(\.semantic|\.basis)?\.(glb|txt)$", re.IGNORECASE)
_FOLDERS_DEEP = 3


def scans_in(folder: Path) -> list[Path]:
    return named_like(folder, HM3D, _FOLDERS_DEEP) + named_like(folder, REPLICA, _FOLDERS_DEEP)


def read_scan(path: Path, put: Put) -> MeshScene | None:
    """Given any of a scan's files. None for a GLB that is no part of one."""
    if path.name.lower().endswith((".ply", REPLICA)):
        return _read_replica(path, put)
    stem = _HM3D_ENDINGS.sub("", path.name)
    beside = {file.name.lower(): file for file in path.parent.iterdir()}
    files = {
        ending: beside.get(stem.lower() + ending)
        for ending in (HM3D, ".semantic.glb", ".glb", ".basis.glb")
    }
    table, semantic = files[HM3D], files[".semantic.glb"]
    if table is None:
        if files[".glb"] == path:
            return None
        raise InputError(f"{path}: has no annotations; {stem}{HM3D} should be beside it")
    if semantic is None:
        raise InputError(f"{path}: its mesh {stem}.semantic.glb is missing")
    if (mesh := files[".glb"] or files[".basis.glb"]) is None:
        raise InputError(f"{path}: its mesh {stem}.glb, which has the colours, is missing")
    return MeshScene(
        layout="hm3d",
        origin="hm3d",
        original_id=stem,
        licence=f"{NOT_STATED} HM3D is for academic, non-commercial use, on Matterport's terms.",
        labels=_hm3d_labels(table),
        mesh=put(mesh),
        semantic_mesh=put(semantic),
    )


def _hm3d_labels(path: Path) -> tuple[Label, ...]:
    labels = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip(",; \t") or _HM3D_HEADER in line.lower():
            continue
        cells = [cell.strip() for cell in next(csv.reader([line[:1000]], skipinitialspace=True))]
        found = re.fullmatch(r"\d{1,9},(?:#|0x)?([0-9a-f]{6})", ",".join(cells[:2]).lower())
        if len(cells) < 3 or not found:
            raise InputError(f'{path}: line {number}: should be like 7,A1B2C3,"chair",0')
        red, green, blue = bytes.fromhex(found[1])
        labels.append(Label(number=int(cells[0]), name=cells[2], color=(red, green, blue)))
    if not labels:
        raise InputError(f"{path}: lists no object")
    return tuple(labels)


def _read_replica(path: Path, put: Put) -> MeshScene:
    folder = path.parent / "habitat" if (path.parent / "habitat").is_dir() else path.parent
    info, mesh = folder / REPLICA, folder / "mesh_semantic.ply"
    for needed in (info, mesh):
        if not needed.is_file():
            raise InputError(f"{path}: as a Replica scan it needs {needed.name}, which is missing")
    document = read_object(info)
    classes = {
        str(row.get("id")): row.get("name") for row in objects_under(document, "classes", info)
    }
    labels = []
    for place, row in enumerate(objects_under(document, "objects", info)):
        if not isinstance(row.get("id"), int):
            raise InputError(f"{info}: objects[{place}]: has no whole number as its id")
        name = row.get("class_name") or classes.get(str(row.get("class_id"))) or "undefined"
        labels.append(Label(number=row["id"], name=str(name), fault=_box_fault(row)))
    whole = folder.resolve()
    return MeshScene(
        layout="replica",
        origin="replica",
        original_id=(whole.parent if whole.name == "habitat" else whole).name,
        licence=f"{NOT_STATED} Replica is for non-commercial research, on its own terms.",
        labels=tuple(labels),
        mesh=put(mesh),
    )


def _box_fault(row: dict[str, Any]) -> str | None:
    """Boxes are measured afresh on the mesh, but a broken one puts the annotation in doubt."""
    try:
        box = row["oriented_bbox"]["abb"]
        sizes, center = ([float(value) for value in box[key]] for key in ("sizes", "center"))
    except LookupError:
        return None
    except (TypeError, ValueError, OverflowError):
        return "its box is not made of numbers"
    if not all(map(math.isfinite, sizes + center)):
        return "its box holds NaN or infinity"
    if min(sizes, default=0) <= 0:
        return f"its box has a {'negative' if min(sizes, default=0) else 'zero'} size"
    return None
