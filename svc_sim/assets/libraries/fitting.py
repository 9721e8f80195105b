"""How far a model is stretched to fill a box."""

import numpy as np

from roomsight.records.scene import Vec3
from svc_sim.geometry.arrays import Floats

MOST_STRETCH = 1.45


def stretch(own: Vec3 | Floats, wanted: Vec3 | Floats) -> float:
    """The most that one axis grows against another: 1 for boxes of the same proportions.

    The thickness of a thin thing, such as a rug or a screen, counts for less: nobody notices it.
    """
    growth = np.log(np.maximum(wanted, 1e-6) / own)
    shares = np.maximum(np.divide(own, max(own)), np.divide(wanted, max(*wanted, 1e-6)))
    thinnest = int(shares.argmin())
    # Only a sheet has a thickness to neglect. The sides of a rod count in full.
    weight = np.clip(shares[thinnest] / np.median(shares) / 0.45, 0, 1)
    middle = np.delete(growth, thinnest).mean()
    growth[thinnest] = middle + (growth[thinnest] - middle) * weight
    return float(np.exp(np.ptp(growth)))
