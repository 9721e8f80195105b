"""A detector trained on photographs recognises our renders. Downloads the model once."""

import importlib.util

import pytest

from benchmarks.detector import REPORT_SEED, Detector, measure
from benchmarks.detector_frames import pictures
from roomsight.records.assets import BUNDLED_LIBRARY
from svc_sim.assets.libraries import open_named_library
from svc_sim.assets.libraries.home import library_names
from tests.support import require


@pytest.fixture(scope="module")
def detector():
    require(importlib.util.find_spec("transformers"), "the extra 'heavy': run make test-heavy")
    return Detector()


def assert_finds(share, detector, houses, library=None):
    tally = measure(detector, pictures(REPORT_SEED, houses, library))
    print(tally.table())
    assert tally.targets.total() >= 20
    assert tally.recall >= share


def test_it_finds_60_percent_of_built_in_objects(detector):
    assert_finds(0.6, detector, houses=8)


def test_it_finds_70_percent_of_sweet_home_3d_models(detector):
    require(BUNDLED_LIBRARY in library_names(), "Debian's sweethome3d-furniture")
    assert_finds(0.7, detector, houses=8, library=open_named_library(BUNDLED_LIBRARY))
