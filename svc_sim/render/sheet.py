"""A contact sheet: each model from its front left, drawn by the renderer that draws datasets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from roomsight.errors import InputError
from roomsight.jobs.runner import OnProgress
from roomsight.records.job import Progress
from roomsight.records.scene import Room, Scene, SceneObject, Source, Vec3
from svc_sim.assets import place_mesh
from svc_sim.assets.catalogue import CATALOGUE, find_category
from svc_sim.assets.libraries import Library, open_named_library
from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.render.embree import EmbreeRenderer
from svc_sim.render.world import Body, World

MAX_TILES = 2000
_TILE_PX, _LINE_PX = 192, 14
_BACKDROP = (150, 160, 172)
_HEADING, _TILT = math.radians(208), math.radians(20)
_ROOM = Room(id="stage", type="hall", floor=((-3, -4), (12, -4), (12, 8), (-3, 8)), height=9)


@dataclass(frozen=True)
class Tile:
    category: str
    size: Vec3
    caption: str = ""
    model: str | None = None
    variant: str = ""


def contact_sheet(
    name: str | None, categories: Sequence[str], suffix: str, on_progress: OnProgress
) -> bytes:
    """`suffix` is `.png` or `.jpg`."""
    known = []
    for words in categories:
        if (kind := find_category(words)) is None:
            raise InputError(f"{words!r} is no category")
        known.append(kind.name)
    library = None if name is None else open_named_library(name, on_progress)
    rgb = draw_sheet(sheet_tiles(library, known), library, on_progress)
    return cv2.imencode(suffix, cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes()


def sheet_tiles(library: Library | None, categories: Sequence[str] = ()) -> list[Tile]:
    """A library's models, or with none the built-in catalogue, in the catalogue's order."""
    tiles = []
    for kind in CATALOGUE.values():
        if categories and kind.name not in categories:
            continue
        if library is None:
            tiles.append(Tile(kind.name, kind.typical))
            continue
        for model in library.models.values():
            if model.category == kind.name:
                scale = math.hypot(*kind.typical) / math.hypot(*model.size)
                depth, width, height = (extent * scale for extent in model.size)
                name = model.id.rpartition("#")[2]
                tiles.append(Tile(kind.name, (depth, width, height), name, model.id, model.variant))
    if not 0 < len(tiles) <= MAX_TILES:
        raise InputError(f"a sheet holds 1 to {MAX_TILES} models, and {len(tiles)} were chosen")
    return tiles


def draw_sheet(tiles: Sequence[Tile], library: Library | None, on_progress: OnProgress) -> Ints:
    columns = min(len(tiles), 8)
    tall = _TILE_PX + 2 * _LINE_PX + 4
    sheet = np.full((math.ceil(len(tiles) / columns) * tall, columns * _TILE_PX, 3), 255, np.uint8)
    for number, tile in enumerate(tiles):
        top, left = number // columns * tall, number % columns * _TILE_PX
        cell = np.full((tall, _TILE_PX - 2, 3), 255, np.uint8)
        cell[:_TILE_PX] = _picture(tile, library)[:, 1:-1]
        lines = (", ".join(filter(None, (tile.category, tile.variant))), tile.caption)
        for line, words in enumerate(lines, 1):
            corner = (3, _TILE_PX + line * _LINE_PX - 2)
            plain = "".join(c if c.isascii() and c.isprintable() else "?" for c in words)
            cv2.putText(
                cell, plain, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.42, (0, 0, 0), 1, cv2.LINE_AA
            )
        sheet[top : top + tall, left + 1 : left + _TILE_PX - 1] = cell
        on_progress(Progress(stage="sheet", done=number + 1, total=len(tiles)))
    return sheet


def _picture(tile: Tile, library: Library | None) -> Ints:
    center = (0.0, 0.0, tile.size[2] / 2)
    thing = SceneObject(
        id="model",
        index=1,
        category=tile.category,
        room=_ROOM.id,
        center=center,
        size=tile.size,
        rotation=((1, 0, 0), (0, 1, 0), (0, 0, 1)),
        model=tile.model,
    )
    source = Source(origin="sheet", original_id="", licence="", content_hash="")
    scene = Scene(id="sheet", source=source, rooms=(_ROOM,), objects=(thing,))
    level = math.cos(_TILT)
    forward = np.array([math.cos(_HEADING) * level, math.sin(_HEADING) * level, -math.sin(_TILT)])
    position = center - forward * 1.95 * math.hypot(*tile.size)
    camera = Camera.looking(Lens(2 * _TILE_PX, 2 * _TILE_PX, 30), position, _HEADING, _TILT)
    body = Body(thing.index, frozenset([_ROOM.id]), place_mesh(thing, library))
    frame = EmbreeRenderer(World(scene, bodies=[body])).render(camera)
    rgb = np.where(frame.layers.ids[..., None] == 1, frame.rgb, np.array(_BACKDROP, np.uint8))
    return np.asarray(cv2.resize(rgb, (_TILE_PX, _TILE_PX), interpolation=cv2.INTER_AREA))
