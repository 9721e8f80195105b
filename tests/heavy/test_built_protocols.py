"""The one fixture whose fixed reader needs an extra. The planner is scripted."""

from importlib.util import find_spec

from benchmarks.building.fixtures import pairs_in, qspatial
from benchmarks.building.painting import painted_scores
from roomsight import Client
from tests.fake_models import fake_model
from tests.scripted_builder import script
from tests.support import require


def test_lengths_are_frozen_and_read_back(tmp_path):
    require(find_spec("rapidocr"), "the extra 'ocr'")
    data = Client().generate(tmp_path / "data", like="spatialgen", houses=1, items=14)
    source, out = tmp_path / "q-spatial", tmp_path / "set"
    qspatial(source, pairs_in(data, 4))
    with fake_model(script) as model:
        planner = {"model": "fake", "model_url": model.url}
        [task] = Client().build_protocols(source, out, format="mapped", **planner).tasks
    assert (task.status, task.protocol) == ("reused", "grounded_dimension")
    for protocols in (out, "q-spatial"):
        assert list(painted_scores(source, protocols, tmp_path).values()) == [(100, 0)]
