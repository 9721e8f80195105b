"""From a source's offer to a library's model, or to the reason that it cannot be one."""

from itertools import product

import numpy as np
from scipy.sparse import csr_array

from roomsight.errors import InputError
from roomsight.records.assets import LibraryModel
from svc_sim.assets.catalogue import CATALOGUE, Category
from svc_sim.assets.kit.shapes import unit
from svc_sim.assets.libraries.cleaning import cleaned, facing_out
from svc_sim.assets.libraries.fitting import MOST_STRETCH, stretch
from svc_sim.assets.libraries.library import MAX_PICTURES, MAX_TRIANGLES, real_mesh
from svc_sim.assets.libraries.rays import Probe, grid
from svc_sim.assets.libraries.soup import Offer, Soup, distinct_rows
from svc_sim.assets.libraries.thinning import thinned
from svc_sim.assets.mesh import SKIN_PX, Mesh, Skin
from svc_sim.geometry.arrays import Floats, Ints

_CREASE = np.cos(np.radians(40))
_LEVEL_M = 0.02
_QUARTER_TURN = np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 1]])


def prepare(offer: Offer) -> tuple[LibraryModel, Mesh]:
    """Raises `InputError`, with a reason that does not repeat the model's name."""
    kind = CATALOGUE[offer.category]
    soup = _solid(offer.read())
    size = np.array(offer.size or soup.extent())
    # Files use every unit, and only proportions matter, so work at the category's usual scale.
    scale = np.linalg.norm(kind.typical) / np.linalg.norm(size)
    soup = soup.fitted(size * scale)
    if not kind.has_front and (size[0] - size[1]) * (kind.typical[0] - kind.typical[1]) < 0:
        soup = soup.moved(soup.corners @ _QUARTER_TURN)
    soup = _solid(cleaned(soup))
    soup = soup.fitted(soup.extent())
    size = soup.extent()
    variant = _top_variant(soup, kind) or offer.variant if kind.flat_top else offer.variant
    if variant in ("", "bare") and not _has_usual_shape(kind, size):
        raise InputError(f"its proportions are not those of any {kind.name}")
    soup = facing_out(thinned(soup, *_triangles(kind)).fitted(size))
    depth, width, height = (float(f"{extent:.4g}") for extent in size / scale)
    model = LibraryModel(
        id=offer.id,
        title=offer.title,
        author=offer.author,
        licence=offer.licence,
        category=kind.name,
        variant=variant,
        size=(depth, width, height),
        triangles=len(soup.corners),
    )
    return model, _as_mesh(soup)


def _solid(soup: Soup) -> Soup:
    if not len(soup.corners) or soup.extent().min() <= 1e-6 * soup.extent().max():
        raise InputError("is flat, so it cannot fill a box")
    return soup


def _triangles(kind: Category) -> tuple[int, int]:
    """How many a model should have, and how many it may have."""
    budget = int(np.interp(max(kind.typical), (0.1, 0.5, 1.0, 2.0), (700, 1500, 2500, 5000)))
    return budget, MAX_TRIANGLES if kind.name == "plant" else 2000 + 2 * budget


def _has_usual_shape(kind: Category, size: Floats) -> bool:
    rng = np.random.default_rng(0)
    sizes = [kind.typical, *(kind.sample_size(rng) for _ in range(60))]
    return min(stretch(size, wanted) for wanted in sizes) <= MOST_STRETCH


def _top_variant(soup: Soup, kind: Category) -> str:
    """`round` or nothing, for a model whose box has a real surface as its top."""
    size, spots = soup.extent(), grid(16, 0.46)
    level = Probe(soup.corners).heights(spots * size[:2], size[2]) > size[2] / 2 - _LEVEL_M
    radius = np.linalg.norm(spots, axis=1)
    is_round = level[radius < 0.45].mean() >= 0.95 and not level[radius > 0.57].any()
    if is_round and "round" in kind.variants:
        return "round"
    # Handles and doors may stand proud of the top, but it must reach into the corners.
    corners = [level[(spots * way > 0.27).all(axis=1)] for way in product((1, -1), repeat=2)]
    if (
        not is_round
        and level[radius < 0.35].all()
        and min(map(np.mean, corners)) > 0.6
        and level.mean() >= 0.85
    ):
        return ""
    raise InputError("the top of its box is not a flat surface, so things on it would float")


def _as_mesh(soup: Soup) -> Mesh:
    pictures, of_material = _pictures(soup)
    picture = of_material[soup.material].repeat(3)
    uv = (soup.uv - np.floor(soup.uv.min(axis=1, keepdims=True))).clip(0, 1000).reshape(-1, 2)
    uv = uv * (picture > 0)[:, None]
    cube = soup.fitted((1, 1, 1)).corners.reshape(-1, 3)
    normals, colors = _corner_normals(soup), soup.colors.reshape(-1, 3)
    colors = np.where(picture[:, None] > 0, colors, _lifted(colors))
    pictures = np.concatenate(
        [pictures[:1], np.rint(_lifted(pictures[1:] / 255) * 255).astype(np.uint8)]
    )
    keys = [soup.welded()[1].ravel(), normals * 6, uv * 512, colors * 255, picture]
    firsts, faces = distinct_rows(np.rint(np.column_stack(keys)))
    points = cube[firsts]
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0) - 0.5
    skin = Skin(pictures, picture[firsts], uv[firsts])
    return real_mesh(points, normals[firsts], faces.reshape(-1, 3), colors[firsts], skin)


def _lifted(colors: Floats) -> Floats:
    """Our light only multiplies, so a black model would show no shape."""
    return np.asarray(0.11 + 0.86 * colors**0.92)


def _pictures(soup: Soup) -> tuple[Ints, Ints]:
    """The distinct pictures, after a white one, and which of them each material uses."""
    numbers = {np.full((SKIN_PX, SKIN_PX, 3), 255, np.uint8).tobytes(): 0}
    of_material = np.zeros(len(soup.materials), int)
    for used in np.unique(soup.material):
        if (picture := soup.materials[used].picture) is not None:
            of_material[used] = numbers.setdefault(picture[..., :3].tobytes(), len(numbers))
    if len(numbers) > MAX_PICTURES:
        raise InputError(f"has over {MAX_PICTURES - 1} pictures")
    return np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, SKIN_PX, SKIN_PX, 3), of_material


def _corner_normals(soup: Soup) -> Floats:
    """Each corner takes the mean of the faces round it that are not beyond a crease."""
    vectors = soup.area_vectors().repeat(3, axis=0)
    normals, points = unit(vectors), soup.welded()[1].ravel()
    at_point = csr_array((np.ones(len(points), bool), (np.arange(len(points)), points)))
    # The hub of a fan would pair every face with every other. It keeps flat normals instead.
    at_point = at_point[:, np.bincount(points) <= 64]
    corner, other = (at_point @ at_point.T).nonzero()
    smooth = (normals[corner] * normals[other]).sum(axis=1) > _CREASE
    sums = vectors * 1e-3
    np.add.at(sums, corner[smooth], vectors[other[smooth]])
    return unit(sums / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30))
