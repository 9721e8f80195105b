"""Scores VLMEvalKit's prediction files for the questions in this folder, out of 100.

Usage: python score_predictions.py FOLDER, which holds one model's results. The last run counts.
"""

import json
import re
import runpy
import sys
from pathlib import Path

_FOLDER = Path(__file__).resolve().parent
_PREDICTIONS = re.compile(r".*_roomsight_[a-z]+_(choice|openended)\.(xlsx|tsv)")


def main(results: Path) -> None:
    import pandas

    scoring = runpy.run_path(str(_FOLDER / "scoring.py"))
    with (_FOLDER / "truths.jsonl").open() as lines:
        truths = {row["index"]: row["truth"] for row in map(json.loads, lines)}
    scores = {}
    for path in sorted(one for one in results.rglob("*") if _PREDICTIONS.fullmatch(one.name)):
        if path.suffix == ".xlsx":
            table = pandas.read_excel(path, dtype=str, keep_default_na=False)
        else:
            table = pandas.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
        for row in table.to_dict("records"):
            asked = json.loads(truth := truths.get(int(row["index"]), "{}"))
            if asked.get("id") != row["id"].strip():
                sys.exit(f"{path}: question {row['index']} is not one of this export's")
            scores[row["id"]] = asked["family"], scoring["score"](truth, row["prediction"])
    if not scores:
        sys.exit(f"{results}: holds no predictions for this export")
    print(json.dumps({"items": len(scores), **scoring["by_family"](scores.values())}, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
