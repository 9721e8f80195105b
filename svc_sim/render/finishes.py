"""What a room's floor, walls and ceiling are made of."""

import math
from dataclasses import dataclass

import numpy as np

from roomsight.records.scene import Room, Vec3
from svc_sim.assets.mesh import Texture
from svc_sim.geometry.arrays import Floats

Finish = tuple[Vec3, Texture]

_WALL_COLORS = (
    (0.93, 0.91, 0.86), (0.90, 0.86, 0.78), (0.80, 0.86, 0.88), (0.80, 0.85, 0.77),
    (0.92, 0.84, 0.78), (0.84, 0.83, 0.82), (0.93, 0.89, 0.74), (0.72, 0.78, 0.84),
    (0.85, 0.80, 0.85), (0.9, 0.9, 0.89), (0.74, 0.80, 0.76), (0.86, 0.76, 0.68),
    (0.88, 0.87, 0.83), (0.86, 0.86, 0.86),
)  # fmt: skip
_WOODS = ((0.8, 0.64, 0.45), (0.62, 0.45, 0.31), (0.86, 0.76, 0.6), (0.68, 0.62, 0.56))
_FLOOR_COLORS = {
    Texture.PLANKS: _WOODS,
    Texture.PARQUET: _WOODS[:3],
    Texture.TILES: ((0.86, 0.85, 0.82), (0.62, 0.65, 0.68), (0.82, 0.74, 0.62), (0.74, 0.54, 0.43)),
    Texture.CARPET: ((0.74, 0.7, 0.63), (0.55, 0.58, 0.63), (0.6, 0.62, 0.55), (0.66, 0.6, 0.58)),
}
_WET_FLOORS = (Texture.TILES,)
_DRY_FLOORS = (*[Texture.PLANKS] * 4, Texture.PARQUET, *[Texture.CARPET] * 2)
_WET_WALLS = (Texture.PLASTER, Texture.WALL_TILES)
_DRY_WALLS = (*[Texture.PLASTER] * 5, Texture.STRIPES)
_TRIM: dict[str, Finish] = {
    "ceiling": ((0.9, 0.9, 0.89), Texture.PLAIN),
    "skirting": ((0.96, 0.95, 0.93), Texture.PLAIN),
}


@dataclass(frozen=True)
class Finishes:
    floor: Finish
    wall: Finish
    feature_heading: float | None
    """Walls that face this way are a deeper shade."""

    @classmethod
    def of(cls, room: Room) -> "Finishes":
        rng = np.random.default_rng(abs(room.style))
        wet = any(word in room.type for word in ("bath", "kitchen", "laundry", "toilet"))
        floors, walls = (_WET_FLOORS, _WET_WALLS) if wet else (_DRY_FLOORS, _DRY_WALLS)
        floor, wall = floors[rng.integers(len(floors))], walls[rng.integers(len(walls))]
        return cls(
            floor=(_FLOOR_COLORS[floor][rng.integers(len(_FLOOR_COLORS[floor]))], floor),
            wall=(_WALL_COLORS[rng.integers(len(_WALL_COLORS))], wall),
            feature_heading=int(rng.integers(4)) * math.pi / 2 if rng.random() < 0.3 else None,
        )

    def on(self, part: str, normal: Floats) -> Finish:
        if part != "wall":
            return _TRIM.get(part, self.floor)
        (red, green, blue), texture = self.wall
        heading = self.feature_heading
        if heading is not None and normal[:2] @ (math.cos(heading), math.sin(heading)) > 0.9:
            return (0.9 * red**2, 0.9 * green**2, 0.9 * blue**2), texture
        return self.wall
