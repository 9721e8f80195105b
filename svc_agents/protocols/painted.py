"""The gates that need no image model: known values are painted, and must be read back."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from PIL import Image

from roomsight import drawings
from roomsight.errors import InputError
from roomsight.records.building import BenchmarkTask, SampleQuestion
from roomsight.records.llm import ModelChoice
from roomsight.records.parsing import (
    DrawingPicture,
    DrawingPoint,
    DrawingTask,
    DrawingTruth,
    DrawnAnswer,
    DrawnKind,
)
from roomsight.store import Store
from svc_agents.protocols.candidates import Candidate, Exhibit, Gate
from svc_agents.protocols.readings import agree, in_words, keep, told

LEAST_READ_BACK = 0.95
_MOST_PAINTED, _MISSES_TOLD, _SHOWN = 24, 4, 2
_SPANS = ((0.15, 0.2, 0.45, 0.6), (0.55, 0.45, 0.85, 0.8))
Known = tuple[DrawingTruth, DrawnAnswer]


@dataclass
class Painted:
    """The values are made up, and every option is among them, so no evidence tells an answer."""

    store: Store
    files: Store
    candidate: Candidate
    judge: ModelChoice | None
    exhibits: list[Exhibit] = field(default_factory=list)

    def untouched(self, task: BenchmarkTask) -> Gate:
        name = "untouched source"
        if "judge" in self.candidate.summary.needs and not self.judge:
            return Gate(name=name, passed=None, detail="no judge was named")
        for sample in task.samples:
            asked = self.candidate.task_for(sample, self.judge)
            source = self.store.get(asked.pictures[asked.source].key)
            parsed = drawings.parse(asked, source, self.store)
            if parsed.status != "noncompliant":
                detail = f"with nothing drawn, it gave {told(parsed, asked)}"
                return Gate(name=name, passed=False, detail=detail)
        return Gate(name=name, passed=True, detail=f"{len(task.samples)} read as no answer")

    def read_back(self, task: BenchmarkTask) -> Gate:
        name, summary = "painted answers", self.candidate.summary
        if {"judge", "clip"} & set(summary.needs):
            detail = "a model reads its meaning, which no painter can draw"
            return Gate(name=name, passed=None, detail=detail)
        if not summary.painter:
            return Gate(name=name, passed=False, detail="it names no painter to check it by")
        results: list[tuple[str, str, bool]] = []
        for sample in task.samples:
            asked = self.candidate.task_for(sample)
            results += [self._try(asked, *known) for known in self._known(task, sample)]
            misses = [f"{value} {outcome}" for value, outcome, is_same in results if not is_same]
            if len(results) >= _MOST_PAINTED or len(misses) >= _MISSES_TOLD:
                break
        if not results:
            return Gate(name=name, passed=None, detail="its questions offer no values to paint")
        outcomes = {outcome for _, outcome, _ in results}
        if len(outcomes) == 1 and misses and len(misses) < len(results):
            detail = f"it always reads the same value: every one {outcomes.pop()}"
            return Gate(name=name, passed=False, detail=detail)
        right = len(results) - len(misses)
        named = list(dict.fromkeys(misses))[:_MISSES_TOLD]
        detail = "; ".join([f"{right} of {len(results)} were read back", *named])
        return Gate(name=name, passed=right >= LEAST_READ_BACK * len(results), detail=detail)

    def _try(
        self, task: DrawingTask, truth: DrawingTruth, wanted: DrawnAnswer
    ) -> tuple[str, str, bool]:
        value = in_words(wanted, task)
        try:
            drawing = drawings.paint(task, truth, self.store)
        except InputError as error:
            return value, f"cannot be painted ({error})", False
        parsed = drawings.parse(task, drawing, self.store, overlay=len(self.exhibits) < _SHOWN)
        is_same = parsed.prediction is not None and agree(parsed.prediction, wanted)
        if len(self.exhibits) < _SHOWN + (not is_same):
            exhibit = Exhibit(
                by=f"painted as {value}",
                question=task.question,
                drawing=keep(self.files, drawing),
                overlay=keep(self.files, parsed.overlay),
                reading=told(parsed, task),
            )
            self.exhibits.append(exhibit)
        return value, f"was read as {told(parsed, task)}", is_same

    def _known(self, task: BenchmarkTask, sample: SampleQuestion) -> Iterator[Known]:
        asked, kind = sample.task, self.candidate.summary.kind
        if kind == "label" or (asked.choices and task.form != "count"):
            for choice in asked.choices:
                truth = drawings.truth_for(asked, choice.text or choice.label)
                label = {"label": choice.label}
                yield truth.model_copy(update=label), DrawnAnswer(kind=kind, label=choice.label)
        elif kind == "boolean":
            for holds in (True, False):
                yield DrawingTruth(boolean=holds), DrawnAnswer(kind=kind, boolean=holds)
        elif kind == "count":
            for count in (0 if task.settled == "choice_count_board" else 1, 3, 7):
                yield DrawingTruth(count=count), DrawnAnswer(kind=kind, count=count)
        elif kind == "measure":
            for value in (1.5, 37):
                truth = DrawingTruth(value=value, unit=sample.unit)
                yield truth, DrawnAnswer(kind=kind, value=value, unit=sample.unit)
        else:
            yield from (_place(asked, kind, span) for span in _SPANS)


def _place(task: DrawingTask, kind: DrawnKind, span: tuple[float, ...]) -> Known:
    first, last = DrawingPoint(x=span[0], y=span[1]), DrawingPoint(x=span[2], y=span[3])
    if kind == "mask":
        mask, file = Image.new("L", (200, 200)), io.BytesIO()
        left, top, right, bottom = (round(200 * edge) for edge in span)
        mask.paste(255, (left, top, right, bottom))
        mask.save(file, "PNG")
        truth = DrawingTruth(mask=DrawingPicture(data=file.getvalue()))
        return truth, DrawnAnswer(kind=kind, mask=file.getvalue())
    points: tuple[DrawingPoint, ...] = (first,) if kind == "points" else (first, last)
    if kind == "path":
        start = task.points[0] if task.points else last
        points = (start, max(points, key=lambda end: math.hypot(end.x - start.x, end.y - start.y)))
    return DrawingTruth(points=points), DrawnAnswer(kind=kind, points=points)
