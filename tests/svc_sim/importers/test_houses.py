"""Small ProcTHOR and Holodeck houses, imported whole."""

import json
import math
import os
import subprocess
import sys

import numpy as np
import pytest
import shapely
from scipy.spatial.transform import Rotation

from svc_sim.assets import place_mesh
from svc_sim.geometry.boxes import vertical_span
from svc_sim.importers import import_scene, read_asset_sizes
from tests.support import ROOT
from tests.svc_sim.importers.houses import (
    HEIGHT,
    asset_size_table,
    hole,
    holodeck_house,
    holodeck_thing,
    one_room,
    point,
    procthor_house,
    thing,
)
from tests.svc_sim.importers.soundness import by_id, dropped, faults

SIZES = read_asset_sizes(asset_size_table())


def furnished(*objects, sizes=None):
    scene = import_scene(one_room(*objects), "room", sizes)
    assert faults(scene) == []
    return scene


@pytest.mark.parametrize(
    ("house", "sizes"), [(procthor_house, None), (procthor_house, SIZES), (holodeck_house, None)]
)
def test_imported_houses_are_sound_and_survive_a_round_trip(house, sizes):
    scene = import_scene(house(), "home", sizes)
    assert faults(scene) == []
    assert [thing.index for thing in scene.objects] == list(range(1, len(scene.objects) + 1))
    assert {note.object for note in scene.source.estimated} == {
        thing.id for thing in scene.objects if thing.estimated
    }
    assert import_scene(json.loads(scene.model_dump_json()), "another name") == scene


@pytest.mark.parametrize("yaw", [0, 35, 90, 180, 250])
def test_left_stays_left_and_fronts_face_forward(yaw):
    # In Unity a heading's forward is (sin, cos) and its right is (cos, -sin), as x and z.
    sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    things = by_id(
        furnished(
            thing("seat", "Armchair_90", (3, 0.45, 2.5), yaw),
            thing("ahead", "bin_90", (3 + 1.5 * sin, 0.25, 2.5 + 1.5 * cos)),
            thing("on the left", "Plunger_90", (3 - 1.5 * cos, 0.25, 2.5 + 1.5 * sin)),
        )
    )
    seat = things["seat"]
    ahead, left = (np.subtract(things[n].center, seat.center) for n in ("ahead", "on the left"))
    assert np.cross(ahead, left)[2] > 0  # Anticlockwise from above is left, with z up.
    assert (ahead @ seat.rotation)[:2] == pytest.approx((1.5, 0), abs=1e-3)
    assert (left @ seat.rotation)[:2] == pytest.approx((0, 1.5), abs=1e-3)
    vertices = place_mesh(seat).vertices
    backrest = vertices[vertices[:, 2] > 0.85].mean(axis=0) - seat.center
    assert backrest[:2] @ ahead[:2] < -0.2


def test_tilted_things_keep_their_full_rotation():
    bat = thing("bat", "BaseballBat_90", (3, 0.3, 2)) | {"rotation": point(50, 120, 15)}
    rotation = np.array(furnished(bat).objects[0].rotation)
    in_unity = Rotation.from_euler("zxy", [15, 50, 120], degrees=True)
    front, left, up = in_unity.apply([[0, 0, 1], [-1, 0, 0], [0, 1, 0]])[:, [0, 2, 1]]
    assert rotation == pytest.approx(np.column_stack([front, left, up]), abs=1e-6)
    assert np.linalg.det(rotation) == pytest.approx(1)


def test_rooms_and_openings():
    scene = import_scene(procthor_house(), "home")
    assert [(room.type, room.height) for room in scene.rooms] == [
        ("bedroom", HEIGHT),
        ("living room", HEIGHT),
    ]
    assert all(shapely.LinearRing(room.floor).is_ccw for room in scene.rooms)
    assert [(o.kind, o.start, o.end, o.rooms) for o in scene.openings] == [
        ("doorway", (4, 1.8), (4, 0.8), ("room|2", "room|3")),
        ("door", (10, 2), (10, 1), ("room|3",)),
        ("window", (0, 1.4), (0, 2.6), ("room|2",)),
    ]
    window = by_id(scene)["window|2|0"]
    assert (window.center, window.size, window.mount) == ((0, 2, 1.5), (0.12, 1.2, 1.2), "wall")
    assert np.array(window.rotation)[:, 0] == pytest.approx((1, 0, 0))


@pytest.mark.parametrize(
    ("asset", "more", "kind"),
    [("Doorway_1", {"openness": 0}, "door"), ("Doorframe_1", {}, "doorway")],
)
def test_closed_doors_and_bare_frames(asset, more, kind):
    house = procthor_house() | {"doors": [hole("d", asset, "wall|room|2|2", (3.2, 4.2), **more)]}
    assert by_id(import_scene(house, "home"))["d"].category == kind


def test_the_older_schema_gives_the_same_scene():
    old = procthor_house()
    for opening in old["doors"] + old["windows"]:
        low, high = opening.pop("holePolygon")
        opening |= {"boundingBox": {"min": low, "max": high}, "assetOffset": point(0, 0, 0.06)}
    for part in old["rooms"] + old["walls"]:
        key = "material" if "material" in part else "floorMaterial"
        part[key] = part[key]["name"]
    assert import_scene(old, "home") == import_scene(procthor_house(), "home")


def test_empty_walls_give_one_opening():
    house = procthor_house() | {"doors": []}
    for wall in house["walls"]:
        wall["empty"] = wall["id"] in ("wall|room|2|2", "wall|room|3|0")
    (way,) = (o for o in import_scene(house, "home").openings if o.kind == "open")
    assert (way.rooms, way.bottom, way.top, way.object) == (("room|2", "room|3"), 0, HEIGHT, None)


def test_a_hole_past_the_end_of_its_wall_is_dropped():
    house = one_room() | {"windows": [hole("w", "Window_1", "wall|room|1|0", (4.5, 6), (1, 2))]}
    assert "not in the wall" in dropped(import_scene(house, "room"))["w"]


def test_exact_sizes_and_poses_are_kept():
    things = by_id(import_scene(procthor_house(), "home", SIZES))
    assert not any(thing.estimated for thing in things.values())
    assert things["2|0|0"].size == (2.1, 1.6, 1.0)
    assert things["3|2|1"].center == (7.82, 2.9, 0.45)  # Tucked under the table.


def test_sizes_that_the_file_implies():
    things = by_id(import_scene(procthor_house(), "home"))
    assert things["3|3"].size == pytest.approx((0.7, 0.8, 1.8))  # In a corner.
    assert things["2|2"].size[0] == pytest.approx(0.5)  # Against a wall.
    assert things["small|2|0"].size[2] == pytest.approx(0.46)  # On a table.
    assert things["small|2|1"].size[2] == pytest.approx(0.3)  # Breakable, so listed 5 cm high.
    assert things["2|0|0"].variant == "bare"
    assert (things["3|6"].mount, things["3|1|1"].support) == ("wall", "3|1|0")
    assert math.dist(things["3|2|1"].center[:2], (7.82, 2.9)) < 0.2


def test_what_cannot_be_shown_is_dropped_with_its_reason():
    sink = thing("sink", "Sink_1", (3, 0.5, 0.3), 0, thing("tap", "Bathroom_Faucet_1", (3, 1, 0.1)))
    bag = thing("bag", "GarbageBag_1", (1, 0.3, 3), 0, thing("on it", "Mug_1", (1, 0.65, 3)))
    fridge = thing("fridge", "Fridge_1", (5, 0.9, 0.4), 0, thing("in it", "Apple_1", (5, 1, 0.4)))
    others = thing("high", "BaseballBat_1", (3, 2.6, 3)), thing("out", "bin_1", (9, 0.3, 9))
    reasons = dropped(furnished(sink, bag, fridge, *others))
    expected = {"tap": "tap", "bag": "garbage bag", "on it": "rests on bag", "in it": "inside"}
    expected |= {"high": "mid-air", "out": "outside every room"}
    assert reasons.keys() == expected.keys()
    assert all(words in reasons[name] for name, words in expected.items())


def test_things_lie_on_drawn_shelves_and_seats():
    on_shelves = thing("low", "Bowl_1", (2, 0.6, 0.2)), thing("top", "Vase_1", (2, 1.75, 0.2))
    at_the_back = thing("remote", "Remote_1", (4, 0.5, 4.8))
    things = by_id(
        furnished(
            thing("shelves", "Shelving_Unit_1", (2, 0.8, 0.2), 0, *on_shelves),
            thing("sofa", "Sofa_1", (4, 0.45, 4.5), 180, at_the_back),
        )
    )
    assert vertical_span(things["low"])[0] < 0.9 < 1.4 < vertical_span(things["top"])[0]
    assert things["remote"].center[2] < 0.65


@pytest.mark.parametrize(("x", "variant"), [(0.3, "l-left"), (1.55, "l-right")])
def test_a_counter_bends_under_the_things_on_it(x, variant):
    kettle = thing("kettle", "Kettle_1", (x, 1.05, 1.0))
    scene = furnished(thing("counter", "Countertop_L_6x4", (0.94, 0.47, 0.635), 0, kettle))
    counter = by_id(scene)["counter"]
    assert (counter.variant, by_id(scene)["kettle"].center[:2]) == (variant, (x, 1.0))
    assert counter.size == pytest.approx((1.22, 1.83, 0.94), abs=0.01)


def test_a_television_hangs_or_finds_the_stand_under_it():
    things = by_id(
        furnished(
            thing("hung", "Television_1", (0.04, 1.6, 2), 90),
            thing("stand", "TV_Stand_1", (3, 0.35, 0.25)),
            thing("standing", "Television_2", (3, 1.1, 0.27)),
        )
    )
    assert (things["hung"].mount, things["hung"].variant) == ("wall", "wall")
    assert (things["standing"].mount, things["standing"].support) == ("surface", "stand")


def test_guesses_shrink_to_leave_room_for_neighbours_and_doors():
    house = one_room(*(thing(f"{n}", "Dresser_1", (1.5 + 0.8 * n, 0.4, 0.25)) for n in range(3)))
    house["doors"] = [hole("door", "Doorway_1", "wall|room|1|3", (1.5, 2.5))]
    scene = import_scene(house, "room")
    assert faults(scene) == [] and not dropped(scene)
    last = by_id(scene)["2"]
    assert last.center[0] + last.size[1] / 2 < 3.51
    assert "shrunk to fit" in scene.source.estimated[0].detail


def test_holodeck_footprints_copies_and_open_walls():
    scene = import_scene(holodeck_house(), "office")
    things = by_id(scene)
    assert scene.source.origin == "holodeck"
    assert [(o.kind, o.rooms) for o in scene.openings] == [
        ("open", ("lounge", "office")),
        ("door", ("office",)),  # Open in the file, but it leads outside.
    ]
    assert things["sofa-0 (lounge)"].size == pytest.approx((0.9, 2.0, 0.84))
    assert things["clock-0 (office)"].category == "wall clock"
    assert things["book-0|writing desk-0 (office)"].support == "writing desk-0 (office)"
    assert "copy" in dropped(scene)["book-0|bookcase-0 (office)"]


def test_holodeck_oddities():
    house = holodeck_house()
    on_desk = "|writing desk-0 (office)"
    flat = holodeck_thing(f"notebook-0{on_desk}", 20, (0.5, 0.77, 2.2))
    house["objects"] += [
        flat | {"rotation": point(90, 30, 0)},
        holodeck_thing(f"book-0{on_desk}", 21, (0.2, 0.78, 1.9)),
        holodeck_thing("vase-0|gone-0 (office)", 22, (3, 0.9, 2)),
        holodeck_thing("ceiling (office)", 23, (2.5, 2.5, 2)) | {"object_name": "chandelier"},
        holodeck_thing("ceiling (lounge)", 24, (6.5, 2.5, 2)) | {"object_name": "ceiling fan"},
    ]
    scene = import_scene(house, "office")
    things = by_id(scene)
    assert faults(scene) == []
    assert np.ptp(vertical_span(things[flat["id"]])) < 0.07
    assert f"book-0{on_desk}#2" in things
    assert vertical_span(things["ceiling (office)"]) == pytest.approx((2.3, HEIGHT))
    assert {"vase-0|gone-0 (office)", "ceiling (lounge)"} <= dropped(scene).keys()
    assert flat["id"] in {note.object for note in scene.source.substituted}


def test_the_content_hash_follows_the_layout_alone():
    def content_hash(house, name="home", sizes=None):
        return import_scene(house, name, sizes).source.content_hash

    shuffled = json.loads(json.dumps(procthor_house(), sort_keys=True))
    shuffled["objects"].reverse()
    shuffled["rooms"][0]["floorMaterial"] = {"name": "Other"}
    assert content_hash(shuffled, "other", SIZES) == content_hash(procthor_house())
    shuffled["objects"][0]["position"]["x"] += 0.1
    assert content_hash(shuffled) != content_hash(procthor_house())
    assert content_hash(procthor_house(0.5)) != content_hash(procthor_house())


def test_an_asset_looks_and_measures_the_same_everywhere():
    first = furnished(thing("a", "Armchair_7", (3, 0.45, 2.5), 20)).objects[0]
    second = furnished(thing("b", "Armchair_7", (2, 0.45, 2.0), 130)).objects[0]
    assert (first.style, first.size) == (second.style, second.size)


def test_results_do_not_depend_on_the_hash_seed():
    code = (
        "from svc_sim.importers import import_scene;"
        "from tests.svc_sim.importers.houses import procthor_house;"
        "print(import_scene(procthor_house(), 'home').model_dump_json())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert printed.decode().strip() == import_scene(procthor_house(), "home").model_dump_json()
