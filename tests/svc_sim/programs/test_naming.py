"""What may be named and counted, judged on real ray-cast frames."""

import numpy as np
import pytest

from svc_sim.cameras.sightings import measure_sightings, with_shapes
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing, two_rooms

EAST = Camera.looking(Lens(), np.array([0.5, 2.5, 1.4]), heading=0.0, tilt=0.2)
WARDROBE = thing("wardrobe", 3, 2.5, (0.6, 1.2, 2))


def look(house):
    seen = measure_sightings(house, ["main"], [(EAST, World(house, detailed=False).trace(EAST)[0])])
    return seen, gather_facts(house, measure_layout(house, ["main"]), [EAST], seen)


def test_a_lone_thing_in_plain_view_can_be_named():
    _, facts = look(scene(thing("stool", 3, 2.5)))
    assert facts.fillers("unique") == ["stool-1"]


@pytest.mark.parametrize(
    ("things", "reason"),
    [
        ([thing("stool", 3, 2), thing("stool", 3, 3)], "not_unique"),
        ([thing("stool", 3, 2), thing("stool", 0.3, 0.3)], "not_unique"),
        ([thing("stool", 0.3, 0.3)], "not_visible"),
        ([thing("stool", 4, 2.5), WARDROBE], "not_visible"),
        ([thing("apple", 5, 2.5, (0.08, 0.08, 0.08))], "not_visible"),
        ([thing("chair", 3, 2), thing("armchair", 3, 3.2, (0.8, 0.8, 0.9))], "could_be_mistaken"),
    ],
)
def test_what_cannot_be_named(things, reason):
    house = scene(*things)
    assert look(house)[1].barred["unique"][house.objects[0].id] == reason


def test_many_pixels_are_not_enough_if_most_is_hidden():
    seen, facts = look(scene(thing("sofa", 4.5, 2.7, (0.9, 2.2, 0.8)), WARDROBE))
    assert seen.pixels["sofa-1"][0] > 1000
    assert facts.barred["unique"]["sofa-1"] == "not_visible"


def test_a_thing_on_a_wall_must_be_seen_from_its_front():
    def painting(facing_deg):
        return thing("painting", 2.5, 2.5, (0.04, 1, 0.8), facing_deg, base=0.8, mount="wall")

    assert look(scene(painting(150)))[1].fillers("unique") == ["painting-1"]
    seen, facts = look(scene(painting(100)))
    assert seen.pixels["painting-1"][0] > 1000
    assert facts.fillers("unique") == []


def test_empty_air_in_a_box_does_not_count_as_shown():
    # The dresser hides the legs and seat, and leaves mostly the air in front of the back.
    house = scene(
        thing("chair", 4, 2.5, (0.5, 0.5, 1), 180, style=1),
        thing("dresser", 3.4, 2.5, (0.4, 1, 0.75)),
    )
    meshes = {body.index: body.mesh for body in World(house, detailed=False).bodies}
    as_box, as_drawn = (
        look(one)[0].shown["chair-1"][0] for one in (house, with_shapes(house, meshes))
    )
    assert as_drawn < 0.8 * as_box


def test_a_category_with_an_unseen_instance_is_not_counted():
    _, facts = look(scene(thing("stool", 3, 2), thing("stool", 3, 3), thing("stool", 0.3, 0.3)))
    assert facts.fillers("category") == []


def test_a_twin_in_the_next_room_matters_only_if_it_shows():
    here = thing("plant", 3, 1.5)
    _, facts = look(two_rooms(here, thing("plant", 8, 2.5, room="east")))
    assert facts.barred["unique"]["plant-1"] == "also_seen_in_another_room"
    _, facts = look(two_rooms(here, thing("plant", 7, 4.6, room="east")))
    assert facts.fillers("unique") == ["plant-1"]
    assert facts.place == "the room being filmed"


@pytest.mark.parametrize(("facing_deg", "now"), [(180, [1]), (120, [1]), (90, []), (0, [])])
def test_a_plain_box_must_show_its_front_unless_the_dataset_is_older(facing_deg, now):
    house = scene(thing("safe", 3, 2.5, (0.5, 0.5, 0.9), facing_deg))
    frames = [(EAST, World(house, detailed=False).trace(EAST)[0])]
    assert measure_sightings(house, ["main"], frames).visible_in("safe-1") == now
    assert measure_sightings(house, ["main"], frames, rules=1).visible_in("safe-1") == [1]
