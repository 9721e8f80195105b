"""Nearer and farther, and how large."""

import numpy as np
from scipy.spatial.distance import pdist

from svc_sim.dataset.crosscheck.case import Case, checks
from svc_sim.dataset.crosscheck.witness import TOLERANCE_M, pixel_at

_LEAST_SHARE_SEEN = 0.5
"""Of the longest side, for an object of which one frame shows 80%."""


@checks("object_abs_distance")
def gap(case: Case) -> None:
    least, most = case.cloud("a").gap_to(case.cloud("b"))
    holds = least - 0.05 <= float(case.item.answer) <= most + 0.05
    case.require(holds, f"depth puts the gap between {least:.1f} and {most:.1f} m")


@checks("object_rel_distance", "osr_relative_distance", "osr_relative_distance_absent")
def nearest(case: Case) -> None:
    witness, anchor = case.witness, case.cloud("anchor")
    gaps = {
        kind: np.min([anchor.gap_to(witness.cloud(name)) for name in names], axis=0)
        for kind in case.all("kinds")
        if (names := witness.instances(kind))
    }
    if case.item.answer not in gaps:
        case.require(not gaps, "the masks show another of them")
        return
    best = min(gaps, key=lambda kind: gaps[kind][1])
    case.require(gaps[case.item.answer][0] <= gaps[best][1], f"depth puts the {best} nearer")


@checks("object_size_estimation")
def size(case: Case) -> None:
    points = case.cloud("thing").points
    across = float(pdist(np.concatenate([points[:6], points[:: len(points) // 300 + 1]])).max())
    longest = float(case.item.answer) / 100
    holds = (across - TOLERANCE_M) / 3**0.5 <= longest <= across / _LEAST_SHARE_SEEN
    case.require(holds, f"its pixels span {100 * across:.0f} cm")


@checks("spatialgen_depth")
def nearer_point(case: Case) -> None:
    depth_mm, marks = case.witness.layers(1).depth_mm, case.witness.marked(case.item.views)
    nearer = min(marks, key=lambda label: pixel_at(depth_mm, marks[label]))
    case.require(case.item.answer == f"point {nearer}", f"the depth file has {nearer} nearer")


@checks("spatialgen_feasibility")
def fits(case: Case) -> None:
    least, most = case.cloud("a").gap_to(case.cloud("b"))
    width = min(case.witness.things[case.one("mover")].size[:2])
    holds = width < most if case.item.answer == "yes" else width > least
    case.require(holds, f"depth puts the gap between {least:.1f} and {most:.1f} m")
