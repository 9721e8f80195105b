import numpy as np
import pytest
import trimesh

from roomsight.records.generation import ProgramSource
from svc_sim.programs import library
from svc_sim.programs.needs import program_need
from svc_sim.scans.gltf import Node
from svc_sim.scans.grouping import instances_of_nodes
from svc_sim.scans.naming import Instance, name_of
from svc_sim.scans.surface import NO_PICTURE, Surface, bisected, join, thinned
from svc_sim.scans.things import find_things


def surface_of(mesh, owner=0):
    colors = np.zeros_like(mesh.vertices)
    return Surface.of(mesh.vertices, colors, None, mesh.faces, NO_PICTURE).owned_by(owner)


def box(size, at, owner=0):
    return surface_of(trimesh.creation.box(size).apply_translation(at), owner)


@pytest.mark.parametrize("seed", range(4))
def test_cutting_keeps_the_area_and_opens_no_crack(seed):
    mesh = trimesh.convex.convex_hull(np.random.default_rng(seed).normal(size=(12, 3)))
    cut = bisected(surface_of(mesh), 0.4)
    after = trimesh.Trimesh(cut.points, cut.faces)
    assert after.edges_unique_length.max() <= 0.4001
    assert after.is_watertight and after.is_winding_consistent
    assert (after.area, after.volume) == pytest.approx((mesh.area, mesh.volume), rel=1e-4)


def test_thinning_keeps_the_shape():
    ball = thinned(surface_of(trimesh.creation.icosphere(5, 0.3)), 3000)
    assert 1000 < len(ball.faces) <= 3000
    assert np.ptp(ball.points, axis=0) == pytest.approx([0.6] * 3, abs=0.02)


@pytest.mark.parametrize(
    ("label", "category", "is_sure"),
    [
        ("dining chair", "chair", True),
        ("potted_plant", "plant", True),
        ("SM_Couch_02_LOD0", "sofa", True),
        ("frl_apartment_indoor_plant_01", "plant", True),
        ("table", "table", True),
        ("books", "book", False),
        ("rocking chair", "chair", False),
        ("cup", "mug", False),
        ("poster", "painting", False),
        ("door frame", "doorway", False),
        ("cabinet door", "door", False),
        ("sliding door", "door", True),
        ("chair set", "chair", False),
        ("tv set", "tv", True),
        ("table and chair", "chair", False),
        ("toy chair", "chair", False),
        ("kitchen cabinet lower", "cabinet", False),
        ("light", "ceiling light", False),
        ("tv on wall", "tv", True),
        ("bath wall", None, False),
        ("bed sheet", None, False),
        ("Cube.001", None, False),
        ("8bb3d39af67f313abaa79d58300eccb5ab119578", None, False),
    ],
)
def test_a_label_is_trusted_only_if_it_means_the_category(label, category, is_sure):
    name = name_of(Instance(label, (label,)), "floor")
    assert (name and name.category, bool(name and not name.doubt)) == (category, is_sure)


def test_nodes_join_their_parent_s_object_unless_they_name_another():
    tree = [
        *(("Room", None), ("Cabinet", 0), ("Door_L", 1), ("Mug", 1)),
        *(("Chairs", 0), ("Chair.001", 4), ("seat", 5), ("Chair.002", 4)),
    ]
    owners, instances = instances_of_nodes([Node(name, parent, []) for name, parent in tree])
    assert [instances[owner].name for owner in owners[1:]] == [
        *("Cabinet", "Cabinet", "Mug", "Chairs", "Chair.001", "Chair.001", "Chair.002")
    ]


def test_an_extent_that_is_in_doubt_is_said_to_be():
    chair = (0.5, 0.5, 0.9)
    parts = {
        None: [box(chair, (0, 0, 0.45)), box((0.05,) * 3, (3, 0, 0))],
        "in pieces": [box(chair, (0, 2, 0.45)), box(chair, (1, 2, 0.45))],
        "odd for a chair": [box((0.1,) * 3, (0, 4, 0.05))],
        "overlaps chair 4": [box(chair, (0, 6, 0.45))],
        "overlaps chair 3": [box(chair, (0.05, 6, 0.45))],
    }
    surface = join([one.owned_by(n) for n, own in enumerate(parts.values()) for one in own])
    instances = [Instance(f"chair {n}", ("chair",)) for n in range(5)]
    things = find_things(surface, instances, set(range(5)))
    assert things[0].doubt is None and things[0].box.size == pytest.approx(chair)
    for thing, doubt in list(zip(things, parts, strict=True))[1:]:
        assert doubt in thing.doubt


@pytest.mark.parametrize(
    ("code", "need"),
    [
        ("scene.gap(a, b) + max(a.size) + a.size[2]", None),
        ("bearing(a, a.front, b)", "no_object_fronts"),
        ("a.size[1]", "no_object_fronts"),
        ("depth, width, height = a.size", "no_object_fronts"),
        ("getattr(a, 'front')", "no_object_fronts"),
        ("from roomsight.questions import facing as f", "no_object_fronts"),
        ("scene.room().area", "no_room_outlines"),
        ("len(scene.objects)", "not_all_labelled"),
        ("scene.resting_on(a)", "no_supports"),
    ],
)
def test_a_program_s_needs_are_read_from_its_source(code, need):
    assert program_need(ProgramSource(name="mine", source=code)) == need


def test_of_vsi_bench_only_two_families_need_outlines():
    needs = {name: program_need(one) for name, one in library.programs().items()}
    own = {name: need for name, need in needs.items() if need and name.startswith(("obj", "ro"))}
    assert own == dict.fromkeys(("room_size_estimation", "route_planning"), "no_room_outlines")
