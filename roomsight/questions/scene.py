"""The scene that a program asks about."""

from typing import Any

from roomsight.questions.pictures import in_the_world
from roomsight.questions.things import Region, Room, Route, Spot, Thing, Use, View


class Scene:
    """What one set of pictures is about, with the facts that are costly to work out."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.things = [Thing(**row) for row in facts["things"]]
        """Everything in the rooms filmed, seen or not. For a camera that is not `OF_ROOMS`, all
        that shows even one pixel, in whatever room. Poses are those of the first view."""
        self.rooms = [Room(**row) for row in facts["rooms"]]
        self.views = [View(**row) for row in facts["views"]]
        self.floor_area: float | None = facts["floor_area"]
        self.floor_seen: float = facts["floor_seen"]
        """The share of the floor plan that the frames show."""
        self._facts = facts
        self._ties: list[Thing] | None = None
        self._rows = {thing.id: row for row, thing in enumerate(self.things)}
        self.nameable = [self.thing(name) for name in facts["nameable"]]
        """The things that "the ..." picks out: unique, hard to mistake, and visible."""
        self.kinds: list[str] = facts["kinds"]
        """The categories that can be named and counted: present, with every instance visible."""
        self.absent: list[str] = facts["absent"]
        """Common categories that are not here, and that nothing here could be taken for."""
        self.missing: list[str] = facts["missing"]
        """Those of `absent` that are usual in such rooms, so that their absence is no guess."""
        self.regions = [Region(**row) for row in facts["regions"]]
        self.uses = [Use(**row) for row in facts["uses"]]
        self.floor_spots = [Spot(**row) for row in facts["floor_spots"]]
        """Open floor in the first view. Only the camera `overlook` gives any."""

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

    def plural(self, category: str) -> str:
        return str(self._facts["plurals"].get(category, category + "s"))

    def posed(self, thing: Thing, view: View) -> Thing:
        """The thing as that view has it. Only the camera `motion` moves one between views."""
        row = self._facts["posed"].get(view.number, {}).get(thing.id)
        return thing if row is None else Thing(**row)

    def shown_in(self, thing: Thing, view: View) -> float:
        """How much of it that view shows, from 0 to 1."""
        shares = self._facts["shown"].get(thing.id)
        return float(shares[view.number - 1]) if shares else 0.0

    def spot(self, thing: Thing, view: View, part: str | None = None) -> Spot | None:
        """Where it, or a part of it, is in that view; None if next to nothing of it shows."""
        if part is None:
            place = self._facts["places"].get(thing.id, {}).get(view.number)
        else:
            place = self._facts["parts"].get(thing.id, {}).get(part) if view.number == 1 else None
        if place is None:
            return None
        x, y, depth, inset, share = place[:5]
        position = in_the_world(view, x, y, depth)
        return Spot(thing.id, view.number, x, y, position, depth, inset, share, tuple(place[5:]))

    def parts(self, thing: Thing) -> list[str]:
        """Those that the first view shows, such as `seat`. Only the camera `close-up` gives any."""
        return sorted(self._facts["parts"].get(thing.id, {}))

    def route(self, start: Spot, goal: Spot) -> Route | None:
        """Between two `floor_spots`; None unless it is all in frame and little of it is hidden."""
        row = self._facts["routes"].get(start.id, {}).get(goal.id)
        return None if row is None else Route(**row)

    def usual_size(self, category: str) -> tuple[float, ...] | None:
        """What common sense expects of one that is here: use it to avoid asking the obvious."""
        size: tuple[float, ...] | None = self._facts["usual_sizes"].get(category)
        return size

    def ties(self) -> list[Thing]:
        """The things that tie the views together, largest first; empty if some view is loose.

        Two views are tied by two things visible in both, or by one at least 1 m long or tall.
        Every view must be tied to the first, directly or through others.
        """
        if self._ties is None:
            self._ties = self._find_ties()
        return list(self._ties)

    def _find_ties(self) -> list[Thing]:
        reached, found = [1], []
        for here in range(len(self.views)):
            for view in self.views:
                if here < len(reached) and view.number not in reached:
                    both = {reached[here], view.number}
                    shared = [
                        thing
                        for thing in self.things
                        if len(both.intersection(self.visible_in(thing))) == 2
                        and self.posed(thing, view).center == thing.center
                    ]
                    if len(shared) > 1 or any(max(thing.size) >= 1 for thing in shared):
                        reached.append(view.number)
                        found += [thing.id for thing in shared]
        things = [thing for thing in self.things if thing.id in found]
        whole = len(reached) == len(self.views)
        return sorted(things, key=lambda thing: -max(thing.size)) if whole else []
