"""Reading a clip's files back, and checking that they show the scene that they claim to."""

from collections.abc import Callable

import numpy as np

from roomsight.hashing import hash_bytes
from roomsight.records.scene import Scene, View
from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.boxes import Boxes
from svc_sim.geometry.camera import Camera
from svc_sim.render.frame import decode_image
from svc_sim.render.world import Layers

_STRIDE_PX = 4
_TOLERANCE_M = 0.03
_STRAY_SHARE = 0.05
_STRAY_SAMPLES = 3


class BadFileError(Exception):
    """A file of the dataset is missing, damaged, or at odds with its scene."""


def read_view(scene: Scene, view: View, read: Callable[[str], bytes]) -> tuple[Camera, Layers]:
    def decoded(path: str, data: bytes, channels: tuple[int, ...]) -> Ints:
        image = decode_image(data)
        if image is None or image.shape != (view.height, view.width, *channels):
            raise BadFileError(f"{path} is damaged, or is not {view.width}x{view.height}")
        return image

    picture = read(view.image)
    if view.image_sha256 is None:
        decoded(view.image, picture, (3,))
    elif hash_bytes(picture) != view.image_sha256:
        raise BadFileError(f"{view.image} is not the picture that was rendered")
    if view.depth is None:
        raise BadFileError(f"view {view.id} has no depth to judge visibility by")
    layers = Layers(
        decoded(view.mask, read(view.mask), ()), decoded(view.depth, read(view.depth), ())
    )
    camera = Camera.of(view)
    _check_against_boxes(scene, view, camera, layers)
    return camera, layers


def _check_against_boxes(scene: Scene, view: View, camera: Camera, layers: Layers) -> None:
    """Each object's pixels, carried back along their depth, must land in its box."""
    every = np.s_[::_STRIDE_PX, ::_STRIDE_PX]
    ids = layers.ids[every]
    points = camera.position + camera.pixel_rays()[every] * layers.depth_mm[every][..., None] / 1000
    things = {thing.index: thing for thing in scene.objects}
    for index in np.unique(ids[ids > 0]).tolist():
        if index not in things:
            raise BadFileError(f"{view.mask} shows object {index}, which scene.json lacks")
        strays = Boxes.of([things[index]]).distances_to(points[ids == index]) > _TOLERANCE_M
        if strays.sum() > max(_STRAY_SAMPLES, _STRAY_SHARE * strays.size):
            raise BadFileError(
                f"{view.mask} shows {things[index].id} outside its box in scene.json"
            )
