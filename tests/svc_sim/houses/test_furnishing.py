"""Rooms are furnished as people furnish them."""

from collections.abc import Iterator

import numpy as np
import shapely

from roomsight.records.scene import Scene, SceneObject
from svc_sim.geometry.boxes import footprint, vertical_span

DEFINING = {
    "bedroom": {"bed"},
    "living room": {"sofa", "coffee table"},
    "kitchen": {"refrigerator", "stove", "sink", "kitchen counter"},
    "bathroom": {"toilet", "sink"},
    "dining room": {"dining table", "chair"},
    "office": {"desk"},
    "meeting room": {"conference table"},
    "laundry room": {"washing machine"},
}


def each(houses: list[Scene], *categories: str) -> Iterator[tuple[Scene, SceneObject]]:
    found = [(h, thing) for h in houses for thing in h.objects if thing.category in categories]
    assert found
    yield from found


def roommates(house: Scene, thing: SceneObject, *categories: str) -> list[SceneObject]:
    others = (other for other in house.objects if other.room == thing.room and other is not thing)
    return [other for other in others if not categories or other.category in categories]


def ray(thing: SceneObject, length: float) -> shapely.LineString:
    """From the centre to `length` past the front, or past the back if negative."""
    start, front = np.array(thing.center[:2]), np.array(thing.rotation)[:2, 0]
    return shapely.LineString(
        [start, start + front * (length + np.sign(length) * thing.size[0] / 2)]
    )


def test_rooms_hold_what_defines_them(houses: list[Scene]) -> None:
    for house in houses:
        for room in house.rooms:
            held = {thing.category for thing in house.objects if thing.room == room.id}
            assert held >= {"ceiling light", *DEFINING.get(room.type, ())}, (house.id, room.id)


def test_large_furniture_backs_onto_a_wall(houses: list[Scene]) -> None:
    for house, thing in each(houses, "bed", "wardrobe", "refrigerator", "toilet", "bookshelf"):
        room = next(room for room in house.rooms if room.id == thing.room)
        assert ray(thing, -0.06).intersects(shapely.LinearRing(room.floor)), (house.id, thing.id)


def test_nightstands_are_beside_a_bed_and_match(houses: list[Scene]) -> None:
    for house, stand in each(houses, "nightstand"):
        beds = roommates(house, stand, "bed")
        assert min(footprint(bed).distance(footprint(stand)) for bed in beds) < 0.25
        for twin in roommates(house, stand, "nightstand"):
            assert (twin.size, twin.style) == (stand.size, stand.style)


def test_every_table_has_matching_chairs_that_face_it(houses: list[Scene]) -> None:
    for house, table in each(houses, "dining table", "conference table", "desk"):
        outline = footprint(table)
        chairs = roommates(house, table, "chair", "office chair")
        seated = [chair for chair in chairs if ray(chair, 0.45).intersects(outline)]
        assert len(seated) >= (1 if table.category == "desk" else 2), (house.id, table.id)
        assert len({(chair.size, chair.style) for chair in seated}) == 1, (house.id, table.id)


def test_a_sofa_faces_the_tv_over_the_coffee_table(houses: list[Scene]) -> None:
    for house, table in each(houses, "coffee table"):
        for tv in roommates(house, table, "tv"):
            views = [ray(sofa, 5) for sofa in roommates(house, table, "sofa")]
            assert any(
                view.intersects(footprint(table)) and view.intersects(footprint(tv))
                for view in views
            ), house.id


def test_fronts_stay_usable(houses: list[Scene]) -> None:
    for house, thing in each(houses, "wardrobe", "refrigerator", "stove", "toilet", "dresser"):
        others = [other for other in roommates(house, thing) if other.support is None]
        standing = [footprint(o) for o in others if o.size[2] > 0.1 and vertical_span(o)[0] < 1.9]
        assert not shapely.intersects(ray(thing, 0.6), standing).any(), (house.id, thing.id)


def test_nothing_hides_behind_a_screen(houses: list[Scene]) -> None:
    for house, screen in each(houses, "tv", "monitor"):
        beside = [o for o in roommates(house, screen) if o.support and o.support == screen.support]
        for other in beside:
            forward, left, _ = (np.array(other.center) - screen.center) @ np.array(screen.rotation)
            assert forward > 0 or abs(left) > screen.size[1] / 2, (house.id, other.id)
