"""An equirectangular picture, put together from the six faces of a cube."""

import math
from collections.abc import Callable
from functools import lru_cache

import cv2
import numpy as np

from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.geometry.camera import Camera, Lens, camera_axes, sphere_rays
from svc_sim.render.frame import Frame
from svc_sim.render.world import Layers

_FACE_FOV_DEG = 92.0
"""Over a quarter turn, so that blending at a face's edge never reads its neighbour."""
_FACES = camera_axes(np.radians([0, 90, 180, 270, 0, 0]), np.radians([0, 0, 0, 0, 90, -90]))
_TURNS = _FACES[0].T @ _FACES
"""Each face's axes in the panorama's own frame."""


def render_panorama(render: Callable[[Camera], Frame], camera: Camera) -> Frame:
    lens, positions, nearest, stretch = _lookup(camera.width, camera.height)
    face = Camera.looking(lens, camera.position, 0, 0)
    frames = []
    for turn in _TURNS:
        pose = np.array(camera.camera_to_world)
        pose[:3, :3] = camera.axes @ turn
        rows = tuple(map(tuple, pose.tolist()))
        frames.append(render(face.model_copy(update={"camera_to_world": rows})))
    stacked = np.concatenate([frame.rgb for frame in frames])
    rgb = np.asarray(cv2.remap(stacked, positions, None, cv2.INTER_LINEAR), np.uint8)
    ids = np.concatenate([f.layers.ids for f in frames]).take(nearest)
    depth_mm = np.concatenate([f.layers.depth_mm for f in frames]).take(nearest) * stretch
    return Frame(rgb, Layers(ids, np.minimum(np.rint(depth_mm), 65535).astype(np.uint16)))


@lru_cache(maxsize=1)
def _lookup(width: int, height: int) -> tuple[Lens, Floats, Ints, Floats]:
    """Per pixel: where it is in the stacked faces, the nearest pixel there, and range over z."""
    side = round(width / math.pi)
    lens = Lens(side, side, _FACE_FOV_DEG)
    rays, turns = sphere_rays(width, height), _TURNS.astype(np.float32)
    faces = (rays @ turns[:, :, 2].T).argmax(axis=-1)
    slopes = np.empty((height, width, 2), np.float32)
    for number, turn in enumerate(turns):
        local = rays[faces == number] @ turn
        slopes[faces == number] = local[:, :2] / local[:, 2:]
    positions = slopes * np.float32(lens.focal_px) + np.float32(side / 2 - 0.5)
    pixels = np.rint(positions)
    stretch = np.sqrt(1 + (((pixels + 0.5 - side / 2) / lens.focal_px) ** 2).sum(axis=-1))
    positions[..., 1] += faces * side
    columns, rows = pixels.astype(np.int32).transpose(2, 0, 1)
    return lens, positions, ((faces * side + rows) * side + columns).astype(np.int32), stretch
