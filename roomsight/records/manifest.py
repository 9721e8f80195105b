"""A dataset's `manifest.json`."""

from roomsight.records.base import Record
from roomsight.records.generation import Capture, Focus, Share, Skipped
from roomsight.records.item import Split

DATASET_FORMAT = 1
MANIFEST = "manifest.json"


class Settings(Record):
    like: str | None
    houses: int | None
    items: int
    seed: int
    renderer: str
    capture: Capture


class InputHash(Record):
    role: str
    name: str
    sha256: str


class Counts(Record):
    items: int
    scenes: int
    images: int
    by_split: dict[Split, int]
    by_family: dict[str, int]


class BlindScore(Record):
    """How a guesser that reads only the text does on houses held out. Scores are out of 100."""

    items: int
    metric: str
    """`accuracy`, or for numbers `mean relative accuracy`."""
    score: float
    baseline: str
    """What `chance` is the score of: `chance` among options, else the `best constant` answer."""
    chance: float
    noise: float
    """Two standard errors of the gap between them: a smaller gap may be luck."""

    @property
    def gap(self) -> float:
        return round(self.score - self.chance, 1)


class FamilyAudit(Record):
    """How much one family's answers give away without the pictures."""

    answers: dict[str, int]
    """The commonest answers, with how often each is right."""
    majority_share: float
    option_positions: tuple[int, ...]
    blind: BlindScore | None = None
    """None with under 20 items, in one house, or where answers seldom repeat."""


class CaptureReport(Record):
    """Pictures that were described in words, and the scenes that did not allow them."""

    instruction: str
    program: str
    definition: str
    scenes: int
    """How many were tried."""
    skipped: tuple[Skipped, ...]


class Manifest(Record):
    format_version: int = DATASET_FORMAT
    tool_version: str
    job: str
    settings: Settings
    inputs: tuple[InputHash, ...]
    renderer: str
    counts: Counts
    splits: dict[str, Split]
    shares: tuple[Share, ...]
    rejections: dict[str, dict[str, int]]
    """By kind of question, then by reason."""
    skipped: tuple[Skipped, ...]
    needs_model: tuple[Skipped, ...]
    objects_dropped: int
    """Objects of imported houses that are not drawn. Each `scene.json` names its own."""
    sizes_estimated: int
    """Imported objects that are drawn, and labelled, at a size of our choosing."""
    audit: dict[str, FamilyAudit]
    captures: tuple[CaptureReport, ...] = ()
    focus: Focus | None = None
