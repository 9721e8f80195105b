"""The parts that we read of ProcTHOR's and Holodeck's house file, schemas 0.0.1 and 1.0.0."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from roomsight.errors import InputError
from roomsight.records.scene import Vec3
from svc_sim.importers import checks
from svc_sim.importers.checks import Metres, Number
from svc_sim.importers.frames import unity_point

HOLODECK_FLOOR_MARGIN_M = 0.1
"""A floor object's `vertices` are this much longer and wider than the object."""
_MAX_WALLS = 5000
_MAX_HOLES = 500
_HOLODECK_KEYS = frozenset({"query", "floor_objects", "wall_height", "open_walls", "room_pairs"})


def _material_name(material: object) -> str:
    """Schema 0.0.1 gives the name alone, and 1.0.0 an object."""
    name = material.get("name") if isinstance(material, dict) else material
    return name if isinstance(name, str) else ""


_NullIsEmpty = BeforeValidator(lambda value: [] if value is None else value)
_Material = Annotated[str, BeforeValidator(_material_name)]
_Id = Annotated[str, Field(min_length=1, max_length=500)]
_Segment = tuple[tuple[Metres, Metres], tuple[Metres, Metres]]
_Centimetres = Annotated[Number, Field(ge=-1e6, le=1e6)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, alias_generator=to_camel)


class Point(_Part):
    x: Metres
    y: Metres
    z: Metres

    def ours(self) -> Vec3:
        return unity_point(self.x, self.y, self.z)


class Angles(_Part):
    x: Number
    y: Number
    z: Number


class WallPoint(_Part):
    """`x` runs along the wall from the first of its lowest points; `y` is the height."""

    x: Metres
    y: Metres


class HoleBox(_Part):
    min: WallPoint
    max: WallPoint


class FileRoom(_Part):
    id: _Id
    room_type: _Id
    floor_polygon: list[Point]
    floor_material: _Material = ""


class FileWall(_Part):
    id: _Id
    room_id: str | None = None
    polygon: list[Point] = Field(min_length=4, max_length=checks.MAX_CORNERS)
    material: _Material = ""
    empty: bool | None = None


class FileHole(_Part):
    """A door or a window."""

    id: _Id
    asset_id: str
    room0: str | None = None
    wall0: str
    hole_polygon: Annotated[list[WallPoint], Field(min_length=2)] | None = None
    bounding_box: HoleBox | None = None
    """What schema 0.0.1 has in place of `holePolygon`."""
    openness: Number | None = None
    door_segment: _Segment | None = None
    window_segment: _Segment | None = None


class FileObject(_Part):
    id: _Id
    asset_id: _Id
    position: Point
    rotation: Angles
    children: Annotated[list["FileObject"], _NullIsEmpty] = []
    object_name: _Id | None = Field(None, alias="object_name")
    vertices: list[tuple[_Centimetres, _Centimetres]] | None = None


class Listed(_Part):
    id: _Id


class OpenWalls(_Part):
    segments: list[_Segment] = Field([], max_length=_MAX_WALLS)


class HouseFile(_Part):
    rooms: list[FileRoom]
    walls: list[FileWall] = Field(max_length=_MAX_WALLS)
    doors: Annotated[list[FileHole], Field(max_length=_MAX_HOLES), _NullIsEmpty] = []
    windows: Annotated[list[FileHole], Field(max_length=_MAX_HOLES), _NullIsEmpty] = []
    objects: list[FileObject]
    open_walls: OpenWalls | None = Field(None, alias="open_walls")
    floor_objects: list[Listed] = Field([], alias="floor_objects")
    wall_objects: list[Listed] = Field([], alias="wall_objects")

    def all_objects(self) -> Iterator[tuple[str, FileObject, FileObject | None]]:
        """Each object, its place in the file and its parent; parents come first."""

        def below(
            place: str, things: list[FileObject], parent: FileObject | None
        ) -> Iterator[tuple[str, FileObject, FileObject | None]]:
            for number, thing in enumerate(things):
                yield f"{place}[{number}]", thing, parent
                yield from below(f"{place}[{number}].children", thing.children, thing)

        return below("objects", self.objects, None)


def read_house_file(document: dict[str, Any]) -> HouseFile:
    _check_nesting(document.get("objects"))
    house = checks.parse(HouseFile, document)
    if not house.rooms:
        raise InputError("rooms: is empty; a house needs at least one room")
    checks.require_at_most(len(house.rooms), checks.MAX_ROOMS, "rooms", "rooms")
    count = sum(1 for _ in house.all_objects())
    checks.require_at_most(count, checks.MAX_OBJECTS, "objects", "objects")
    count += len(house.doors) + len(house.windows)
    checks.require_at_most(count, checks.MAX_OBJECTS, "objects", "objects with doors and windows")
    checks.require_compact(_points(house))
    return house


def is_holodeck(document: dict[str, Any], house: HouseFile) -> bool:
    """By its planning records or, where those were stripped, by the marks on its objects."""
    marked = any(thing.vertices or thing.object_name for thing in house.objects)
    return marked or bool(_HOLODECK_KEYS & document.keys())


def _check_nesting(objects: object) -> None:
    for number, root in enumerate(objects if isinstance(objects, list) else ()):
        level = [root]
        for _ in range(checks.MAX_NESTING + 1):
            broods = (thing.get("children") for thing in level if isinstance(thing, dict))
            level = [child for brood in broods if isinstance(brood, list) for child in brood]
        if level:
            raise InputError(
                f"objects[{number}].children: are nested more than {checks.MAX_NESTING} deep"
            )


def _points(house: HouseFile) -> Iterator[tuple[str, Vec3]]:
    for number, room in enumerate(house.rooms):
        yield from ((f"rooms[{number}].floorPolygon", point.ours()) for point in room.floor_polygon)
    for number, wall in enumerate(house.walls):
        yield from ((f"walls[{number}].polygon", point.ours()) for point in wall.polygon)
    for place, thing, _ in house.all_objects():
        yield f"{place}.position", thing.position.ours()
