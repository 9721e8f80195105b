"""The order of three errands that makes the shortest trip from a start, with no return.

A trip is measured in straight lines on the floor plan, from centre to centre, by way of whichever
objects make it shortest. What serves an errand comes from the table of uses; each of three
categories gives the errand that the fewest things here serve. The four stops are at least 0.6 m
apart. Every other order is longer by at least 0.7 m and 15%, even with things that arguably serve.
Shared objects tie the pictures together.
"""

from itertools import combinations, permutations, product
from typing import Any

from roomsight.questions import (
    Answer,
    Decline,
    Program,
    Scene,
    Thing,
    Use,
    category,
    floor_distance,
    points_on,
    unique,
)

MOST_TRIPLES, MOST_SERVING = 20, 3


def serving(scene: Scene, kinds: tuple[str, ...]) -> list[Thing]:
    return [thing for thing in scene.things if thing.category in kinds]


def errand(scene: Scene, kind: str) -> Use | None:
    # A ceiling light serves from where it is, and a door may belong to the next room.
    uses = [u for u in scene.uses if kind in u.by and not {"ceiling light", "door"} & set(u.by)]
    uses = sorted(uses, key=lambda use: len(serving(scene, use.by + use.arguably)))
    few = uses and len(serving(scene, uses[0].by + uses[0].arguably)) <= MOST_SERVING
    return uses[0] if few else None


def length(trip: tuple[Thing, ...]) -> float:
    return sum([floor_distance(trip[n].center, trip[n + 1].center) for n in range(3)])


def told(order: tuple[Use, ...]) -> str:
    return ", then ".join([use.purpose for use in order])


def propose(scene: Scene) -> list[dict[str, Any]]:
    triples = list(combinations([kind for kind in scene.kinds if errand(scene, kind)], 3))
    return [
        {"start": start, "kinds": list(kinds)}
        for kinds in triples[:: len(triples) // MOST_TRIPLES + 1]
        for start in scene.nameable
        if start.mount != "ceiling" and start.category not in kinds
    ]


def answer(scene: Scene, start: Thing, kinds: list[str]) -> Answer | Decline:
    def trip(order: tuple[Use, ...], among: dict[str, list[Thing]]) -> tuple[Thing, ...]:
        trips = product([start], *[among[use.purpose] for use in order])
        return min(trips, key=lambda one: round(length(one), 4))

    uses = [use for use in [errand(scene, kind) for kind in kinds] if use]
    plain = {use.purpose: serving(scene, use.by) for use in uses}
    loose = {use.purpose: serving(scene, use.by + use.arguably) for use in uses}
    if len(plain) < 3:
        return Decline("no_plain_use")
    orders = sorted(permutations(uses), key=lambda order: length(trip(order, plain)))
    stops = trip(orders[0], plain)
    best, second = length(stops), length(trip(orders[1], plain))
    if min([floor_distance(a.center, b.center) for a, b in combinations(stops, 2)]) < 0.6:
        return Decline("too_close")
    rival = min([length(trip(order, loose)) for order in orders[1:]])
    doubt = "near_tie" if rival - best < max(0.7, 0.15 * best) else None
    needs = "; ".join([f"to {orders[0][n].purpose}, the {stops[n + 1].category}" for n in range(3)])
    listed = sorted(plain)
    return Answer(
        told(orders[0]),
        objects=stops,
        options=sorted([told(order) for order in orders]),
        evidence=[("shortest trip", best, "m"), ("next shortest trip", second, "m")],
        rationale=f"The stops are: {needs}. From the {start.category}, that order covers "
        f"{best:.1f} m and the next best {second:.1f} m. So: {told(orders[0])}.",
        doubt=doubt or (None if scene.ties() else "views_not_tied"),
        drawing=points_on(stops[1:]),
        fill={"errands": f"{listed[0]}, {listed[1]}, and {listed[2]}"},
    )


PROGRAM = Program(
    family="space10/spatial_planning",
    wordings=[
        "I start at the {start} and need to {errands}, each at an object meant for it in "
        "{place}. Which order is shortest, in straight lines from center to center, with no "
        "return?",
        "From the {start}, I must go to the right objects in {place} to {errands}, and stop at "
        "the last. Which plan covers the least floor, center to center in straight lines?",
        "Each plan sets out from the {start}, visits the objects in {place} that let me "
        "{errands}, and does not come back. Measured straight across the floor between centers, "
        "which is shortest?",
        "In what order should I {errands}, to travel least from the {start}? Count straight lines "
        "between the centers of the objects used in {place}, and no trip back.",
    ],
    slots={"start": unique(), "kinds": category(3)},
    answer=answer,
    propose=propose,
    camera="corners",
)
