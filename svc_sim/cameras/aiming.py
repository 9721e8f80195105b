"""Choosing where to look along a path: see everything once, and never swing fast."""

import math

import numpy as np

from svc_sim.cameras.subjects import Subjects, clarity
from svc_sim.geometry.arrays import Floats
from svc_sim.geometry.camera import Lens, camera_axes

_HEADINGS = np.radians(np.arange(0, 360, 10))
_TILTS = np.radians([8, 14, 20, 26, 32])
_TURN_STEPS = np.arange(-3, 4)
_TILT_STEPS = np.arange(-1, 2)
_BEAM_WIDTH = 80
_FULLNESS_WORTH = 0.25
_JERK_COST = 0.025
_BACKWARD_COST = 0.06


def aim(positions: Floats, subjects: Subjects, lens: Lens) -> tuple[Floats, Floats]:
    """A heading and a tilt per position, in radians, by beam search over what has been seen."""
    travel = np.gradient(positions[:, :2], axis=0) if len(positions) > 1 else np.zeros((1, 2))
    turn_steps, tilt_steps = (steps.ravel() for steps in np.meshgrid(_TURN_STEPS, _TILT_STEPS))
    heading, tilt = (grid.ravel() for grid in np.indices((len(_HEADINGS), len(_TILTS))))
    parent = turn = np.zeros(len(heading), int)
    best_seen = np.zeros((1, len(subjects.worth)), np.float32)
    earned = np.zeros(len(heading))
    history = []
    for position, (x, y) in zip(positions, np.array(travel).tolist(), strict=True):
        table = _clarities(position, subjects, lens)
        # A frame with things in it beats a blank wall, and walking backward looks odd.
        fullness = np.minimum(table @ subjects.worth / 4, 1) ** 0.5
        backward = np.maximum(-np.cos(_HEADINGS - math.atan2(y, x)), 0)
        earned += _FULLNESS_WORTH * fullness[heading, tilt] - _BACKWARD_COST * backward[heading]
        seen = np.maximum(best_seen[parent], table[heading, tilt])
        order = np.argsort(-(seen @ subjects.worth + earned), kind="stable")
        # One survivor per way of looking keeps the beam from closing in on one path.
        _, firsts = np.unique((heading * len(_TILTS) + tilt)[order], return_index=True)
        _, per_heading = np.unique(heading[order], return_index=True)
        kept = order[np.union1d(np.sort(firsts)[:_BEAM_WIDTH], per_heading)]
        history.append((parent[kept], heading[kept], tilt[kept]))
        best_seen = seen[kept]

        parent = np.repeat(np.arange(len(kept)), len(turn_steps))
        next_turn, nod = np.tile(turn_steps, len(kept)), np.tile(tilt_steps, len(kept))
        rows = kept[parent]
        earned = earned[rows] - _JERK_COST * ((next_turn - turn[rows]) ** 2 + 2 * nod**2)
        heading = (heading[rows] + next_turn) % len(_HEADINGS)
        tilt, turn = np.clip(tilt[rows] + nod, 0, len(_TILTS) - 1), next_turn

    chosen, row = [], 0
    for parents, headings, tilts in reversed(history):
        chosen.append((_HEADINGS[headings[row]], _TILTS[tilts[row]]))
        row = parents[row]
    headings_and_tilts = np.array(chosen[::-1])
    return headings_and_tilts[:, 0], headings_and_tilts[:, 1]


def _clarities(position: Floats, subjects: Subjects, lens: Lens) -> Floats:
    """How well each subject shows for each way of looking: (headings, tilts, subjects)."""
    unhidden, largeness = subjects.seen_from(position)
    rows = np.flatnonzero(unhidden.any(axis=1) & (largeness > 0))
    offsets = (subjects.points[rows] - position).reshape(-1, 3).astype(np.float32)
    axes = camera_axes(_HEADINGS[:, None], _TILTS[None]).astype(np.float32)
    right, down, forward = np.tensordot(axes.transpose(3, 0, 1, 2), offsets, axes=(3, 1))
    forward *= 0.48 / lens.focal_px
    in_frame = (np.abs(right) < forward * lens.width) & (np.abs(down) < forward * lens.height)
    shown = in_frame.reshape(*axes.shape[:2], *unhidden[rows].shape) & unhidden[rows]
    table = np.zeros((*axes.shape[:2], len(largeness)), np.float32)
    table[..., rows] = clarity(shown.mean(axis=-1), largeness[rows])
    return table
