import json
import os
from pathlib import Path

import pytest
import yaml

from roomsight import Client
from roomsight.records.item import SPLITS
from roomsight.records.llm import ModelChoice
from tests.support import SMALL


@pytest.fixture(scope="module")
def name_model(tmp_path_factory):
    """Writes a models file of one real model, and gives the choice of it.

    Weights come from Hugging Face, or from a folder of that name in `ROOMSIGHT_TEST_WEIGHTS`.
    """
    folder = tmp_path_factory.mktemp("models")

    def write(model, **settings):
        copy = Path(os.environ.get("ROOMSIGHT_TEST_WEIGHTS", folder)) / Path(model).name
        entry = {"model": str(copy) if copy.is_dir() else str(model), "timeout": 600, **settings}
        (folder / "models.yaml").write_text(yaml.safe_dump({"models": {"real": entry}}))
        return ModelChoice(name="real")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROOMSIGHT_MODELS", str(folder / "models.yaml"))
        patch.setenv("ROOMSIGHT_STATE", str(folder))
        yield write


@pytest.fixture(scope="session")
def three_houses(tmp_path_factory):
    """One for each split, with questions on single pictures, pairs and walks."""
    folder = tmp_path_factory.mktemp("three-houses")
    questions = [
        "How many chairs are in the picture?",
        "How many chairs are in this room?",
        "How did the camera get from picture 1 to picture 2? Directions are the camera's own in "
        "picture 1.",
    ]
    (folder / "asked.json").write_text(json.dumps([{"question": one} for one in questions]))
    splits = {f"house-0-{n:05d}": split for n, split in enumerate(SPLITS)}
    (folder / "splits.json").write_text(json.dumps(splits))
    given = {"exemplars": folder / "asked.json", "splits": folder / "splits.json"}
    return Client().generate(folder / "data", houses=3, items=27, **given, **SMALL)


@pytest.fixture(scope="session")
def tuned_smol(three_houses, tmp_path_factory):
    from tests.heavy.test_training import ON_SMOL, SMOL

    out = tmp_path_factory.mktemp("tuned")
    return Client().train(three_houses, out, model=SMOL, merge=True, **ON_SMOL)
