"""One task's way: a plan, one revision, the fallback, and else it is disabled."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from roomsight import drawings
from roomsight.drawing_tasks import FALLBACK
from roomsight.errors import InputError
from roomsight.protocol_sets import dump_yaml
from roomsight.records.building import BenchmarkTask, FrozenTask, TaskStatus
from roomsight.records.llm import ModelChoice
from roomsight.store import Store
from svc_agents.protocols import checks, trial
from svc_agents.protocols.candidates import (
    Attempt,
    Candidate,
    Gate,
    Origin,
    Settled,
    candidate,
    fields_in,
)
from svc_agents.protocols.painted import Painted
from svc_agents.protocols.planner import Planner

_BOX = {
    "name": "box_outline",
    "prompt": "{question}\nAnswer by drawing one tight, pure red (#FF0000) box round it. Change "
    "nothing else, and keep the picture's framing.",
    "pipeline": {
        "steps": [
            {"id": "drawn", "op": "load_generated"},
            {"id": "red", "op": "added_color_mask", "params": {"color": "red"}},
            {"id": "shape", "op": "select_shape", "inputs": ["red"]},
            {"id": "edges", "op": "component_bbox", "inputs": ["shape"]},
            {"id": "box", "op": "normalize_bbox", "inputs": ["edges", "drawn"]},
        ],
        "output": "box",
    },
    "painter": {"name": "outline", "colors": ["red"]},
}
_MOST_REASON_CHARS = 1000


@dataclass
class Settling:
    """`files` takes the trials' pictures."""

    store: Store
    files: Store
    task: BenchmarkTask
    planner: ModelChoice | None
    image_model: ModelChoice | None
    judge: ModelChoice | None
    attempts: list[Attempt] = field(default_factory=list)

    def settle(self) -> Settled:
        task = self.task
        if not task.samples:
            return self._ended("unsupported", "no drawing can give an answer of this form")
        for origin, fields, why in self._with_no_model():
            if accepted := self._try(origin, fields, why):
                return accepted
        is_settled = bool(task.settled) or task.form == "box"
        if not self.planner and not is_settled:
            reason = "a model must plan how this is drawn: add --model, or --start"
            return self._ended("needs_model", reason)
        origins: tuple[Origin, ...] = ("revision",) if is_settled else ("plan", "revision")
        for origin in origins if self.planner else ():
            if ended := self._ask_for(origin):
                return ended
        why = "no fixed reader passed, so a vision model reads it"
        if checks.can_fall_back(task) and (
            accepted := self._try("fallback", {"uses": FALLBACK}, why)
        ):
            return accepted
        return self._ended("failed", "no protocol passed")

    def _with_no_model(self) -> Iterator[tuple[Origin, Mapping[str, Any], str]]:
        task = self.task
        if task.given:
            try:
                yield "given", fields_in(self.store, task.given), "it was given with --start"
            except InputError as error:
                self._reject("given", "types", str(error), task.given)
        if task.settled:
            yield "settled", {"uses": task.settled}, "its answer's form or its benchmark settles it"
        elif task.form == "box":
            yield "settled", _BOX, "its answer's form settles it"

    def _ask_for(self, origin: Origin) -> Settled | None:
        assert self.planner
        plan = Planner(self.store, self.planner).plan(self.task, self.attempts)
        if isinstance(plan, str):
            self._reject(origin, "plan", plan)
            return None
        why = plan.reason.strip()[:300]
        if plan.action == "unsupported":
            return self._ended("unsupported", why or "the planner finds no drawing for it")
        try:
            fields = plan.fields()
        except InputError as error:
            self._reject(origin, "types", str(error))
            return None
        return self._try(origin, fields, why)

    def _try(self, origin: Origin, fields: Mapping[str, Any], why: str) -> Settled | None:
        if leak := checks.leak_in(fields):
            self._reject(origin, "prompt", leak, dump_yaml(dict(fields)))
            return None
        try:
            found = candidate(self.store, fields)
            prompts = [
                drawings.prompt(found.task_for(one), self.store) for one in self.task.samples
            ]
        except InputError as error:
            self._reject(origin, "types", str(error), dump_yaml(dict(fields)))
            return None
        attempt = Attempt(
            origin=origin,
            protocol=found.name,
            definition=found.definition,
            prompt=prompts[0].prompt,
            rationale=why,
        )
        # Drawings are paid for, so the same protocol is not tried twice.
        same = next((one for one in self.attempts if one.definition == found.definition), None)
        evidence = {"gates": same.gates} if same else self._validate(found)
        self.attempts.append(attempt := attempt.model_copy(update=evidence))
        if attempt.fault:
            return None
        untried = [one.detail for one in attempt.gates if one.name == trial.NAME]
        reason = ". ".join(
            [why.rstrip("."), *(f"No real drawing was read: {one}" for one in untried)]
        )
        chosen = {"protocol": found.name, "definition": found.definition}
        return self._ended(found.status, reason, reader_hash=found.summary.hash, **chosen)

    def _validate(self, found: Candidate) -> dict[str, Any]:
        """Each stage costs more than the last, and is reached only if that passed."""
        gates = list(checks.check(found, self.task))
        painted = Painted(self.store, self.files, found, self.judge)
        if _all_pass(gates):
            gates += [painted.read_back(self.task), painted.untouched(self.task)]
        exhibits = painted.exhibits
        if _all_pass(gates):
            real = trial.Trial(self.store, self.files, found, self.image_model, self.judge)
            more, drawn = real.run(self.task)
            gates, exhibits = gates + more, drawn + exhibits
        return {"gates": tuple(gates), "exhibits": tuple(exhibits)}

    def _reject(self, origin: Origin, gate: str, fault: str, definition: str = "") -> None:
        failed = Gate(name=gate, passed=False, detail=fault[:_MOST_REASON_CHARS])
        self.attempts.append(Attempt(origin=origin, definition=definition, gates=(failed,)))

    def _ended(self, status: TaskStatus, reason: str, **chosen: str) -> Settled:
        faults = dict.fromkeys(one.fault[:_MOST_REASON_CHARS] for one in self.attempts if one.fault)
        frozen = FrozenTask(
            task=self.task.name,
            family=self.task.family,
            form=self.task.form,
            metric=self.task.metric,
            status=status,
            reason=". ".join([reason.rstrip("."), *(f"Rejected for {one}" for one in faults)]),
            **chosen,
        )
        return Settled(frozen=frozen, attempts=tuple(self.attempts))


def _all_pass(gates: list[Gate]) -> bool:
    return all(gate.passed is not False for gate in gates)
