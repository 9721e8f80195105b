"""The furniture catalogue and the meshes that draw it."""

from svc_sim.assets.build import build_mesh, place_mesh

__all__ = ["build_mesh", "place_mesh"]
