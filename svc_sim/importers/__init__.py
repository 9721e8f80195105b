"""Reads other tools' houses and scans, and our own `scene.json`, from parsed JSON."""

from svc_sim.importers.asset_sizes import Asset, AssetSizes, read_asset_sizes
from svc_sim.importers.detect import import_scene

__all__ = ["Asset", "AssetSizes", "import_scene", "read_asset_sizes"]
