"""Where in a frame each object, and each part of one, is."""

import cv2
import numpy as np
from scipy import ndimage

from svc_sim.geometry.arrays import Ints
from svc_sim.render.world import Layers

Place = tuple[float, float, float, float, float, float, float, float, float]
"""Its innermost pixel's x, y and depth in metres; how far that is from its edge, in frame widths;
its share of the frame; and its bounds: left, top, right, bottom."""

_WORKING_WIDTH_PX = 320
_LEAST_SHARE = 1e-4


def object_places(layers: Layers) -> dict[int, Place]:
    """By object index."""
    return _places(layers.ids, layers.depth_mm, layers.ids.shape[1] // _WORKING_WIDTH_PX)


def part_places(layers: Layers) -> dict[tuple[int, str], Place]:
    """By object index and part name."""
    if layers.parts is None:
        return {}
    codes = (layers.ids.astype(np.int32) << 8 | layers.parts) * (layers.parts > 0)
    present = np.union1d([0], codes)
    places = _places(np.searchsorted(present, codes), layers.depth_mm, 1)
    owners = {label: divmod(int(present[label]), 256) for label in places}
    return {(i, layers.part_names[part - 1]): places[n] for n, (i, part) in owners.items()}


def _places(all_labels: Ints, depth_mm: Ints, stride: int) -> dict[int, Place]:
    height, width = all_labels.shape
    stride = max(1, min(stride, 4))
    labels = np.ascontiguousarray(all_labels[::stride, ::stride])
    inner = np.zeros(labels.shape, np.uint8)
    middle = labels[1:-1, 1:-1]
    inner[1:-1, 1:-1] = (
        (middle == labels[:-2, 1:-1])
        & (middle == labels[2:, 1:-1])
        & (middle == labels[1:-1, :-2])
        & (middle == labels[1:-1, 2:])
    )
    inset = cv2.distanceTransform(inner, cv2.DIST_L2, 3)
    places = {}
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        if window is None:
            continue
        own = labels[window] == label
        share = int(np.count_nonzero(own)) / labels.size
        if share < _LEAST_SHARE:
            continue
        insets = np.where(own, inset[window], -1)
        # A long thing has a ridge of innermost pixels; its middle is the natural one.
        ridge = np.flatnonzero(insets >= insets.max() - 1e-3)
        down, across = divmod(int(ridge[len(ridge) // 2]), own.shape[1])
        rows, columns = window
        row, column = (rows.start + down) * stride, (columns.start + across) * stride
        places[label] = (
            round((column + 0.5) / width, 4),
            round((row + 0.5) / height, 4),
            int(depth_mm[row, column]) / 1000,
            round(float(insets[down, across]) * stride / width, 4),
            round(share, 5),
            round(columns.start / labels.shape[1], 3),
            round(rows.start / labels.shape[0], 3),
            round(columns.stop / labels.shape[1], 3),
            round(rows.stop / labels.shape[0], 3),
        )
    return places
