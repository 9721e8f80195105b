"""Each layout's files as one surface whose faces are labelled, in metres and with z up."""

import dataclasses
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from roomsight.errors import InputError
from roomsight.records.generation import Input
from roomsight.records.meshes import Axis, Label, MeshScene, Placement
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.scans.gltf import Node, Picture, in_srgb, read_glb
from svc_sim.scans.grouping import instances_of_nodes
from svc_sim.scans.naming import Instance
from svc_sim.scans.painted import with_painted_labels
from svc_sim.scans.surface import NO_PICTURE, NOBODY, Surface, join, require_few, thinned

Read = Callable[[Input], bytes]
_USUAL_UP: dict[str, Axis] = {"glb": "y", "instances": "y", "hm3d": "z", "replica": "z"}
_ENOUGH_TRIANGLES = 1_500_000


@dataclass
class Labelled:
    """A face's owner is a place in `instances`."""

    surface: Surface
    instances: list[Instance]
    pictures: list[Picture] = field(default_factory=list)
    is_lit: bool = False
    """Its colours hold the room's light, as a scan's do."""


def read_layout(source: MeshScene, read: Read) -> Labelled:
    readers = {"glb": _glb, "instances": _instances, "hm3d": _hm3d, "replica": _replica}
    found = readers[source.layout](source, read)
    found.surface = found.surface.moved(upright(up_of(source)) * source.framing.metres)
    if source.layout != "replica":
        found.surface.rows[:, 3:6] = in_srgb(found.surface.rows[:, 3:6])
    return found


def up_of(source: MeshScene) -> Axis:
    return source.framing.up or _USUAL_UP[source.layout]


def upright(up: Axis) -> Floats:
    """The rotation that makes that axis z."""
    z = np.eye(3)["xyz".index(up[-1])] * (-1 if up[0] == "-" else 1)
    x = np.eye(3)[1 if z[0] else 0]
    return np.array([x, np.cross(z, x), z])


@contextmanager
def _about(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _nodes(file: Input | None, read: Read, pictures: list[Picture]) -> list[Node]:
    if file is None:
        raise InputError("names no mesh")
    with _about(file.place):
        return read_glb(read(file), pictures)


def _whole(nodes: Sequence[Node]) -> Surface:
    return join([surface for node in nodes for surface in node.surfaces])


def _by_node(nodes: Sequence[Node]) -> tuple[Surface, list[Instance]]:
    owners, instances = instances_of_nodes(nodes)
    owned = zip(nodes, owners, strict=True)
    return join([one.owned_by(owner) for node, owner in owned for one in node.surfaces]), instances


def _glb(source: MeshScene, read: Read) -> Labelled:
    if source.mesh is None:
        raise InputError("names no mesh")
    pictures: list[Picture] = []
    return Labelled(*_by_node(read_glb(read(source.mesh), pictures)), pictures)


def _instances(source: MeshScene, read: Read) -> Labelled:
    if source.stage is None:
        raise InputError("names no stage")
    pictures: list[Picture] = []
    with _about(f"stage {source.stage.name!r}"):
        stage, built_in = _by_node(_nodes(source.stage.file, read, pictures))
    # What a stage's nodes are called is no annotation, but it does warn of look-alikes.
    instances = [dataclasses.replace(one, doubt="is part of the stage") for one in built_in]
    parts, assets, triangles = [_placed(stage, source.stage)], {}, 0
    for one in source.placements:
        if one.file.key not in assets:
            with _about(f"object {one.name!r}"):
                assets[one.file.key] = _whole(_nodes(one.file, read, pictures))
        require_few(triangles := triangles + len(assets[one.file.key].faces))
        parts.append(_placed(assets[one.file.key], one).owned_by(len(instances)))
        doubt = "may be several things, or a part of one" if one.vague else None
        axes, is_file = _axes(source, one), not one.is_annotated
        instances.append(Instance(one.name, one.labels, doubt, axes=axes, is_file=is_file))
    return Labelled(join(parts), instances, pictures)


def _placed(asset: Surface, placement: Placement) -> Surface:
    shaped, turn = asset.moved(np.array(placement.shaping)), np.array(placement.turn)
    middle = (shaped.points.min(axis=0) + shaped.points.max(axis=0)) / 2
    pivot = middle if placement.pivot is None else placement.pivot
    return shaped.moved(turn, placement.translation - turn @ pivot)


def _axes(source: MeshScene, placement: Placement) -> Floats:
    return np.asarray(upright(up_of(source)) @ placement.turn)


def _annotated(labels: Sequence[Label]) -> list[Instance]:
    sharing: dict[object, list[Label]] = {}
    for one in labels:
        sharing.setdefault(one.color or one.number, []).append(one)
    instances = []
    for one in labels:
        # Only one of them gets the faces, and it could be any.
        others = [other for other in sharing[one.color or one.number][:5] if other != one]
        fault, key = one.fault, "colour" if one.color else "id"
        if others:
            fault = f"has the same {key} as {others[0].name} {others[0].number}"
        names = (one.name, *(other.name for other in others))
        instances.append(Instance(f"{one.name} {one.number}", names, fault=fault))
    return instances


def _hm3d(source: MeshScene, read: Read) -> Labelled:
    pictures: list[Picture] = []
    paints: list[Picture] = []
    surface = _whole(_nodes(source.mesh, read, pictures))
    painted = _whole(_nodes(source.semantic_mesh, read, paints))
    colors = np.array([label.color or (0, 0, 0) for label in source.labels]).reshape(-1, 3)
    surface = with_painted_labels(surface, painted, paints, colors, source.framing.metres)
    return Labelled(surface, _annotated(source.labels), pictures, is_lit=True)


def _replica(source: MeshScene, read: Read) -> Labelled:
    if source.mesh is None:
        raise InputError("names no mesh")
    with _about(source.mesh.place):
        surface = _read_ply(read(source.mesh))
    places = {label.number: place for place, label in enumerate(source.labels)}
    numbers, owners = np.unique(surface.owners, return_inverse=True)
    surface = surface.owned_by(np.array([places.get(n, NOBODY) for n in numbers.tolist()])[owners])
    return Labelled(thinned(surface, _ENOUGH_TRIANGLES), _annotated(source.labels), is_lit=True)


def _read_ply(data: bytes) -> Surface:
    """Owned by the file's own `object_id`."""
    from trimesh.exchange.ply import load_ply

    try:
        loaded = load_ply(io.BytesIO(data), skip_materials=True, fix_texture=False)
        rows = loaded["metadata"]["_ply_raw"]["face"]["data"]
        names = rows.keys() if isinstance(rows, dict) else rows.dtype.names
        listed = rows["vertex_indices" if "vertex_indices" in names else "vertex_index"]
        if listed.dtype == object:
            raise InputError("mixes faces with different numbers of corners; triangulate it")
        polygons: Ints = np.asarray(listed["f1"] if listed.dtype.names else listed, np.int32)
        points, colors = loaded["vertices"], loaded.get("vertex_colors")
        if "object_id" not in names or colors is None:
            raise InputError("lacks its faces' object_id, or its vertices' colours")
        fan = range(1, polygons.shape[1] - 1)
        faces = np.concatenate([polygons[:, [0, n, n + 1]] for n in fan])
        owners = np.tile(np.ravel(rows["object_id"]), len(fan))
    except InputError:
        raise
    except Exception as error:  # trimesh raises every kind for a damaged file.
        raise InputError(f"cannot be read as PLY ({str(error)[:120]})") from None
    require_few(len(faces))
    if not np.isfinite(points).all() or faces.min() < 0 or faces.max() >= len(points):
        raise InputError("holds NaN or infinity, or a face with a vertex that it lacks")
    is_fraction = colors.dtype.kind == "f" and colors.max() <= 1
    colors = colors[:, :3] / (1 if is_fraction else 255)
    return Surface.of(points, colors, None, faces, NO_PICTURE).owned_by(owners)
