"""Turns furnished rooms into a scene record."""

from collections import Counter
from collections.abc import Sequence

from roomsight.records.scene import Opening, Room, Scene, SceneObject, Source, Vec2
from svc_sim.geometry.boxes import yaw_rotation
from svc_sim.geometry.identity import layout_hash
from svc_sim.houses.layout import Layout
from svc_sim.houses.openings import Hole
from svc_sim.houses.pieces import STYLES, Placed


def build_scene(scene_id: str, layouts: Sequence[Layout], holes: Sequence[Hole]) -> Scene:
    room_ids = _numbered([layout.type for layout in layouts])
    rooms = tuple(
        Room(
            id=room_id,
            type=layout.type,
            floor=tuple(wall.end for wall in layout.walls),
            height=layout.height,
            style=layout.rng.randrange(STYLES),
        )
        for room_id, layout in zip(room_ids, layouts, strict=True)
    )
    room_of = {hole.frame: room_ids[hole.rooms[0]] for hole in holes}
    for room_id, layout in zip(room_ids, layouts, strict=True):
        room_of.update(dict.fromkeys(layout.placed, room_id))
    ids = dict(zip(room_of, _numbered([thing.category for thing in room_of]), strict=True))
    objects = tuple(
        _object(thing, index, room, ids) for index, (thing, room) in enumerate(room_of.items(), 1)
    )
    source = Source(
        origin="roomsight",
        original_id=scene_id,
        licence="Apache-2.0",
        content_hash=layout_hash(
            (room.floor for room in rooms), ((o.category, o.center) for o in objects)
        ),
    )
    openings = tuple(_opening(hole, ids[hole.frame], room_ids) for hole in holes)
    return Scene(id=scene_id, source=source, rooms=rooms, openings=openings, objects=objects)


def _numbered(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    ids = []
    for name in names:
        seen[name] += 1
        ids.append(f"{name.replace(' ', '-')}-{seen[name]}")
    return ids


def _object(thing: Placed, index: int, room: str, ids: dict[Placed, str]) -> SceneObject:
    piece, spot = thing.piece, thing.spot
    return SceneObject(
        id=ids[thing],
        index=index,
        category=piece.category,
        room=room,
        support=ids[thing.support] if thing.support else None,
        center=(_tidy(spot.x), _tidy(spot.y), _tidy(thing.block.bottom + piece.height / 2)),
        size=(_tidy(piece.depth), _tidy(piece.width), _tidy(piece.height)),
        rotation=yaw_rotation(spot.yaw),
        mount=thing.mount,
        style=piece.style,
        variant=piece.variant,
    )


def _opening(hole: Hole, object_id: str, room_ids: Sequence[str]) -> Opening:
    def jamb(side: int) -> Vec2:
        spot = hole.frame.spot.moved(left=side * hole.frame.piece.width / 2)
        return _tidy(spot.x), _tidy(spot.y)

    return Opening(
        kind=hole.kind,
        start=jamb(1),
        end=jamb(-1),
        bottom=_tidy(hole.frame.block.bottom),
        top=_tidy(hole.frame.block.top),
        rooms=tuple(room_ids[room] for room in hole.rooms),
        object=object_id,
    )


def _tidy(metres: float) -> float:
    """To 0.1 mm, and never minus zero, which would hash differently."""
    return round(metres, 4) + 0.0
