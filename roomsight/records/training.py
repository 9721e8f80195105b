"""Fine-tuning: what is asked for, what it learns from, and what it leaves."""

import math
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from roomsight.records.base import Record

TRAIN_JOB = "eval.train"
TRAINING_FORMAT = 1
TRAINING_FILE = "training.json"
ADAPTER_FILE = "roomsight.json"
WEIGHTS_FILE = "adapter_model.safetensors"
MERGED_FOLDER = "merged"
BEFORE, TUNED, CONTROL = "before", "tuned", "control"

Replies = Literal["short", "named", "worked"]
Precision = Literal["auto", "bf16", "fp32"]


class Arm(NamedTuple):
    """One adapter of a job."""

    name: str
    seed: int
    blind: bool = False

    @property
    def folder(self) -> str:
        return self.name.replace(TUNED, "adapter")


class TrainSettings(Record):
    """docs/training.md explains each."""

    model: str = Field(min_length=1, max_length=1000)
    items: int | None = Field(default=None, ge=1, lt=2**31)
    families: tuple[str, ...] = ()
    answers: Replies = "short"
    model_labelled: bool = False
    frames: int | None = Field(default=None, ge=1, le=768)
    max_pixels: int | None = Field(default=None, ge=4096, lt=2**31)
    epochs: float = Field(default=1, gt=0, le=1000)
    steps: int | None = Field(default=None, ge=1, le=10**6)
    batch: int = Field(default=16, ge=1, le=4096)
    learning_rate: float = Field(default=1e-4, gt=0, le=1)
    rank: int = Field(default=16, ge=1, le=1024)
    tune_vision: bool = False
    seeds: tuple[Annotated[int, Field(ge=0, lt=2**31)], ...] = Field(default=(), max_length=100)
    """Empty for the seed 0 alone."""
    control: bool = False
    merge: bool = False
    test_items: int | None = Field(default=None, ge=0, lt=2**31)
    max_tokens: int = Field(default=256, ge=1, le=10**6)
    precision: Precision = "auto"
    gradient_checkpointing: bool = False
    checkpoint_steps: int = Field(default=25, ge=1, le=10**6)
    processes: int | None = Field(default=None, ge=1, le=64)
    threads: int | None = Field(default=None, ge=1, le=1024)

    @field_validator("seeds")
    @classmethod
    def _each_once(cls, seeds: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("one is given twice")
        return () if seeds == (0,) else seeds

    @property
    def arms(self) -> list[Arm]:
        first, *others = self.seeds or (0,)
        arms = [Arm(TUNED, first), *(Arm(f"{TUNED}-seed-{seed}", seed) for seed in others)]
        return [*arms, Arm(CONTROL, first, blind=True)] if self.control else arms

    def steps_for(self, examples: int) -> int:
        return self.steps or math.ceil(examples * self.epochs / self.batch)


class TrainSpec(Record):
    settings: TrainSettings
    examples: str
    """The key of JSON lines of `Example`, as is `questions`. Empty to only ask those."""
    questions: str | None = None
    start: str | None = None
    """The key of an earlier adapter's weights, to carry on from."""
    houses: tuple[str, ...] = ()
    model_fingerprint: str = ""


class ExamplePart(Record):
    """Words, or the key of a picture."""

    text: str = ""
    picture: str | None = None


class Example(Record):
    """A user's message, and the reply to learn. A test question has none."""

    id: str
    parts: tuple[ExamplePart, ...]
    reply: str = ""

    @property
    def pictures(self) -> list[str]:
        return [part.picture for part in self.parts if part.picture]

    def blinded(self) -> "Example":
        """As `evaluate --blind` asks it: the prompt alone."""
        return self.model_copy(update={"parts": self.parts[-1:]})


class AdapterRecord(Record):
    """`roomsight.json`, beside an adapter's weights."""

    format_version: int = TRAINING_FORMAT
    settings: TrainSettings
    seed: int
    blind: bool
    examples: int
    losses: tuple[float, ...]
    """Of each step."""
    seconds: float
    """Spent in those steps."""
    houses: tuple[str, ...]
    """The content hash of each house that it was tuned on, now or earlier."""
