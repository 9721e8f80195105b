"""One room as it is being furnished. It accepts only what keeps the room sound."""

from collections.abc import Sequence
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from svc_sim.geometry.floor import WALKER_RADIUS_M
from svc_sim.houses.blocks import Block, Spot
from svc_sim.houses.pieces import Placed, Shop
from svc_sim.houses.plan import Outline
from svc_sim.houses.walls import Wall, walls_of

SKIRTING_M = 0.025
HUNG_GAP_M = 0.005
HEADROOM_M = 2.0
# The wider radius is a camera's 0.3 m and a little, so that no passage is a hairline.
_RADII_M = (0.315, WALKER_RADIUS_M)
_MOST_STRANDED = 0.02
_LEAST_WALKABLE = 0.17
_FRONT_CLEARANCE_M = {
    "wardrobe": 0.75, "dresser": 0.7, "cabinet": 0.65, "bookshelf": 0.65, "shelving unit": 0.65,
    "refrigerator": 0.85, "stove": 0.85, "kitchen counter": 0.8, "sink": 0.7, "toilet": 0.65,
    "washing machine": 0.75, "dryer": 0.75, "fireplace": 0.9, "tv stand": 0.65, "safe": 0.55,
    "nightstand": 0.45,
}  # fmt: skip


class Layout:
    def __init__(self, outline: Outline, height: float, rng: Random) -> None:
        self.type = outline.type
        self.height = height
        self.rng = rng
        self.shop = Shop(rng)
        self.floor = shapely.Polygon(outline.floor)
        self.walls = walls_of(outline.floor)
        self.placed: list[Placed] = []
        self.windows: list[Block] = []
        self._bounds = self.floor.bounds
        self._notch = None
        if outline.notch:
            west, south, east, north = (mark / 10 for mark in outline.notch)
            middle = Spot((west + east) / 2, (south + north) / 2, 0)
            self._notch = Block(middle, (east - west, north - south, height))
        self._solids: list[Block] = []
        self._kept_clear: list[Block] = []
        self._destinations: list[BaseGeometry] = []
        self._free: list[BaseGeometry] = [self.floor.buffer(-radius) for radius in _RADII_M]

    def add(
        self,
        *group: Placed,
        clear: Sequence[Block] = (),
        reach: Sequence[Block] = (),
        margin: float = 0,
    ) -> bool:
        """Add all of `group`, `margin` away from what is there, or none of it.

        The spaces in `clear` stay empty from then on. Those in `reach` can also be walked to.
        """
        if not all(self._has_room_for(thing, margin) for thing in group):
            return False
        blocks = [thing.block for thing in group]
        fronts = [
            thing.block.ahead(_FRONT_CLEARANCE_M[thing.category], HEADROOM_M)
            for thing in group
            if thing.category in _FRONT_CLEARANCE_M
        ]
        reach = [*reach, *fronts]
        spaces = [*clear, *reach]
        if not all(self.is_inside(space) and self.is_empty(space) for space in spaces):
            return False
        if any(a.overlaps(b) for n, a in enumerate(blocks) for b in (*blocks[:n], *spaces)):
            return False
        obstacles = [t.block for t in group if t.mount in ("floor", "wall")]
        if not self._obstruct(obstacles, [space.footprint() for space in reach]):
            return False
        self.placed += group
        self._solids += blocks
        self._kept_clear += spaces
        return True

    def add_rug(self, rug: Placed) -> bool:
        """Rugs are thin enough to lie under furniture, but not on each other."""
        others = (other.block for other in self.having("rug"))
        if not self.is_inside(rug.block, 0.12) or any(rug.block.overlaps(b, 0.2) for b in others):
            return False
        self.placed.append(rug)
        return True

    def add_frame(self, frame: Block, space: Block, *, is_solid: bool, is_entrance: bool) -> bool:
        """Make way for a door, doorway or window, with an empty `space` before it."""
        if not self.is_empty(space) or any(frame.overlaps(zone) for zone in self._kept_clear):
            return False
        threshold = frame.spot.moved(space.depth / 2)
        destinations = [shapely.Point(threshold.x, threshold.y)] if is_entrance else []
        if not self._obstruct([frame] if is_solid else [], destinations):
            return False
        self._solids.append(frame)
        if not is_entrance:
            self.windows.append(frame)
        self._kept_clear.append(space)
        return True

    def having(self, *categories: str) -> list[Placed]:
        return [thing for thing in self.placed if thing.category in categories]

    def is_inside(self, block: Block, margin: float = 0) -> bool:
        west, south, east, north = self._bounds
        slack = min(block.west - west, east - block.east, block.south - south, north - block.north)
        if slack < margin - 1e-6 or block.top > self.height + 1e-6:
            return False
        return self._notch is None or not block.overlaps(self._notch, margin)

    def is_empty(self, block: Block, margin: float = 0) -> bool:
        return not any(block.overlaps(solid, margin) for solid in self._solids)

    def distance_to_wall(self, spot: Spot) -> float:
        """Straight ahead from a spot that is square to the walls."""
        distances = []
        for wall in self.walls:
            (far, left), (_, right) = spot.offset_to(*wall.start), spot.offset_to(*wall.end)
            if far > 0 and left <= 0 <= right:
                distances.append(far)
        return min(distances, default=0)

    def random_wall(self) -> Wall:
        return self.rng.choices(self.walls, [wall.length for wall in self.walls])[0]

    def random_spot(self) -> Spot:
        """Within the room's bounding rectangle, more often near the middle, square to a wall."""
        west, south, east, north = self._bounds
        x, y = self.rng.triangular(west, east), self.rng.triangular(south, north)
        return Spot(x, y, self.random_wall().spot(0).yaw)

    def _has_room_for(self, thing: Placed, margin: float) -> bool:
        block = thing.block
        spaces = [] if thing.mount == "ceiling" else self._kept_clear
        return (
            self.is_inside(block, HUNG_GAP_M if thing.mount == "wall" else SKIRTING_M)
            and self.is_empty(block, margin)
            and not any(block.overlaps(space) for space in spaces)
        )

    def _obstruct(self, obstacles: Sequence[Block], destinations: Sequence[BaseGeometry]) -> bool:
        """Take `obstacles` off the free floor, unless that cuts part of the room off."""
        if not obstacles and not destinations:
            return True
        footprints = [obstacle.footprint() for obstacle in obstacles]
        taken = shapely.GeometryCollection(footprints)
        wanted = [*self._destinations, *destinations]
        remaining: list[BaseGeometry] = []
        for free, radius in zip(self._free, _RADII_M, strict=True):
            free = free.difference(taken.buffer(radius, quad_segs=4)) if obstacles else free
            if free.area < _LEAST_WALKABLE * self.floor.area:
                return False
            parts = shapely.get_parts(free)
            largest = parts[shapely.area(parts).argmax()]
            if largest.area < (1 - _MOST_STRANDED) * free.area:
                return False
            if not remaining and not shapely.intersects(largest, wanted).all():
                return False
            remaining.append(free)
        self._free, self._destinations = remaining, wanted
        return True
