"""The OpenGL renderer: on the GPU if there is one, else on Mesa's software driver."""

import sys
from functools import cache
from typing import Any

import cv2
import numpy as np

from svc_sim.assets.mesh import Skin
from svc_sim.assets.textures import texture_coordinates, texture_layers
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.geometry.camera import Camera
from svc_sim.render.culling import Culler
from svc_sim.render.frame import Frame, soften
from svc_sim.render.lighting import Lighting
from svc_sim.render.world import Layers, World

_NEAR_M, _FAR_M = 0.03, 300.0

_VERTEX_SHADER = """
#version 330
uniform mat4 world_to_clip;
in vec3 position;
in vec3 color;
in vec3 texel;
out vec3 lit;
out vec2 uv;
flat out float layer;
void main() {
    gl_Position = world_to_clip * vec4(position, 1.0);
    lit = color;
    uv = texel.xy;
    layer = texel.z;
}
"""
# Index and depth travel as bytes: clearing an integer target is undefined in moderngl.
_FRAGMENT_SHADER = """
#version 330
uniform sampler2DArray surfaces;
uniform vec2 index_bytes;
uniform float parallel_far_m;
in vec3 lit;
in vec2 uv;
flat in float layer;
layout(location = 0) out vec4 picture;
layout(location = 1) out vec4 index_and_depth;
void main() {
    picture = vec4(lit * texture(surfaces, vec3(uv, layer)).CHANNELS, 1.0);
    float exact = parallel_far_m > 0.0
        ? 1000.0 * parallel_far_m * gl_FragCoord.z : 1000.0 / gl_FragCoord.w;
    float mm = min(floor(exact + 0.5), 65535.0);
    float high = floor(mm / 256.0);
    index_and_depth = vec4(index_bytes, mm - 256.0 * high, high) / 255.0;
}
"""


class _Device:
    """The process's one context. Making it, and compiling shaders for it, is slow."""

    def __init__(self) -> None:
        import moderngl

        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        self.context = moderngl.create_standalone_context(require=330, **options)
        self.context.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.context.front_face = "cw"  # Drawing top row first mirrors the winding.
        self._programs: dict[str, Any] = {}
        layers = np.rint(texture_layers() * 255).astype(np.uint8)
        self.patterns = self.surfaces(layers[..., None])
        self._targets: dict[tuple[int, int], Any] = {}
        self.program(None)

    def program(self, skin: Skin | None) -> Any:
        """Our own patterns are grey, and in software one channel is far quicker to filter."""
        channels = "rgb" if skin else "r"
        if channels not in self._programs:
            fragment = _FRAGMENT_SHADER.replace("CHANNELS", channels)
            self._programs[channels] = self.context.program(_VERTEX_SHADER, fragment)
        return self._programs[channels]

    def surfaces(self, layers: Ints) -> Any:
        """A texture from (layers, side, side, channels) bytes."""
        import moderngl

        count, side, _, channels = layers.shape
        texture = self.context.texture_array((side, side, count), channels, layers.tobytes())
        texture.build_mipmaps()
        texture.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
        return texture

    def draw_with(self, pictures: Any, both_sides: bool) -> None:
        """A real model's pictures, with both sides of its faces; or None, for our own meshes."""
        (pictures or self.patterns).use()
        switch = self.context.disable if pictures or both_sides else self.context.enable
        switch(self.context.CULL_FACE)

    def target(self, size: tuple[int, int]) -> Any:
        if size not in self._targets:
            colors = [self.context.renderbuffer(size, 4) for _ in range(2)]
            depth = self.context.depth_renderbuffer(size)
            self._targets[size] = self.context.framebuffer(colors, depth)
        return self._targets[size]


@cache
def _device() -> _Device:
    return _Device()


def gl_fault() -> str | None:
    """Why OpenGL cannot be used here, or None if it can."""
    try:
        _device()
    except Exception as error:  # glcontext raises plain Exception.
        return " ".join(str(error).split()) or type(error).__name__
    return None


class GlRenderer:
    def __init__(self, world: World) -> None:
        self._device = _device()
        self._world = world
        self._lighting = Lighting(world)
        self._culler = Culler(world)
        self._programs = {self._device.program(body.mesh.skin) for body in world.bodies}
        self._arrays: dict[int, Any] = {}
        self._buffers: list[Any] = []
        self._pictures: dict[int, Any] = {}
        """By the id of a `Skin`'s pictures, which objects of one model or one scan share."""

    def render(self, camera: Camera) -> Frame:
        target = self._device.target((camera.width, camera.height))
        target.use()
        target.clear()
        for program in self._programs:
            program["world_to_clip"].write(_world_to_clip(camera).T.astype("f4").tobytes())
            program["parallel_far_m"].value = _FAR_M if camera.is_orthographic else 0.0
        for number in self._culler.candidates(camera):
            body = self._world.bodies[number]
            # Parallel rays may start behind a wall, or inside a cupboard.
            self._device.draw_with(self._texture(body.mesh.skin), camera.is_orthographic)
            high, low = divmod(body.index, 256)
            self._device.program(body.mesh.skin)["index_bytes"].value = (low, high)
            self._array(number).render()

        def read(attachment: int) -> Ints:
            pixels = np.empty((camera.height, camera.width, 4), np.uint8)
            target.read_into(pixels, components=4, attachment=attachment)
            return pixels

        ids, depth_mm = cv2.split(read(1).view("<u2"))
        rgb = np.asarray(cv2.cvtColor(read(0), cv2.COLOR_RGBA2RGB), np.uint8)
        return Frame(soften(rgb), Layers(np.asarray(ids), np.asarray(depth_mm)))

    def close(self) -> None:
        for resource in (*self._arrays.values(), *self._buffers, *self._pictures.values()):
            resource.release()
        self._arrays, self._buffers, self._pictures = {}, [], {}

    def _texture(self, skin: Skin | None) -> Any:
        if skin is None:
            return None
        if id(skin.pictures) not in self._pictures:
            self._pictures[id(skin.pictures)] = self._device.surfaces(skin.pictures)
        return self._pictures[id(skin.pictures)]

    def _array(self, number: int) -> Any:
        if number not in self._arrays:
            body, context = self._world.bodies[number], self._device.context
            mesh, skin = body.mesh, body.mesh.skin
            texel = (skin.uv, skin.picture) if skin else (texture_coordinates(mesh), mesh.textures)
            columns = [mesh.vertices, self._lighting.lit_colors(body), *texel]
            vertices = context.buffer(np.column_stack(columns).astype("f4"))
            faces = context.buffer(np.ascontiguousarray(mesh.faces, "i4"))
            self._buffers += [vertices, faces]
            layout = [(vertices, "3f 3f 3f", "position", "color", "texel")]
            self._arrays[number] = context.vertex_array(self._device.program(skin), layout, faces)
        return self._arrays[number]


def _world_to_clip(camera: Camera) -> Floats:
    (fx, _, cx), (_, fy, cy), _ = camera.intrinsics
    span = _FAR_M - _NEAR_M
    projection = np.array(
        [
            [2 * fx / camera.width, 0, 2 * cx / camera.width - 1, 0],
            [0, 2 * fy / camera.height, 2 * cy / camera.height - 1, 0],
            [0, 0, (_FAR_M + _NEAR_M) / span, -2 * _FAR_M * _NEAR_M / span],
            [0, 0, 1, 0],
        ]
    )
    if camera.is_orthographic:
        projection[:2, 2:] = projection[:2, :1:-1].copy()
        projection[2:] = [[0, 0, 2 / _FAR_M, -1], [0, 0, 0, 1]]
    return np.asarray(projection @ np.linalg.inv(camera.camera_to_world))
