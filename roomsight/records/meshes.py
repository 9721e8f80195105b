"""A scene that is made of mesh files, as the client describes it to the simulator."""

from typing import Literal

from pydantic import Field

from roomsight.records.base import Record
from roomsight.records.generation import Input, Skipped
from roomsight.records.scene import Mat3, Vec3

MESH_FORMAT = 1
Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}


class Framing(Record):
    """What the user says of mesh files. By default they are as their format has it."""

    up: Axis | None = None
    metres: float = Field(default=1.0, gt=0)
    """In one of their units."""


class Label(Record):
    """One instance of a scan's annotation."""

    number: int
    name: str
    color: tuple[int, int, int] | None = None
    fault: str | None = None


class Placement(Record):
    """One copy of an asset, in Habitat's world. The asset is shaped, turned, and then moved."""

    name: str
    file: Input
    labels: tuple[str, ...] = ()
    """What it is called, best first."""
    is_annotated: bool = False
    """The labels are from a table, and not from its file's name."""
    vague: bool = False
    shaping: Mat3
    turn: Mat3
    translation: Vec3
    pivot: Vec3 | None
    """The point of the shaped asset that lands on `translation`. None is its box's centre."""


class MeshScene(Record):
    mesh_format: int = Field(default=MESH_FORMAT, le=MESH_FORMAT)
    layout: Literal["glb", "hm3d", "replica", "instances"]
    origin: str
    original_id: str
    licence: str
    framing: Framing = Framing()
    mesh: Input | None = None
    semantic_mesh: Input | None = None
    labels: tuple[Label, ...] = ()
    stage: Placement | None = None
    placements: tuple[Placement, ...] = ()
    left_out: tuple[Skipped, ...] = ()

    @property
    def files(self) -> list[Input]:
        placed = [one.file for one in (self.stage, *self.placements) if one]
        return [file for file in (self.mesh, self.semantic_mesh, *placed) if file]


class Inspection(Record):
    """What Roomsight made of one scene."""

    scene: str
    origin: str
    rooms: int
    categories: tuple[str, ...]
    """Of each object that can be asked about."""
    not_understood: tuple[Skipped, ...]
    declined: tuple[Skipped, ...]
    """The built-in families that it cannot serve."""
    sheet: bytes
    """A JPEG of its plan and some views."""
    scene_file: bytes
    """Its `scene.json`."""
