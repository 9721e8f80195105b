"""The pictures that belong to one item: lettered rings on a frame, and masks of the truth."""

from collections.abc import Sequence

import cv2
import numpy as np

from roomsight.records.scene import Mark, Scene
from svc_sim.geometry.arrays import Bools, Ints
from svc_sim.render.world import Layers

_RED, _WHITE = (235, 20, 20), (255, 255, 255)
_RING_PX = 7
"""At a width of 640."""


def with_marks(rgb: Ints, marks: Sequence[Mark]) -> Ints:
    picture = np.array(rgb, np.uint8)
    height, width = picture.shape[:2]
    scale = max(0.6, min(width / 640, height / 480))
    ring, line, tag = round(_RING_PX * scale), max(1, round(2 * scale)), round(11 * scale)
    for mark in marks:
        x, y = int(mark.point[0] * width), int(mark.point[1] * height)
        cv2.circle(picture, (x, y), ring, _WHITE, line + 2, cv2.LINE_AA)
        cv2.circle(picture, (x, y), ring, _RED, line, cv2.LINE_AA)
        reach = ring + tag + line + 2
        at = min(max(x, tag), width - tag), y - reach if y > reach + tag else y + reach
        cv2.rectangle(picture, (at[0] - tag, at[1] - tag), (at[0] + tag, at[1] + tag), _RED, -1)
        font = cv2.FONT_HERSHEY_SIMPLEX, 0.6 * scale / len(mark.label) ** 0.5
        (wide, high), _ = cv2.getTextSize(mark.label, *font, line)
        corner = at[0] - wide // 2, at[1] + high // 2
        cv2.putText(picture, mark.label, corner, *font, _WHITE, line, cv2.LINE_AA)
    return picture


def target_mask(scene: Scene, layers: Layers, objects: Sequence[str], part: str | None) -> Bools:
    mask = np.isin(layers.ids, [thing.index for thing in scene.objects if thing.id in objects])
    if part is None:
        return mask
    if layers.parts is None or part not in layers.part_names:
        return np.zeros_like(mask)
    return np.asarray(mask & (layers.parts == layers.part_names.index(part) + 1))
