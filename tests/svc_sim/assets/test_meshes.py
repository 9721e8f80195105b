import dataclasses
import functools
import math
import subprocess
import sys

import numpy as np
import pytest
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from roomsight.hashing import hash_bytes
from roomsight.records.scene import SceneObject
from svc_sim.assets import build_mesh, place_mesh
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.geometry.boxes import yaw_rotation

CORNER_COUNTER = (2.0, 2.8, 0.9)
SIZES_WITH_THEIR_OWN_DESIGN = {
    "alarm clock": (0.09, 0.2, 0.11),
    "statue": (0.14, 0.35, 0.3),
    "sofa": (1.6, 2.2, 0.9),
}
every_category = pytest.mark.parametrize("name", CATALOGUE)


@functools.cache
def examples(name):
    """Sizes and meshes that cover the range's ends, several styles and every variant."""
    category, rng = CATALOGUE[name], np.random.default_rng(0)
    sizes = [category.smallest, category.largest, *(category.sample_size(rng) for _ in range(6))]
    sizes.append(SIZES_WITH_THEIR_OWN_DESIGN.get(name, category.typical))
    cases = [(size, style, "") for style, size in enumerate(sizes)]
    size = CORNER_COUNTER if name == "kitchen counter" else category.typical
    cases += [(size, style, variant) for variant in category.variants for style in (0, 1)]
    return [(np.array(case[0]), case[2], build_mesh(name, *case)) for case in cases]


def face_normals(mesh):
    a, b, c = mesh.vertices[mesh.faces].astype(float).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    return normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)


def cast(triangles, origins, directions):
    """The face that each ray hits, or -1, and how far along it."""
    scene = EmbreeScene(robust=True)
    TriangleMesh(scene, np.ascontiguousarray(triangles, np.float32))
    hits = scene.run(origins.astype(np.float32), directions.astype(np.float32), output=1)
    return hits["primID"], hits["tfar"]


def rays_from_all_round(size, count=4000):
    rng = np.random.default_rng(0)
    directions = rng.normal(size=(count, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return rng.uniform(-0.5, 0.5, (count, 3)) * size - directions * np.linalg.norm(size), directions


def drop_depths(mesh, size, shares):
    """How far below the top of the box the mesh is, at these shares of its depth and width."""
    origins = np.column_stack([shares * size[:2], np.full(len(shares), size[2] / 2 + 1)])
    faces, distances = cast(mesh.vertices[mesh.faces], origins, origins * 0 + (0, 0, -1))
    return np.where(faces >= 0, distances - 1, np.inf)


def assert_sound(mesh, size):
    assert mesh.vertices.max(axis=0) == pytest.approx(size / 2, abs=1e-6)
    assert mesh.vertices.min(axis=0) == pytest.approx(-size / 2, abs=1e-6)
    assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1, abs=1e-4)


@every_category
def test_a_mesh_is_well_formed_and_fills_its_box(name):
    for size, _, mesh in examples(name):
        assert_sound(mesh, size)
        assert {a.dtype.name for a in (mesh.vertices, mesh.normals, mesh.colors, mesh.glow)} == {
            "float32"
        }
        assert {a.dtype.name for a in (mesh.faces, mesh.textures, mesh.parts)} == {"int32"}
        assert np.array_equal(np.unique(mesh.faces), np.arange(len(mesh.vertices)))
        assert np.array_equal(np.unique(mesh.parts), np.arange(len(mesh.part_names)))
        assert 0 <= mesh.colors.min() <= mesh.colors.max() <= 1


@every_category
def test_odd_sizes_from_files_can_be_drawn(name):
    rng, category = np.random.default_rng(1), CATALOGUE[name]
    for style in range(8):
        size = category.typical * np.exp(rng.uniform(-2, 1.2, 3))
        variant = ("", *category.variants)[style % (1 + len(category.variants))]
        assert_sound(build_mesh(name, tuple(size), style, variant), size)


@every_category
def test_triangles_are_within_budget(name):
    budget = 650 if CATALOGUE[name].mount == "surface" else 2500
    budget = 2800 if name == "person" else budget
    assert max(len(mesh.faces) for *_, mesh in examples(name)) <= budget


@every_category
def test_no_back_face_shows(name):
    for size, _, mesh in examples(name):
        origins, directions = rays_from_all_round(size)
        faces, _ = cast(mesh.vertices[mesh.faces], origins, directions)
        faces, directions = faces[faces >= 0], directions[faces >= 0]
        normals = face_normals(mesh)[faces]
        facing_away = (normals * directions).sum(axis=1) > 0
        # A grazing ray can slip behind a flat detail that stands just off its surface.
        assert facing_away.mean() < 0.005
        shading = mesh.normals[mesh.faces[faces]].sum(axis=1)
        assert ((shading * normals).sum(axis=1) <= 0).mean() < 0.005


@every_category
def test_no_two_colours_share_a_plane(name):
    for size, _, mesh in examples(name):
        origins, directions = rays_from_all_round(size)
        # The underside of what stands on something is never seen.
        keep = (directions[:, 2] < 0.3) | (CATALOGUE[name].mount == "ceiling")
        order = np.linspace(-1, 1, len(mesh.faces))[:, None, None]
        nudge = order * face_normals(mesh)[:, None] * 1e-5
        first, second = (
            cast(mesh.vertices[mesh.faces] + sign * nudge, origins[keep], directions[keep])[0]
            for sign in (1, -1)
        )
        both = (first >= 0) & (second >= 0)
        colors = mesh.colors[mesh.faces].mean(axis=1)
        differ = np.abs(colors[first[both]] - colors[second[both]]).max(axis=1) > 0.02
        assert differ.mean() < 0.005


@pytest.mark.parametrize("name", [c.name for c in CATALOGUE.values() if c.flat_top])
def test_a_flat_top_is_the_top_of_the_box(name):
    marks = np.linspace(-0.4, 0.4, 8)
    grid = np.stack(np.meshgrid(marks, marks), axis=-1).reshape(-1, 2)
    for size, variant, mesh in examples(name):
        if name != "kitchen counter" or not variant:
            shares = grid[np.linalg.norm(grid, axis=1) < 0.48] if variant == "round" else grid
            assert drop_depths(mesh, size, shares).max() < 0.004


@pytest.mark.parametrize(
    ("variant", "left", "right"),
    [("l-left", True, False), ("l-right", False, True), ("u", True, True)],
)
def test_a_counter_turns_the_way_its_variant_says(variant, left, right):
    mesh = build_mesh("kitchen counter", CORNER_COUNTER, 0, variant)
    back_left_right_middle = np.array([(-0.22, 0), (0.4, 0.3), (0.4, -0.3), (-0.18, 0.27)])
    solid = drop_depths(mesh, np.array(CORNER_COUNTER), back_left_right_middle) < 0.001
    assert solid.tolist() == [True, left, right, False]


@pytest.mark.parametrize(
    ("name", "part", "side"),
    [
        *((name, "back", -1) for name in ("chair", "office chair", "armchair", "sofa")),
        *((name, "door", 1) for name in ("refrigerator", "wardrobe", "stove", "washing machine")),
        *((name, "screen", 1) for name in ("tv", "monitor")),
        ("bed", "headboard", -1),
        ("toilet", "tank", -1),
        ("piano", "key", 1),
        ("desk", "drawer", 1),
    ],
)
def test_the_front_is_at_positive_x(name, part, side):
    for *_, mesh in examples(name):
        assert side * mesh.vertices[mesh.parts == mesh.part_names.index(part), 0].mean() > 0


@every_category
def test_a_part_named_like_a_category_is_declared(name):
    """Else a question could count the books in a room and miss those on the shelves."""
    mere_pieces = {"door", "bowl"}
    for _, variant, mesh in examples(name):
        built_in = (set(mesh.part_names) & CATALOGUE.keys()) - {name} - mere_pieces
        assert built_in <= set(CATALOGUE[name].confusable_as(variant))


@pytest.mark.parametrize(
    ("variant", "left", "up"),
    [("look-left", 75, 0), ("look-right", -75, 0), ("look-up", 0, 35), ("look-down", 0, -35)],
)
def test_a_person_turns_only_the_head(variant, left, up):
    def points(mesh, *parts):
        return mesh.vertices[np.isin(mesh.parts, [mesh.part_names.index(p) for p in parts])]

    def gaze(mesh):
        x, y, z = points(mesh, "eye").mean(axis=0) - points(mesh, "ear").mean(axis=0)
        return np.degrees([math.atan2(y, x), math.atan2(z, math.hypot(x, y))])

    body = ("shoe", "trousers", "shirt", "sleeve", "arm", "hand", "neck")
    for style in range(20):
        ahead, turned = (
            build_mesh("person", CATALOGUE["person"].typical, style, one) for one in ("", variant)
        )
        assert points(turned, *body) == pytest.approx(points(ahead, *body), abs=1e-6)
        assert gaze(turned) - gaze(ahead) == pytest.approx((left, up), abs=4)


PROMISED_PARTS = {
    "seat": "chair, office chair, armchair, sofa, stool, bench, ottoman, toilet",
    "handle": "refrigerator, stove, microwave, wardrobe, dresser, door, mug, kettle, pan, suitcase",
    "knob": "stove, washing machine, dryer, toaster, radiator",
    "screen": "tv, monitor, laptop, cell phone",
    "tap": "sink, bathtub",
    "burner": "stove",
    "mattress": "bed",
    "top": "dining table, desk, dresser, kitchen counter, refrigerator, microwave, dryer, safe",
    "shade": "floor lamp, table lamp, ceiling light",
    "key": "keyboard, laptop, piano, telephone",
    "door": "refrigerator, stove, microwave, wardrobe, cabinet, washing machine, safe",
    "drawer": "dresser, nightstand, desk, kitchen counter",
    "spout": "kettle, soap dispenser",
    "lid": "kettle, toilet, laptop",
    "basin": "sink",
}


@pytest.mark.parametrize("part", PROMISED_PARTS)
def test_the_parts_that_questions_point_to_show_in_every_design(part):
    for name in PROMISED_PARTS[part].split(", "):
        for size, _, mesh in examples(name):
            faces, _ = cast(mesh.vertices[mesh.faces], *rays_from_all_round(size, 12_000))
            assert mesh.part_names.index(part) in mesh.parts[mesh.faces[faces[faces >= 0], 0]], name


def test_a_long_thing_lies_along_its_box():
    for axis in range(3):
        size = np.where(np.arange(3) == axis, 0.8, 0.06)
        mesh = build_mesh("baseball bat", tuple(size), 0)
        grip = mesh.vertices[mesh.parts == mesh.part_names.index("handle")]
        assert 0.15 < np.ptp(grip[:, axis]) < 0.3
        assert (face_normals(mesh) * mesh.normals[mesh.faces[:, 0]]).sum(axis=1).min() > 0


def test_another_process_builds_the_same_meshes():
    script = (
        "import sys; from svc_sim.assets import build_mesh, catalogue\n"
        "for c in reversed(catalogue.CATALOGUE.values()):\n"
        "    mesh = build_mesh(c.name, c.typical, 2**47)\n"
        "    sys.stdout.buffer.write(mesh.vertices.tobytes() + mesh.colors.tobytes())"
    )
    theirs = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    meshes = [build_mesh(c.name, c.typical, 2**47) for c in CATALOGUE.values()]
    ours = b"".join(mesh.vertices.tobytes() + mesh.colors.tobytes() for mesh in reversed(meshes))
    assert hash_bytes(ours) == hash_bytes(theirs)


def test_styles_differ_in_design_and_colour():
    meshes = [build_mesh("chair", (0.5, 0.45, 0.9), style) for style in range(20)]
    assert len({len(mesh.faces) for mesh in meshes}) >= 3
    assert len({mesh.colors[0].tobytes() for mesh in meshes}) >= 10


def test_a_cached_mesh_cannot_be_changed():
    mesh = build_mesh("mug", (0.08, 0.12, 0.1), 0)
    with pytest.raises(ValueError, match="read-only"):
        mesh.vertices[0] = 0


def test_a_placed_mesh_follows_its_pose():
    thing = SceneObject(
        id="bed",
        index=1,
        category="bed",
        room=None,
        center=(3, 4, 0.5),
        size=(2, 1.4, 1),
        rotation=yaw_rotation(math.pi / 2),
    )
    mesh = place_mesh(thing)
    centred = dataclasses.replace(mesh, vertices=mesh.vertices - thing.center)
    assert_sound(centred, np.array([1.4, 2, 1]))
    assert centred.vertices[mesh.parts == mesh.part_names.index("headboard"), 1].max() < -0.9
    assert (face_normals(mesh) * mesh.normals[mesh.faces[:, 0]]).sum(axis=1).mean() > 0.8


def test_a_box_with_no_thickness_gives_a_flat_mesh():
    assert_sound(build_mesh("painting", (0, 1, 1), 0), np.array([0, 1, 1]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("unicorn", (1, 1, 1), 0), "no mesh for the category 'unicorn'"),
        (("bed", (2, 1, 1), 0, "round"), "no variant 'round'"),
        (("bed", (2, -1, 1), 0), "cannot have the size"),
        (("bed", (2, math.nan, 1), 0), "cannot have the size"),
    ],
)
def test_bad_requests_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        build_mesh(*arguments)
