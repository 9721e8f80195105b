"""Upright boxes in plain Python: furnishing tests thousands of them, one at a time."""

import math
from dataclasses import dataclass

import shapely

from roomsight.records.scene import Vec2, Vec3

LEFT, RIGHT, ABOUT = math.pi / 2, -math.pi / 2, math.pi
_TOUCH_M = 1e-6


@dataclass(frozen=True)
class Spot:
    """A point on the plan and a heading, anticlockwise from +x."""

    x: float
    y: float
    yaw: float

    def moved(self, forward: float = 0, left: float = 0, turn: float = 0) -> "Spot":
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x, y = self.x + forward * cos - left * sin, self.y + forward * sin + left * cos
        return Spot(x, y, self.yaw + turn)

    def facing(self, other: "Spot") -> "Spot":
        return Spot(self.x, self.y, math.atan2(other.y - self.y, other.x - self.x))

    def offset_to(self, x: float, y: float) -> Vec2:
        """How far forward and how far left a point is."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return (x - self.x) * cos + (y - self.y) * sin, (y - self.y) * cos - (x - self.x) * sin


class Block:
    """A box centred over `spot`, with its depth along the heading."""

    def __init__(self, spot: Spot, size: Vec3, bottom: float = 0) -> None:
        self.spot = spot
        self.depth, self.width, self.height = size
        self.bottom, self.top = bottom, bottom + self.height
        reach_x, reach_y = self._reach(0), self._reach(LEFT)
        self.west, self.east = spot.x - reach_x, spot.x + reach_x
        self.south, self.north = spot.y - reach_y, spot.y + reach_y

    def _reach(self, yaw: float) -> float:
        turn = yaw - self.spot.yaw
        return (abs(math.cos(turn)) * self.depth + abs(math.sin(turn)) * self.width) / 2

    def overlaps(self, other: "Block", margin: float = 0) -> bool:
        """Whether they share any height and come within `margin` of each other on the plan."""
        margin -= _TOUCH_M
        if (
            self.west - margin >= other.east
            or other.west - margin >= self.east
            or self.south - margin >= other.north
            or other.south - margin >= self.north
            or self.bottom + _TOUCH_M >= other.top
            or other.bottom + _TOUCH_M >= self.top
        ):
            return False
        return not (self._parts_from(other, margin) or other._parts_from(self, margin))

    def _parts_from(self, other: "Block", margin: float) -> bool:
        forward, left = self.spot.offset_to(other.spot.x, other.spot.y)
        return (
            abs(forward) >= self.depth / 2 + other._reach(self.spot.yaw) + margin
            or abs(left) >= self.width / 2 + other._reach(self.spot.yaw + LEFT) + margin
        )

    def corners(self) -> list[Vec2]:
        signs = ((1, 1), (-1, 1), (-1, -1), (1, -1))
        spots = (self.spot.moved(a * self.depth / 2, b * self.width / 2) for a, b in signs)
        return [(spot.x, spot.y) for spot in spots]

    def footprint(self) -> shapely.Polygon:
        return shapely.Polygon(self.corners())

    def ahead(self, depth: float, top: float | None = None) -> "Block":
        """The space in front, from this block's bottom up to `top`, or to its own top."""
        height = self.height if top is None else top - self.bottom
        spot = self.spot.moved((self.depth + depth) / 2)
        return Block(spot, (depth, self.width, height), self.bottom)

    def behind(self, depth: float) -> "Block":
        spot = self.spot.moved(-(self.depth + depth) / 2)
        return Block(spot, (depth, self.width, self.height), self.bottom)
