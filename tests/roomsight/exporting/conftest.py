import pytest

from roomsight import Client
from tests.exported import awkward_items, cut, one_of_each

FAMILIES = (
    "object_abs_distance", "object_rel_direction_easy", "osr/cognitive_map", "osr/object_counting",
    "osr/relative_direction", "mmsi/camera_object", "spatialgen/affordance", "spatialgen/depth",
    "spatialgen/grounding", "spatialgen/navigation", "spatialgen/trajectory",
)  # fmt: skip


@pytest.fixture(scope="session")
def mixed(every_family, tmp_path_factory):
    """An item of each form of answer and of input, the awkward answers, and one test item."""
    items = [*one_of_each(every_family, *FAMILIES), *awkward_items(every_family)]
    items[-1] = items[-1].model_copy(update={"question": "<image>\nHow many <video>s, café?"})
    tested = one_of_each(every_family, "spatialgen/counting")
    return cut(every_family, tmp_path_factory.mktemp("mixed") / "data é", items, tested)


@pytest.fixture
def export(tmp_path_factory):
    """Gives the summary, and the folder after it has been moved."""

    def run(datasets, format, **options):
        folder = tmp_path_factory.mktemp(format)
        summary = Client().export(datasets, folder / "made", format=format, **options)
        return summary, (folder / "made").rename(folder / "moved")

    return run
