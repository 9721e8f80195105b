"""A ProcTHOR or Holodeck house, redrawn with our furniture."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from roomsight.records.scene import Note, Scene, Source
from svc_sim.geometry.identity import layout_hash
from svc_sim.importers import posing, sizing
from svc_sim.importers.asset_sizes import AssetSizes
from svc_sim.importers.fitting import fit_pieces
from svc_sim.importers.house_file import is_holodeck, read_house_file
from svc_sim.importers.ledger import Ledger, Unplaceable
from svc_sim.importers.openings import read_openings
from svc_sim.importers.piece import Piece
from svc_sim.importers.resting import require_in_view
from svc_sim.importers.rooms import Plan, read_rooms
from svc_sim.importers.selection import select_pieces

_AXES = ("depth", "width", "height")
_WORTH_NOTING_M = 0.01
_SETTLING_M = 0.1
_MID_AIR_M = 0.25


def import_house(document: dict[str, Any], name: str, asset_sizes: AssetSizes) -> Scene:
    house = read_house_file(document)
    holodeck = is_holodeck(document, house)
    rooms = read_rooms(house)
    plan, ledger = Plan(rooms), Ledger()
    pieces = select_pieces(house, holodeck, plan, asset_sizes, ledger)
    openings, fillings = read_openings(house, plan, ledger)
    pieces = fit_pieces(_prepare(pieces, holodeck, plan, ledger), plan, openings, fillings, ledger)
    objects = [piece.as_object(index) for index, piece in enumerate(pieces, 1)]
    objects += [
        filling.model_copy(update={"index": index})
        for index, filling in enumerate(fillings, len(pieces) + 1)
    ]
    generator = "Holodeck" if holodeck else "ProcTHOR"
    source = Source(
        origin=generator.lower(),
        original_id=name,
        licence=f"Not stated in the file. {generator}'s code is Apache-2.0. "
        "Only the layout is used, and none of its meshes or textures.",
        content_hash=layout_hash(
            ([point.ours()[:2] for point in room.floor_polygon] for room in house.rooms),
            ((thing.asset_id, thing.position.ours()) for _, thing, _ in house.all_objects()),
        ),
        estimated=tuple(Note(object=p.id, detail=_estimate(p)) for p in pieces if not p.exact),
        substituted=tuple(
            Note(object=piece.id, detail=detail)
            for piece in pieces
            for detail in (piece.substitution, _forced_move(piece))
            if detail
        ),
        dropped=tuple(ledger.dropped),
    )
    return Scene(
        id=name, source=source, rooms=tuple(rooms), openings=tuple(openings), objects=tuple(objects)
    )


def _prepare(pieces: list[Piece], holodeck: bool, plan: Plan, ledger: Ledger) -> list[Piece]:
    """Give each piece its size, variant and support, and leave out those that cannot be shown."""
    for piece in pieces:
        posing.straighten(piece, holodeck)
    seats = sizing.seats_among(pieces)
    pieces = _sift(pieces, ledger, lambda piece: sizing.size_piece(piece, holodeck, plan, seats))
    sizing.share_evidence(pieces)
    for piece in pieces:
        sizing.set_limits(piece)
    pieces = _sift(pieces, ledger, lambda piece: _require_held(piece, pieces))
    for piece in pieces:
        posing.choose_variant(piece, plan)
    return pieces


def _sift(pieces: list[Piece], ledger: Ledger, step: Callable[[Piece], None]) -> list[Piece]:
    """Run a step on each piece, and drop those that it refuses along with the things on them."""
    dropped: set[Piece] = set()
    for piece in pieces:
        try:
            if piece.support is not None and piece.support in dropped:
                raise Unplaceable(f"rests on {piece.support.id}, which was dropped")
            step(piece)
        except Unplaceable as reason:
            ledger.drop(piece.id, str(reason), piece.category.name)
            dropped.add(piece)
            if piece.support is not None:
                piece.support.load.remove(piece)
    return [piece for piece in pieces if piece not in dropped]


def _require_held(piece: Piece, others: Sequence[Piece]) -> None:
    """Check what the file says holds a piece up, and correct it where the position disagrees."""
    bottom = piece.file_center[2] - piece.half_height()
    if piece.support is not None and not piece.upright and bottom < 0.05:
        # ProcTHOR lets some things fall, and still lists them on the table that they left.
        piece.support.load.remove(piece)
        piece.support, piece.mount = None, "floor"
    elif piece.mount == "floor" and bottom > _MID_AIR_M and not _is_furniture(piece):
        below = [other for other in others if _is_furniture(other) and _is_over(piece, other)]
        if not below:
            raise Unplaceable("hangs in mid-air")
        piece.support, piece.mount = max(below, key=Piece.half_height), "surface"
        piece.support.load.append(piece)
    if piece.support is not None:
        piece.room = piece.support.room
        require_in_view(piece, piece.support)


def _is_furniture(piece: Piece) -> bool:
    """Furniture may be taller than ours, but its box begins at the floor."""
    lowest = piece.file_center[2] - piece.half_height() * (1 if piece.exact else 3)
    large = piece.category.mount == "floor" and piece.category.name not in ("plant", "box")
    return piece.mount == "floor" and large and lowest <= _MID_AIR_M


def _is_over(piece: Piece, other: Piece) -> bool:
    return bool((np.abs(other.file_offset(piece)[:2]) < other.size[:2] / 2).all())


def _estimate(piece: Piece) -> str:
    by_source: dict[str, list[str]] = {}
    for axis, extent in enumerate(_AXES):
        by_source.setdefault(piece.implied.get(axis, "the catalogue"), []).append(extent)
    parts = [f"{', '.join(extents)} from {source}" for source, extents in by_source.items()]
    return "; ".join(filter(None, [*parts, "shrunk to fit" * piece.shrunk, _move(piece)]))


def _forced_move(piece: Piece) -> str | None:
    """For a piece of true size: a move that our furniture caused, beyond letting it settle."""
    x, y, z = np.abs(piece.center - piece.file_center)
    moved = piece.exact and (np.hypot(x, y) >= _WORTH_NOTING_M or z > _SETTLING_M)
    return f"{_move(piece)} to suit our furniture" if moved else None


def _move(piece: Piece) -> str:
    x, y, z = piece.center - piece.file_center
    moves = ((float(np.hypot(x, y)), "sideways"), (z, "up"), (-z, "down"))
    said = [f"{far * 100:.0f} cm {way}" for far, way in moves if far >= _WORTH_NOTING_M]
    return f"moved {' and '.join(said)}" if said else ""
