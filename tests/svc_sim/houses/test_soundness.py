"""The rules that every house keeps, checked on its record and with none of the generator's code."""

import itertools

import numpy as np
import pytest
import shapely
from scipy import ndimage

from roomsight.records.scene import Scene, SceneObject
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.geometry.boxes import Boxes, footprint, overlap_depths, vertical_span
from svc_sim.geometry.floor import WALKER_RADIUS_M, floor_of, walkable

ROUNDING_M = 3e-4
FRAMES = ("door", "doorway", "window")
CELL_M = 0.025


def floors(house: Scene) -> dict[str | None, shapely.Polygon]:
    return {room.id: shapely.Polygon(room.floor) for room in house.rooms}


def contents(house: Scene) -> list[SceneObject]:
    return [thing for thing in house.objects if thing.category not in FRAMES]


def test_rooms_are_anticlockwise_and_tile_one_piece(houses: list[Scene]) -> None:
    for house in houses:
        rooms = floors(house).values()
        assert all(room.is_valid and room.exterior.is_ccw for room in rooms), house.id
        whole = floor_of(house)
        assert isinstance(whole, shapely.Polygon) and not whole.interiors, house.id
        assert whole.area == pytest.approx(sum(room.area for room in rooms)), house.id


def test_no_two_boxes_overlap(houses: list[Scene]) -> None:
    for house in houses:
        boxes = Boxes.of(house.objects)
        first, second = np.triu_indices(len(house.objects), 1)
        assert overlap_depths(boxes.take(first), boxes.take(second)).max() <= 0.01, house.id


def test_rugs_do_not_lie_on_each_other(houses: list[Scene]) -> None:
    for house in houses:
        rugs = [footprint(thing) for thing in house.objects if thing.category == "rug"]
        assert not any(a.intersects(b) for a, b in itertools.combinations(rugs, 2)), house.id


def test_everything_is_inside_its_room(houses: list[Scene]) -> None:
    for house in houses:
        rooms = floors(house)
        for thing in contents(house):
            room, outline = rooms[thing.room], footprint(thing)
            assert room.contains(outline), (house.id, thing.id)
            assert vertical_span(thing)[1] <= house.rooms[0].height + ROUNDING_M
            if thing.mount == "floor":
                assert room.exterior.distance(outline) >= 0.02, (house.id, thing.id)


def test_nothing_floats(houses: list[Scene]) -> None:
    for house in houses:
        rooms, by_id = floors(house), {thing.id: thing for thing in house.objects}
        for thing in contents(house):
            bottom, top = vertical_span(thing)
            assert (thing.support is not None) == (thing.mount == "surface")
            if thing.support:
                assert stands_wholly_on(thing, by_id[thing.support]), (house.id, thing.id)
            elif thing.mount == "floor":
                assert abs(bottom) < ROUNDING_M, (house.id, thing.id)
            elif thing.mount == "ceiling":
                assert abs(top - house.rooms[0].height) < ROUNDING_M and bottom > 2
            else:
                back = np.array([(-1, along, 0) for along in np.linspace(-1, 1, 5)])
                points = shapely.points(Boxes.of([thing]).spread(back)[0, :, :2])
                gaps = shapely.distance(rooms[thing.room].exterior, points)
                assert gaps.max() < 0.006, (house.id, thing.id)


def stands_wholly_on(thing: SceneObject, support: SceneObject) -> bool:
    surface = footprint(support)
    if support.variant == "round":
        surface = shapely.Point(support.center[:2]).buffer(min(support.size[:2]) / 2)
    level = vertical_span(support)[1]
    return (
        CATALOGUE[support.category].flat_top
        and support.room == thing.room
        and abs(vertical_span(thing)[0] - level) < ROUNDING_M
        and level < 1.4
        and surface.contains(footprint(thing))
    )


def test_openings_lie_in_the_right_walls_and_match_their_frames(houses: list[Scene]) -> None:
    for house in houses:
        rooms, by_id = floors(house), {thing.id: thing for thing in house.objects}
        assert [opening.kind for opening in house.openings].count("door") == 1
        assert len(house.openings) == len(house.objects) - len(contents(house))
        for opening in house.openings:
            line = shapely.LineString([opening.start, opening.end])
            touched = {name for name, room in rooms.items() if room.distance(line) < 0.1}
            assert touched == set(opening.rooms), house.id
            assert len(touched) == (2 if opening.kind == "doorway" else 1)
            assert all(rooms[name].exterior.buffer(ROUNDING_M).contains(line) for name in touched)
            frame = by_id[opening.object or ""]
            hole = line.buffer(0.06, cap_style="flat")
            assert (frame.category, frame.mount) == (opening.kind, "wall")
            assert footprint(frame).hausdorff_distance(hole) < ROUNDING_M
            assert vertical_span(frame) == pytest.approx((opening.bottom, opening.top), abs=1e-3)
            before = Boxes.of([frame]).spread(np.array([[2.0, 0, 0]]))[0, 0, :2]
            assert rooms[frame.room].contains(shapely.Point(before)), (house.id, frame.id)


def test_nothing_stands_or_hangs_before_an_opening(houses: list[Scene]) -> None:
    for house in houses:
        things = [
            thing for thing in contents(house) if thing.category not in ("rug", "ceiling light")
        ]
        outlines = [footprint(thing) for thing in things]
        tops = np.array([vertical_span(thing)[1] for thing in things])
        for opening in house.openings:
            depth = 0.45 if opening.kind == "window" else 0.85
            space = shapely.LineString([opening.start, opening.end]).buffer(depth, cap_style="flat")
            space = space.intersection(floor_of(house, opening.rooms))
            in_the_way = shapely.intersects(space, outlines) & (tops > opening.bottom + ROUNDING_M)
            assert not in_the_way.any(), (house.id, opening.object)


@pytest.mark.parametrize("radius", [WALKER_RADIUS_M, 0.3])
def test_one_walkable_piece_covers_every_room(houses: list[Scene], radius: float) -> None:
    for house in houses:
        free = walkable(house, radius)
        largest = max(shapely.get_parts(free), key=lambda part: part.area)
        for name, room in floors(house).items():
            reached = room.intersection(largest).area
            assert reached > 0.95 * room.intersection(free).area, (house.id, name)
            assert reached > 0.15 * room.area, (house.id, name)


def test_a_flood_fill_from_the_front_door_reaches_every_room(houses: list[Scene]) -> None:
    for house in houses[:12]:
        west, south, east, north = floor_of(house).bounds
        x, y = np.meshgrid(
            np.arange(west - 0.1, east + 0.1, CELL_M), np.arange(south - 0.1, north + 0.1, CELL_M)
        )
        inside = {
            name: shapely.contains_xy(room.buffer(-CELL_M), x, y)
            for name, room in floors(house).items()
        }
        open_floor = np.any(list(inside.values()), axis=0)
        for thing in sorted(house.objects, key=lambda thing: thing.category != "doorway"):
            bottom, top = vertical_span(thing)
            if top > 0.1 and bottom < 1.9 and not thing.support:
                open_floor[covered_by(thing, x, y)] = thing.category == "doorway"
        pieces, _ = ndimage.label(ndimage.distance_transform_edt(open_floor) * CELL_M > 0.27)
        door = next(thing for thing in house.objects if thing.category == "door")
        mat_x, mat_y = np.array(door.center[:2]) + 0.5 * np.array(door.rotation)[:2, 0]
        start = pieces.flat[np.hypot(x - mat_x, y - mat_y).argmin()]
        assert start, house.id
        for name, room in inside.items():
            assert (pieces[room] == start).sum() > 0.9 * (pieces[room] > 0).sum(), (house.id, name)


def covered_by(thing: SceneObject, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    (cos, _, _), (sin, _, _), _ = thing.rotation
    dx, dy = x - thing.center[0], y - thing.center[1]
    forward, left = dx * cos + dy * sin, dy * cos - dx * sin
    return (abs(forward) <= thing.size[0] / 2) & (abs(left) <= thing.size[1] / 2)
