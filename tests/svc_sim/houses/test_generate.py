"""Houses repeat for a seed and vary across seeds."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest

from roomsight.records.scene import Scene
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses import generate_house
from svc_sim.importers import import_scene
from tests.support import ROOT

MAIN_ROOMS = ("living room", "bedroom", "kitchen", "dining room", "office", "meeting room")


def test_another_process_builds_the_same_house(houses: list[Scene]) -> None:
    code = "from svc_sim.houses import *; print(generate_house(0, 21).model_dump_json())"
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT)
    assert Scene.model_validate_json(output) == houses[21]


def test_ids_and_source(houses: list[Scene]) -> None:
    house = houses[3]
    assert house.id == "house-0-00003"
    assert (house.source.origin, house.source.licence) == ("roomsight", "Apache-2.0")
    unhashed = house.model_dump(mode="json", exclude={"source": {"content_hash"}})
    assert import_scene(unhashed, "copy").source.content_hash == house.source.content_hash
    assert [thing.index for thing in house.objects] == list(range(1, len(house.objects) + 1))
    for thing in house.objects:
        assert re.fullmatch(thing.category.replace(" ", "-") + r"-[1-9]\d*", thing.id)
        assert all(value == round(value, 4) for value in (*thing.center, *thing.size))


def test_every_house_differs(houses: list[Scene]) -> None:
    hashes = {house.source.content_hash for house in (*houses, generate_house(1, 0))}
    assert len(hashes) == len(houses) + 1


@pytest.mark.parametrize("rooms", range(1, 7))
def test_the_number_of_rooms_can_be_chosen(rooms: int) -> None:
    assert len(generate_house(5, 0, rooms).rooms) == rooms


@pytest.mark.parametrize("rooms", [0, 7, -1])
def test_an_impossible_number_of_rooms_is_refused(rooms: int) -> None:
    with pytest.raises(ValueError, match="1 to 6 rooms"):
        generate_house(0, 0, rooms)


def test_plans_vary(houses: list[Scene]) -> None:
    assert {len(house.rooms) for house in houses} == {1, 2, 3, 4, 5, 6}
    assert 3 <= sum(any(len(room.floor) == 6 for room in house.rooms) for house in houses) <= 18
    assert len({room.type for house in houses for room in house.rooms}) >= 8
    assert len({house.rooms[0].height for house in houses}) >= 15


def test_objects_are_in_the_catalogue_and_of_its_sizes(houses: list[Scene]) -> None:
    things = [thing for house in houses for thing in house.objects]
    assert len({thing.category for thing in things}) >= 70
    for thing in things:
        kind = CATALOGUE[thing.category]
        assert thing.variant in ("", *kind.variants)
        if thing.variant not in ("wall", "round"):
            for least, size, most in zip(kind.smallest, thing.size, kind.largest, strict=True):
                assert 0.9 * least <= size <= 1.1 * most, thing


@pytest.mark.parametrize("category", ["chair", "painting", "plant", "mug", "bottle", "window"])
def test_counts_cannot_be_guessed(houses: list[Scene], category: str) -> None:
    per_room = Counter((h.id, o.room) for h in houses for o in h.objects if o.category == category)
    counts = Counter(per_room.values())
    assert len(counts) >= 4
    assert max(counts.values()) < 0.75 * counts.total()


def test_main_rooms_have_many_things_that_a_question_can_name(houses: list[Scene]) -> None:
    nameable, totals = [], []
    for house in houses:
        for room in (room for room in house.rooms if room.type in MAIN_ROOMS):
            here = [thing for thing in house.objects if thing.room == room.id]
            scope = house.objects if len(house.rooms) <= 3 else here
            counts = Counter(thing.category for thing in scope)
            nameable.append(sum(counts[thing.category] == 1 for thing in here))
            totals.append(len(here))
    assert sum(count >= 8 for count in nameable) >= 0.95 * len(nameable)
    assert sum(15 <= total <= 35 for total in totals) >= 0.85 * len(totals)
