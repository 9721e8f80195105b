"""What an export was asked for, and what it holds."""

from roomsight.exporting.turns import Answers, PointScale
from roomsight.records.base import Record
from roomsight.records.item import Split

EXPORT_FORMAT = 1
EXPORT_FILE = "export.json"
GEOMETRY = "geometry"


class ExportSettings(Record):
    answers: Answers = "short"
    points: PointScale = "0-1"
    video: bool = False
    splits: tuple[Split, ...] = ()
    families: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    limit: int | None = None
    seed: int = 0


class ExportSummary(Record):
    """`export.json`."""

    format_version: int = EXPORT_FORMAT
    tool_version: str
    format: str
    settings: ExportSettings
    datasets: tuple[str, ...]
    """The ids of the jobs that made them, in the order given."""
    items: int
    scenes: int
    by_split: dict[Split, int]
    by_family: dict[str, int]
    left_out: dict[str, int]
    """Items that passed the filters and are not here, by reason."""
    model_labelled: dict[str, int]
    """By model, the training items that hold its answer in place of geometry's."""
    usage: str
    """The commands that use the export, to be run in its folder."""
    notes: tuple[str, ...]
