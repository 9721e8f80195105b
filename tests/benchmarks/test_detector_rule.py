"""The detector benchmark's rule, which needs no model."""

import numpy as np
import pytest

from benchmarks.detector import Detection, found_among
from benchmarks.detector_frames import COCO_CLASSES, Target, targets
from svc_sim.assets.catalogue import CATALOGUE
from svc_sim.geometry.camera import Camera, Lens
from svc_sim.render import World
from tests.svc_sim.rooms import scene, thing

CAMERA = Camera.looking(Lens(160, 120), np.array([1.0, 2.5, 1.0]), heading=0.0, tilt=0.0)
FRIDGE_SIZE = (0.7, 0.7, 1.8)


def categories_to_find(*things):
    world = World(scene(*things), detailed=False)
    return [target.thing.category for target in targets(world, CAMERA, world.trace(CAMERA)[0])]


def test_only_large_unhidden_things_of_coco_classes_are_targets():
    fridge = thing("refrigerator", 5, 2.5, FRIDGE_SIZE)
    assert categories_to_find(fridge, thing("bottle", 4, 1.5, (0.1, 0.1, 0.3))) == ["refrigerator"]
    assert categories_to_find(fridge, thing("dresser", 4, 2.5, (0.5, 1.2, 0.9))) == []
    cut_by_the_frame = thing("refrigerator", 3, 4.1, FRIDGE_SIZE)
    assert categories_to_find(cut_by_the_frame) == []
    assert COCO_CLASSES.keys() <= CATALOGUE.keys()


@pytest.mark.parametrize(
    ("detection", "count"),
    [
        (Detection("couch", 0.6, (0, 0, 100, 90)), 1),
        (Detection("chair", 0.9, (0, 0, 100, 100)), 0),
        (Detection("couch", 0.4, (0, 0, 100, 100)), 0),
        (Detection("couch", 0.9, (0, 0, 100, 40)), 0),
    ],
)
def test_a_detection_finds_one_target_at_most(detection, count):
    (sofa,) = scene(thing("sofa", 3, 3)).objects
    two = [Target(sofa, (0, 0, 100, 100)), Target(sofa, (5, 0, 105, 100))]
    assert len(found_among(two, [detection])) == count
