"""Colour, depth and instance ids from a scene.

with open_renderer(World(scene), "gl") as renderer:
    camera = Camera.looking(Lens(), np.array([2.0, 1.5, 1.5]), heading=0.0, tilt=0.3)
    jpeg = encode_jpeg(renderer.render(camera).rgb)
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing

from roomsight.errors import InputError, MachineError
from svc_sim.render.embree import EmbreeRenderer
from svc_sim.render.frame import Frame, Renderer, encode_jpeg
from svc_sim.render.gl import GlRenderer, gl_fault
from svc_sim.render.habitat import HabitatRenderer, habitat_fault
from svc_sim.render.world import World

__all__ = ["Frame", "Renderer", "World", "choose_renderer", "encode_jpeg", "open_renderer"]

GL_PACKAGES = "on Debian or Ubuntu, install libegl1 libgl1 libgl1-mesa-dri"
_RENDERERS: dict[str, Callable[[World], Renderer]] = {
    "gl": GlRenderer,
    "embree": EmbreeRenderer,
    "habitat": HabitatRenderer,
}


def choose_renderer(wanted: str) -> tuple[str, str | None]:
    """The renderer to use for `auto` or a name, and a notice if it is a fallback."""
    if wanted not in ("auto", *_RENDERERS):
        raise InputError(f"renderer {wanted!r} is not available; use gl, embree or habitat")
    if wanted == "habitat" and (fault := habitat_fault()):
        raise InputError(f"--renderer habitat cannot draw here: {fault}. See docs/habitat.md")
    if wanted in ("embree", "habitat"):
        return wanted, None
    fault = gl_fault()
    if fault is None:
        return "gl", None
    return "embree", f"No OpenGL ({fault}), so using the slower Embree renderer; {GL_PACKAGES}."


def open_renderer(world: World, name: str) -> AbstractContextManager[Renderer]:
    """`name` is `gl`, `embree` or `habitat`."""
    if name == "gl" and (fault := gl_fault()):
        raise MachineError(f"the job began with OpenGL, which fails here ({fault}); {GL_PACKAGES}")
    return closing(_RENDERERS.get(name, EmbreeRenderer)(world))
