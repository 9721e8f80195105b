"""What a robot runs into first, driving from floor spot A through B and straight on.

It cannot pass under furniture. The object's box spans 0.15 m to either side of the line, and no
wall or other object comes within 0.35 m of the line until 0.2 m past that point, which is in plain
sight. The target is the path from A to the object.
"""

from collections.abc import Sequence

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Spot,
    Thing,
    floor_distance,
    floor_spot,
    heading,
    in_picture,
    path_through,
)

Outline = list[tuple[float, float]]


def seen_along(start: Spot, through: Spot, corners: Sequence[Sequence[float]]) -> Outline:
    """Each corner as (to the side of the line, along it)."""
    span = floor_distance(start.position, through.position)
    x, y = [step / span for step in heading(start.position, through.position)]
    offsets = [heading(start.position, corner) for corner in corners]
    return [(dx * y - dy * x, dx * x + dy * y) for dx, dy in offsets]


def met_at(outline: Outline, half_width: float) -> float:
    """How far ahead a strip of floor first meets the outline."""
    found = [along for side, along in outline if abs(side) <= half_width]
    for n, (side, along) in enumerate(outline):
        before, behind = outline[n - 1]
        for edge in (-half_width, half_width):
            if (side - edge) * (before - edge) < 0:
                found.append(along + (behind - along) * (edge - side) / (before - side))
    return min([along for along in found if along > 0], default=1e9)


def is_hidden(scene: Scene, place: list[float], hit: Thing) -> bool:
    point = in_picture(scene.views[0], [*place, 0.0])
    others = [scene.spot(t, scene.views[0]) for t in scene.things if t != hit and t.top > 0.1]
    bounds = [spot.bounds for spot in others if spot is not None]
    return point is None or any(b[0] < point[0] < b[2] and b[1] < point[1] < b[3] for b in bounds)


def answer(scene: Scene, start: Spot, through: Spot) -> Answer | Decline:
    photo = scene.views[0]
    solid = [t for t in scene.things if t.mount != "ceiling" and t.top > 0.1 and t.support is None]
    outlines = {t.id: seen_along(start, through, t.footprint) for t in solid}
    ahead = sorted([(met_at(outlines[t.id], 0.35), n) for n, t in enumerate(solid)])
    if len(ahead) < 2 or solid[ahead[0][1]].mount != "floor":
        return Decline("no_clear_route")
    hit = solid[ahead[0][1]]
    reach, sides = met_at(outlines[hit.id], 0), [side for side, _ in outlines[hit.id]]
    wall = min([met_at(seen_along(start, through, room.floor), 0.35) for room in scene.rooms])
    span = floor_distance(start.position, through.position)
    if hit.room not in [room.id for room in scene.rooms]:
        return Decline("no_clear_route")
    if min(-min(sides), max(sides)) < 0.15 or min(ahead[1][0], wall) < reach + 0.2:
        return Decline("near_tie")
    if not span + 0.4 < reach < 3.5 * span:
        return Decline("too_close")
    end = [
        start.position[n] + (through.position[n] - start.position[n]) * reach / span for n in (0, 1)
    ]
    options = [t.category for t in solid if t.mount == "floor" and t.category in scene.kinds]
    if hit.category not in options or len(set(options)) < 3 or is_hidden(scene, end, hit):
        return Decline("not_visible")
    return Answer(
        hit.category,
        objects=[hit],
        options=options,
        evidence=[("from A to B", span, "m"), (f"from A to {hit.category}", reach, "m")],
        rationale=f"B is {span:.1f} m from A. The line through them stays clear for another "
        f"{reach - span:.1f} m, and then meets the {hit.category}.",
        drawing=path_through([start.position, through.position, end], photo),
        marks=[("A", start), ("B", through)],
    )


PROGRAM = Program(
    family="spatialgen/prediction",
    wordings=[
        "A robot as tall as a person drives from floor point A to floor point B and keeps going "
        "straight. What does it bump into first?",
        "Someone walks in a straight line from the floor at A, through B, and on without stopping. "
        "Which of these will they run into?",
        "A tall cart is rolled from point A toward point B, both on the floor, and never turns. "
        "What will stop it?",
        "Extend the line along the floor from A through B. Which object does it first hit or pass "
        "under, not counting rugs?",
    ],
    slots={"start": floor_spot(), "through": floor_spot()},
    answer=answer,
    camera="overlook",
)
