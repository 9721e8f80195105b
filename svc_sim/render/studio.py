"""Rendering for any camera: with objects moved, from above the roof, or all the way round."""

import dataclasses
from contextlib import ExitStack

from svc_sim.geometry.camera import Camera
from svc_sim.render import open_renderer
from svc_sim.render.frame import Frame, Renderer
from svc_sim.render.panorama import render_panorama
from svc_sim.render.world import World


class Studio(ExitStack):
    """A context manager. It holds one renderer, so put cameras with the same poses together."""

    def __init__(self, world: World, renderer: str) -> None:
        super().__init__()
        self._world, self._name = world, renderer
        self._open: tuple[World, Renderer] | None = None

    def render(self, camera: Camera, *, parts: bool = False) -> Frame:
        world = self._world.seen_by(camera)
        if self._open is None or self._open[0] is not world:
            self.close()
            self._open = world, self.enter_context(open_renderer(world, self._name))
        render = self._open[1].render
        frame = render_panorama(render, camera) if camera.is_panoramic else render(camera)
        if parts:
            traced = world.trace(camera, parts=True)[0]
            assert traced.parts is not None
            agreed = traced.parts * (traced.ids == frame.layers.ids)
            layers = dataclasses.replace(frame.layers, parts=agreed, part_names=traced.part_names)
            return Frame(frame.rgb, layers)
        return frame
