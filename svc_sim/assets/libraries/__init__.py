"""Libraries of real models, which stand in for the built-in meshes. See docs/assets.md.

library = open_named_library("sweethome3d")
world = World(dress(scene, library, seed=0), library=library)
"""

from svc_sim.assets.libraries.dressing import dress
from svc_sim.assets.libraries.home import open_named_library
from svc_sim.assets.libraries.library import Library, open_library

__all__ = ["Library", "dress", "open_library", "open_named_library"]
