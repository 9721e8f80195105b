"""A scene's textures: reading them, cutting out their holes, and packing them to one size."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from roomsight.errors import InputError
from svc_sim.assets.mesh import SKIN_PX
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.scans.gltf import Picture
from svc_sim.scans.surface import NO_PICTURE, Surface, groups

_MOST_PICTURES = 2047
"""With the plain one, as many layers as an OpenGL texture is sure to have."""
_MOST_TEXELS = 2**26
_LARGEST_PX = 2048
_SPOTS = np.array([(2, 2, 2), (4, 1, 1), (1, 4, 1), (1, 1, 4), (0, 3, 3), (3, 0, 3), (3, 3, 0)]) / 6


def texels(picture: Picture, uv: Floats) -> Ints:
    """RGBA bytes at (..., 2), where v starts at the bottom."""
    pixels = np.asarray(_decoded(picture, "RGBA"))[::-1]
    column, row = np.moveaxis(np.floor(uv * pixels.shape[1::-1]).astype(int), -1, 0)
    return np.asarray(pixels[row % pixels.shape[0], column % pixels.shape[1]])


def without_holes(surface: Surface, pictures: Sequence[Picture]) -> Surface:
    """A face is drawn solid or not at all, so that pictures and masks agree on what shows."""
    kept = np.ones(len(surface.faces), bool)
    for number, rows in groups(surface.pictures):
        if number != NO_PICTURE and pictures[number].has_holes:
            alpha = texels(pictures[number], _SPOTS @ surface.rows[surface.faces[rows], 6:])[..., 3]
            kept[rows] = alpha.max(axis=1) >= 128
    return surface if kept.all() else surface.only(kept)


def packed(pictures: Sequence[Picture], numbers: Ints) -> tuple[Ints, Ints]:
    """Those that `numbers` use, as a `Skin` holds them; and the layer of each number."""
    from PIL import Image

    used = np.union1d([NO_PICTURE], numbers)
    if len(used) - 1 > _MOST_PICTURES:
        raise InputError(f"has {len(used) - 1:,} textures; the limit is {_MOST_PICTURES:,}")
    side, needed = _LARGEST_PX, max((max(pictures[n].image.size) for n in used[1:]), default=0)
    while side >= 2 * max(needed, SKIN_PX) or len(used) * side**2 > _MOST_TEXELS:
        side //= 2
    layers = np.full((len(used), side, side, 3), 255, np.uint8)
    for layer, number in enumerate(used[1:], 1):
        image = _decoded(pictures[number], "RGB")
        layers[layer] = np.asarray(image.resize((side, side), Image.Resampling.BILINEAR))[::-1]
    return layers, np.searchsorted(used, numbers)


def _decoded(picture: Picture, mode: str) -> Any:
    """From a second handle: Pillow would keep the pixels, and a scene's do not all fit."""
    from PIL import Image

    try:
        file = picture.image.fp
        return (Image.open(copy.copy(file)) if file else picture.image).convert(mode)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"has a damaged texture ({error})") from None
