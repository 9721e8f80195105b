"""Jobs, their steps, and their progress."""

from typing import Literal

from pydantic import JsonValue

from roomsight.records.base import Record

JOB_FORMAT = 1


class JobRecord(Record):
    """All that is needed to run a job from nothing. Its id is a hash of `kind` and `spec`."""

    format_version: int = JOB_FORMAT
    id: str
    kind: str
    spec: JsonValue


class Step(Record):
    """A short piece of work that is safe to run twice."""

    task: str
    key: str
    """A hash of the task, its payload and the version of the code."""
    label: str
    payload: JsonValue


class Outcome(Record):
    """How a step ended. With no `error`, it is stored as the step's completion marker."""

    summary: JsonValue = None
    error: str | None = None
    bad_input: bool = False


class JobResult(Record):
    """A job's output is the files that these steps made, laid over each other in order."""

    steps: tuple[str, ...]


class Progress(Record):
    stage: str
    done: int
    total: int
    reused: int = 0
    """How many of `done` had been finished by an earlier run."""
    notices: tuple[str, ...] = ()


class SetAside(Record):
    """A step that kept failing. The job went on without it."""

    step: str
    reason: str


class Job(Record):
    """How a job on a stack stands."""

    id: str
    kind: str
    state: Literal["running", "succeeded", "failed", "cancelled"] = "running"
    submitted_at: str
    """In UTC, as ISO 8601."""
    progress: Progress = Progress(stage="waiting", done=0, total=0)
    """`notices` holds all of the job's so far."""
    waiting_for: str | None = None
    """A part of the stack that is missing, and holds the job up."""
    set_aside: tuple[SetAside, ...] = ()
    error: str | None = None
    bad_input: bool = False
    code_version: str = ""
    format_version: int = JOB_FORMAT
