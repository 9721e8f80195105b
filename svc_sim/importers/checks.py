"""Limits and checks that every format shares. Each failure is an `InputError` with a place."""

import itertools
import math
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

import shapely
from pydantic import AfterValidator, BaseModel, Strict, ValidationError

from roomsight.errors import InputError, describe_invalid
from roomsight.records.scene import Vec2

MAX_OBJECTS = 1000
MAX_ROOMS = 100
MAX_ACROSS_M = 200.0
MAX_NESTING = 20
MAX_CORNERS = 500
_MAX_COORDINATE_M = 10_000.0
_LEAST_FLOOR_M2 = 0.01
_MOST_SHARED_FLOOR_M2 = 0.05
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")

_Model = TypeVar("_Model", bound=BaseModel)


def _within_reach(value: float) -> float:
    if abs(value) > _MAX_COORDINATE_M:
        raise ValueError(f"is {value:.3g}, too large for a place in a house; the unit is metres")
    return value


Number = Annotated[float, Strict()]
Metres = Annotated[Number, AfterValidator(_within_reach)]


def parse(model: type[_Model], document: object) -> _Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        message = describe_invalid(error)
        # Our class names mean nothing to someone reading their own file.
        raise InputError(message.split(" or instance of ")[0]) from None


def describe_value(value: object) -> str:
    if isinstance(value, dict | list) and not value:
        return "empty"
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false"}
    return "null" if value is None else kinds.get(type(value), "a number")


def require_storable(document: dict[str, Any]) -> None:
    """Refuse NaN, infinity and broken text, even in unread fields: the writer was at fault."""
    pending: list[tuple[str, Any, object]] = [("", document, None)]
    while pending:
        place, holder, owner = pending.pop()
        named = isinstance(holder, dict)
        owner = holder.get("id", owner) if named and place else owner
        inner = []
        for key, value in holder.items() if named else enumerate(holder):
            if _fault(key):
                raise InputError(f"{place or 'top level'}: has a key that is not valid Unicode")
            fault = _fault(value)
            if fault or isinstance(value, dict | list):
                here = f"{place}.{key}".lstrip(".") if named else f"{place}[{key}]"
                if fault:
                    raise InputError(f"{here}: {fault}{f' (in {owner!r:.80})' if owner else ''}")
                inner.append((here, value, owner))
        pending.extend(reversed(inner))


def _fault(value: object) -> str | None:
    if isinstance(value, float) and not math.isfinite(value):
        return f"is {'NaN' if math.isnan(value) else 'infinite'}; it should be a finite number"
    if isinstance(value, str) and not value.isascii() and _LONE_SURROGATE.search(value):
        return "is not valid Unicode"
    return None


def require_at_most(count: int, limit: int, place: str, things: str) -> None:
    if count > limit:
        raise InputError(f"{place}: has {count:,} {things}; the limit is {limit:,}")


def require_compact(points: Iterable[tuple[str, Sequence[float]]]) -> None:
    """Refuse the first of the named points that makes the scene too wide, long or high."""
    low, high = [math.inf] * 3, [-math.inf] * 3
    for place, point in points:
        for axis, value in enumerate(point):
            low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
            if (across := high[axis] - low[axis]) > MAX_ACROSS_M:
                raise InputError(
                    f"{place}: makes the scene {across:.4g} m across; "
                    f"the limit is {MAX_ACROSS_M:.0f} m. Is it in centimetres, and not in metres?"
                )
            if abs(value) > _MAX_COORDINATE_M:
                raise InputError(f"{place}: is {abs(value):.3g} m from the origin, too far")


def floor_outline(points: Sequence[Vec2], place: str) -> shapely.Polygon:
    require_at_most(len(points), MAX_CORNERS, place, "corners")
    if len(set(points)) < 3:
        raise InputError(f"{place}: has {len(set(points))} corners; a floor needs at least 3")
    outline = shapely.Polygon(points)
    if outline.convex_hull.area < _LEAST_FLOOR_M2:
        raise InputError(f"{place}: encloses no floor")
    if not outline.is_valid:
        raise InputError(f"{place}: crosses itself ({shapely.is_valid_reason(outline)})")
    if outline.area < _LEAST_FLOOR_M2:
        raise InputError(f"{place}: encloses no floor")
    return outline


def require_apart(outlines: Sequence[shapely.Polygon]) -> None:
    for (a, first), (b, second) in itertools.combinations(enumerate(outlines), 2):
        if first.intersects(second):
            shared = first.intersection(second).area
            if shared > _MOST_SHARED_FLOOR_M2:
                raise InputError(f"rooms[{b}]: overlaps rooms[{a}] by {shared:.2f} square metres")
