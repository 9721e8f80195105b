"""Scores VLMEvalKit's prediction files for the questions in this folder, out of 100.

Usage: python score_predictions.py FILE...
"""

import json
import runpy
import sys
from pathlib import Path

_FOLDER = Path(__file__).resolve().parent


def main(paths: list[str]) -> None:
    import pandas

    scoring = runpy.run_path(str(_FOLDER / "scoring.py"))
    with (_FOLDER / "truths.jsonl").open() as lines:
        truths = {row["index"]: row["truth"] for row in map(json.loads, lines)}
    scores = {}
    for path in paths:
        if path.endswith(".xlsx"):
            table = pandas.read_excel(path, dtype=str, keep_default_na=False)
        else:
            table = pandas.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
        for row in table.to_dict("records"):
            asked = json.loads(truth := truths.get(int(row["index"]), "{}"))
            if asked.get("id") != row["id"].strip():
                sys.exit(f"{path}: question {row['index']} is not one of this export's")
            scores[row["id"]] = asked["family"], scoring["score"](truth, row["prediction"])
    print(json.dumps({"items": len(scores), **scoring["by_family"](scores.values())}, indent=1))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
