"""A run: one model's answers to one benchmark, and how they were got."""

from typing import Literal

from pydantic import Field

from roomsight.records.base import Record
from roomsight.records.building import ProtocolSet
from roomsight.records.llm import ModelChoice
from roomsight.records.scene import Vec2
from roomsight.records.scoring import ItemScore, SavedReply, ScoreSummary, StagedBenchmark

EVALUATE_JOB = "eval.evaluate"
RUN_FORMAT = 1
RUN_FILE = "run.json"
RUN_ITEMS_FILE = "items.jsonl"
BASELINES = ("oracle", "random", "majority")

Mode = Literal["text", "visual"]


class ProtocolUse(Record):
    """How one family's answers were asked for as drawings, and read."""

    family: str
    protocol: str
    hash: str
    judged: bool = False


class RunSettings(Record):
    """All that decides a run's scores."""

    model: str
    """Its name; for saved answers, their file's."""
    model_fingerprint: str = ""
    is_baseline: bool = False
    """One of `BASELINES`, which is no model."""
    is_saved: bool = False
    """The answers came from a file, so how they were asked for is not known."""
    mode: Mode = "text"
    blind: bool = False
    benchmark: str
    layout: str
    data_hash: str
    """Of all the benchmark's questions and truths, whichever were asked, and however."""
    inputs_hash: str = ""
    """Of those that were asked, with their prompts and pictures as sent."""
    splits: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    limit: int | None = Field(default=None, ge=1, lt=2**31)
    seed: int = Field(default=0, ge=0, lt=2**31)
    circular: bool = False
    prompt: str = ""
    """Whose wording was used. Each item holds its own text."""
    frames: int | None = Field(default=None, ge=1, le=768)
    max_pixels: int | None = Field(default=None, ge=256, lt=2**31)
    max_side: int | None = None
    max_tokens: int | None = Field(default=None, ge=1, le=10**6)
    temperature: float = 0
    parser: Literal["protocols", "judge"] | None = None
    """For drawings: `protocols`, or `judge` where the judge read every one."""
    judge: str | None = None
    protocols: tuple[ProtocolUse, ...] = ()
    protocol_set: str = ""
    """The hash of the frozen protocols, if any were used."""


class SavedAnswer(SavedReply):
    """In visual mode, `drawing` is the key of an upload, and `reason` says why there is none."""

    drawing: str | None = None
    reason: str = ""
    call: str = ""


class EvaluateSpec(Record):
    """The answers come from `model`, or from `saved`, or else from the baseline that is named."""

    benchmark: StagedBenchmark
    settings: RunSettings
    model: ModelChoice | None = None
    judge: ModelChoice | None = None
    saved: str | None = None
    """The key of JSON lines of `SavedAnswer`."""
    retries: int = Field(default=0, ge=0, le=10_000)
    """How many times more the unanswered items are asked. Raise it by one to try them again."""
    protocol_set: ProtocolSet | None = None


class FamilyCalls(Record):
    family: str
    items: int
    calls: int
    judge_calls: int


class RunPreview(Record):
    """What a run would ask, at most."""

    items: int
    calls: int
    judge_calls: int
    pictures: int
    families: tuple[FamilyCalls, ...]
    protocols: tuple[ProtocolUse, ...] = ()
    warnings: tuple[str, ...] = ()


class RunUsage(Record):
    """Of the contestant's calls that gave the run's answers, whenever they were made."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float = 0


class RunRecord(Record):
    """`run.json`."""

    format_version: int = RUN_FORMAT
    tool_version: str = ""
    job: str = ""
    """The id of its job, without retries."""
    retries: int = 0
    settings: RunSettings
    summary: ScoreSummary
    without_judged: ScoreSummary | None = None
    """Leaving out each family that a judge read. None if none was, or all were."""
    unanswered: tuple[str, ...] = ()
    """Items whose call timed out or was lost. They count as 0 until a rerun asks them again."""
    usage: RunUsage = RunUsage()
    warnings: tuple[str, ...] = ()


class RunItem(ItemScore):
    """A line of `items.jsonl`. Paths are relative to the run's folder."""

    question: str = ""
    options: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    prompt: str = ""
    reply: str | None = None
    """The model's words, if any came."""
    call: str = ""
    """How the model's call ended, such as `ok`, `refused` or `timeout`. Empty without one."""
    unanswered: bool = False
    protocol: str | None = None
    judged: bool = False
    images: tuple[str, ...] = ()
    """As the model was shown them, in order."""
    option_images: tuple[str, ...] = ()
    source: str | None = None
    """The picture that was drawn on or pointed at, or else the first."""
    drawing: str | None = None
    overlay: str | None = None
    truth_points: tuple[Vec2, ...] = ()
    truth_mask: str | None = None

    def as_score(self) -> ItemScore:
        return ItemScore(**{name: getattr(self, name) for name in ItemScore.model_fields})
