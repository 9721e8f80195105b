"""Q-Spatial Bench (Liao et al., 2024), with its authors' system prompt."""

from roomsight.benchmarks.layout import Entry, Layout, columns
from roomsight.benchmarks.units import unit_named
from roomsight.records.scoring import BenchmarkItem

_SYSTEM = (
    "You will be provided with a question and a 2D image. The question involves measuring the "
    "precise distance in 3D space through a 2D image. You will answer the question by providing a "
    "numeric answer consisting of a scalar and a distance unit in the format of "
    '"""\\scalar{scalar} \\distance_unit{distance unit}""" at the end of your response.'
)


def _item(entry: Entry) -> BenchmarkItem:
    unit, paths = unit_named(entry.text("answer_unit")), entry.pictures("image_path")
    if unit is None or entry.number("answer_value") <= 0:
        raise entry.fault("'answer_value' and 'answer_unit' should be a length, such as 40 and cm")
    return BenchmarkItem(
        id=entry.id,
        family=entry.text("question_type").strip(),
        scene="".join(paths[:1]),
        question=entry.text("question"),
        prompt=f"Question: {entry.text('question')}\nLet's think step by step.",
        system=_SYSTEM,
        form="measure",
        answer=entry.text("answer_value").strip(),
        unit=unit,
        metric="qspatial_ratio",
        images=entry.pictures("image") or paths,
    )


LAYOUT = Layout(
    name="q-spatial",
    signatures=["answer_value answer_unit"],
    columns=columns(
        "id question answer_value answer_unit question_type image_path image",
        decimals="answer_value",
    ),
    item=_item,
    rule="q-spatial",
    picture_columns=["image"],
    files=["*plus*"],
    hub_ids=["andrewliao11/Q-Spatial-Bench"],
)
