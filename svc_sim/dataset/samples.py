"""A sample item for the report: its best frames, with its objects outlined."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from roomsight.records.item import Item
from roomsight.records.scene import Scene, View
from svc_sim.cameras.sightings import Sightings
from svc_sim.dataset.footage import Read
from svc_sim.dataset.plans import FloorPlan, draw_plan
from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.staging import staged
from svc_sim.render.frame import decode_image, encode_jpeg

_COLORS = ("#e6194b", "#1f77e0", "#12a150", "#e67e00", "#9b30d9", "#00969b", "#c4189b", "#7a5c00")
_FRAMES_SHOWN = 3
_STILLS_SHOWN = 4
_HEIGHT_PX = 360
_TRUTH_COLOR = (0, 255, 90)


@dataclass(frozen=True)
class Sample:
    item: Item
    legend: list[tuple[str, str]]
    """The category and colour of each of the item's objects."""
    frames: list[tuple[int, str]]
    """Frame numbers, and pictures as data URLs."""
    plan: FloorPlan
    option_pictures: Sequence[str] = ()


def views_to_show(item: Item, scene: Scene, seen: Sightings | None) -> list[View]:
    """All of a few stills. Of a film, whose sightings are given, the frames that tell most."""
    by_id = {view.id: view for view in scene.views}
    views = [by_id[name] for name in item.views]
    if seen is None or len(views) != len(next(iter(seen.pixels.values()), ())):
        return views[:_STILLS_SHOWN]
    pixels = np.array([seen.pixels[name] for name in item.objects], int).reshape(-1, len(views)).T
    firsts = [int(fact.value) - 1 for fact in item.evidence if fact.name.startswith("first frame")]
    return [
        views[row] for row in [n for n in firsts if 0 <= n < len(views)] or _telling_frames(pixels)
    ]


def files_needed(item: Item, views: Sequence[View]) -> list[str]:
    paths = [path for view in views for path in (view.image, view.mask)]
    paths += [item.target.mask] if item.target and item.target.mask else []
    return [*paths, *(item.option_images or ())]


def draw_sample(item: Item, scene: Scene, views: Sequence[View], read: Read) -> Sample:
    things = [thing for name in item.objects for thing in scene.objects if thing.id == name]
    colors = [_COLORS[number % len(_COLORS)] for number in range(len(things))]
    indices = np.array([thing.index for thing in things], int)
    frames = []
    for view in views:
        picture = with_target(read_image(view.image, read), view, item, read)
        outlined = _outlined(picture, read_image(view.mask, read), indices, colors)
        frames.append((item.views.index(view.id) + 1, _data_url(outlined)))
    offered = [read_image(path, read) for path in item.option_images or ()]
    options = [_data_url(_shrunk(picture, cv2.INTER_AREA)) for picture in offered]
    legend = [(thing.category, color) for thing, color in zip(things, colors, strict=True)]
    plan = draw_plan(item, staged(scene, views[0].moved), colors)
    return Sample(item, legend, frames, plan, options)


def with_target(rgb: Ints, view: View, item: Item, read: Read) -> Ints:
    """The picture, with the item's truth drawn on it if that is in this view."""
    target, picture = item.target, np.array(rgb, np.uint8)
    if target is None or target.view != view.id or (view.marks and target.kind == "points"):
        return picture
    size = max(2, view.height // 120)
    points = (np.reshape(target.points, (-1, 2)) * (view.width, view.height)).astype(np.int32)
    if target.mask:
        inside = read_image(target.mask, read) > 0
        picture[inside] = (picture[inside] + np.array(_TRUTH_COLOR)) // 2
    elif target.kind == "path":
        cv2.polylines(picture, [points], False, _TRUTH_COLOR, size, cv2.LINE_AA)
    else:
        for point in points.tolist():
            cv2.circle(picture, point, 2 * size + 2, (0, 0, 0), -1, cv2.LINE_AA)
            cv2.circle(picture, point, 2 * size, _TRUTH_COLOR, -1, cv2.LINE_AA)
    return picture


def read_image(path: str, read: Read) -> Ints:
    image = decode_image(read(path))
    assert image is not None
    return image


def _data_url(rgb: Ints) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(encode_jpeg(rgb, quality=80)).decode()}"


def _shrunk(image: Ints, interpolation: int) -> Ints:
    size = round(_HEIGHT_PX * image.shape[1] / image.shape[0]), _HEIGHT_PX
    return np.asarray(cv2.resize(image, size, interpolation=interpolation))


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
    picture, small = _shrunk(rgb, cv2.INTER_AREA), _shrunk(mask, cv2.INTER_NEAREST_EXACT)
    for index, color in zip(indices, colors, strict=True):
        grown = cv2.dilate((small == index).astype(np.uint8), np.ones((3, 3), np.uint8))
        outlines, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(picture, outlines, -1, tuple(bytes.fromhex(color[1:])), 2, cv2.LINE_AA)
    return np.asarray(picture)
