"""Finding scenes that are made of meshes, and the files of each. No mesh is opened here."""

from pathlib import Path

from roomsight.errors import InputError
from roomsight.reading.meshes import annotated, instances
from roomsight.reading.meshes.files import NOT_STATED, Put, named_like
from roomsight.records.meshes import MeshScene

_OTHER_MESHES = (".gltf", ".obj", ".fbx", ".dae", ".usd", ".usdz", ".blend")


def scene_files(path: Path) -> list[Path]:
    """One file for each scene of a dataset's folder or config. Empty if the path is neither."""
    if not path.is_dir():
        if not path.name.lower().endswith(instances.DATASET):
            return []
        found = instances.scenes_of(path) or annotated.scans_in(path.parent)
        if not found:
            raise InputError(f"{path}: lists no scene instance, and no annotated scan is beside it")
        return found
    if config := instances.config_in(path):
        return scene_files(config)
    found = named_like(path, instances.SCENE) or named_like(path / "scenes", instances.SCENE)
    return found or annotated.scans_in(path)


def is_mesh_scene(path: Path) -> bool:
    endings = (".glb", ".ply", instances.SCENE, annotated.HM3D, annotated.REPLICA)
    return path.name.lower().endswith(endings + _OTHER_MESHES)


def read_mesh_scene(path: Path, put: Put) -> MeshScene:
    name = path.name.lower()
    if name.endswith(_OTHER_MESHES):
        raise InputError(f"{path}: only GLB is read; export the scene as one .glb file")
    if name.endswith(instances.SCENE):
        return instances.read_instances(path, put)
    if scan := annotated.read_scan(path, put):
        return scan
    return MeshScene(
        layout="glb", origin="glb", original_id=path.stem, licence=NOT_STATED, mesh=put(path)
    )
