"""A sample item for the report: its best frames, with its objects outlined."""

import base64
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass

import cv2
import numpy as np

from roomsight.records.item import Item
from roomsight.records.scene import Scene
from svc_sim.cameras.sightings import Sightings
from svc_sim.dataset.plans import FloorPlan, draw_plan
from svc_sim.geometry.arrays import Ints
from svc_sim.render.frame import decode_image, encode_jpeg

_COLORS = ("#e6194b", "#1f77e0", "#12a150", "#e67e00", "#9b30d9", "#00969b", "#c4189b", "#7a5c00")
_FRAMES_SHOWN = 3
_WIDTH_PX = 480


@dataclass(frozen=True)
class Sample:
    item: Item
    legend: list[tuple[str, str]]
    """The category and colour of each of the item's objects."""
    frames: list[tuple[int, str]]
    """Frame numbers, and pictures as data URLs."""
    plan: FloorPlan


def draw_sample(
    item: Item, scene: Scene, seen: Sightings, read: Callable[[Set[str]], Mapping[str, bytes]]
) -> Sample:
    """`read` gives the bytes at some paths of the dataset."""

    def image(path: str) -> Ints:
        decoded = decode_image(files[path])
        assert decoded is not None
        return decoded

    things = [thing for name in item.objects for thing in scene.objects if thing.id == name]
    colors = [_COLORS[number % len(_COLORS)] for number in range(len(things))]
    indices = np.array([thing.index for thing in things], int)
    views = [view for name in item.views for view in scene.views if view.id == name]
    pixels = np.array([seen.pixels[name] for name in item.objects], int).reshape(-1, len(views)).T
    frames = []
    firsts = [int(fact.value) - 1 for fact in item.evidence if fact.name.startswith("first frame")]
    rows = [row for row in firsts if 0 <= row < len(views)] or _telling_frames(pixels)
    files = read({path for row in rows for path in (views[row].image, views[row].mask)})
    for row in rows:
        picture = _outlined(image(views[row].image), image(views[row].mask), indices, colors)
        encoded = base64.b64encode(encode_jpeg(picture, quality=80)).decode()
        frames.append((row + 1, f"data:image/jpeg;base64,{encoded}"))
    legend = [(thing.category, color) for thing, color in zip(things, colors, strict=True)]
    return Sample(item, legend, frames, draw_plan(item, scene, colors))


def _telling_frames(pixels: Ints) -> list[int]:
    """A few frames that together show each object well, and are not next to each other."""
    rows = np.arange(len(pixels))
    shows = np.sqrt(pixels / np.maximum(pixels.max(axis=0), 1))
    chosen: list[int] = []
    for _ in range(min(_FRAMES_SHOWN, len(pixels))):
        gains = np.maximum(shows - shows[chosen].max(axis=0, initial=0), 0).sum(axis=1)
        apart = np.abs(rows[:, None] - np.array(chosen, int)).min(axis=1, initial=len(rows)) / len(
            rows
        )
        scores = gains + 0.1 * shows.sum(axis=1) + 0.3 * np.minimum(apart, 0.4)
        scores[chosen] = -1
        chosen.append(int(scores.argmax()))
    return sorted(chosen)


def _outlined(rgb: Ints, mask: Ints, indices: Ints, colors: list[str]) -> Ints:
    size = (_WIDTH_PX, round(_WIDTH_PX * rgb.shape[0] / rgb.shape[1]))
    picture = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
    small = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST_EXACT)
    for index, color in zip(indices, colors, strict=True):
        grown = cv2.dilate((small == index).astype(np.uint8), np.ones((3, 3), np.uint8))
        outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(picture, outlines, -1, tuple(bytes.fromhex(color[1:])), 2, cv2.LINE_AA)
    return np.asarray(picture)
