"""A benchmark's item as a drawing task, and a reading of the drawing as its prediction."""

from roomsight import drawing_tasks, drawings
from roomsight.benchmarks.tasks import drawing_task, task_in
from roomsight.benchmarks.units import unit_named
from roomsight.drawing_tasks import with_protocol
from roomsight.records.evaluation import EvaluateSpec
from roomsight.records.llm import ImageReply, ModelChoice
from roomsight.records.parsing import DrawingPicture, DrawingTask, DrawnAnswer
from roomsight.records.scoring import BenchmarkItem, Prediction
from roomsight.store import Store
from svc_eval.running.questions import Question
from svc_eval.scoring.oracle import point_inside


def task_of(spec: EvaluateSpec, item: BenchmarkItem) -> DrawingTask | None:
    """None if no protocol fits, or the frozen set has none for it."""
    layout = spec.benchmark.layout
    if spec.protocol_set is None:
        task = drawing_task(item, layout)
    elif (frozen := task_in(spec.protocol_set, item)) and frozen.definition:
        task = drawing_task(item, layout, frozen.protocol)
        task = task and with_protocol(task, frozen.protocol, frozen.definition)
    else:
        return None
    return task and task.model_copy(update={"judge": spec.judge})


def why_no_task(spec: EvaluateSpec, item: BenchmarkItem) -> str:
    if spec.protocol_set is None:
        return "no drawing protocol fits this kind of answer"
    if frozen := task_in(spec.protocol_set, item):
        return f"the protocol set disables the task ({frozen.reason or frozen.status})"
    return "the protocol set has no task for it"


def shown_for(item: BenchmarkItem, task: DrawingTask) -> tuple[str, ...]:
    return drawing_tasks.shown_for(task)


def ask(store: Store, model: ModelChoice, question: Question, task: DrawingTask) -> ImageReply:
    return drawings.draw(store, model, task, question.prompt)


def paint(store: Store, item: BenchmarkItem, task: DrawingTask) -> bytes:
    """The item's answer, as the protocol's painter draws it."""
    is_in_source = item.target_image == task.source
    points = item.points
    if item.form == "points" and item.metric in ("point_in_box", "point_in_polygon"):
        points = tuple(filter(None, [point_inside(item)]))
    truth = drawings.truth_for(
        task,
        item.answer_text,
        points=points if is_in_source else (),
        mask=DrawingPicture(key=item.mask) if item.mask and is_in_source else None,
        unit=item.unit,
    )
    if item.form == "choice":
        truth = truth.model_copy(update={"label": item.answer})
    return drawings.paint(task, truth, store)


def prediction_of(drawn: DrawnAnswer) -> Prediction:
    if drawn.label is not None:
        return Prediction(label=drawn.label)
    if drawn.boolean is not None:
        return Prediction(label="yes" if drawn.boolean else "no")
    return Prediction(
        number=drawn.value if drawn.count is None else drawn.count,
        unit=unit_named(drawn.unit) if drawn.unit else None,
        points=tuple((point.x, point.y) for point in drawn.points),
        mask=drawn.mask or None,
    )
