"""Joining layout and sightings into what a program sees."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from roomsight import questions
from roomsight.cameras import OF_ROOMS
from roomsight.records.scene import Room, Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.cameras.sightings import Sightings
from svc_sim.geometry.camera import Camera
from svc_sim.geometry.staging import staged
from svc_sim.programs import knowledge, wording
from svc_sim.programs.layout import Layout, layout_among, things_in
from svc_sim.programs.naming import bar_names, glimpsed_beyond, spellings, unclear_names
from svc_sim.programs.plain import Plain, plain_floor, plain_room, plain_thing, plain_view
from svc_sim.programs.regions import find_areas, find_rooms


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
    restless: frozenset[str] = frozenset()
    """Things that are not in the same place in every view."""
    is_scan: bool = False
    _fillers: dict[str, list[str]] = field(default_factory=dict, compare=False)

    @cached_property
    def views_are_tied(self) -> bool:
        return len(self.plain["views"]) < 2 or bool(questions.Scene(self.plain).ties())

    def fillers(self, kind: str) -> list[str]:
        """What a slot may hold, unless the program lists that itself."""
        if not self._fillers:
            plain = self.plain
            self._fillers.update(
                unique=sorted(plain["nameable"]),
                category=plain["kinds"],
                maybe_category=sorted([*plain["kinds"], *plain["missing"]]),
                region=[region["id"] for region in plain["regions"]],
                room=[one["room"] for one in plain["regions"] if one["id"].startswith("room ")],
                room_type=sorted(name for name, signs in knowledge.ROOM_SIGNS.items() if signs),
                unnamed=sorted(self.visible),
                floor_spot=[spot["id"] for spot in plain["floor_spots"]],
                view=[str(view["number"]) for view in plain["views"]],
            )
        return self._fillers[kind]

    def name_of(self, kind: str, value: str) -> str:
        """What a question calls a slot's filler."""
        if kind == "region":
            return next(str(one["name"]) for one in self.plain["regions"] if one["id"] == value)
        if kind == "room":
            return next(str(one["type"]) for one in self.plain["rooms"] if one["id"] == value)
        return self.categories[value] if kind in ("unique", "unnamed") else value


def gather_facts(
    scene: Scene,
    layout: Layout,
    cameras: Sequence[Camera] = (),
    seen: Sightings | None = None,
    *,
    camera: str = "walk",
    rooms: Sequence[str] | None = None,
) -> Facts:
    """With no sightings, nothing is known of pictures and nothing is barred for being unseen.

    `layout` must cover all that is in scope: `rooms`, by default its own; or for a `camera` that
    is not `OF_ROOMS`, the whole house.
    """
    of_rooms = camera in OF_ROOMS or seen is None
    filmed = [room for room in scene.rooms if room.id in (layout.rooms if rooms is None else rooms)]
    now = staged(scene, cameras[0].moved) if cameras else scene
    if of_rooms or seen is None:
        things = things_in(now, [room.id for room in filmed])
    else:
        things = [thing for thing in now.objects if thing.id in seen.pixels]
    layout = layout_among(scene, layout, things)
    visible_in = {thing.id: seen.visible_in(thing.id) for thing in things} if seen else {}
    visible = frozenset(t.id for t in things if (visible_in[t.id] if seen else not t.vague))
    glimpsed = glimpsed_beyond(scene, things, seen) if of_rooms else []
    barred = bar_names(things, glimpsed, visible)
    categories = {thing.id: thing.category for thing in things}
    nameable = [thing.id for thing in things if thing.id not in barred["unique"]]
    absent = knowledge.surely_absent({thing.category for thing in (*things, *glimpsed)})
    usual = knowledge.usual_in(room.type for room in filmed)
    shown_rooms = {room.id for room in filmed} | {t.room for t in (*things, *glimpsed)}
    posed = _posed(scene, cameras, things)
    plain_rooms = [plain_room(scene, room, seen) for room in filmed]
    area = round(sum(room["area"] for room in plain_rooms), 6) if filmed else scene.floor_area
    unclear = unclear_names(things, glimpsed, visible)
    in_rooms = things_in(now, [room.id for room in filmed])
    plain = {
        "things": [plain_thing(thing) for thing in things],
        "rooms": plain_rooms,
        "views": [plain_view(number, one) for number, one in enumerate(cameras, 1)],
        "floor_area": area if of_rooms else None,
        "nameable": nameable,
        "kinds": sorted(set(categories.values()) - barred["category"].keys()),
        "absent": absent,
        "missing": [name for name in absent if name in usual],
        "plurals": {name: wording.plural(name) for name in (*categories.values(), *absent)},
        "usual_sizes": {n: CATALOGUE[n].typical for n in categories.values() if n in CATALOGUE},
        "uses": knowledge.USES,
        "regions": [
            *find_areas(things, set(nameable)),
            *find_rooms(
                filmed,
                [room for room in scene.rooms if room.id in shown_rooms],
                seen.rooms_seen if seen else {},
                [thing for thing in things if thing.id in visible],
            ),
        ],
        "gaps": layout.gaps,
        "surface_gaps": layout.surface_gaps or layout.gaps,
        "stops": layout.stops,
        "posed": posed,
        "visible_in": visible_in,
        "names": spellings({*categories.values(), *unclear}),
        "unclear": unclear,
        "unshown": [plain_thing(thing) for thing in in_rooms if thing.id not in categories],
        "evident_rooms": [room.id for room in filmed if _is_evident(room, things, visible)],
        **_sights(seen, visible_in, visible),
        **plain_floor(cameras, seen),
    }
    whole_house = of_rooms and len(filmed) == len(scene.rooms)
    place = _place(len(filmed), whole_house) if of_rooms else _pictures(cameras)
    restless = frozenset(name for moved in posed.values() for name in moved)
    facts = Facts(plain, categories, visible, barred, place, whole_house, restless)
    return _of_a_scan(facts, of_rooms) if scene.scan else facts


def _of_a_scan(facts: Facts, of_rooms: bool) -> Facts:
    """Less what was only guessed. A program that asks for that is declined before it runs."""
    plain: Plain = facts.plain | {"floor_area": None, "absent": [], "missing": [], "regions": []}
    for key in ("things", "unshown"):
        plain[key] = [thing | {"front": None, "inward": None} for thing in plain[key]]
    place = wording.FILMED_AREA if of_rooms else facts.place
    return replace(facts, plain=plain, place=place, whole_house=False, is_scan=True, _fillers={})


def _is_evident(room: Room, things: Sequence[SceneObject], visible: frozenset[str]) -> bool:
    """Whether it visibly holds what marks its type, if anything does."""
    signs = knowledge.ROOM_SIGNS.get(room.type)
    held = (thing.category for thing in things if thing.room == room.id and thing.id in visible)
    return not signs or any(category in signs for category in held)


def _sights(
    seen: Sightings | None, visible_in: dict[str, list[int]], visible: frozenset[str]
) -> Plain:
    pixels, shown = (seen.pixels, seen.shown) if seen else ({}, {})
    least = seen.min_pixels if seen else 0
    return {
        "floor_seen": seen.floor_seen if seen else 1.0,
        "glimpsed_in": {
            name: [number for number, count in enumerate(counts, 1) if count]
            for name, counts in pixels.items()
        },
        "noticed_in": {
            name: [number for number, count in enumerate(counts, 1) if count >= least]
            for name, counts in pixels.items()
        },
        "share_shown": {
            name: max((shown[name][n - 1] for n in visible_in[name]), default=0.0) if seen else 1.0
            for name in sorted(visible)
        },
        "shown": shown,
        "places": seen.places if seen else {},
        "parts": seen.parts if seen else {},
    }


def _posed(
    scene: Scene, cameras: Sequence[Camera], things: Sequence[SceneObject]
) -> dict[int, dict[str, Plain]]:
    """By view number, the things that are not as the first view has them."""
    first = {thing.id: thing for thing in things}
    return {
        number: {
            thing.id: plain_thing(thing)
            for thing in staged(scene, camera.moved).objects
            if first.get(thing.id, thing) != thing
        }
        for number, camera in enumerate(cameras, 1)
        if camera.moved != cameras[0].moved
    }


def _place(rooms: int, whole_house: bool) -> str:
    if whole_house:
        return wording.WHOLE_HOME if rooms > 1 else wording.ONE_ROOM
    return wording.FILMED_SPACE if rooms > 1 else wording.FILMED_ROOM


def _pictures(cameras: Sequence[Camera]) -> str:
    if len(cameras) > 1:
        return wording.PICTURES
    return wording.PANORAMA if cameras[0].is_panoramic else wording.PICTURE
