"""Source, instruction and ideal drawing, for training a model that answers by editing a picture."""

from roomsight.client.protocol_problems import with_the_view
from roomsight.drawing_tasks import item_task, item_truth
from roomsight.exporting.example import Example
from roomsight.exporting.export import Export
from roomsight.exporting.format import LOAD_WITH_DATASETS, Format
from roomsight.exporting.writers import ABOUT, IMAGE, IMAGES, TEXT, Tables
from roomsight.records.parsing import DrawingTask, DrawingTruth
from roomsight.store.base import checked_key
from roomsight.v1 import parser_pb2 as pb
from roomsight.wire import to_message

_SINGLE = ABOUT | {
    "protocol": TEXT,
    "answer": TEXT,
    "input_image": IMAGE,
    "edit_prompt": TEXT,
    "edited_image": IMAGE,
}
_CONFIGS = {"single": _SINGLE, "several": _SINGLE | {"images": IMAGES}}
_ALWAYS_TRUE = (
    "agentic_point_marker", "trajectory", "direction_grid", "label_code", "state_similarity",
    "choice_count_board",
)  # fmt: skip


def _write(export: Export) -> str:
    with Tables(export, _CONFIGS) as tables:
        for example in export.examples(lambda example: _unfit(export, example)):
            problem = _problem(export, example)
            assert problem is not None
            task, truth = to_message(problem[0], pb.DrawingTask), problem[1]
            asked = export.ask_parser("Prompt", pb.PromptRequest(task=task)).prompt
            request = pb.PaintRequest(task=task, truth=to_message(truth, pb.DrawingTruth))
            drawing = export.ask_parser("Paint", request).picture
            # An option that is the next view would only have to be copied.
            shown = example.images if asked.protocol == "state_similarity" else example.pictures
            row = example.about() | {
                "protocol": asked.protocol,
                "answer": example.item.answer,
                "input_image": tables.image(example.images[asked.source]),
                "edit_prompt": asked.prompt,
                "edited_image": tables.inline(drawing, "drawing.png"),
                "images": [tables.image(path) for path in shown if len(shown) > 1],
            }
            tables.add("several" if len(shown) > 1 else "single", example.split, row)
    return LOAD_WITH_DATASETS


def _problem(export: Export, example: Example) -> tuple[DrawingTask, DrawingTruth] | None:
    def load(path: str) -> bytes:
        return export.media.read(example.dataset.path / checked_key(path))

    if (task := item_task(example.item, load)) is None:
        return None
    truth = item_truth(example.item, task, load)
    return task, with_the_view(truth, example.item, task, example.dataset, load)


def _unfit(export: Export, example: Example) -> str | None:
    """A painter makes up places that it is not given. That tests a reader, but would mistrain."""
    if (problem := _problem(export, example)) is None:
        return "no drawing protocol fits the answer"
    task, truth = problem
    is_true = {
        "instance_marker_count": len(truth.points) == truth.count,
        "dense_depth_ab": truth.depth is not None,
        "binary_color_presence": len(truth.regions) == 2,
        "region_mask": truth.mask is not None,
    }.get(task.protocol, task.protocol in _ALWAYS_TRUE)
    return None if is_true else f"the item does not say where to draw for {task.protocol}"


FORMAT = Format(
    name="image-edit",
    write=_write,
    about="Each row is an `input_image`, the `edit_prompt` that `roomsight evaluate --mode visual` "
    "gives, and the ideal `edited_image`. The config `single` has the questions on one picture. "
    "Its columns have the names that diffusers' InstructPix2Pix script expects. "
    "The questions of `several` cannot be answered without all their `images`. "
    "Do not flip or crop in training: answers are about left and right, and some are in corners.",
    takes=frozenset(),
)
