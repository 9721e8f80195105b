"""An `LMUData` folder for VLMEvalKit: of each split, a TSV of choices and one of open questions."""

import csv
import json
import re
from string import ascii_uppercase

from roomsight.exporting.example import Example
from roomsight.exporting.export import Export
from roomsight.exporting.format import Format
from roomsight.exporting.writers import Files, bundle

_COLUMNS = ("index", "id", "scene", "category", "question", "answer", "image_path")
_MISSING_TO_PANDAS = {"None", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "<NA>"}
_FORMULA = re.compile(r"[=+@]|-(?![\d.]+$)")


def _write(export: Export) -> str:
    with Files(export) as files:
        for index, example in enumerate(export.examples()):
            # VLMEvalKit tells the two kinds by this word in the name.
            name = f"roomsight_{example.split}_{'choice' if example.item.options else 'openended'}"
            row = _row(export, example, index)
            is_new = f"{name}.tsv" not in files.opened
            letters = ascii_uppercase[: export.most_options] if example.item.options else ""
            table = csv.DictWriter(
                files[f"{name}.tsv"], [*_COLUMNS, *letters], delimiter="\t", lineterminator="\n"
            )
            if is_new:
                table.writeheader()
            table.writerow(row)
            files.add_json("truths.jsonl", {"index": index, "truth": export.truth(example)})
    bundle(export, "score_predictions.py", "scoring.py")
    last = f"roomsight_{export.splits[-1]}_"
    names = sorted(name.removesuffix(".tsv") for name in files.opened if name.startswith(last))
    return (
        f'LMUData="$PWD" python ~/VLMEvalKit/run.py --data {" ".join(names)} \\\n'
        "  --model Qwen2.5-VL-3B-Instruct --mode infer --work-dir ../results\n"
        "python score_predictions.py ../results/Qwen2.5-VL-3B-Instruct"
    )


def _row(export: Export, example: Example, index: int) -> dict[str, object]:
    asked = example.turn.asked
    question = asked.question if asked.options else asked.prompt
    if count := len(example.turn.option_images):
        question += f" The last {count} pictures are option pictures 1 to {count}."
    answer = asked.answer if asked.options else example.turn.reply
    return {
        "index": index,
        "id": _kept(example.id),
        "scene": _kept(example.house.name),
        "category": _kept(example.item.family),
        "question": _kept(question),
        "answer": _kept(answer),
        "image_path": json.dumps([export.file(path) for path in example.pictures]),
        **dict(zip(asked.labels, map(_kept, asked.options), strict=True)),
    }


def _kept(text: str) -> str:
    """After a space, `None` is no empty cell to pandas, and `=1` no formula to a spreadsheet."""
    return f" {text}" if text in _MISSING_TO_PANDAS or _FORMULA.match(text) else text


FORMAT = Format(
    name="vlmevalkit",
    write=_write,
    about="This is an `LMUData` folder, and its paths start from here. VLMEvalKit can score the "
    "`choice` files itself, but no `openended` file that it does not know. `score_predictions.py` "
    "scores both with Roomsight's metrics, and needs no Roomsight.",
    takes=frozenset({"points"}),
)
