"""Real files from the generators and from VSI-Bench."""

import json
import math

import numpy as np
import pytest

from svc_sim.assets.catalogue import find_category
from svc_sim.geometry.boxes import Boxes
from svc_sim.importers import import_scene, read_asset_sizes
from svc_sim.importers.naming import match_asset
from tests.support import SHARED, needs_shared
from tests.svc_sim.importers.soundness import by_id, dropped, faults

pytestmark = needs_shared
HOUSES = ["procthor_2room", "procthor_8room", "holodeck_bedroom", "holodeck_conference_room"]


def load(path):
    return json.loads((SHARED / path).read_text())


def flatten(objects):
    return [one for top in objects for one in (top, *flatten(top.get("children", [])))]


@pytest.fixture(scope="module")
def sizes():
    return read_asset_sizes(load("scenes/assets/thor_asset_sizes.json"))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", HOUSES)
def test_every_object_is_placed_soundly_or_accounted_for(name, exact, sizes):
    house = load(f"scenes/{name}.json")
    scene = import_scene(house, name, sizes if exact else None)
    things, listed = by_id(scene), flatten(house["objects"])
    assert faults(scene) == []
    assert sorted([*things, *dropped(scene)]) == sorted(
        one["id"] for one in listed + house["doors"] + house["windows"]
    )
    for one in listed:
        if kept := things.get(one["id"]):
            moved = math.dist(kept.center[:2], (one["position"]["x"], one["position"]["z"]))
            assert moved < (0.25 if kept.support else 0.13)
            assert kept.estimated != (exact and one["assetId"] in sizes)
            if not kept.estimated:
                assert kept.size == pytest.approx(sizes[one["assetId"]].size)


@pytest.mark.parametrize("name", HOUSES[2:])
def test_holes_are_where_holodeck_says(name):
    house = load(f"scenes/{name}.json")
    openings = {opening.object: opening for opening in import_scene(house, name).openings}
    for hole in house["doors"] + house["windows"]:
        opening, segment = openings[hole["id"]], hole.get("doorSegment") or hole["windowSegment"]
        assert np.allclose([opening.start, opening.end], segment, atol=1e-3)


def test_estimates_are_near_the_true_sizes(sizes):
    house = load("scenes/procthor_8room.json")
    assets = {one["id"]: one["assetId"] for one in flatten(house["objects"])}
    errors = [
        abs(max(thing.size) / max(sizes[assets[thing.id]].size) - 1)
        for thing in import_scene(house, "house").objects
        if thing.estimated
    ]
    assert np.median(errors) < 0.12


def test_every_thor_asset_id_gives_its_type(sizes):
    narrower = {"office chair": "chair"}
    for asset_id, asset in sizes.items():
        if asset.category not in ("Window", "Doorway", "Doorframe"):
            match, expected = match_asset(asset_id, "floor"), find_category(asset.category)
            name = match and narrower.get(match.category.name, match.category.name)
            assert name == (expected and expected.name), asset_id


def test_scanned_boxes_reach_their_published_bounds():
    for name, scan in load("benchmark-samples/vsibench_scene_boxes.json").items():
        scene = import_scene(scan, name)
        boxes = [box for _, group in sorted(scan["object_bbox"].items()) for box in group]
        corners = Boxes.of(scene.objects).corners()
        assert np.allclose(corners.min(axis=1), [box["min"] for box in boxes])
        assert np.allclose(corners.max(axis=1), [box["max"] for box in boxes])
