"""Uploaded houses as scenes."""

from roomsight.errors import InputError
from roomsight.inputs import load_document, safe_name
from roomsight.records.generation import Input
from roomsight.records.scene import Scene
from roomsight.store import Store
from svc_sim.importers import AssetSizes, import_scene, read_asset_sizes

_last_sizes: dict[str, AssetSizes] = {}


def load_scene(store: Store, house: Input, asset_sizes: Input | None) -> Scene:
    """Errors do not repeat the house's place."""
    name = safe_name(house.name)
    scene = import_scene(load_document(store, house), name, load_asset_sizes(store, asset_sizes))
    return scene.model_copy(update={"id": name})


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
