"""Uploaded houses as scenes."""

from contextlib import suppress
from dataclasses import replace

from roomsight.errors import InputError
from roomsight.inputs import is_uploaded, load_document, safe_name
from roomsight.records.generation import Input
from roomsight.records.meshes import MeshScene
from roomsight.records.scene import Scene
from roomsight.store import Store
from svc_sim.importers import AssetSizes, import_scene, read_asset_sizes
from svc_sim.importers.checks import parse
from svc_sim.importers.plausible import require_drawable
from svc_sim.scans import Imported, import_meshes, is_mesh_scene

_last_sizes: dict[str, AssetSizes] = {}


def load_scene(store: Store, house: Input, asset_sizes: Input | None) -> Scene:
    """Errors do not repeat the house's place."""
    return load_house(store, house, asset_sizes).scene


def load_house(store: Store, house: Input, asset_sizes: Input | None) -> Imported:
    """Only a scene of meshes has scenery."""

    def read(file: Input) -> bytes:
        if not is_uploaded(store, file.key):
            raise InputError("was never uploaded")
        return store.get(file.key)

    name, document = safe_name(house.name), load_document(store, house)
    if is_mesh_scene(document):
        return import_meshes(document, name, read)
    scene = import_scene(document, name, load_asset_sizes(store, asset_sizes))
    return Imported(scene.model_copy(update={"id": name}), [], [])


def load_drawable(store: Store, house: Input, asset_sizes: Input | None) -> Imported:
    """Without any pictures that it came with."""
    found = load_house(store, house, asset_sizes)
    if not found.scenery:
        require_drawable(found.scene)
    return replace(found, scene=found.scene.model_copy(update={"views": (), "clips": ()}))


def uploads_of(store: Store, house: Input) -> list[Input]:
    """The house, and the mesh files that it names."""
    with suppress(InputError):
        if is_mesh_scene(document := load_document(store, house)):
            return [house, *parse(MeshScene, document).files]
    return [house]


def load_asset_sizes(store: Store, stored: Input | None) -> AssetSizes | None:
    if stored is None:
        return None
    # Every house of a job needs the same table, which can be large. Its key is its hash.
    sizes = _last_sizes.get(stored.key)
    if sizes is None:
        try:
            sizes = read_asset_sizes(load_document(store, stored))
        except InputError as error:
            raise InputError(f"{stored.place}: {error}") from None
        _last_sizes.clear()
        _last_sizes[stored.key] = sizes
    return sizes
