import pytest

from roomsight.records.scene import Scene
from svc_sim.houses import generate_house


@pytest.fixture(scope="session")
def houses() -> list[Scene]:
    return [generate_house(0, number) for number in range(36)]
