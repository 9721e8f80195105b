"""Building a benchmark's drawing protocols. These cross the wire."""

from typing import Literal

from pydantic import Field

from roomsight.records.base import Record
from roomsight.records.llm import ModelChoice
from roomsight.records.parsing import MAX_DEFINITION_CHARS, DrawingTask

BUILD_JOB = "agents.protocols"
SET_FORMAT = 1
SET_FILE = "protocols.yaml"
MAPPED = "mapped"
"""The layout of a benchmark that is read through a `BenchmarkMapping`."""
ANY = "*"
MOST_TASKS = 500

TaskStatus = Literal["reused", "built", "fallback", "unsupported", "failed", "needs_model"]
AnswerCoding = Literal[
    "value", "yes_no", "option_text", "option_letter", "index_from_0", "index_from_1"
]
Shape = Literal["points", "polygon", "path", "box", "box_xywh", "mask"]
Scale = Literal["0-1", "0-1000", "pixels"]


class BenchmarkMapping(Record):
    """How to read an unknown layout. It is data, never code; docs/building.md gives each field."""

    files: tuple[str, ...] = Field(default=(), max_length=100)
    each: str = ""
    id: str = ""
    task: str = ""
    question: str = ""
    options: tuple[str, ...] = Field(default=(), max_length=26)
    options_in_picture: int = Field(default=0, ge=0, le=26)
    answer: str = ""
    answer_is: AnswerCoding = "value"
    unit: str = ""
    metric: str = ""
    images: tuple[str, ...] = Field(default=(), max_length=64)
    mask: str = ""
    shape: Shape = "points"
    scale: Scale = "0-1"


class SurveyedTable(Record):
    """Files that have the same columns."""

    files: tuple[str, ...]
    more_files: int = 0
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    """A few, each as one line of text with its long cells cut."""
    values: tuple[str, ...] = ()
    """What each column that has few values holds."""
    paths: tuple[str, ...] = ()
    """Templates that lead from these rows to files that exist."""
    inner: tuple[str, ...] = ()
    """Names that reach inside its columns."""


class BenchmarkSurvey(Record):
    """What a model is shown of an unknown layout."""

    tables: tuple[SurveyedTable, ...] = Field(max_length=30)
    folders: tuple[str, ...] = ()


class MappingAttempt(Record):
    reply: str = ""
    mapping: BenchmarkMapping | None = None
    fault: str = ""


class FrozenTask(Record):
    """The questions of one family, answer form and metric, and how they are drawn."""

    task: str = ""
    family: str = ANY
    form: str = ANY
    metric: str = ANY
    status: TaskStatus = "reused"
    protocol: str = ""
    reason: str = ""
    reader_hash: str = ""
    """The parser's hash of the protocol when it was frozen."""
    definition: str = Field(default="", max_length=MAX_DEFINITION_CHARS)
    """A protocol's YAML. A task without one is disabled."""


class ProtocolSet(Record):
    """`protocols.yaml`."""

    format_version: int = SET_FORMAT
    hash: str = ""
    """Of all the rest."""
    benchmark: str = ""
    layout: str = ""
    mapping: BenchmarkMapping | None = None
    tasks: tuple[FrozenTask, ...] = Field(default=(), max_length=MOST_TASKS)


class SampleQuestion(Record):
    id: str
    task: DrawingTask
    unit: str | None = None


class BenchmarkTask(Record):
    """All that the builder is told of a task. It holds no answer."""

    name: str
    family: str
    form: str
    metric: str
    items: int
    samples: tuple[SampleQuestion, ...] = Field(default=(), max_length=32)
    settled: str = ""
    """The protocol that its form or its benchmark decides."""
    given: str = Field(default="", max_length=MAX_DEFINITION_CHARS)
    """A definition to try before any model is asked."""


class BuildProtocolsSpec(Record):
    benchmark: str = ""
    layout: str = ""
    mapping: BenchmarkMapping | None = None
    tasks: tuple[BenchmarkTask, ...] = Field(default=(), max_length=MOST_TASKS)
    planner: ModelChoice | None = None
    image_model: ModelChoice | None = None
    judge: ModelChoice | None = None
    notes: tuple[str, ...] = ()
    """What ingesting found, for the report."""
