"""What a user asks of the simulator, and what it answers. These cross the wire."""

from typing import Literal

from pydantic import Field

from roomsight.cameras import CameraName
from roomsight.records.base import Record
from roomsight.records.item import Split
from roomsight.records.llm import ModelChoice

GENERATE_JOB = "sim.generate"
ESTIMATE_JOB = "sim.estimate"
JOB_KINDS = {
    "generate": GENERATE_JOB,
    "estimate": ESTIMATE_JOB,
    "synthesize": "agents.synthesize",
    "batch": "llm.batch",
    "parse": "parser.parse",
    "evaluate": "eval.evaluate",
    "build_protocols": "agents.protocols",
    "train": "eval.train",
}
"""By the field of `SubmitJobRequest` that holds the spec."""
ESTIMATE_FILE = "estimate.json"
"""The one file that an estimate gives."""
MAX_QUESTION_CHARS = 4000


class Input(Record):
    """A file, or one house of a file, that was put in the store."""

    name: str
    place: str
    """Where it came from, for messages: a file name and perhaps a line."""
    key: str


class Question(Record):
    """An example to generate from, or a question to solve."""

    id: str
    question: str = Field(min_length=1, max_length=MAX_QUESTION_CHARS)
    options: tuple[str, ...] = ()
    answer: str | None = None
    hint: str | None = None
    count: int | None = Field(default=None, ge=0, le=10**9)
    scene: str | None = None
    views: tuple[str, ...] = ()
    definition: str | None = Field(default=None, max_length=MAX_QUESTION_CHARS)
    """What the right answer is, in the user's words."""
    capture: str | None = Field(default=None, max_length=MAX_QUESTION_CHARS)
    """How its pictures are to be taken, in words."""
    program: str | None = None
    """The name of the program that was written for it."""


class ProgramSource(Record):
    name: str = Field(pattern=r"^\w[\w.-]{0,99}$")
    source: str = Field(max_length=200_000)


class Capture(Record):
    """How the rooms are filmed."""

    camera: CameraName = "walk"
    """For programs that name no camera of their own."""
    scope: Literal["auto", "house", "room"] = "auto"
    frames: int = Field(default=32, ge=1, le=512)
    width: int = Field(default=640, ge=64, le=4096)
    height: int = Field(default=480, ge=64, le=4096)
    overlap: float = Field(default=0.35, ge=0.1, le=0.8)
    """The share of a view that the next also shows, for the cameras `pair` and `views`."""
    video: bool = False
    """Also write each walk, orbit, turn or path as an MP4."""
    instruction: str | None = Field(default=None, max_length=MAX_QUESTION_CHARS)
    """In place of `camera`: the camera program that was written for these words."""


class Team(Record):
    """Who writes the programs that are missing."""

    model: ModelChoice
    agents: int = Field(default=4, ge=1, le=4)
    """4, or 1 for a coder alone."""
    rounds: int = Field(default=5, ge=1, le=20)
    """The most drafts of one program."""
    prompts: Literal["auto", "full", "short"] = "auto"


class SceneSplit(Record):
    scene: str
    split: Split


class Skipped(Record):
    """An input or a step that was left out, and why."""

    what: str
    reason: str


class FamilyWeight(Record):
    """How a run did on one of our families. Figures are out of 100."""

    family: str
    questions: int = Field(ge=0)
    score: float
    chance: float
    skill: float
    """From 0 at chance to 100 at full marks, drawn toward the run's mean if questions are few."""
    share: float = Field(ge=0, le=100)
    """Of the new items."""


class Focus(Record):
    """A model's weak families, which get more of the items."""

    model: str
    benchmark: str
    families: tuple[FamilyWeight, ...] = Field(min_length=1)
    unmapped: tuple[str, ...] = ()
    """The benchmark's families that have no counterpart here."""


class GenerateSpec(Record):
    """Everything that decides a dataset's contents."""

    exemplars: tuple[Question, ...] = ()
    programs: tuple[ProgramSource, ...] = ()
    like: str | None = None
    scenes: tuple[Input, ...] = ()
    unreadable: tuple[Skipped, ...] = ()
    """Scene files that could not even be uploaded, to be named in the manifest."""
    houses: int | None = Field(default=None, ge=1, le=1_000_000)
    asset_sizes: Input | None = None
    items: int | None = Field(default=None, ge=1, le=10**9)
    seed: int = Field(default=0, ge=-(2**63), lt=2**63)
    renderer: str = "auto"
    capture: Capture = Capture()
    splits: tuple[SceneSplit, ...] = ()
    assets: Input | None = None
    """A library of real models."""
    team: Team | None = None
    focus: Focus | None = None
    avoid: tuple[str, ...] = ()
    """The content hashes of houses to leave out."""


class Share(Record):
    """One kind of question: how many items it was asked for, and how many it gave."""

    kind: str
    family: str
    asked: int
    delivered: int
    shortfall: str | None = None
    """Why it gave fewer."""


class Estimate(Record):
    """What a job would give and cost, scaled up from a few of its scenes."""

    scenes: int
    sampled_scenes: int
    items_asked: int
    items: int
    images: int
    cpu_seconds: float
    disk_bytes: int
    renderer: str
    shares: tuple[Share, ...]
    skipped: tuple[Skipped, ...]
    needs_model: tuple[Skipped, ...]


class Solution(Record):
    id: str | int
    """As the row gave it. On the wire it is always text."""
    answer: str | None = None
    reason: str | None = None
    """Why there is no answer."""
    doubt: str | None = None
    """Why `generate` would not have asked this question, though it has an answer."""


class Fault(Record):
    """Something that `verify` found wrong. `item` is None for a fault of the whole dataset."""

    item: str | None = None
    reason: str


class Verdict(Record):
    checked: int
    faults: tuple[Fault, ...]
