"""From a mesh scene's files to a `Scene`, and the bodies that draw it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from roomsight.errors import InputError
from roomsight.records.meshes import MeshScene
from roomsight.records.scene import SCAN_FORMAT, Note, Scan, Scene, Source
from svc_sim.geometry.arrays import Bools, Floats
from svc_sim.geometry.identity import layout_hash
from svc_sim.importers import checks
from svc_sim.importers.frames import as_vec3
from svc_sim.importers.own_scene import import_own_scene
from svc_sim.render.world import Body
from svc_sim.scans.layouts import Labelled, Read, read_layout, up_of
from svc_sim.scans.levelling import NoFloorError, find_floor
from svc_sim.scans.naming import Instance, name_of
from svc_sim.scans.pictures import packed, without_holes
from svc_sim.scans.scenery import make_scenery
from svc_sim.scans.spaces import find_spaces
from svc_sim.scans.surface import NOBODY, Surface, bisected, groups, join
from svc_sim.scans.things import Found, as_objects, find_things

_STOREY_M = (-0.5, 2.35)
"""The bases of a storey's objects lie between these heights, but for those on its ceiling."""
_SURROUNDINGS_M = 10.0
_LIGHT_CELL_M = 0.3
_FITTINGS = ("door", "window")
_HABITAT_HABITS = (
    '. A stage is z up unless its stage config has "up": [0, 1, 0]; and a translation places '
    'the centre of a box, unless the scene has "translation_origin": "asset_local"'
)


@dataclass(frozen=True)
class Imported:
    scene: Scene
    scenery: list[Body]
    faults: list[Note]
    """Objects that are broken in the files. The scene does without them."""


def is_mesh_scene(document: object) -> bool:
    return isinstance(document, dict) and "mesh_format" in document


def import_meshes(document: object, name: str, read: Read) -> Imported:
    source = checks.parse(MeshScene, document)
    found = read_layout(source, read)
    instances, surface = found.instances, without_holes(found.surface, found.pictures)
    middles = {n: _middle(surface, faces) for n, faces in groups(surface.owners) if n != NOBODY}
    names = {n: one for n in middles if (one := name_of(instances[n], "floor"))}
    if not names:
        raise InputError(_no_names([instances[n] for n in middles]))
    checks.require_at_most(len(names), 5 * checks.MAX_OBJECTS, "the scene", "named objects")
    kinds = {owner: one.kind for owner, one in names.items()}
    try:
        floor = find_floor(surface, kinds, up_of(source), source.framing.up is not None)
    except NoFloorError as error:
        raise InputError(f"{error}{_HABITAT_HABITS if source.stage else ''}") from None
    surface = surface.moved(np.eye(3), (0, 0, -floor))
    all_things = find_things(surface, instances, set(names))
    things = [thing for thing in all_things if _is_on_storey(thing) and not thing.box.has_no_area]
    if not things:
        raise InputError("has no named object of any size on its floor")
    checks.require_at_most(len(things), checks.MAX_OBJECTS, "its storey", "named objects")
    checks.require_compact((thing.instance.name, thing.box.center.tolist()) for thing in things)
    surface = _storey(surface, things, all_things)
    fittings = [n for n, one in enumerate(things, 1) if one.name and one.name.category in _FITTINGS]
    centers = np.array([thing.box.center for thing in things])
    spaces = find_spaces(surface, surface.owners > 0, np.isin(surface.owners, fittings), centers)
    objects, doubts = as_objects(things, spaces.rooms)
    faults = list(_faults(all_things))
    scene = Scene(
        format_version=SCAN_FORMAT,
        id=name,
        source=Source(
            origin=source.origin,
            original_id=source.original_id,
            licence=source.licence,
            content_hash=layout_hash((), (("", as_vec3(one)) for one in middles.values())),
            dropped=(
                *(Note(object=one.what, detail=one.reason) for one in source.left_out),
                *_not_objects(found, set(middles), things, all_things),
            ),
            doubted=tuple(doubts),
        ),
        rooms=spaces.rooms,
        objects=objects,
        scan=Scan(blocked=spaces.blocked),
    )
    scene = import_own_scene(scene.model_dump(mode="json"))
    pictures, layers = packed(found.pictures, surface.pictures)
    surface = replace(surface, pictures=layers)
    return Imported(scene, make_scenery(scene, surface, pictures, is_lit=found.is_lit), faults)


def _middle(surface: Surface, faces: np.ndarray) -> Floats:
    corners = surface.points[surface.faces[faces]]
    return np.asarray((corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2)


def _no_names(instances: Sequence[Instance]) -> str:
    telling = sorted(instances, key=lambda one: one.is_building)[:4]
    some = ", ".join(repr(one.name[:40]) for one in telling) or "nothing"
    return f"names no kind of object that Roomsight knows, such as a sofa; it names {some}"


def _is_on_storey(thing: Found) -> bool:
    low, high = _STOREY_M
    is_hung = bool(thing.name and thing.name.kind.mount == "ceiling")
    # A carpet's top may be the floor itself, or lie just under an uneven floor's mean.
    return low < thing.box.bottom < high + 1.2 * is_hung and thing.box.top > -0.05


def _storey(surface: Surface, things: Sequence[Found], every: Sequence[Found]) -> Surface:
    """Owned by indices in masks. Named things of other storeys go, lest they be miscounted."""
    owners = np.zeros(len(surface.faces), np.int32)
    for thing in every:
        owners[thing.faces] = NOBODY
    for index, thing in enumerate(things, 1):
        owners[thing.faces] = index
    centers = np.array([thing.box.center[:2] for thing in things])
    low = np.append(centers.min(axis=0) - _SURROUNDINGS_M, -1)
    high = np.append(centers.max(axis=0) + _SURROUNDINGS_M, 6)

    def is_near(corners: Floats) -> Bools:
        return np.asarray(((corners.max(axis=1) > low) & (corners.min(axis=1) < high)).all(axis=1))

    surface = surface.owned_by(owners)
    building = bisected(surface.only(owners == 0), _LIGHT_CELL_M, is_near)
    return join([building.only(is_near(building.corners())), surface.only(owners > 0)])


def _faults(things: Sequence[Found]) -> Iterator[Note]:
    for thing in things:
        if fault := thing.instance.fault or (thing.box.has_no_area and "its box has a zero size"):
            yield Note(object=thing.instance.name, detail=fault)


def _not_objects(
    found: Labelled, drawn: set[int], things: Sequence[Found], every: Sequence[Found]
) -> Iterator[Note]:
    kept, named = {id(one.instance) for one in things}, {id(one.instance): one for one in every}
    for owner, instance in enumerate(found.instances):
        if id(instance) in kept or instance.is_building:
            continue
        if thing := named.get(id(instance)):
            cause = "has a box of zero size" if thing.box.has_no_area else "is on another storey"
            yield Note(object=instance.name, detail=f"{cause}, so is not drawn")
        elif owner in drawn:
            yield Note(
                object=instance.name, detail="is of no known kind: drawn, but never asked of"
            )
        elif not instance.is_node:
            yield Note(object=instance.name, detail="has no triangles")
