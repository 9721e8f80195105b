"""A vision model's answers, put in place of geometry's for a training comparison."""

from dataclasses import dataclass
from pathlib import Path

from roomsight.benchmarks.layout import as_text, columns, points_in
from roomsight.benchmarks.rows import as_id, column_names, stream_rows
from roomsight.errors import InputError
from roomsight.improving.answers import spelled
from roomsight.records.item import Item, Target
from roomsight.records.scoring import PLACE_FORMS, BenchmarkItem

_FILE = "labels.jsonl"
_COLUMNS = columns("id question answer model", "id")
_NUMBERS = ("count", "measure")


@dataclass(frozen=True, slots=True)
class Label:
    file: Path
    place: str
    model: str
    answer: str | None
    """In the dataset's own form. None where the model's reply could not be read."""
    question: str
    """Empty if the file does not say."""

    def check(self, item: Item) -> None:
        """Two datasets can share an id, and word its question differently."""
        if self.question and self.question.split() != item.question.split():
            raise InputError(
                f"{self.place}: answers another question than this dataset's {item.id}; "
                "give the dataset that was labelled"
            )


def read_labels(path: Path) -> dict[str, Label]:
    """By item id. `path` is the file that `roomsight label` writes, or its folder."""
    path = path / _FILE if path.is_dir() else path
    labels: dict[str, Label] = {}
    for row in stream_rows(path, _COLUMNS):
        name, answer = as_id(row.cells["id"], row.place), row.cells.get("answer")
        if "model" not in row.cells:
            raise InputError(f"{row.place}: has no 'model'; give a file from `roomsight label`")
        text = None if answer is None else as_text(answer).strip()
        question = as_text(row.cells.get("question", ""))
        label = Label(path, row.place, as_text(row.cells["model"]).strip(), text, question)
        if labels.setdefault(name, label).answer != text:
            raise InputError(f"{row.place}: {name[:80]!r} has another answer in an earlier row")
    if not any(label.answer for label in labels.values()):
        cause = "holds no answers" if "answer" in column_names(path) else "has no 'answer'"
        raise InputError(f"{path}: {cause}; give a file from `roomsight label`")
    return labels


def relabelled(item: Item, asked: BenchmarkItem, label: Label) -> Item:
    """The item with the model's answer, and nothing left of geometry's."""
    label.check(item)
    answer, target = label.answer or "", None
    if item.options:
        known = dict(zip(asked.labels, item.options, strict=True))
        known |= {option: option for option in item.options}
        if answer not in known:
            raise InputError(f"{label.place}: {answer[:40]!r} is not an option of {item.id}")
        answer = known[answer]
    elif asked.form in PLACE_FORMS:
        points = points_in(answer)
        if not points or not all(0 <= share <= 1 for point in points for share in point):
            raise InputError(f"{label.place}: the answer to {item.id} should be points from 0 to 1")
        answer = spelled(points, item.answer)  # Only that spelling is put into another scale.
        view = item.views[asked.target_image]
        target = Target(kind="path" if asked.form == "path" else "points", view=view, points=points)
    elif asked.form in _NUMBERS and not answer.removeprefix("-").replace(".", "", 1).isdecimal():
        raise InputError(f"{label.place}: the answer to {item.id} should be a number")
    wiped = {"rationale": "", "evidence": (), "objects": ()}
    return item.model_copy(update={"answer": answer, "target": target, **wiped})
