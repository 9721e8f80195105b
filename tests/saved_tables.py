"""A small table of each kind that users bring, its reader, and ways to save it."""

import csv
import io

import pytest
from openpyxl import Workbook

from roomsight.benchmarks import open_benchmark
from roomsight.benchmarks.replies import read_replies
from roomsight.reading.questions import read_exemplars
from roomsight.reading.splits import read_splits
from svc_llm.settings import named_models
from svc_sim.assets.libraries.glb import read_catalogue
from svc_sim.assets.libraries.soup import Offer


def read_models(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROOMSIGHT_MODELS", str(path))
        return named_models()


def read_offers(path):
    (path.parent / "chaise é.glb").touch()
    return [
        (one.author, one.category, one.size)
        for one in read_catalogue(path)
        if isinstance(one, Offer)
    ]


TABLES = {
    "exemplars": (
        read_exemplars,
        ["id", "question", "answer", "count"],
        [7, "How far is the café table, in meters; roughly?", 2.5, 1000],
        [8, 'Two "lines"\nof text', "left", None],
    ),
    "replies": (
        lambda path: list(read_replies(path)),
        ["id", "reply"],
        *([1, 2.5], [2, 1.125], [3, "B, then\nC"], [4, None], [5, 0]),
    ),
    "benchmark": (
        lambda path: list(open_benchmark(path).items()),
        ["id", "question_type", "question", "ground_truth"],
        [1, "object_abs_distance", "How far?", 1.5],
    ),
    "catalogue": (
        read_offers,
        ["file", "category", "author", "licence", "depth", "width", "height"],
        ["chaise é.glb", "chair", "Our lab", "CC0", 0.5, 0.455, 1.125],
    ),
    "splits": (read_splits, ["scene", "split"], [12, "train"], ["b", "test"]),
    "models": (
        read_models,
        ["name", "url", "timeout", "price_input", "abilities"],
        ["eye", "http://127.0.0.1:1/v1", 2.5, 0.25, "chat, images"],
    ),
}


def save_text(path, rows, delimiter=",", encoding="utf-8", decimal="."):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [str(cell).replace(".", decimal) if type(cell) is float else cell for cell in row]
        for row in rows
    )
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def save_book(path, *tables, hidden=()):
    book = Workbook()
    for number, rows in enumerate(tables):
        sheet = book.create_sheet(f"part {number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
