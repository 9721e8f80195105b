import pytest

from svc_sim.assets.build import build_mesh
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.houses.room_types import ROOM_TYPES
from svc_sim.programs import knowledge


def test_every_name_is_a_category():
    groups = [
        *(use["by"] + use["arguably"] for use in knowledge.USES),
        *knowledge.AREAS.values(),
        *knowledge.ROOM_SIGNS.values(),
        *knowledge.LOOK_ALIKE,
        knowledge.usual_in(knowledge.ROOM_SIGNS),
    ]
    assert {name for group in groups for name in group} <= CATALOGUE.keys()


def test_nothing_serves_both_plainly_and_arguably():
    assert [use for use in knowledge.USES if set(use["by"]) & set(use["arguably"])] == []


@pytest.mark.parametrize(
    "use", [u for u in knowledge.USES if u["part"]], ids=lambda u: u["purpose"]
)
def test_every_part_is_on_the_meshes(use):
    for name in use["by"]:
        for style in range(3):
            assert use["part"] in build_mesh(name, CATALOGUE[name].typical, style).part_names


def test_every_generated_room_is_known():
    assert ROOM_TYPES.keys() <= knowledge.ROOM_SIGNS.keys()


def test_a_look_alike_is_not_called_absent():
    absent = knowledge.surely_absent({"conference table", "monitor", "bed"})
    assert {"desk", "dining table", "tv", "laptop", "bed"}.isdisjoint(absent)
    assert "piano" in absent
