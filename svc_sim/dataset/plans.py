"""A floor plan that shows why an item's answer is right, as shapes for the report to draw."""

import itertools
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomsight.records.item import Item
from roomsight.records.scene import Scene
from svc_sim.geometry.boxes import footprint
from svc_sim.geometry.floor import floor_of, solid_walls

_MARGIN_M = 0.45


@dataclass(frozen=True)
class Shape:
    """SVG points, in metres. `style` is a class of the report's style sheet."""

    style: str
    points: str
    color: str | None = None


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    number: int
    color: str


@dataclass(frozen=True)
class FloorPlan:
    view_box: str
    unit: float
    """A length that looks the same whatever the size of the plan."""
    areas: list[Shape]
    lines: list[Shape]
    marks: list[Mark]


def draw_plan(item: Item, scene: Scene, colors: list[str]) -> FloorPlan:
    things = {thing.id: thing for thing in scene.objects}
    named = [things[name] for name in item.objects]
    rooms = list(dict.fromkeys([*item.rooms, *(thing.room for thing in named if thing.room)]))
    floor = floor_of(scene, rooms)
    others = [t for t in scene.objects if t.room in rooms and t.id not in item.objects]
    areas = [Shape("floor", _points(floor_of(scene, [room]))) for room in rooms]
    areas += [Shape("thing", _points(footprint(t))) for t in others if t.mount != "ceiling"]
    areas += [Shape("named", _points(footprint(t)), c) for t, c in zip(named, colors, strict=True)]
    walls = shapely.get_parts(solid_walls(scene).intersection(floor.buffer(0.06)))
    lines = [Shape("wall", _points(wall)) for wall in walls if not wall.area]
    areas += [Shape("thing", _points(block.exterior)) for block in walls if block.area]
    positions = [np.array(v.camera_to_world)[:2, 3] for v in scene.views if v.id in item.views]
    # A line of no length still shows as a dot, for a camera that stays put.
    lines.append(Shape("camera", _points(shapely.MultiPoint([*positions, positions[-1]]))))
    lines += _working(item, scene)
    left, near, right, far = floor.buffer(_MARGIN_M).bounds
    marks = [
        Mark(round(thing.center[0], 3), round(-thing.center[1], 3), number, color)
        for number, (thing, color) in enumerate(zip(named, colors, strict=True), 1)
    ]
    view_box = f"{left:.2f} {-far:.2f} {right - left:.2f} {far - near:.2f}"
    return FloorPlan(view_box, round(max(right - left, far - near) / 36, 4), areas, lines, marks)


def _working(item: Item, scene: Scene) -> list[Shape]:
    """The lines that the family's answer rests on."""
    things = {thing.id: thing for thing in scene.objects}
    named = [things[name] for name in item.objects]

    def arrow(style: str, start: str, end: str) -> Shape:
        ends = [things[start].center[:2], things[end].center[:2]]
        return Shape(style, _points(shapely.LineString(ends)))

    if item.family in ("object_abs_distance", "object_rel_distance"):
        return [
            Shape(
                "rival" if item.options and other.category != item.answer else "answer",
                _points(shapely.shortest_line(footprint(named[0]), footprint(other))),
            )
            for other in named[1:]
        ]
    slots = {filled.slot: filled.values for filled in item.binding}
    stand = slots.get("stand") or slots.get("start") or ()
    route = [*stand, *slots.get("target", ()), *slots.get("stops", ())]
    if not stand or "face" not in slots or not {*route, *slots["face"]} <= things.keys():
        return []
    legs = [arrow("answer", start, end) for start, end in itertools.pairwise(route)]
    return [arrow("rival", stand[0], slots["face"][0]), *legs]


def _points(shape: BaseGeometry) -> str:
    # SVG's y runs down the page; negating it keeps left on the left.
    return " ".join(f"{x:.3f},{-y:.3f}" for x, y in shapely.get_coordinates(shape))
