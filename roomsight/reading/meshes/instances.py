"""Habitat's scene instances, as in ReplicaCAD and HSSD: a stage, and copies of objects on it."""

import glob
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from roomsight.errors import InputError
from roomsight.reading.meshes.files import NOT_STATED, Put, named_like, objects_under, read_object
from roomsight.reading.meshes.templates import Templates
from roomsight.records.generation import Skipped
from roomsight.records.meshes import MeshScene, Placement

DATASET, SCENE = ".scene_dataset_config.json", ".scene_instance.json"
_MOST_INSTANCES = 5000
_PUBLISHED = {"hssd": ("HSSD", "CC BY-NC 4.0"), "replicacad": ("ReplicaCAD", "CC BY 4.0")}


def config_in(folder: Path) -> Path | None:
    """Variants, such as HSSD's uncluttered one, add to the plain config's name."""
    return min(named_like(folder, DATASET), key=lambda path: len(path.name), default=None)


def scenes_of(config: Path) -> list[Path]:
    found = (
        [path] if path.is_file() else named_like(path, SCENE)
        for path in _listed(config, read_object(config), "scene_instances")
    )
    return sorted({path for paths in found for path in paths if path.name.lower().endswith(SCENE)})


def read_instances(path: Path, put: Put) -> MeshScene:
    document = read_object(path)
    config = next(filter(None, map(config_in, path.absolute().parents[:4])), None)
    templates = _templates(config or path.absolute(), (config or path).stat().st_mtime_ns)
    rows = objects_under(document, "object_instances", path)
    if len(rows) > _MOST_INSTANCES:
        raise InputError(f"{path}: has {len(rows):,} objects; the limit is {_MOST_INSTANCES:,}")
    if not isinstance(document.get("stage_instance"), dict):
        raise InputError(f"{path}: has no stage_instance, so it has no floor or walls")
    copies = Counter[str]()

    def placed(row: dict[str, Any], kind: str) -> Placement:
        template = str(row.get("template_name") or "")
        name = template.replace("\\", "/").rpartition("/")[2]
        copies[name] += 1
        name = f"{name}#{copies[name]}" if copies[name] > 1 else name
        inherited = {"translation_origin": document.get("translation_origin")}
        try:
            return _placement(name, template, inherited | row, kind, templates, put)
        except InputError as error:
            raise InputError(f"{path}: {kind} {name!r}: {error}") from None

    stage = placed(document["stage_instance"], "stage")
    dataset = config.name[: -len(DATASET)] if config else "habitat"
    known = [row for key, row in _PUBLISHED.items() if dataset.lower().startswith(key)]
    return MeshScene(
        layout="instances",
        origin=dataset,
        original_id=path.name[: -len(SCENE)],
        licence=" ".join([NOT_STATED, *(f"{name} is under {terms}." for name, terms in known)]),
        stage=stage,
        placements=tuple(placed(row, "object") for row in rows),
        left_out=tuple(
            Skipped(what=str(row.get("template_name")), reason="is articulated, so is not drawn")
            for row in objects_under(document, "articulated_object_instances", path)
        ),
    )


@lru_cache(maxsize=1)
def _templates(source: Path, _modified: int) -> Templates:
    """Of a dataset's config; or, for a scene that has none, of the folders round it."""
    if not source.name.lower().endswith(DATASET):
        root = source.parent.parent if source.parent.name == "scenes" else source.parent
        return Templates(root, [], {})
    document = read_object(source)
    listed = [path for key in ("stages", "objects") for path in _listed(source, document, key)]
    defaults = {
        kind: _part(document.get(f"{kind}s"), "default_attributes") for kind in ("stage", "object")
    }
    return Templates(source.parent, listed, defaults)


def _listed(config: Path, document: dict[str, Any], key: str) -> list[Path]:
    lists = _part(document.get(key), "paths").values()
    patterns = [str(one) for given in lists if isinstance(given, list) for one in given]
    # `Path.glob` takes no absolute pattern.
    found = (glob.glob(one, root_dir=config.parent) for one in patterns)  # noqa: PTH207
    return [config.parent / name for names in found for name in names]


def _part(holder: object, key: str) -> dict[str, Any]:
    part = holder.get(key) if isinstance(holder, dict) else None
    return part if isinstance(part, dict) else {}


def _placement(
    name: str, template: str, row: dict[str, Any], kind: str, templates: Templates, put: Put
) -> Placement:
    from scipy.spatial.transform import Rotation

    if not template:
        raise InputError("has no template_name")
    asset, config = templates.find(template, kind)
    scale = _numbers(config, "scale", [1, 1, 1]) * _numbers(row, "non_uniform_scale", [1, 1, 1])
    scale *= _numbers(row, "uniform_scale", 1)
    if not scale.all():
        raise InputError("its scale is zero, so its box would be too")
    # Habitat takes a stage's GLB to be z up, and an object's to be y up.
    usual = ([0, 0, 1], [0, 1, 0]) if kind == "stage" else ([0, 1, 0], [0, 0, -1])
    up, front = _numbers(config, "up", usual[0]), _numbers(config, "front", usual[1])
    if "front" not in config and up @ front:
        front = np.array([0, 0, -1.0] if up[1] else [0, 1.0, 0])
    frame = np.array([np.cross(front, up), up, -front])
    if not np.allclose(frame @ frame.T, np.eye(3), atol=1e-3):
        raise InputError("its up and front should be perpendicular, and of length 1")
    w, x, y, z = _numbers(row, "rotation", [1, 0, 0, 0])
    if not np.hypot(np.hypot(w, x), np.hypot(y, z)) > 1e-6:
        raise InputError("its rotation is all zeros")
    pivot = None
    if kind == "stage" or str(row["translation_origin"]).lower() == "asset_local":
        pivot = (0.0, 0.0, 0.0)
    elif "COM" in config:
        pivot = tuple((_numbers(config, "COM", [0, 0, 0]) * scale).tolist())
    labels, vague = templates.labels(template, config)
    return Placement(
        name=name,
        file=put(asset),
        labels=labels,
        is_annotated=templates.is_annotated(template),
        vague=vague,
        shaping=(scale[:, None] * frame).tolist(),
        turn=Rotation.from_quat([x, y, z, w]).as_matrix().tolist(),
        translation=_numbers(row, "translation", [0, 0, 0]).tolist(),
        pivot=pivot,
    )


def _numbers(holder: dict[str, Any], key: str, default: list[int] | int) -> Any:
    try:
        values = np.array(holder.get(key, default), float)
    except (TypeError, ValueError, OverflowError):
        values = np.empty(0)
    if values.shape != np.shape(default):
        raise InputError(f"its {key} should be like {default}")
    if not (np.abs(values) < 1e9).all():
        raise InputError(f"its {key} holds NaN or a number that is far too large")
    return values
