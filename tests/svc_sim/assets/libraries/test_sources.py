import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from roomsight import InputError
from svc_sim.assets.libraries import Library, naming, sweethome
from svc_sim.assets.libraries.loading import load_soup
from svc_sim.assets.libraries.preparing import prepare
from svc_sim.assets.libraries.soup import Offer
from tests.support import require
from tests.svc_sim.assets.libraries import models as made

CHAIR = made.glb(made.chair())
DEBIAN = Path("/usr/share/sweethome3d/furniture")


def reason_for(tmp_path, category, data):
    library = made.library_of(made.write_folder(tmp_path, ("chair", CHAIR), (category, data)))
    assert list(library.models) == ["0.glb"]
    return library.left_out[0].reason


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("catalogue.csv", "My models\nFile;Category;Creator;License\n0.glb;Dining chair;Ada;CC0\n"),
        ("list.yaml", "- {file: 0.glb, category: chair, author: Ada, licence: CC0}"),
    ],
)
def test_a_glb_model_keeps_its_front_and_its_left(tmp_path, name, text):
    (tmp_path / "0.glb").write_bytes(CHAIR)
    (tmp_path / name).write_text(text)
    library = made.library_of(tmp_path)
    model = library.models["0.glb"]
    assert (model.category, model.author, model.licence) == ("chair", "Ada", "CC0")
    assert model.size == pytest.approx((0.5, 0.46, 0.88))
    assert made.is_our_chair(library.mesh("0.glb"))
    assert library.mesh("0.glb").part_names == ("whole",)


def test_the_catalogue_can_give_axes_and_a_size(tmp_path):
    turned = made.chair()
    turned.vertices = turned.vertices[:, [2, 0, 1]] * (-100, -100, 100)
    more = {"front": "-x", "up": "Z", "size": "0,55 x 0,5 x 0,9"}
    library = made.library_of(made.write_folder(tmp_path, ("chair", made.glb(turned), more)))
    assert made.is_our_chair(library.mesh("0.glb"))
    assert library.models["0.glb"].size == pytest.approx((0.55, 0.5, 0.9))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"author": ""}, "has no 'author'"),
        ({"file": "../outside.glb"}, "should be a file inside"),
        ({"file": "link.glb"}, "should be a file inside"),
        ({"file": "https://example.invalid/a.glb"}, "should be a file inside"),
        ({"file": "absent.glb"}, "is no file in"),
        ({"front": "y"}, "same axis"),
        ({"up": "north"}, "write x, y, z"),
        ({"size": "1,200 x 500 x 900"}, "three plain positive numbers"),
        ({"depth": 0.5}, "three plain positive numbers"),
        ({"variant": "round"}, "cannot have the variant"),
    ],
)
def test_a_bad_row_is_named(tmp_path, cells, cause):
    folder = made.write_folder(tmp_path / "models", ("chair", CHAIR), ("chair", CHAIR, cells))
    (tmp_path / "outside.glb").write_bytes(CHAIR)
    (folder / "link.glb").symlink_to(tmp_path / "outside.glb")
    with pytest.raises(InputError, match=rf"catalogue\.json: row 2: .*{cause}"):
        made.library_of(folder)


def outside_picture(header):
    header["images"] = [{"uri": "wood.png"}]


def many_copies(header):
    header["nodes"] = [{"mesh": 0}] * 900
    header["scenes"] = [{"nodes": list(range(900))}]


@pytest.mark.parametrize(
    ("mesh", "change", "cause"),
    [
        (made.painting, outside_picture, "needs the outside file 'wood.png'"),
        (made.chair, lambda h: h["accessors"][0].update(count=10**10), "over 1,000,000 triangles"),
        (trimesh.creation.icosphere, many_copies, "over 1,000,000 triangles"),
        (made.chair, lambda h: h["nodes"][0].update(children=[0]), "do not form a tree"),
        (made.chair, lambda h: h.update(meshes=3), "its header is not"),
        (made.chair, lambda h: h.update(extensionsRequired=["KHR_draco"]), "is compressed"),
    ],
)
def test_a_glb_file_that_asks_too_much_is_left_out(tmp_path, mesh, change, cause):
    made.quarters().save(tmp_path / "wood.png")
    assert cause in reason_for(tmp_path, "chair", made.with_header(made.glb(mesh()), change))


@pytest.mark.parametrize(
    ("category", "data", "cause"),
    [
        ("chair", b"solid chair", "is not a GLB file"),
        ("chair", CHAIR[:-100], "cannot be read as GLB"),
        ("lamp", CHAIR, "is no category"),
        ("door", CHAIR, "always built-in"),
        ("sofa", CHAIR, "proportions"),
        ("nightstand", CHAIR, "not a flat surface"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_model_that_cannot_serve_is_left_out(tmp_path, category, data, cause):
    assert cause in reason_for(tmp_path, category, data)


def test_leaves_cut_out_of_clear_pictures_are_left_out(tmp_path):
    mesh = made.painting()
    mesh.visual.material.baseColorTexture = Image.new("RGBA", (8, 8), (0, 200, 0, 0))
    mesh.visual.material.alphaMode = "MASK"
    assert "see-through" in reason_for(tmp_path, "painting", made.glb(mesh))


def test_a_round_top_is_found(tmp_path):
    drum = trimesh.creation.cylinder(radius=0.23, segment=[(0, 0, 0), (0, 0.56, 0)])
    rows = ("side table", made.glb(drum)), ("dining table", made.glb(made.table()))
    library = made.library_of(made.write_folder(tmp_path, *rows))
    assert [model.variant for model in library.models.values()] == ["round", ""]


def test_a_heavy_model_is_thinned_and_keeps_its_shape(tmp_path):
    ball = made.glb(trimesh.creation.icosphere(5))
    library = made.library_of(made.write_folder(tmp_path, ("basketball", ball)))
    assert library.models["0.glb"].triangles < 2000
    radii = np.linalg.norm(library.mesh("0.glb").vertices, axis=1)
    assert radii == pytest.approx(0.5, abs=0.01)


def test_a_concave_face_does_not_cover_its_hollow():
    outline = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)]
    text = "".join(f"v {x} {y} 0\n" for x, y in outline) + "f 1 2 3 4 5 6 7 8\n"
    assert load_soup(text.encode(), "obj").areas().sum() == pytest.approx(5)


def test_a_sweet_home_library(tmp_path):
    lying = made.chair()
    lying.vertices = lying.vertices[:, [0, 2, 1]] * (1, -1, 1)
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("chair.obj", made.obj(made.chair()))
    path = made.write_sh3f(
        tmp_path / "mine.sh3f",
        ("Caf\\u00e9 chair", made.obj(lying), {"modelRotation": "1 0 0 0 0 1 0 -1 0"}),
        ("Chair", inner.getvalue()),
        ("Table with chair", ""),
        ("Chairs", ""),
        ("Chair", "", {"category": "Exterior"}),
        ("Chair", "", {"model": "/../../mine.sh3f"}),
        ("Chair", "", {"width": "wide"}),
    )
    library = made.library_of(path)
    assert list(library.models) == ["Example#1", "Example#2"]
    assert all(made.is_our_chair(library.mesh(model)) for model in library.models)
    first = library.models["Example#1"]
    assert (first.title, first.author, first.licence) == ("Café chair", "Renée", "CC BY 3.0")
    causes = ["'with'", "no category", "not an indoor", "holds no ../../mine.sh3f", "malformed"]
    assert all(c in one.reason for c, one in zip(causes, library.left_out, strict=True))
    assert made.library_bytes(path) == made.library_bytes(path)


def test_a_member_that_unpacks_too_far_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sweethome, "MAX_SOURCE_BYTES", 2**20)
    path = made.write_sh3f(tmp_path / "mine.sh3f", ("Chair", " " * 2**21))
    with pytest.raises(InputError, match="is over 1 MB unpacked"):
        made.library_of(path)


@pytest.mark.parametrize(
    ("member", "damage", "cause"),
    [
        ("library.json", lambda d: d.replace(b'version":1', b'version":2'), "newer Roomsight"),
        ("models/0/faces", lambda d: b"\xff\xff" + d[2:], "names a vertex"),
        ("models/0/vertices", lambda d: np.float32(9).tobytes() + d[4:], "does not fill its box"),
        ("models/0/pictures.jpg", lambda d: d[:20], "is damaged"),
    ],
)
def test_an_uploaded_library_is_not_trusted(tmp_path, member, damage, cause):
    good = zipfile.ZipFile(
        io.BytesIO(made.library_bytes(made.write_folder(tmp_path, ("chair", CHAIR))))
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bad:
        for name in good.namelist():
            bad.writestr(name, damage(good.read(name)) if name == member else good.read(name))
    with pytest.raises(InputError, match=cause):
        Library("mine", file.getvalue()).mesh("0.glb")


def test_debian_s_libraries():
    files = require(sorted(DEBIAN.glob("*.sh3f")), "sweethome3d-furniture")
    wanted = {"Scopia#office_chair", "Kator Legaz#oriental-rug", "Scopia#round-table"}
    ids, prepared = set(), {}
    for file in files:
        for offer in sweethome.read_sweethome(file):
            ids.add(offer.id if isinstance(offer, Offer) else offer.what.rpartition(" (")[0])
            if isinstance(offer, Offer) and offer.id in wanted:
                prepared[offer.id.partition("#")[2]] = prepare(offer)
    assert naming.exceptions().keys() <= ids
    model, mesh = prepared["office_chair"]
    assert model.category == "office chair"
    assert mesh.vertices[mesh.vertices[:, 2] > 0.4, 0].max() < 0, "its back is behind"
    assert prepared["round-table"][0].variant == "round"
    assert prepared["oriental-rug"][1].skin.pictures[1:].std() > 10
