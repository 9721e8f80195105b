"""Which of the file's objects can be drawn, as what, and what each is fixed to."""

import math
import re
from dataclasses import dataclass

import numpy as np

from roomsight.hashing import derive_seed
from roomsight.records.scene import Mount, Vec3
from svc_sim.assets.catalogue import Category
from svc_sim.importers import vocabulary
from svc_sim.importers.asset_sizes import Asset, AssetSizes
from svc_sim.importers.frames import unity_rotation
from svc_sim.importers.house_file import HOLODECK_FLOOR_MARGIN_M, FileObject, HouseFile
from svc_sim.importers.ledger import Ledger, Unplaceable
from svc_sim.importers.naming import Match, match_asset, match_words, name_words
from svc_sim.importers.piece import Piece
from svc_sim.importers.rooms import Plan

_ALSO_ON_WALLS = frozenset({"tv", "radiator", "cabinet"})
_NEVER_ON_FURNITURE = frozenset({"bed", "sofa", "armchair", "rug", "dog bed", "shelving unit"})
_FILLS_A_HOLE = frozenset({"door", "doorway", "window"})
_FLAT_TV_TO_WALL_M = 0.25


@dataclass(eq=False)
class _Entry:
    """An object of the file, with its unique id and the entry that it rests on."""

    id: str
    thing: FileObject
    mount: Mount | None
    """None where the file does not say."""
    support: "_Entry | None"


def select_pieces(
    house: HouseFile, holodeck: bool, plan: Plan, sizes: AssetSizes, ledger: Ledger
) -> list[Piece]:
    """The drawable objects, each after its support, at the size of the table or the catalogue."""
    entries = _holodeck_entries(house, ledger) if holodeck else _nested_entries(house, ledger)
    copies = _copies(entries)
    pieces: dict[str, Piece] = {}
    for entry in entries:
        if entry.id in copies:
            ledger.drop(entry.id, f"is a copy of {copies[entry.id]}, at the same position", None)
            continue
        asset = sizes.get(entry.thing.asset_id)
        try:
            piece = _make_piece(entry, holodeck, plan, asset)
            if entry.support is not None:
                if entry.support.id not in pieces:
                    raise Unplaceable(f"rests on {entry.support.id}, which was dropped")
                piece.support = pieces[entry.support.id]
                piece.support.load.append(piece)
            pieces[entry.id] = piece
        except Unplaceable as reason:
            ledger.drop(entry.id, str(reason), _category_of(entry, asset))
    return list(pieces.values())


def _category_of(entry: _Entry, asset: Asset | None) -> str | None:
    try:
        return _identify(entry.thing, entry.mount or "floor", asset, None).category.name
    except Unplaceable:
        return None


def _nested_entries(house: HouseFile, ledger: Ledger) -> list[_Entry]:
    entries: dict[int, _Entry] = {}
    for _, thing, parent in house.all_objects():
        support = entries[id(parent)] if parent else None
        mount: Mount | None = "surface" if support else None
        entries[id(thing)] = _Entry(ledger.claim_id(thing.id), thing, mount, support)
    return list(entries.values())


def _holodeck_entries(house: HouseFile, ledger: Ledger) -> list[_Entry]:
    """The list is flat. A small object's id is `name-N|` followed by the id of its support."""
    entries = _nested_entries(house, ledger)
    mounts: dict[str, Mount] = {listed.id: "wall" for listed in house.wall_objects}
    mounts |= {listed.id: "floor" for listed in house.floor_objects}
    by_id = {entry.thing.id: entry for entry in entries if entry.support is None}
    for entry in entries:
        if entry.support is None:
            entry.support = by_id.get(entry.thing.id.partition("|")[2])
            entry.mount = "surface" if entry.support else mounts.get(entry.thing.id)
            if entry.thing.id.startswith("ceiling ("):
                entry.mount = "ceiling"
    return sorted(entries, key=_depth)


def _depth(entry: _Entry) -> int:
    return 0 if entry.support is None else 1 + _depth(entry.support)


def _copies(entries: list[_Entry]) -> dict[str, str]:
    """Holodeck lists each use of an asset at the position of one. Maps copies to that one."""

    def stray(entry: _Entry) -> float:
        below = (entry.support or entry).thing
        x, y, _ = entry.thing.position.ours()
        distance = math.dist((x, y), below.position.ours()[:2])
        if not below.vertices:
            return distance
        low, high = np.min(below.vertices, axis=0) / 100, np.max(below.vertices, axis=0) / 100
        return distance + 100 * math.dist((x, y), np.clip((x, y), low, high))

    groups: dict[tuple[object, ...], list[_Entry]] = {}
    for entry in entries:
        place = (round(value, 3) for value in entry.thing.position.ours())
        groups.setdefault((entry.thing.asset_id, *place), []).append(entry)
    copies: dict[str, str] = {}
    for group in groups.values():
        if len(group) > 1:
            real = min(group, key=stray)
            copies |= {entry.id: real.id for entry in group if entry is not real}
    return copies


def _make_piece(entry: _Entry, holodeck: bool, plan: Plan, asset: Asset | None) -> Piece:
    thing = entry.thing
    if holodeck and entry.support is None and "|" in thing.id and thing.id.endswith(")"):
        raise Unplaceable(f"rests on {thing.id.partition('|')[2]}, which is not in the file")
    center = np.array(thing.position.ours())
    rotation = unity_rotation(thing.rotation.x, thing.rotation.y, thing.rotation.z)
    outline = np.array(thing.vertices) / 100 if thing.vertices else None
    rough = asset.size if asset else None
    if rough is None and outline is not None:
        across, along = np.ptp(outline, axis=0) - HOLODECK_FLOOR_MARGIN_M
        rough = (across, along, 2 * center[2])
    match = _identify(thing, entry.mount or "floor", asset, rough)
    room = plan.room_at(center[0], center[1])
    if room is None:
        raise Unplaceable("is outside every room")
    behind, _ = plan.wall_towards(room, center, -rotation[:, 0])
    mount = entry.mount or _infer_mount(match.category, center[2], behind, asset)
    if entry.mount is None and mount != "floor":
        match = _identify(thing, mount, asset, rough)
    _require_mountable(match, mount)
    guess = match.category.sample_size(np.random.default_rng(derive_seed("size", thing.asset_id)))
    return Piece(
        id=entry.id,
        asset=thing.asset_id,
        category=match.category,
        words=match.words,
        mount=mount,
        room=room,
        file_center=center,
        center=center.copy(),
        rotation=rotation,
        size=np.array(asset.size) if asset else (np.array(guess) + match.category.typical) / 2,
        exact=asset is not None,
        outline=outline if mount in ("floor", "wall") else None,
        always_on_top=holodeck and not name_words(thing.asset_id),
        substitution=f"{match.words!r} is drawn as our {match.category.name}"
        if match.near
        else None,
    )


def _identify(thing: FileObject, mount: Mount, asset: Asset | None, size: Vec3 | None) -> Match:
    """What the asset is outranks what the generator asked for, which the object's name records."""
    asset_words = name_words(thing.asset_id)
    own_words = name_words(thing.object_name or re.split(r"\|| \(", thing.id)[0])
    typed_words = name_words(asset.category or "") if asset else []
    if asset_words:
        match = match_asset(thing.asset_id, mount, size)
    else:
        match = match_words(own_words, mount, size)
    by_type = match_words(typed_words, mount, size)
    if by_type is not None:
        # "Chair", "box" and "table" say less than "office chair", "jewelry box" and "desk".
        narrower = not asset_words and own_words[-len(typed_words) :] == typed_words
        if match is not None:
            narrower |= match.category.name.endswith(by_type.category.name)
            narrower |= typed_words == ["table"] and match.category.flat_top
        match = match if narrower else by_type
    if match is not None:
        return match
    words = (typed_words or asset_words) if asset_words else (own_words or typed_words)
    if words and words[-1] in vocabulary.TAPS:
        raise Unplaceable("is a tap; our sinks and bathtubs have their own")
    if not words:
        raise Unplaceable("neither its id nor its asset id says what it is")
    raise Unplaceable(f"the catalogue has nothing to draw {' '.join(words)!r} with")


def _infer_mount(category: Category, height: float, behind: float, asset: Asset | None) -> Mount:
    """Things on the floor have their centres at half their height."""
    if category.mount in ("wall", "ceiling"):
        return category.mount
    tallest = asset.size[2] + 0.1 if asset else 1.4 * category.largest[2]
    hangs = category.name in ("tv", "photo frame") and behind < _FLAT_TV_TO_WALL_M
    return "wall" if hangs and 2 * height > tallest else "floor"


def _require_mountable(match: Match, mount: Mount) -> None:
    name, usual = match.category.name, match.category.mount
    if name in _FILLS_A_HOLE:
        raise Unplaceable(f"is a {name} with no hole in a wall")
    allowed = {
        "floor": usual in ("floor", "surface") or name == "mirror",
        "surface": usual in ("floor", "surface") and name not in _NEVER_ON_FURNITURE,
        "wall": usual == "wall" or name in _ALSO_ON_WALLS,
        "ceiling": usual == "ceiling",
    }
    if not allowed[mount]:
        place = "furniture" if mount == "surface" else f"the {mount}"
        raise Unplaceable(f"is {match.words!r} on {place}, where our {name} does not belong")
