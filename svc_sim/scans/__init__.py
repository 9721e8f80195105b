"""Scenes that are drawn from their own meshes: scans, Habitat's datasets, and GLB files."""

from svc_sim.scans.importing import Imported, import_meshes, is_mesh_scene
from svc_sim.scans.scenery import load_scenery, save_scenery

__all__ = ["Imported", "import_meshes", "is_mesh_scene", "load_scenery", "save_scenery"]
