"""An object of the file while its size and resting place are being worked out."""

from dataclasses import dataclass, field

import numpy as np

from roomsight.hashing import derive_seed
from roomsight.records.scene import Mount, SceneObject
from svc_sim.assets.catalogue import Category
from svc_sim.geometry.arrays import Floats
from svc_sim.importers.frames import as_mat3, as_vec3, level_frame

DEPTH, WIDTH, HEIGHT = range(3)
SEATS = frozenset({"chair", "office chair", "stool"})
TABLES = frozenset({"dining table", "conference table", "desk", "coffee table", "side table"})


@dataclass(eq=False)
class Piece:
    id: str
    asset: str
    category: Category
    words: str
    mount: Mount
    room: str
    file_center: Floats
    center: Floats
    rotation: Floats
    size: Floats
    exact: bool
    """The size is the asset's own, and must not change."""
    support: "Piece | None" = None
    load: list["Piece"] = field(default_factory=list)
    """The things on it."""
    outline: Floats | None = None
    """Holodeck's footprint, as corners on the plan."""
    always_on_top: bool = False
    """Its asset has no inside to put things in."""
    variant: str = ""
    implied: dict[int, str] = field(default_factory=dict)
    """By axis, what in the file gave the size."""
    least: Floats = field(default_factory=lambda: np.zeros(3))
    """How far fitting may shrink it."""
    shrunk: bool = False
    substitution: str | None = None

    @property
    def style(self) -> int:
        return derive_seed("asset", self.asset)

    @property
    def upright(self) -> bool:
        return bool(self.rotation[2, 2] > 0.9999)

    def level(self) -> tuple[Floats, Floats]:
        """An upright frame, and the matrix that turns a size into extents along that frame."""
        frame = level_frame(self.rotation)
        return frame, np.abs(frame.T @ self.rotation)

    def half_height(self) -> float:
        return float(np.abs(self.rotation[2]) @ self.size) / 2

    def file_offset(self, other: "Piece") -> Floats:
        """Where the file puts `other`, in this piece's frame."""
        return np.asarray((other.file_center - self.file_center) @ self.rotation)

    def as_object(self, index: int = 1) -> SceneObject:
        return SceneObject(
            id=self.id,
            index=index,
            category=self.category.name,
            room=self.room,
            support=self.support.id if self.support else None,
            center=as_vec3(self.center),
            size=as_vec3(self.size),
            rotation=as_mat3(self.rotation),
            mount=self.mount,
            style=self.style,
            variant=self.variant,
            estimated=not self.exact,
        )
