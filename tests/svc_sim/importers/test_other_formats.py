"""Box scans, our own scene.json, and size tables."""

import numpy as np
import pytest

from roomsight.errors import InputError
from svc_sim.importers import Asset, import_scene, read_asset_sizes
from tests.svc_sim.importers.houses import one_room, point, procthor_house, thing, vsi_scene

BOX = point(2.0, 0.8, 0.9)
CORNERS = {"min": point(-1, 0, -0.45), "max": point(1, 0.8, 0.45)}


def own_scene():
    house = one_room(thing("bin", "bin_1", (3, 0.25, 2)))
    return import_scene(house, "mine").model_dump(mode="json")


def test_a_box_scan():
    scene = import_scene(vsi_scene(), "scene0001")
    assert (scene.id, scene.rooms, scene.floor_area) == ("scene0001", (), 14.5)
    assert [(o.category, o.room) for o in scene.objects] == [
        ("table", None),
        ("trash bin", None),
        ("trash bin", None),
    ]
    rotation = np.array(scene.objects[0].rotation)
    assert rotation[:, 0] == pytest.approx((0.6, 0.8, 0))
    assert np.linalg.det(rotation) == pytest.approx(1)


def test_own_scenes_keep_their_id_their_hash_and_any_category():
    document = own_scene()
    document["objects"][0]["category"] = "harpsichord"
    document["source"]["content_hash"] = "stale"
    scene = import_scene(document, "file name")
    assert (scene.id, scene.source.content_hash) == ("mine", "stale")
    del document["source"]["content_hash"]
    assert len(import_scene(document, "file name").source.content_hash) == 64


def test_a_clockwise_floor_is_turned_round():
    document = own_scene()
    document["rooms"][0]["floor"].reverse()
    assert import_scene(document, "mine") == import_scene(own_scene(), "mine")


@pytest.mark.parametrize(
    ("group", "change", "message"),
    [
        ("objects", {"rotation": [[2, 0, 0], [0, 1, 0], [0, 0, 1]]}, "rotation: is not"),
        ("objects", {"rotation": [[-1, 0, 0], [0, 1, 0], [0, 0, 1]]}, "mirror image"),
        ("objects", {"support": "bin"}, "support: leads round in a circle"),
        ("objects", {"center": [900, 0, 0]}, "center: makes the scene 900 m across"),
        ("rooms", {"floor": [[0, 0], [2, 2], [2, 0], [0, 3]]}, "floor: crosses itself"),
    ],
)
def test_broken_own_scenes(group, change, message):
    document = own_scene()
    document[group][0] |= change
    with pytest.raises(InputError, match=message):
        import_scene(document, "mine")


@pytest.mark.parametrize(
    "table",
    [
        {"a": {"objectType": "Sofa", "boundingBox": BOX}},
        {"Sofa": [{"assetId": "a", "objectType": "Sofa", "boundingBox": BOX}]},
        {
            "a": {"category": "Sofa", "thor_metadata": {"assetMetadata": {"boundingBox": CORNERS}}},
            "never converted": {"category": "Sofa"},
        },
        {
            "a": {
                "annotations": {"category": "Sofa"},
                "assetMetadata": {"boundingBox": {"size": BOX}},
            }
        },
    ],
)
def test_size_tables(table):
    assert read_asset_sizes(table) == {"a": Asset(size=(0.9, 2.0, 0.8), category="Sofa")}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "is empty"),
        (procthor_house(), "holds no asset sizes"),
        ({"a": {"boundingBox": point(1, float("nan"), 1)}}, "a.boundingBox.y: is NaN"),
        ({"a": {"boundingBox": point(1, -1, 1)}}, "a.boundingBox: has a negative"),
        ({"a": {"boundingBox": {"x": 1, "y": "2"}}}, "a.boundingBox.y: is text"),
    ],
)
def test_broken_size_tables(table, message):
    with pytest.raises(InputError, match=message):
        read_asset_sizes(table)
