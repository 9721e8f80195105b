"""ProVisE's gates, on a few drawings by a real image model. Being right is not among them."""

from collections.abc import Sequence
from dataclasses import dataclass

from roomsight import drawings
from roomsight.records.building import BenchmarkTask, SampleQuestion
from roomsight.records.llm import ModelChoice
from roomsight.records.parsing import ParsedDrawing
from roomsight.store import Store
from svc_agents.protocols.asking import check_heard, why_unusable
from svc_agents.protocols.candidates import Candidate, Exhibit, Gate
from svc_agents.protocols.readings import agree, as_jpeg, keep, told
from svc_agents.roles import ModelAwayError

DRAWINGS = 3
LEAST_SHARE = 0.66
NAME = "real drawings"


@dataclass(frozen=True)
class _Drawn:
    exhibit: Exhibit
    first: ParsedDrawing | None = None
    second: ParsedDrawing | None = None


@dataclass(frozen=True)
class Trial:
    store: Store
    files: Store
    candidate: Candidate
    image_model: ModelChoice | None
    judge: ModelChoice | None

    def run(self, task: BenchmarkTask) -> tuple[list[Gate], list[Exhibit]]:
        is_judged = "judge" in self.candidate.summary.needs
        if not self.image_model or (is_judged and not self.judge):
            lacking = "judge" if self.image_model else "image model"
            return [Gate(name=NAME, passed=None, detail=f"no {lacking} was named")], []
        drawn = [self._draw(self.image_model, sample) for sample in task.samples[:DRAWINGS]]
        made = [one for one in drawn if one.first and one.first.status != "generation_failure"]
        gates = [_gate("generation", drawn, made)]
        if gates[0].passed:
            read = [one for one in made if one.first and one.first.status in ("ok", "noncompliant")]
            valid = [one for one in made if one.first and one.first.prediction]
            gates += [
                _gate("reading", made, read),
                _gate("agreement", made, [one for one in made if _is_stable(one)]),
                _gate("scorable", valid, [one for one in valid if _is_scorable(one, task)], 1)
                if valid
                else Gate(name=NAME, passed=None, detail="the image model drew no answer"),
                *([_gate("spatial evidence", made, valid)] if is_judged else []),
            ]
        return gates, [one.exhibit for one in drawn]

    def _draw(self, model: ModelChoice, sample: SampleQuestion) -> _Drawn:
        task = self.candidate.task_for(sample, self.judge)
        reply = drawings.draw(self.store, model, task, drawings.prompt(task, self.store).prompt)
        check_heard(model, reply)
        if not reply.image:
            return _Drawn(
                Exhibit(by=model.name, question=task.question, reading=why_unusable(reply))
            )
        first = drawings.parse(task, reply.image, self.store, overlay=True)
        # The same bytes would only get the same cached reading.
        second = drawings.parse(task, as_jpeg(reply.image) or reply.image, self.store)
        if first.passing or second.passing:
            raise ModelAwayError(first.reason if first.passing else second.reason)
        readings = dict.fromkeys(told(one, task) for one in (first, second))
        exhibit = Exhibit(
            by=model.name,
            question=task.question,
            drawing=keep(self.files, reply.image),
            overlay=keep(self.files, first.overlay),
            reading=", then ".join(readings),
        )
        return _Drawn(exhibit, first, second)


def _gate(
    name: str, tried: Sequence[_Drawn], good: Sequence[_Drawn], least: float = LEAST_SHARE
) -> Gate:
    faults = dict.fromkeys(one.exhibit.reading for one in tried if one not in good)
    detail = "; ".join([f"{len(good)} of {len(tried)}", *faults])
    return Gate(name=name, passed=len(good) >= least * len(tried), detail=detail)


def _is_stable(drawn: _Drawn) -> bool:
    assert drawn.first and drawn.second
    first, second = drawn.first.prediction, drawn.second.prediction
    return agree(first, second) if first and second else drawn.first.status == drawn.second.status


def _is_scorable(drawn: _Drawn, task: BenchmarkTask) -> bool:
    """A judge answers in words, which for these forms must hold a number."""
    assert drawn.first and drawn.first.prediction
    said = drawn.first.prediction.label
    return task.form not in ("count", "measure") or said is None or any(map(str.isdigit, said))
