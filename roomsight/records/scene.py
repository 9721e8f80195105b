"""One house, as stored in `scene.json`. Metres; right-handed, z up."""

from typing import Literal, Self

from pydantic import Field, model_validator

from roomsight.records.base import Record

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Vec4 = tuple[float, float, float, float]
Mat3 = tuple[Vec3, Vec3, Vec3]
Mat4 = tuple[Vec4, Vec4, Vec4, Vec4]
Mount = Literal["floor", "surface", "wall", "ceiling"]
Projection = Literal["pinhole", "equirectangular", "orthographic"]

SCENE_FORMAT = 1
SCAN_FORMAT = 2
"""Of a scene with `scan`, whose guesses a reader of the first format would take for facts."""


class Note(Record):
    """Something that an importer did to an object of the original file."""

    object: str
    detail: str
    category: str | None = None
    """Of a dropped object, if it was a real instance of one that we know."""


class Source(Record):
    """Where a house came from, and how it differs from the original."""

    origin: str
    original_id: str
    licence: str
    content_hash: str
    """Depends on the layout alone: not on file name, formatting or settings. Decides the split."""
    estimated: tuple[Note, ...] = ()
    substituted: tuple[Note, ...] = ()
    dropped: tuple[Note, ...] = ()
    doubted: tuple[Note, ...] = ()
    """Why each vague object is."""


class Room(Record):
    """A room. A wall with no thickness stands on every edge of `floor`, less the openings."""

    id: str
    type: str
    floor: tuple[Vec2, ...] = Field(min_length=3)
    height: float = Field(gt=0)
    style: int = 0
    """Seeds the look of the floor and walls."""


class Opening(Record):
    """A hole in every wall that runs along `start` to `end`.

    A `door` is closed. A `doorway` is a frame to walk through. `open` is no wall at all.
    """

    kind: Literal["door", "doorway", "window", "open"]
    start: Vec2
    end: Vec2
    bottom: float
    top: float
    rooms: tuple[str, ...]
    object: str | None = None
    """The object that fills the hole; `open` has none."""


class SceneObject(Record):
    """An object and its oriented box. Local axes are x front, y left, z up."""

    id: str
    index: int = Field(ge=1, le=65535)
    category: str
    room: str | None
    support: str | None = None
    center: Vec3
    size: Vec3
    rotation: Mat3
    """Rows of a matrix whose columns are the local axes in the world."""
    mount: Mount = "floor"
    style: int = 0
    """Seeds the mesh: objects of one category, size and style look the same."""
    variant: str = ""
    estimated: bool = False
    """The size is ours, not the original's. The object is drawn at this size all the same."""
    shape: str | None = Field(default=None, pattern="^[0-9]{125}$")
    """How much of its surface is in each of 5x5x5 cells of its box, 0 to 9, z changing fastest."""
    model: str | None = None
    """The model of an asset library that draws it. By default, our own mesh does."""
    vague: bool = False
    """Its label or extent is in doubt. Where it shows, no question names its category."""


class Credit(Record):
    """Who made a model that is drawn in this house."""

    model: str
    title: str
    author: str
    licence: str
    library: str


class Pose(Record):
    """Where an object is in one view, if not where the scene puts it."""

    object: str
    center: Vec3
    rotation: Mat3
    room: str | None = None
    variant: str | None = None
    """These two are as the scene has them, unless given."""


class Mark(Record):
    """A lettered ring drawn on a picture, at [x, y] from 0 to 1."""

    label: str
    point: Vec2


class View(Record):
    """One picture. The camera follows OpenCV: x right, y down, z forward."""

    id: str
    image: str
    mask: str
    depth: str | None
    width: int
    height: int
    projection: Projection = "pinhole"
    intrinsics: Mat3
    """Focal lengths are in pixels; per radian for a panorama, and per metre if orthographic."""
    camera_to_world: Mat4
    moved: tuple[Pose, ...] = ()
    image_sha256: str | None = None
    parts: str | None = None
    """An 8-bit PNG whose value n is the part `part_names[n - 1]` of the object in `mask`."""
    part_names: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    copy_of: str | None = None
    """For a picture with marks, the view that they were drawn on."""


class Clip(Record):
    """Views that are shown together, in order, and the rooms that questions on them are about."""

    id: str
    camera: str
    rooms: tuple[str, ...]
    views: tuple[str, ...]
    video: str | None = None
    rules: int = 1
    """The edition of the rules that its items were made by, and are verified by."""
    capture: str | None = None
    program: str | None = None
    """For pictures described in words: those words, and the camera program in `programs/`."""


class Scan(Record):
    """Marks a scene that is drawn from its own meshes, be they scanned or modelled.

    Its boxes are measured, but their x axes are no fronts. Its rooms only say where to film.
    """

    blocked: tuple[Vec4, ...] = ()
    """Rectangles of the plan where something unnamed stands: least x and y, then greatest."""


class Scene(Record):
    """One house."""

    format_version: int = SCENE_FORMAT
    id: str
    source: Source
    rooms: tuple[Room, ...]
    openings: tuple[Opening, ...] = ()
    objects: tuple[SceneObject, ...]
    views: tuple[View, ...] = ()
    clips: tuple[Clip, ...] = ()
    credits: tuple[Credit, ...] = ()
    floor_area: float | None = None
    """In square metres, for scans that have an area but no room outlines."""
    scan: Scan | None = None

    @model_validator(mode="after")
    def _references_resolve(self) -> Self:
        if self.format_version > SCAN_FORMAT:
            raise ValueError(f"format {self.format_version} needs a newer Roomsight")
        rooms = {room.id for room in self.rooms}
        objects = {thing.id for thing in self.objects}
        if len(rooms) < len(self.rooms):
            raise ValueError("two rooms share an id")
        if min(len(objects), len({thing.index for thing in self.objects})) < len(self.objects):
            raise ValueError("two objects share an id or an index")
        for thing in self.objects:
            if thing.room is not None and thing.room not in rooms:
                raise ValueError(f"object {thing.id!r} is in unknown room {thing.room!r}")
            if thing.support is not None and thing.support not in objects:
                raise ValueError(f"object {thing.id!r} rests on unknown object {thing.support!r}")
            if min(thing.size) < 0:
                raise ValueError(f"object {thing.id!r} has a negative size")
        return self
