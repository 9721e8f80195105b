"""A protocol that is put forward for a task, and all that is found about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import yaml

from roomsight import drawings
from roomsight.drawing_tasks import FALLBACK, with_protocol
from roomsight.errors import InputError
from roomsight.protocol_sets import dump_yaml
from roomsight.records.base import Record
from roomsight.records.building import FrozenTask, SampleQuestion, TaskStatus
from roomsight.records.llm import ModelChoice
from roomsight.records.parsing import DrawingTask, ProtocolSummary
from roomsight.store import Store

Origin = Literal["given", "settled", "plan", "revision", "fallback"]
_STAND_IN = "draft"
_COLOUR = re.compile(r"(\w+) \(#[0-9A-F]{6}\)|'color': '(\w+)'")
"""As a built-in prompt names one, or as a step does."""


class Gate(Record):
    name: str
    passed: bool | None
    """None where it could not be tried."""
    detail: str = ""


class Exhibit(Record):
    """One drawing and its reading. Paths are in the set's folder."""

    by: str
    """The image model, or the value that was painted."""
    question: str
    drawing: str | None = None
    overlay: str | None = None
    reading: str


class Attempt(Record):
    origin: Origin
    protocol: str = ""
    definition: str = ""
    prompt: str = ""
    """As it is put for the first sample."""
    rationale: str = ""
    gates: tuple[Gate, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()

    @property
    def fault(self) -> str:
        return "; ".join(f"{one.name}: {one.detail}" for one in self.gates if one.passed is False)


class Settled(Record):
    frozen: FrozenTask
    attempts: tuple[Attempt, ...] = ()


@dataclass(frozen=True)
class Candidate:
    """It has passed the parser's type check."""

    name: str
    definition: str
    summary: ProtocolSummary
    operators: tuple[str, ...]
    colours: tuple[str, ...]
    """Those that its reader looks for."""
    own_prompt: str
    """Empty where it keeps the wording of the protocol that it reuses."""

    @property
    def status(self) -> TaskStatus:
        return "built" if self.operators else "fallback" if self.name == FALLBACK else "reused"

    def task_for(self, sample: SampleQuestion, judge: ModelChoice | None = None) -> DrawingTask:
        task = with_protocol(sample.task, self.name, self.definition)
        return task.model_copy(update={"judge": judge})


def fields_in(store: Store, definition: str) -> dict[str, Any]:
    """Those of one protocol's YAML, which need not name it."""
    if not re.search(r"(?m)^name *:", definition) and not definition.lstrip().startswith("{"):
        definition = f"name: {_STAND_IN}\n{definition}"
    drawings.protocols(store, definition)  # The parser bounds its size, and names any fault.
    fields: dict[str, Any] = yaml.load(definition, yaml.BaseLoader)
    if "uses" not in fields and "pipeline" not in fields:
        raise InputError("a task's definition is one protocol, with `uses` or a `pipeline`")
    return fields


def candidate(store: Store, fields: Mapping[str, Any]) -> Candidate:
    """Raises `InputError` with the step and cause, if it does not type-check."""
    own_prompt = str(fields.get("prompt") or "")
    if fields.get("uses"):
        base = drawings.protocol(store, str(fields["uses"]))
        # Written out, so that a later release's wording cannot change a frozen set.
        usual = base.template.replace("{{", "{").replace("}}", "}")
        name, prompt = base.reader, own_prompt or usual
        own_prompt, reads = "" if prompt == usual else prompt, usual
    else:
        name = re.sub(r"\W+", "_", str(fields.get("name", "")), flags=re.ASCII).strip("_")[:60]
        if name.lower() in ("", _STAND_IN, *(one.name for one in drawings.protocols(store))):
            name = f"composed_{name}".removesuffix(_STAND_IN).strip("_")
        prompt, reads = own_prompt, str(fields.get("pipeline"))
    definition = dump_yaml({"name": name, **fields} | {"name": name, "prompt": prompt})
    summary = drawings.protocol(store, name, definition)
    steps = fields["pipeline"]["steps"] if "pipeline" in fields else ()
    colours = tuple(dict.fromkeys(a or b for a, b in _COLOUR.findall(reads)))
    operators = tuple(step["op"] for step in steps)
    return Candidate(name, definition, summary, operators, colours, own_prompt)
