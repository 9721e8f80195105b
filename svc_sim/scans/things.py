"""Which labelled instances become objects, and which of those can be trusted."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from roomsight.records.scene import Mount, Note, Room, SceneObject
from svc_sim.geometry.arrays import Floats, Ints
from svc_sim.geometry.boxes import yaw_rotation
from svc_sim.importers.frames import as_vec3
from svc_sim.scans.levelling import is_fitted
from svc_sim.scans.measuring import Upright, box_round, main_piece, mount_of
from svc_sim.scans.naming import Instance, Name, name_of
from svc_sim.scans.surface import Surface, groups

_WHOLE_ENOUGH = 0.9
_ODD_SIZES = (0.4, 2.5)
_WELL_OVER = 1.25
_GRID = np.array(list(itertools.product((-0.3, 0, 0.3), repeat=3)))
_LEAST_CEILING_M = 2.2


@dataclass
class Found:
    """An instance that has a category."""

    instance: Instance
    faces: Ints
    box: Upright
    doubt: str | None
    mount: Mount = "floor"
    support: "Found | None" = None
    name: Name | None = None


def find_things(surface: Surface, instances: Sequence[Instance], named: set[int]) -> list[Found]:
    """`named` are the owners that could have a category. The floor is at z = 0."""
    things = [
        _measured(instances[owner], surface, faces)
        for owner, faces in groups(surface.owners)
        if owner in named
    ]
    boxes = [thing.box for thing in things]
    for thing in things:
        thing.mount, under = mount_of(thing.box, boxes, _LEAST_CEILING_M)
        thing.support = None if under is None else things[under]
        thing.name = _name_in_place(thing)
    things = [thing for thing in things if thing.name]
    for thing in things:
        thing.doubt = thing.doubt or _doubt(thing, things)
    return things


def as_objects(
    things: Sequence[Found], rooms: Sequence[Room]
) -> tuple[tuple[SceneObject, ...], list[Note]]:
    """Indexed in order from 1; and a note on each that is in doubt."""
    floors = [shapely.Polygon(room.floor) for room in rooms]
    copies, ids = Counter[str](), dict[int, str]()
    for thing in things:
        name = "_".join(thing.instance.name.split())[:100].encode(errors="replace").decode()
        copies[name] += 1
        while (own := name if copies[name] == 1 else f"{name}#{copies[name]}") in ids.values():
            copies[name] += 1
        ids[id(thing)] = own
    objects, notes = [], []
    for index, thing in enumerate(things, 1):
        assert thing.name
        row = int(shapely.distance(floors, shapely.Point(thing.box.center[:2])).argmin())
        # A box that is not flat is not edge-on from anywhere, whatever holds it up.
        is_flat = thing.name.kind.mount == "wall"
        mount = "surface" if thing.mount == "wall" and not is_flat else thing.mount
        box = thing.box.facing(floors[row], is_flat)
        objects.append(
            SceneObject(
                id=ids[id(thing)],
                index=index,
                category=thing.name.category,
                room=rooms[row].id,
                support=ids.get(id(thing.support)),
                center=as_vec3(box.center),
                size=as_vec3(box.size),
                rotation=yaw_rotation(box.yaw),
                mount="wall" if is_flat else mount,
                vague=thing.doubt is not None,
            )
        )
        if thing.doubt:
            notes.append(Note(object=ids[id(thing)], detail=thing.doubt))
    return tuple(objects), notes


def _measured(instance: Instance, surface: Surface, faces: Ints) -> Found:
    own, doubt = surface.only(faces), instance.fault or instance.doubt
    kept, share = main_piece(own)
    if share < _WHOLE_ENOUGH:
        doubt = doubt or "is in pieces that lie apart, so it may be several things"
    elif share < 1 and not (instance.is_node or instance.axes is not None):
        own, faces = own.only(kept), faces[kept]  # The rest is a slip of the annotator's brush.
    return Found(instance, faces, box_round(own.points.astype(float), instance.axes), doubt)


def _name_in_place(thing: Found) -> Name | None:
    said = name_of(thing.instance, "floor")
    name = name_of(thing.instance, thing.mount, as_vec3(thing.box.size)) or said
    # A picture on a desk may be a photo frame, but a large one is still among the paintings.
    if name and said and name.doubt and thing.box.size.max() > max(name.kind.largest) * _WELL_OVER:
        return Name(said.category, said.kind, f"could pass for a {said.category}")
    return name


def _doubt(thing: Found, things: Sequence[Found]) -> str | None:
    assert thing.name
    name, length = thing.name, float(thing.box.size.max())
    if name.doubt:
        return name.doubt
    least, most = np.multiply((max(name.kind.smallest), max(name.kind.largest)), _ODD_SIZES)
    if not least < length < most:
        return f"is {length:.2g} m long, which is odd for a {name.category}"
    if name.category == "rug":
        if is_fitted(name.kind, length):
            return "is so large that it may be the floor"
    elif thing.instance.is_node and name.kind.mount == "floor":
        height = float(thing.box.size[2])
        if height < name.kind.smallest[2] * _ODD_SIZES[0]:
            return f"is only {height:.2g} m high, so its other parts may be nodes of their own"
        if thing.instance.has_parts and height > name.kind.largest[2] * _WELL_OVER:
            return f"is {height:.2g} m high, so a node that it holds may be another thing"
    for other in things:
        is_alike = other is not thing and other.name and other.name.category == name.category
        pairs = itertools.permutations((thing.box, other.box))
        if is_alike and any(_share_inside(*pair) > 0.5 for pair in pairs):
            return f"overlaps {other.instance.name}, so the two may be one {name.category}"
    return None


def _share_inside(box: Upright, other: Upright) -> float:
    if np.linalg.norm(box.center - other.center) > box.size.max() + other.size.max():
        return 0.0
    points: Floats = box.center + (_GRID * box.size) @ np.transpose(yaw_rotation(box.yaw))
    return float((np.abs(other.local(points)) <= other.size / 2 + 0.005).all(axis=1).mean())
