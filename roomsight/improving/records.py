"""What `label` writes. Figures are out of 100, and intervals are at 95%, by house."""

from roomsight.comparing.records import Figure
from roomsight.records.base import Record

AGREEMENT_FORMAT = 1
AGREEMENT_FILE = "agreement.json"
LABELS_FILE = "labels.jsonl"


class Label(Record):
    """A line of `labels.jsonl`: a model's answer, which is not the truth."""

    id: str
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
