"""Colour, depth and instance ids from a scene.

with open_renderer(World(scene), "gl") as renderer:
    camera = Camera.looking(Lens(), np.array([2.0, 1.5, 1.5]), heading=0.0, tilt=0.3)
    jpeg = encode_jpeg(renderer.render(camera).rgb)
"""

from contextlib import AbstractContextManager, closing

from roomsight.errors import InputError, MachineError
from svc_sim.render.embree import EmbreeRenderer
from svc_sim.render.frame import Frame, Renderer, encode_jpeg
from svc_sim.render.gl import GlRenderer, gl_fault
from svc_sim.render.world import World

__all__ = ["Frame", "Renderer", "World", "choose_renderer", "encode_jpeg", "open_renderer"]

_GL_PACKAGES = "on Debian or Ubuntu, install libegl1 libgl1 libgl1-mesa-dri"


def choose_renderer(wanted: str) -> tuple[str, str | None]:
    """The renderer to use for `auto`, `gl` or `embree`, and a notice if it is a fallback."""
    if wanted not in ("auto", "gl", "embree"):
        raise InputError(f"renderer {wanted!r} is not available; use gl or embree")
    if wanted == "embree":
        return wanted, None
    fault = gl_fault()
    if fault is None:
        return "gl", None
    return "embree", f"No OpenGL ({fault}), so using the slower Embree renderer; {_GL_PACKAGES}."


def open_renderer(world: World, name: str) -> AbstractContextManager[Renderer]:
    """`name` is `gl` or `embree`."""
    if name == "gl" and (fault := gl_fault()):
        raise MachineError(f"the job began with OpenGL, which fails here ({fault}); {_GL_PACKAGES}")
    renderer: Renderer = GlRenderer(world) if name == "gl" else EmbreeRenderer(world)
    return closing(renderer)
