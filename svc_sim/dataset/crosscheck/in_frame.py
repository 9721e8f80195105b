"""Where things are within one picture."""

import json

import numpy as np

from svc_sim.dataset.crosscheck.case import Case, checks
from svc_sim.dataset.crosscheck.witness import pixel_at


def check_target(case: Case) -> None:
    """For any program: each point of the truth lies on its object, and on the part named."""
    target = case.item.target
    if target and target.objects:
        layers = case.witness.layers(case.witness.number_of(target.view))
        for name, point in zip(target.objects, target.points, strict=True):
            on_it = pixel_at(layers.ids, point) == case.witness.things[name].index
            if on_it and target.part and layers.parts is not None:
                on_it = layers.part_names[pixel_at(layers.parts, point) - 1] == target.part
            case.require(on_it, f"its target is off {name} in the mask")


def _first(case: Case, things: list[str], phrase: str) -> list[str]:
    """Those that may be first by a phrase such as "to the left of" or "closest to the camera"."""
    witness = case.witness
    if "left" in phrase or "right" in phrase:
        ids = witness.layers(1).ids
        columns = [np.flatnonzero((ids == witness.things[t].index).any(axis=0)) for t in things]
        lows = highs = np.array([one[0] + one[-1] for one in columns], float)
    else:
        clouds = [witness.cloud(thing) for thing in things]
        ranges = [np.linalg.norm(cloud.middle - witness.lens(1).middle) for cloud in clouds]
        doubts = np.array([np.linalg.norm(cloud.unseen) / 2 + 0.05 for cloud in clouds])
        lows, highs = np.array(ranges) - doubts, np.array(ranges) + doubts
    possible = lows <= highs.min() if "left" in phrase or "clos" in phrase else highs >= lows.max()
    return [thing for thing, may in zip(things, possible, strict=True) if may]


@checks("spatialgen_relationship")
def relationship(case: Case) -> None:
    a, b = case.one("a"), case.one("b")
    claimed = a if case.item.answer == "yes" else b
    case.require(
        claimed in _first(case, [a, b], case.one("relation")), "the picture has it reversed"
    )


@checks("spatialgen_grounding")
def grounding(case: Case) -> None:
    witness = case.witness
    index = pixel_at(witness.layers(1).ids, json.loads(case.item.answer))
    firsts = _first(case, witness.instances(case.one("kind")), case.one("which"))
    case.require(
        index in [witness.things[t].index for t in firsts], "its point is on something else"
    )


@checks("spatialgen_affordance")
def affordance(case: Case) -> None:
    index = pixel_at(case.witness.layers(1).ids, json.loads(case.item.answer))
    case.require(
        index == case.witness.things[case.one("thing")].index, "its point is off the object"
    )


@checks("spatialgen_multihop")
def swaps(case: Case) -> None:
    a, b, c, _ = things = [case.one(slot) for slot in "abcd"]
    takes_place_of = {thing: thing for thing in things}
    for one, other in ((a, b), (b, c)):
        takes_place_of |= {one: takes_place_of[other], other: takes_place_of[one]}
    claimed = next(t for t in things if case.witness.things[t].category == case.item.answer)
    firsts = _first(case, things, case.one("which"))
    case.require(takes_place_of[claimed] in firsts, "the swaps leave something else there")
