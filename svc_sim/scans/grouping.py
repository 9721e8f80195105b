"""Which of a GLB's nodes make one object."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svc_sim.geometry.arrays import Floats
from svc_sim.scans.gltf import Node
from svc_sim.scans.naming import Instance, Name, name_of, named, words_of
from svc_sim.scans.surface import NOBODY

_PARTS = {"door", "doors", "window", "shelf", "shelves", "drawers"}
_CUBOID = ["box"]
"""What 3ds Max calls a new one, whatever it is a part of."""
_PARTS_OF = {
    "plant": {"pot", "vase", "planter"},
    "toilet": {"bowl"},
    "sink": {"bowl", "basin"},
    "laptop": {"keyboard", "monitor"},
    "piano": {"keyboard"},
    **{seat: {"cushion"} for seat in ("sofa", "armchair", "chair", "office chair")},
}
_GAP = 0.02
"""Nodes lie apart if this share of their length is between them."""


def instances_of_nodes(nodes: Sequence[Node]) -> tuple[list[int], list[Instance]]:
    """Each node's owner. A node is part of its parent's object unless it names another thing."""
    alone = [Instance(node.name, (node.name,), is_node=True) for node in nodes]
    names, bounds = [name_of(one, "floor") for one in alone], _bounds(nodes)
    heads, doubts, copies = _heads(nodes, alone, names, set()), dict[int, str](), set[int]()
    # A "Chair" that holds "chair_1" and "chair_2" is two chairs, or one in two materials.
    for head, members in _namesakes(nodes, names, heads, set(bounds)).items():
        own = [_own_bounds(nodes[head])] if nodes[head].surfaces else []
        if len(boxes := own + [bounds[n] for n in members]) > 1:
            are_apart = _lie_apart(np.array(boxes))
            copies.update(members if are_apart else ())
            if not (are_apart and own):
                doubts[head] = "holds several nodes of its own kind, so it may be several things"
    heads = _heads(nodes, alone, names, copies)
    for number, node in enumerate(nodes):
        above = NOBODY if node.parent is None else heads[node.parent]
        is_guess = heads[number] == number and names[number] and not _is_whole(node.name)
        if is_guess and above != NOBODY and number in bounds and len(words_of(node.name)) > 1:
            doubts[above] = f"holds {node.name[:80]!r}, which may be a part of it"
    wholes = {head for n, head in enumerate(heads) if head != n and nodes[n].surfaces}
    places = {head: place for place, head in enumerate(sorted(set(heads) - {NOBODY}))}
    instances = [replace(alone[n], doubt=doubts.get(n), has_parts=n in wholes) for n in places]
    return [places.get(head, NOBODY) for head in heads], instances


def _heads(
    nodes: Sequence[Node], alone: Sequence[Instance], names: Sequence[Name | None], copies: set[int]
) -> list[int]:
    """For each node, the one whose object it belongs to. `copies` are objects of their own."""
    heads: list[int] = []
    for number, (node, own) in enumerate(zip(nodes, names, strict=True)):
        head = NOBODY if node.parent is None else heads[node.parent]
        if head != NOBODY and (above := names[head]):
            is_head = number in copies or _stands_alone(alone[number], own, alone[head], above)
        else:
            is_head = bool(own or node.surfaces)
        heads.append(number if is_head else head)
    return heads


def _stands_alone(node: Instance, own: Name | None, parent: Instance, above: Name) -> bool:
    """A cabinet's door is no door; but a group called "chairs" may hold chairs, or a floor."""
    if own is None:
        return bool(above.doubt) and node.is_building
    if above.doubt and not own.doubt:
        return True
    words = words_of(node.name)
    if own.category == above.category or words == _CUBOID:
        return False
    parts = _PARTS | _PARTS_OF.get(above.category, set())
    if _is_whole(node.name):
        return words[-1] not in parts
    return not parts.union(words_of(parent.name)).intersection(words)


def _is_whole(label: str) -> bool:
    """It names a thing as it stands, and not only by one of its words."""
    return named(words_of(label), "floor", None) is not None


def _namesakes(
    nodes: Sequence[Node], names: Sequence[Name | None], heads: Sequence[int], drawn: set[int]
) -> dict[int, list[int]]:
    """By head: those of its nodes that are named as it is, less the ones inside another such."""
    found: dict[int, list[int]] = {}
    covered: set[int | None] = set()
    for number, (node, own, head) in enumerate(zip(nodes, names, heads, strict=True)):
        if head in (number, NOBODY) or number not in drawn:
            continue
        above = names[head]
        if node.parent in covered:
            covered.add(number)
        elif own and above and not own.doubt and own.category == above.category:
            covered.add(number)
            found.setdefault(head, []).append(number)
    return found


def _bounds(nodes: Sequence[Node]) -> dict[int, Floats]:
    """The low and high corners of each node that, with its descendants, has a mesh."""
    bounds = {n: _own_bounds(node) for n, node in enumerate(nodes) if node.surfaces}
    for number in reversed(range(len(nodes))):
        if number in bounds and (parent := nodes[number].parent) is not None:
            bounds[parent] = _around(np.array([*bounds[number], *bounds.get(parent, ())]))
    return bounds


def _own_bounds(node: Node) -> Floats:
    return _around(np.concatenate([_around(one.points) for one in node.surfaces]))


def _around(points: Floats) -> Floats:
    return np.array([points.min(axis=0), points.max(axis=0)])


def _lie_apart(boxes: Floats) -> bool:
    least = _GAP * np.ptp(boxes, axis=1).max()
    return all(
        np.maximum(low - boxes[:n, 1], boxes[:n, 0] - high).max(axis=1).min() > least
        for n, (low, high) in enumerate(boxes[1:], 1)
    )
