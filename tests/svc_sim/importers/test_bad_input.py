import contextlib
import copy
import random

import pytest

from roomsight.errors import InputError
from svc_sim.importers import import_scene, read_asset_sizes
from tests.svc_sim.importers.houses import (
    asset_size_table,
    holodeck_house,
    one_room,
    point,
    procthor_house,
    shell,
    thing,
    vsi_scene,
)

MISSING = object()
ODD_VALUES = [
    *(MISSING, None, True, "", "x", "\ud800", "1.5", [], {}, [None], [[]], {"x": 1}),
    *(0, -1, 0.001, 3, 90, 150, 1e300, 10**400, float("nan"), float("inf")),
]


def changed(document, path, value):
    holder = document
    for key in path[:-1]:
        holder = holder[key]
    if value is MISSING:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return document


def mutated(document, rng):
    """A copy with one value, at any depth, replaced or removed."""
    path, value = [], document
    while isinstance(value, dict | list) and value and (not path or rng.random() < 0.85):
        path.append(rng.choice(list(value) if isinstance(value, dict) else range(len(value))))
        value = value[path[-1]]
    return changed(copy.deepcopy(document), path, rng.choice(ODD_VALUES))


def refusal(document):
    with pytest.raises(InputError) as caught:
        import_scene(document, "house")
    return str(caught.value)


@pytest.mark.parametrize("document", [None, 3, "text", [], {}, [{}], {"question": "Where?"}])
def test_other_documents(document):
    assert "expected a ProcTHOR or Holodeck house" in refusal(document)


@pytest.mark.parametrize("document", [{"object_bboxes": {}}, {"room": {"object_bboxes": {}}}])
def test_exemplar2vqa_boxes_are_refused_by_name(document):
    assert "Exemplar2VQA" in refusal(document)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("objects", 3, "position", "x"), float("nan"), "objects[3].position.x: is NaN"),
        (("metadata", "unread"), float("inf"), "metadata.unread: is infinite"),
        (("objects", 0, "children", 0, "rotation"), MISSING, "objects[0].children[0].rotation: "),
        (("objects", 1, "position", "y"), "0.3", "objects[1].position.y: "),
        (("objects", 1, "position", "z"), 1e9, "objects[1].position.z: is 1e+09"),
        (("objects", 1, "position", "z"), 500, "objects[1].position: makes the scene 500 m"),
        (("objects", 1, "id"), "\ud800", "objects[1].id: is not valid Unicode"),
        (("rooms",), [], "rooms: is empty"),
        (("walls",), MISSING, "walls: "),
        (("rooms", 1, "id"), "room|2", "rooms[1].id: "),
        (("rooms", 0, "floorPolygon"), [], "rooms[0].floorPolygon: has 0 corners"),
        (("rooms", 0, "floorPolygon", 0), point(6, 0, 2), "rooms[0].floorPolygon: crosses"),
        (("rooms", 0, "floorPolygon", 0, "y"), 3, "rooms[0].floorPolygon: is not at height 0"),
        (("rooms", 0, "floorPolygon", 2, "x"), 6, "rooms[1]: overlaps rooms[0]"),
        (("doors", 0, "wall0"), "nowhere", "doors[0].wall0: there is no wall 'nowhere'"),
        (("windows", 0, "holePolygon"), MISSING, "windows[0].holePolygon: is missing"),
    ],
)
def test_broken_houses(path, value, message):
    assert refusal(changed(procthor_house(), path, value)).startswith(message)


def test_limits():
    mug = thing("mug", "Mug_1", (1, 0.05, 1))
    assert refusal(one_room(*[mug] * 1001)) == "objects: has 1,001 objects; the limit is 1,000"
    rooms = {f"{n}": ("Hall", [(n, 0), (n, 1), (n + 1, 1), (n + 1, 0)]) for n in range(101)}
    assert refusal(shell(rooms)) == "rooms: has 101 rooms; the limit is 100"
    for _ in range(20):
        mug = thing("mug", "Mug_1", (1, 0.05, 1), 0, mug)
    import_scene(one_room(mug), "deep")
    assert "more than 20 deep" in refusal(one_room(thing("box", "Box_1", (1, 0.1, 1), 0, mug)))


def small_own_scene():
    return import_scene(holodeck_house(), "mine").model_dump(mode="json")


@pytest.mark.parametrize("make", [procthor_house, holodeck_house, vsi_scene, small_own_scene])
@pytest.mark.filterwarnings("error")
def test_mutated_documents_are_read_or_refused(make):
    rng, document = random.Random(0), make()
    for _ in range(40):
        with contextlib.suppress(InputError):
            import_scene(mutated(document, rng), "house").model_dump_json()


def test_mutated_size_tables_are_read_or_refused():
    rng = random.Random(0)
    for _ in range(100):
        with contextlib.suppress(InputError):
            read_asset_sizes(mutated(asset_size_table(), rng))
