"""SpaCE-10's programs, on rooms whose answers are worked out on paper."""

import importlib

import pytest

from roomsight.questions import Decline, Scene
from roomsight.records.scene import Opening
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.programs.facts import gather_facts
from svc_sim.programs.layout import measure_layout
from tests.svc_sim.rooms import room, scene, thing, two_rooms


def program(name):
    return importlib.import_module(f"svc_sim.programs.library.space10.{name}")


def seen(house, camera_at=(3, 2.5, 1.6)):
    """As a program is told of the house, with everything visible in two like pictures."""
    layout = measure_layout(house, [one.id for one in house.rooms])
    camera = Camera.looking(Lens(64, 48, 80), camera_at, 0, 0)
    plain = gather_facts(house, layout, [camera, camera], camera="corners").plain
    return Scene(plain | {"visible_in": {one.id: [1, 2] for one in house.objects}})


def ask(name, told, **slots):
    return program(name).answer(told, **slots)


def the(told, category):
    (only,) = told.all(category)
    return only


def test_two_counts_are_offered_beside_their_partners():
    chairs = [thing("chair", x, 1) for x in (1, 2, 3, 4)]
    plants = [thing("plant", x, 4) for x in (1, 2, 3)]
    told = seen(scene(*chairs, *plants, thing("fan", 5, 3)))
    reply = ask("entity_quantification", told, kinds=["chair", "plant"])
    assert (reply.value, reply.doubt) == ("4 chairs, 3 plants", None)
    assert set(reply.options) == {f"{a} chairs, {b} plants" for a in (4, 5) for b in (2, 3)}
    assert ask("entity_quantification", told, kinds=["chair", "fan"]).doubt == "only_one"


def bedrooms(*things, way="doorway"):
    house = two_rooms(*things, way=way)
    rooms = [one.model_copy(update={"type": "bedroom"}) for one in house.rooms]
    return seen(house.model_copy(update={"rooms": rooms}))


BEDS = thing("bed", 2, 2), thing("bed", 8, 2, room="east")


@pytest.mark.parametrize(
    ("things", "way", "doubt"),
    [
        (BEDS, "doorway", None),
        (BEDS[:1], "doorway", "room_type_unclear"),
        (BEDS, "open", "room_is_open"),
    ],
)
def test_rooms_are_counted_only_when_plain(things, way, doubt):
    reply = ask("scene_quantification", bedrooms(*things, way=way), a="bedroom", b="office")
    assert (reply.value, reply.doubt) == (2, doubt)


def test_a_bedroom_with_a_desk_might_be_called_an_office():
    told = bedrooms(*BEDS, thing("desk", 4, 4))
    assert ask("scene_quantification", told, a="kitchen", b="office").doubt == "room_type_unclear"
    none = ask("scene_quantification", told, a="kitchen", b="bathroom")
    assert (none.value, none.doubt) == (0, None)


def test_a_room_counts_once_however_many_it_holds():
    told = bedrooms(*BEDS, thing("bed", 4, 4), thing("plant", 1, 1), thing("plant", 5, 1))
    assert [ask("rooms_holding", told, kind=kind).value for kind in ("bed", "plant")] == [2, 1]


@pytest.mark.parametrize(("plant_m", "doubt"), [(1.3, None), (1.1, "near_tie")])
def test_height_is_a_things_own_and_width_its_longer_side(plant_m, doubt):
    told = seen(
        scene(
            thing("plant", 1, 1, size=(0.4, 0.4, plant_m)),
            thing("mirror", 3, 0.1, size=(0.03, 0.6, 0.9), base=1.2, facing_deg=90),
            thing("radiator", 5, 3, size=(0.1, 1.4, 0.6)),
            thing("armchair", 3, 3, size=(0.9, 0.8, 0.9), facing_deg=45),
        )
    )
    tall, wide = [the(told, "mirror"), the(told, "plant")], told.things[2:]
    reply = ask("size_assessment", told, tall=tall, wide=wide)
    truth = "The plant is taller than the mirror, and the radiator is wider than the armchair."
    assert (reply.value, reply.doubt) == (truth, doubt)
    assert len(set(reply.options)) == 4


def test_sizes_that_common_sense_knows_are_not_proposed():
    def pairs(stool_m):
        wardrobe = thing("wardrobe", 1, 1, size=(0.6, 0.8, 2))
        sofa = thing("sofa", 3, 3, size=(0.9, 2, 0.8))
        others = thing("stool", 5, 1, size=(0.36, 0.36, stool_m)), thing("bench", 5, 4)
        piano = thing("piano", 1, 4, size=(0.6, 2.6, 1.2))
        proposed = program("size_assessment").propose(seen(scene(wardrobe, sofa, piano, *others)))
        return {tuple(one.category for one in binding["tall"]) for binding in proposed}

    assert ("sofa", "stool") in pairs(stool_m=1.1)
    assert ("sofa", "stool") not in pairs(stool_m=0.5)
    assert ("stool", "wardrobe") not in pairs(stool_m=1.1)


# It stands against the west wall and faces east.
WARDROBE = thing("wardrobe", 0.3, 2.5, size=(0.6, 1, 2))


@pytest.mark.parametrize(
    ("plant", "camera_at", "doubt"),
    [
        ((0.5, 4.5), (3, 2.5, 1.6), None),
        ((0.5, 4.5), (0.4, 0.4, 1.6), "no_clear_front"),
        ((2.5, 3.3), (3, 2.5, 1.6), "near_boundary"),
    ],
)
def test_one_who_faces_west_has_north_on_the_right(plant, camera_at, doubt):
    told = seen(scene(WARDROBE, thing("plant", *plant), thing("fan", 5, 1)), camera_at)
    anchor, target, other = told.things
    reply = ask("object_object_relation", told, anchor=anchor, target=target, other=other)
    truth = "The plant is to the right of the wardrobe, and nearer to it than the fan is."
    assert (reply.value, reply.doubt) == (truth, doubt)


@pytest.mark.parametrize(
    ("plant", "half", "side", "doubt"),
    [
        ((5, 4), "far", "left", None),
        ((1, 0.5), "near", "right", None),
        ((3.6, 4), "far", "left", "near_boundary"),
    ],
)
def test_one_who_looks_east_across_the_room_has_north_on_the_left(plant, half, side, doubt):
    told = seen(scene(WARDROBE, thing("plant", *plant)))
    reply = ask("object_scene_relation", told, anchor=told.things[0], thing=told.things[1])
    assert reply.value == f"It is in the {half} half of the room, on the {side} side."
    assert reply.doubt == doubt


def test_a_free_standing_sofa_names_no_wall():
    told = seen(scene(thing("sofa", 2, 2.5), thing("plant", 5, 4)))
    reply = ask("object_scene_relation", told, anchor=told.things[0], thing=told.things[1])
    assert reply == Decline("not_against_a_wall")


@pytest.mark.parametrize(
    ("state", "truth"), [("present", "fan, guitar, plant"), ("absent", "mirror, piano, rug")]
)
def test_one_list_is_wholly_present_or_absent_and_no_name_stands_out(state, truth):
    told = seen(scene(thing("fan", 1, 1), thing("guitar", 3, 1), thing("plant", 5, 1)))
    kinds = ["fan", "mirror", "piano", "guitar", "plant", "rug"]
    reply = ask("entity_presence", told, kinds=kinds, state=state)
    assert reply.value == truth
    assert [sum(kind in option for option in reply.options) for kind in kinds] == [2] * 6


@pytest.mark.parametrize(("more", "doubt"), [((), None), ([thing("ottoman", 1, 2)], "near_tie")])
def test_the_nearest_purpose_yields_to_what_arguably_serves_another(more, doubt):
    others = thing("fan", 2, 1), thing("chair", 4, 1), thing("safe", 5, 4), thing("piano", 1, 4)
    told = seen(scene(thing("plant", 1, 1), *others, *more))
    kinds = ["chair", "fan", "piano", "safe"]
    reply = ask("function_reasoning", told, anchor=the(told, "plant"), kinds=kinds, variant=0)
    assert (reply.value, reply.doubt) == ("feel a cool breeze", doubt)
    assert reply.evidence[0][1] == pytest.approx(0.6)


def test_errands_along_a_line_are_done_in_order_by_the_handiest_things():
    line = thing("plant", 0.5, 1), thing("safe", 2, 1), thing("fan", 3.5, 1), thing("chair", 5, 1)
    told = seen(scene(*line, thing("chair", 5.5, 4.5)))
    reply = ask("spatial_planning", told, start=told.things[0], kinds=["chair", "fan", "safe"])
    assert reply.value == "lock my valuables away, then feel a cool breeze, then sit down"
    assert [value for _, value, _ in reply.evidence] == pytest.approx([4.5, 6.0])
    assert reply.doubt is None


def test_errands_on_either_side_of_the_start_are_a_near_tie():
    line = thing("plant", 3, 1), thing("safe", 1, 1), thing("fan", 4, 1), thing("chair", 5.2, 1)
    told = seen(scene(*line))
    reply = ask("spatial_planning", told, start=told.things[0], kinds=["chair", "fan", "safe"])
    assert reply.doubt == "near_tie"


def three_rooms(out_y, in_y):
    """A bedroom, a hallway 2 m across and a kitchen, from west to east."""
    plans = [("bedroom", 0, 4), ("hallway", 4, 2), ("kitchen", 6, 4)]
    rooms = [room(name, x, width).model_copy(update={"type": name}) for name, x, width in plans]
    ways = [(4, out_y, ("bedroom", "hallway")), (6, in_y, ("hallway", "kitchen"))]
    openings = [
        Opening(kind="doorway", start=(x, y - 0.4), end=(x, y + 0.4), bottom=0, top=2, rooms=two)
        for x, y, two in ways
    ]
    frames = [thing("doorway", x, y, size=(0.1, 0.8, 2), room="hallway") for x, y, _ in ways]
    signs = thing("bed", 1, 1, room="bedroom"), thing("stove", 9, 1, room="kitchen")
    return seen(scene(*signs, *frames, rooms=rooms, openings=openings))


@pytest.mark.parametrize(
    ("in_y", "way", "doubt"),
    [
        (4.5, "head left", None),
        (0.5, "head right", None),
        (2.7, "keep straight on", None),
        (3.8, "head left", "near_boundary"),
    ],
)
def test_the_second_doorway_is_placed_from_the_first(in_y, way, doubt):
    told = three_rooms(2.5, in_y)
    rooms = {one.name: one for one in told.regions}
    reply = ask("way_between_rooms", told, start=rooms["bedroom"], goal=rooms["kitchen"])
    assert (way in reply.value, reply.doubt) == (True, doubt)
