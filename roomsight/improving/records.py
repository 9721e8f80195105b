"""What `label` and `improve` write. Figures are out of 100, and intervals are at 95%, by house."""

from pydantic import Field

from roomsight.comparing.records import Difference, Figure
from roomsight.records.base import Record
from roomsight.records.generation import FamilyWeight
from roomsight.records.training import TrainSettings

AGREEMENT_FORMAT = 1
AGREEMENT_FILE = "agreement.json"
LABELS_FILE = "labels.jsonl"
IMPROVEMENT_FORMAT = 1
IMPROVEMENT_FILE = "improvement.json"


class Label(Record):
    """A line of `labels.jsonl`: a model's answer, which is not the truth."""

    id: str
    question: str
    """Another dataset may have this id for another question on the same objects."""
    reply: str | None
    answer: str | None
    """In the dataset's own form. None if there was no reply, or it held no single answer."""
    model: str
    agrees: bool | None
    """With geometry, for full marks by the family's metric. None with no `answer`."""


class LabelCounts(Record):
    asked: int
    agreeing: int
    disagreeing: int
    unreadable: int
    no_reply: int
    """Refused, failed or timed out."""
    disagreement: Figure | None
    """Of the labels that were read."""
    unreadable_share: Figure | None
    """Of the replies."""
    score: Figure | None
    """Of the labels that were read, with the partial credit that a near number gets."""


class Agreement(Record):
    """`agreement.json`."""

    format_version: int = AGREEMENT_FORMAT
    tool_version: str
    model: str
    dataset: str
    houses: int
    overall: LabelCounts
    """Over questions, so a large family weighs more."""
    by_family: dict[str, LabelCounts]


class ImproveSettings(Record):
    """All that decides a round, so not how many there are."""

    format_version: int = IMPROVEMENT_FORMAT
    dataset: str
    """The id of its job."""
    sources: str
    """A hash of the programs, scenes and other files that new data is made from."""
    houses: int = Field(default=20, ge=1, le=1_000_000)
    items: int = Field(default=1000, ge=1, lt=2**31)
    seed: int = Field(default=0, ge=0, lt=2**31)
    val_items: int | None = Field(default=None, ge=1, lt=2**31)
    test_items: int | None = Field(default=None, ge=1, lt=2**31)
    training: TrainSettings
    start: str = ""
    """A hash of the adapter that the first round carries on from, if there is one."""


class Round(Record):
    """Round 0 is the model as it was given."""

    number: int
    adapter: str | None = None
    """Relative to the folder."""
    houses: int = 0
    items: int = 0
    steps: int = 0
    """Of this round's training alone, as are `houses` and `items`."""
    weights: tuple[FamilyWeight, ...] = ()
    """From the round before, on the validation houses."""
    items_by_family: dict[str, int] = Field(default_factory=dict)
    val: Figure
    test: Figure
    test_by_family: dict[str, Figure]
    gain: Difference | None = None
    """`test` less that of round 0, on the same questions."""


class Improvement(Record):
    """`improvement.json`, which is written again after each round."""

    format_version: int = IMPROVEMENT_FORMAT
    tool_version: str
    settings: ImproveSettings
    val_questions: int
    val_houses: int
    test_questions: int
    test_houses: int
    rounds: tuple[Round, ...]

    @property
    def best(self) -> Round:
        """By the validation houses, since choosing by the test's would flatter its score."""
        return max(self.rounds, key=lambda one: one.val.score)
