"""Answers by drawing: typed calls to the parser service, for other services."""

import io

from roomsight import llm, peers
from roomsight.drawing_tasks import (
    AnswerForm,
    item_task,
    item_truth,
    plain_question,
    shown_for,
    task_for,
    truth_for,
)
from roomsight.records.llm import ImageReply, ModelChoice
from roomsight.records.parsing import (
    DrawingCase,
    DrawingPicture,
    DrawingPrompt,
    DrawingTask,
    DrawingTruth,
    OperatorSummary,
    ParsedDrawing,
    ProtocolSummary,
)
from roomsight.store import Store
from roomsight.v1 import parser_pb2 as pb
from roomsight.wire import from_message, to_message

__all__ = [
    "AnswerForm",
    "draw",
    "item_task",
    "item_truth",
    "operators",
    "paint",
    "parse",
    "plain_question",
    "prompt",
    "protocol",
    "protocols",
    "task_for",
    "truth_for",
]


def prompt(task: DrawingTask, store: Store) -> DrawingPrompt:
    """Raises `InputError` if the protocol is unknown, or does not suit the task."""
    choices = tuple(
        choice.model_copy(update={"picture": choice.picture and DrawingPicture()})
        for choice in task.choices
    )
    pictures = (DrawingPicture(),) * len(task.pictures)
    bare = task.model_copy(update={"pictures": pictures, "choices": choices})
    request = pb.PromptRequest(task=to_message(bare, pb.DrawingTask))
    return from_message(peers.call("parser", "Prompt", request, store).prompt, DrawingPrompt)


def draw(store: Store, model: ModelChoice, task: DrawingTask, prompt: str) -> ImageReply:
    """An image model's answer, in the shape of the picture that it is to draw on."""
    size = None
    if task.source:
        from PIL import Image

        size = Image.open(io.BytesIO(store.get(task.pictures[task.source].key))).size
    return llm.edit_image(store, model, prompt, shown_for(task), size=size)


def paint(
    task: DrawingTask, truth: DrawingTruth, store: Store, degrade_seed: int | None = None
) -> bytes:
    """The ideal answer as a PNG; with a seed, spoilt as generators spoil it."""
    request = pb.PaintRequest(
        task=to_message(task, pb.DrawingTask),
        truth=to_message(truth, pb.DrawingTruth),
        degrade_seed=degrade_seed,
    )
    picture: bytes = peers.call("parser", "Paint", request, store).picture
    return picture


def parse(task: DrawingTask, answer: bytes, store: Store, overlay: bool = False) -> ParsedDrawing:
    """A fault in the task or the picture is the result's status, and raises nothing."""
    case = DrawingCase(task=task, answer=DrawingPicture(data=answer))
    request = pb.ParseRequest(drawing=to_message(case, pb.DrawingCase), overlay=overlay)
    return from_message(peers.call("parser", "Parse", request, store).parsed, ParsedDrawing)


def protocols(store: Store, definition: str = "") -> list[ProtocolSummary]:
    """Those installed, or those in the text of a YAML file."""
    request = pb.ListProtocolsRequest(definition=definition)
    found = peers.call("parser", "ListProtocols", request, store).protocols
    return [from_message(one, ProtocolSummary) for one in found]


def protocol(store: Store, name: str = "", definition: str = "") -> ProtocolSummary:
    """Raises `InputError` with the step and cause if a definition does not type-check."""
    request = pb.GetProtocolRequest(name=name, definition=definition)
    found = peers.call("parser", "GetProtocol", request, store).protocol
    return from_message(found, ProtocolSummary)


def operators(store: Store) -> list[OperatorSummary]:
    found = peers.call("parser", "ListOperators", pb.ListOperatorsRequest(), store).operators
    return [from_message(one, OperatorSummary) for one in found]
