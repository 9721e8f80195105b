"""Joining layout and sightings into what a program sees, and deciding what may be named."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import shapely

from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.sightings import GLIMPSE_PIXELS, Sightings
from svc_sim.geometry.boxes import footprint, vertical_span
from svc_sim.geometry.camera import Camera
from svc_sim.programs import wording
from svc_sim.programs.layout import Layout, things_in


@dataclass(frozen=True)
class Facts:
    plain: dict[str, Any]
    """The argument of `roomsight.questions.Scene`."""
    categories: dict[str, str]
    """Of every thing in scope, by id."""
    visible: frozenset[str]
    barred: dict[str, dict[str, str]]
    """By kind of slot, the ids or category names that cannot fill it, with the reason."""
    place: str
    whole_house: bool

    def fillers(self, kind: str) -> list[str]:
        """What a `unique`, `category` or `view` slot may hold."""
        if kind == "view":
            return [str(view["number"]) for view in self.plain["views"]]
        everything = self.categories if kind == "unique" else set(self.categories.values())
        return sorted(name for name in everything if name not in self.barred[kind])


def gather_facts(
    scene: Scene, layout: Layout, cameras: Sequence[Camera] = (), seen: Sightings | None = None
) -> Facts:
    """With no sightings, nothing is known of pictures and nothing is barred for being unseen."""
    things = things_in(scene, layout.rooms)
    rooms = [room for room in scene.rooms if room.id in layout.rooms]
    areas = [round(shapely.Polygon(room.floor).area, 6) for room in rooms]
    visible_in = {thing.id: seen.visible_in(thing.id) for thing in things} if seen else {}
    visible = frozenset(t.id for t in things if seen is None or visible_in[t.id])
    barred = _barred(scene, things, visible, seen)
    pixels, shown = (seen.pixels, seen.shown) if seen else ({}, {})
    plain = {
        "things": [_plain_thing(thing) for thing in things],
        "rooms": [
            {"id": r.id, "type": r.type, "area": area, "height": r.height, "floor": r.floor}
            for r, area in zip(rooms, areas, strict=True)
        ],
        "views": [
            {
                "number": number,
                "position": tuple(camera.position.tolist()),
                "forward": tuple(camera.axes[:, 2].tolist()),
            }
            for number, camera in enumerate(cameras, 1)
        ],
        "floor_area": round(sum(areas), 6) if rooms else scene.floor_area,
        "floor_seen": seen.floor_seen if seen else 1.0,
        "nameable": [thing.id for thing in things if thing.id not in barred["unique"]],
        "gaps": layout.gaps,
        "surface_gaps": layout.surface_gaps or layout.gaps,
        "stops": layout.stops,
        "visible_in": visible_in,
        "glimpsed_in": {
            name: [number for number, count in enumerate(counts, 1) if count]
            for name, counts in pixels.items()
        },
        "share_shown": {
            name: max((shown[name][n - 1] for n in visible_in[name]), default=0.0) if seen else 1.0
            for name in sorted(visible)
        },
    }
    whole_house = len(rooms) == len(scene.rooms)
    if whole_house:
        place = wording.WHOLE_HOME if len(rooms) > 1 else wording.ONE_ROOM
    else:
        place = wording.FILMED_SPACE if len(rooms) > 1 else wording.FILMED_ROOM
    categories = {thing.id: thing.category for thing in things}
    return Facts(plain, categories, visible, barred, place, whole_house)


def _barred(
    scene: Scene, things: Sequence[SceneObject], visible: frozenset[str], seen: Sightings | None
) -> dict[str, dict[str, str]]:
    inside = {thing.id for thing in things}
    # A door or doorway belongs to one room, but is as much in the room on its other side.
    rooms = {thing.room for thing in things}
    nearby = {opening.object for opening in scene.openings if rooms.intersection(opening.rooms)}
    if seen:
        nearby |= {name for name, counts in seen.pixels.items() if max(counts) >= GLIMPSE_PIXELS}
    glimpsed = [thing for thing in scene.objects if thing.id in nearby and thing.id not in inside]
    # Later reasons replace earlier ones.
    categories = {thing.category: "not_visible" for thing in things if thing.id not in visible}
    categories |= {thing.category: "also_seen_in_another_room" for thing in glimpsed}
    for thing in (*things, *glimpsed):
        if thing.category in CATALOGUE:
            mistaken_for = CATALOGUE[thing.category].confusable_as(thing.variant)
            categories |= dict.fromkeys(mistaken_for, "could_be_mistaken")
    counts = Counter(thing.category for thing in things)
    unique = {t.id: categories[t.category] for t in things if t.category in categories}
    unique |= {thing.id: "not_unique" for thing in things if counts[thing.category] > 1}
    present = {name: reason for name, reason in categories.items() if name in counts}
    return {"unique": unique, "category": present}


def _plain_thing(thing: SceneObject) -> dict[str, Any]:
    bottom, top = vertical_span(thing)
    x, y, z = (row[0] for row in thing.rotation)
    known = CATALOGUE.get(thing.category) if thing.room is not None else None
    corners = shapely.get_coordinates(footprint(thing)).round(6).tolist()
    return {
        "id": thing.id,
        "category": thing.category,
        "room": thing.room,
        "support": thing.support,
        "mount": thing.mount,
        "center": thing.center,
        "size": thing.size,
        "front": (x, y) if known and known.has_front and abs(z) < 0.2 else None,
        "footprint": tuple(dict.fromkeys(map(tuple, corners))),
        "bottom": bottom,
        "top": top,
    }
