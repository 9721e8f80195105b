"""The walls of a room, and the stretches of them that face a neighbour or the outside."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from roomsight.records.scene import Vec2
from svc_sim.houses.blocks import Spot

_SAME_LINE_M = 1e-6


@dataclass(frozen=True)
class Wall:
    """A straight stretch of wall with its room on the left, going from `start` to `end`."""

    start: Vec2
    end: Vec2

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def spot(self, along: float, out: float = 0) -> Spot:
        """The spot `along` from the start and `out` from the wall, facing into the room."""
        inward = math.atan2(self.end[0] - self.start[0], self.start[1] - self.end[1])
        return Spot(*self.start, inward).moved(out, -along)

    def stretch(self, low: float, high: float) -> "Wall":
        first, last = self.spot(low), self.spot(high)
        return Wall((first.x, first.y), (last.x, last.y))

    def span_shared_with(self, other: "Wall") -> Vec2 | None:
        """From where to where along this wall the other one backs onto it."""
        origin = self.spot(0)
        (out_a, left_a), (out_b, left_b) = (origin.offset_to(*p) for p in (other.end, other.start))
        low, high = max(-left_a, 0), min(-left_b, self.length)
        in_line = max(abs(out_a), abs(out_b)) < _SAME_LINE_M
        return (low, high) if in_line and high - low > _SAME_LINE_M else None


def walls_of(floor: Sequence[Vec2]) -> list[Wall]:
    return [Wall(floor[n - 1], floor[n]) for n in range(len(floor))]


def party_walls(walls: Sequence[Wall], neighbours: Sequence[Wall]) -> list[Wall]:
    spans = ((wall, wall.span_shared_with(other)) for wall in walls for other in neighbours)
    return [wall.stretch(*span) for wall, span in spans if span]


def outside_walls(walls: Sequence[Wall], neighbours: Sequence[Wall]) -> list[Wall]:
    stretches = []
    for wall in walls:
        shared = sorted(span for other in neighbours if (span := wall.span_shared_with(other)))
        marks = [0.0, *(mark for span in shared for mark in span), wall.length]
        for low, high in zip(marks[::2], marks[1::2], strict=True):
            if high - low > _SAME_LINE_M:
                stretches.append(wall.stretch(low, high))
    return stretches
