"""The shortest walk from A to B, both on the floor, keeping about 0.2 m from walls and furniture.

It strays at least 0.3 m from the straight line, at least 80% of it is unhidden, and the way round
the other side of any obstacle is at least 25% longer. The answer and the target are ten points of
it, evenly spaced on the floor, as they fall in the picture.
"""

import math

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Spot,
    bearing,
    floor_distance,
    floor_spot,
    heading,
    in_picture,
    path_through,
)

POINTS = 10


def answer(scene: Scene, start: Spot, goal: Spot) -> Answer | Decline:
    photo, route = scene.views[0], scene.route(start, goal)
    if route is None:
        return Decline("no_clear_route")
    corners, straight = route.points, heading(start.position, goal.position)
    asides = [
        floor_distance(start.position, p)
        * math.sin(math.radians(bearing(start.position, straight, p)))
        for p in corners
    ]
    aside = max(asides, key=abs)
    if abs(aside) < 0.3:
        return Decline("nothing_in_the_way")
    legs = [floor_distance(corners[n], corners[n + 1]) for n in range(len(corners) - 1)]
    places = []
    for n in range(POINTS):
        left, leg = sum(legs) * n / (POINTS - 1), 0
        while leg < len(legs) - 1 and left > legs[leg]:
            left, leg = left - legs[leg], leg + 1
        step = heading(corners[leg], corners[leg + 1])
        places.append([corners[leg][k] + step[k] * left / legs[leg] for k in (0, 1)] + [0.0])
    points = [point for point in [in_picture(photo, place) for place in places] if point]
    bend = corners[asides.index(aside)]
    solid = [t for t in scene.things if t.mount == "floor" and t.top > 0.1]
    passed = [t for t in solid if min([floor_distance(bend, p) for p in t.footprint]) < 0.3]
    if len(points) < POINTS or not passed:
        return Decline("no_clear_route")
    direct = floor_distance(start.position, goal.position)
    return Answer(
        "[" + ", ".join([f"[{x:.2f}, {y:.2f}]" for x, y in points]) + "]",
        objects=passed[:1],
        evidence=[("straight line", direct, "m"), ("walk", route.length, "m")],
        rationale=f"The straight line from A to B, {direct:.1f} m long, is blocked. The shortest "
        f"way swings {abs(aside):.1f} m to the walker's {'right' if aside > 0 else 'left'}, to get "
        f"around the {passed[0].category}, and is {route.length:.1f} m long.",
        doubt="near_tie" if route.rival is not None and route.rival < 1.25 * route.length else None,
        drawing=path_through(places, photo),
        marks=[("A", start), ("B", goal)],
    )


FORM = (
    " Keep about 0.2 m from obstacles. Answer with ten points from A to B, evenly spaced on the "
    "floor, as [[x, y], ...], each from 0 to 1, measured from the picture's top left corner."
)
PROGRAM = Program(
    family="spatialgen/trajectory",
    wordings=[
        "Plan the shortest walk along the floor from A to B that goes around every obstacle."
        + FORM,
        "A person-sized robot must get from floor point A to floor point B without touching "
        "anything. What is its shortest path?" + FORM,
        "Trace the most direct route on the floor from A to B that passes over, under or through "
        "nothing but rugs." + FORM,
        "How would you walk from A to B in the fewest steps, without climbing over anything?"
        + FORM,
    ],
    slots={"start": floor_spot(), "goal": floor_spot()},
    answer=answer,
    camera="overlook",
)
