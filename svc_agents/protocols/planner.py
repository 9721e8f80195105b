"""Asking a model how a task should be drawn. It is shown questions, and never an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, ValidationError

from roomsight import drawings, llm
from roomsight.drawing_tasks import FALLBACK
from roomsight.errors import InputError, describe_invalid
from roomsight.records.building import BenchmarkTask
from roomsight.records.llm import ChatMessage, ChatReply, MessagePart, ModelChoice
from roomsight.store import Store
from svc_agents.protocols.asking import ask, why_unusable
from svc_agents.protocols.candidates import Attempt
from svc_agents.protocols.checks import CODE, can_fall_back, fits, kinds_for
from svc_agents.protocols.readings import as_jpeg
from svc_agents.templating import render

_QUESTIONS, _PICTURES, _PICTURE_SIDE = 3, 8, 640


class PlannedStep(BaseModel):
    id: str
    op: str
    inputs: list[str] = []
    params: dict[str, JsonValue] = {}


class Plan(BaseModel):
    action: Literal["reuse", "compose", "fallback", "unsupported"]
    protocol: str
    reason: str
    prompt: str = ""
    steps: list[PlannedStep] = []
    painter: str = ""
    colors: list[str] = []
    rules: str = ""

    def fields(self) -> dict[str, Any]:
        """As a protocol's definition."""
        own: dict[str, Any] = {"prompt": self.prompt}
        if self.action == "reuse":
            own["uses"] = self.protocol or "(none)"
        elif self.action == "fallback":
            own |= {"uses": FALLBACK, "settings": self.rules and {"rules": self.rules}}
        elif not self.steps:
            raise InputError("a composed protocol needs `steps`")
        else:
            steps = [step.model_dump(exclude_defaults=True) for step in self.steps]
            colours = {"colors": self.colors} if self.colors else {}
            own["name"] = self.protocol
            own["pipeline"] = {"steps": steps, "output": self.steps[-1].id}
            own["painter"] = self.painter and {"name": self.painter, **colours}
        return {name: value for name, value in own.items() if value}


@dataclass(frozen=True)
class Planner:
    store: Store
    model: ModelChoice

    def plan(self, task: BenchmarkTask, earlier: Sequence[Attempt]) -> Plan | str:
        """A plan, or why the reply is none."""
        reply = self._ask(task, earlier, self._pictures(task))
        # Not every endpoint says beforehand that it takes no pictures.
        if reply.status in ("rejected", "too_long"):
            reply = self._ask(task, earlier, [])
        if not reply.ok:
            return f"the reply was {why_unusable(reply)}"
        try:
            return Plan.model_validate_json(reply.text)
        except ValidationError as error:
            return describe_invalid(error)

    def _ask(
        self, task: BenchmarkTask, earlier: Sequence[Attempt], pictures: Sequence[MessagePart]
    ) -> ChatReply:
        offered = [
            one
            for one in drawings.protocols(self.store)
            if fits(one, task) and one.name not in (CODE, FALLBACK)
        ]
        brief = render(
            "protocols/task",
            task=task,
            samples=[sample.task for sample in task.samples[:_QUESTIONS]],
            kinds=kinds_for(task),
            protocols=offered,
            can_fall_back=can_fall_back(task),
            earlier=earlier,
        )
        messages: list[ChatMessage] = [
            llm.system(render("protocols/planner", operators=drawings.operators(self.store))),
            llm.user(*pictures, brief),
        ]
        return ask(self.store, self.model, messages, Plan.model_json_schema())

    def _pictures(self, task: BenchmarkTask) -> list[MessagePart]:
        if "images" not in llm.describe_model(self.store, self.model).abilities:
            return []
        samples = task.samples[:_QUESTIONS]
        each = _PICTURES // len(samples)
        keys = dict.fromkeys(p.key for one in samples for p in islice(one.task.pictures, each))
        small = (as_jpeg(self.store.get(key), _PICTURE_SIDE) for key in keys)
        return [llm.image(picture) for picture in small if picture]
