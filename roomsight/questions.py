"""All that a question program may use. Metres and degrees; right-handed, z up.

This file also runs inside the sandbox, so it keeps to that subset of Python: no properties,
generators, enums or imports beyond the few below.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Thing:
    """An object and its oriented box."""

    id: str
    category: str
    room: str | None
    support: str | None
    """The id of the thing that it rests on."""
    mount: str
    """`floor`, `surface`, `wall` or `ceiling`."""
    center: tuple[float, ...]
    size: tuple[float, ...]
    """Full extents along its own axes: front to back, side to side, bottom to top."""
    front: tuple[float, ...] | None
    """The way it faces on the floor plan, as (x, y); None if it has no clear front."""
    footprint: tuple[tuple[float, ...], ...]
    """The corners of its outline on the floor."""
    bottom: float
    top: float


@dataclass(frozen=True)
class Room:
    id: str
    type: str
    area: float
    height: float
    floor: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class View:
    """One frame of the clip."""

    number: int
    """From 1, as a question would say it."""
    position: tuple[float, ...]
    forward: tuple[float, ...]


class Scene:
    """The rooms that a clip films, with the facts that are costly to work out."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.things = [Thing(**row) for row in facts["things"]]
        """Everything in these rooms, seen or not."""
        self.rooms = [Room(**row) for row in facts["rooms"]]
        self.views = [View(**row) for row in facts["views"]]
        self.floor_area: float | None = facts["floor_area"]
        self.floor_seen: float = facts["floor_seen"]
        """The share of the floor plan that the frames show."""
        self._facts = facts
        self._rows = {thing.id: row for row, thing in enumerate(self.things)}
        self.nameable = [self.thing(name) for name in facts["nameable"]]
        """The things that "the ..." picks out: unique, hard to mistake, and visible."""

    def thing(self, thing_id: str) -> Thing:
        return self.things[self._rows[thing_id]]

    def all(self, category: str) -> list[Thing]:
        return [thing for thing in self.things if thing.category == category]

    def gap(self, a: Thing, b: Thing) -> float:
        """The least distance between two boxes; 0 if they touch."""
        return float(self._facts["gaps"][self._rows[a.id]][self._rows[b.id]])

    def surface_gap(self, a: Thing, b: Thing) -> float:
        """At least the distance between the drawn shapes, which may lie well inside their boxes.

        Use it only to doubt an answer: where there are no meshes, it equals `gap`.
        """
        return float(self._facts["surface_gaps"][self._rows[a.id]][self._rows[b.id]])

    def stop_before(self, start: Thing, goal: Thing) -> tuple[float, ...] | None:
        """Where a straight walk from `start` stops at `goal`; None if something is in the way."""
        stop: tuple[float, ...] | None = self._facts["stops"].get(start.id, {}).get(goal.id)
        return stop

    def visible_in(self, thing: Thing) -> list[int]:
        """The numbers of the views in which it is large and unhidden enough to recognise."""
        return list(self._facts["visible_in"].get(thing.id, []))

    def glimpsed_in(self, thing: Thing) -> list[int]:
        """The numbers of the views that show even one pixel of it."""
        return list(self._facts["glimpsed_in"].get(thing.id, []))

    def share_shown(self, thing: Thing) -> float:
        """The most of it that any one view shows, from 0 to 1."""
        return float(self._facts["share_shown"].get(thing.id, 0.0))


def floor_distance(a: Sequence[float], b: Sequence[float]) -> float:
    """Between two points on the floor plan; heights are ignored."""
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    """Between two points in space."""
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2)


def heading(origin: Sequence[float], toward: Sequence[float]) -> tuple[float, float]:
    """The direction from one point to another on the floor plan, not made unit length."""
    return (toward[0] - origin[0], toward[1] - origin[1])


def bearing(origin: Sequence[float], facing: Sequence[float], target: Sequence[float]) -> float:
    """How far one at `origin`, facing the direction `facing`, turns to face the point `target`.

    From -180 to 180 degrees, positive to the right.
    """
    x, y = heading(origin, target)
    return math.degrees(math.atan2(x * facing[1] - y * facing[0], x * facing[0] + y * facing[1]))


def sector(angle: float, sectors: Sequence[tuple[str, float, float]]) -> str | None:
    """The name of the (name, from, to) range that holds a bearing. A range may run past 180."""
    for name, start, stop in sectors:
        if (angle - start) % 360 < stop - start:
            return name
    return None


def locate(
    stand: Thing, face: Thing, target: Thing, sectors: Sequence[tuple[str, float, float]]
) -> tuple[str | None, float, str | None]:
    """The sector and bearing of `target` for one at `stand` facing `face`, and any doubt.

    Centres give the answer. It is in doubt if it is within 10 degrees of a boundary, or if it
    depends on which part of each thing one has in mind.
    """
    ahead = heading(stand.center, face.center)
    angle = bearing(stand.center, ahead, target.center)
    name = sector(angle, sectors)
    spans = [floor_distance(stand.center, other.center) for other in (face, target)]
    if min(spans) < 0.01:
        return None, angle, "same_spot"
    if min(spans) < 0.6 or floor_distance(face.center, target.center) < 0.3:
        return name, angle, "too_close"
    if sector(angle - 10, sectors) != name or sector(angle + 10, sectors) != name:
        return name, angle, "near_boundary"
    readings = [
        [bearing(p, heading(p, face.center), target.center) for p in stand.footprint],
        [bearing(stand.center, heading(stand.center, p), target.center) for p in face.footprint],
        [bearing(stand.center, ahead, p) for p in target.footprint],
    ]
    for angles in readings:
        if len([a for a in angles if sector(a, sectors) != name]) * 4 > len(angles):
            return name, angle, "depends_on_the_spot"
    return name, angle, None


@dataclass(frozen=True)
class Slot:
    """A blank in a wording. Make one with `unique`, `category`, `view` or `number`."""

    kind: str
    count: int | None = None
    choices: Sequence[float] = ()


def unique(count: int | None = None) -> Slot:
    """A nameable `Thing`; with `count`, a list of that many."""
    return Slot("unique", count)


def category(count: int | None = None) -> Slot:
    """A category's name, or a list of `count`. All of its instances are visible and in scope."""
    return Slot("category", count)


def view() -> Slot:
    """A `View`, written as its number."""
    return Slot("view")


def number(choices: Sequence[float]) -> Slot:
    return Slot("number", None, choices)


@dataclass(frozen=True)
class Wording:
    """A wording with conditions. A plain string will do where there are none."""

    text: str
    whole_house: bool = False
    """Write it only where the clip films every room."""
    loose: bool = False
    """Never write it; recognise it in examples, whatever phrases fill its blanks."""


@dataclass(frozen=True)
class Answer:
    value: str | float
    objects: Sequence[Thing] = ()
    """The things that it concerns. Each must be visible, or the item is rejected."""
    options: Sequence[str] = ()
    """Every answer that could have been right. The truth and up to three more are offered."""
    evidence: Sequence[tuple[str, float, str | None]] = ()
    """Name, value and unit of what was worked out on the way."""
    rationale: str = ""
    doubt: str | None = None
    """A reason, such as `near_tie`, not to ask this. `solve` still gives the value."""
    compared: Sequence[Thing] = ()
    """Other things that were counted or compared, which must be visible too."""
    fill: dict[str, str] | None = None
    """Text for placeholders that are not slots."""


@dataclass(frozen=True)
class Decline:
    """The question has no answer for this binding."""

    reason: str


@dataclass(frozen=True)
class Program:
    """A program's file sets `PROGRAM` to one of these."""

    family: str
    wordings: Sequence[str | Wording]
    """With `{slot}`, `{slot:plural}`, and `{place}` for "this room" or "this home"."""
    slots: dict[str, Slot]
    answer: Callable[..., Any]
    """Takes the scene, and the slots by name. Returns an `Answer` or a `Decline`."""
    unit: str | None = None
    decimals: int = 0
    least: float = 0
    """No wrong option for a number is below this, where no right one could be."""
    options_from: str | None = None
    """A list slot whose names are the options, in order."""
    unordered: Sequence[str] = ()
    """Slots that can trade places without making a new question."""
    propose: Callable[..., Any] | None = None
    """Takes the scene and returns bindings, as dicts by slot, in place of random ones."""
    read: Callable[..., Any] | None = None
    """For `solve`: takes the text of each placeholder and returns the names in each slot."""
