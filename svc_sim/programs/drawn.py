"""From a program's `Drawing` to the truth in one view's pixels."""

from typing import Literal

from roomsight.questions import View, in_picture
from roomsight.records.base import Record
from roomsight.records.scene import Vec2
from svc_sim.programs.facts import Facts
from svc_sim.programs.spec import DrawingSpec, Reply


class Drawn(Record):
    """A `Target`, before its view has an id or its mask a file."""

    kind: Literal["points", "mask", "path"]
    view: int
    points: tuple[Vec2, ...]
    objects: tuple[str, ...]
    part: str | None


def withheld_views(reply: Reply) -> tuple[int, ...]:
    return tuple(map(int, reply.options)) if reply.options_are_views else ()


def draw(reply: Reply, facts: Facts) -> Drawn | None:
    drawing = reply.drawing
    if drawing is None or not (drawing.objects or drawing.places):
        return None
    visible_in, places = facts.plain["visible_in"], facts.plain["places"]
    needed = drawing.objects or (() if drawing.view else reply.objects)
    hidden = withheld_views(reply)
    numbers = [
        view["number"]
        for view in facts.plain["views"]
        if drawing.view in (None, view["number"])
        and view["number"] not in hidden
        and all(view["number"] in visible_in.get(name, ()) for name in needed)
        and all(view["number"] in places.get(name, ()) for name in needed)
    ]

    def smallest_share(number: int) -> float:
        return float(min((places[name][number][4] for name in needed), default=0))

    for number in sorted(numbers, key=smallest_share, reverse=True):
        points = _points(drawing, number, facts)
        if None not in points:
            return Drawn(
                kind=drawing.kind,
                view=number,
                points=tuple((round(p[0], 4), round(p[1], 4)) for p in points if p),
                objects=drawing.objects,
                part=drawing.part,
            )
    return None


def _points(drawing: DrawingSpec, number: int, facts: Facts) -> list[tuple[float, ...] | None]:
    if drawing.places:
        view = View(**facts.plain["views"][number - 1])
        return [in_picture(view, place) for place in drawing.places]
    if drawing.part is None:
        return [facts.plain["places"][name][number] for name in drawing.objects]
    parts = facts.plain["parts"] if number == 1 else {}
    return [parts.get(name, {}).get(drawing.part) for name in drawing.objects]
