"""What lmms-eval calls to ask and score the questions in this folder."""

import runpy
from pathlib import Path
from typing import Any

from PIL import Image

Row = dict[str, Any]
_FOLDER = Path(__file__).resolve().parent
# lmms-eval loads this file by its path, so its neighbours cannot be imported.
_SCORING = runpy.run_path(str(_FOLDER / "scoring.py"))


def doc_to_visual(doc: Row) -> list[Any]:
    paths = [_FOLDER / name for name in doc["media"]]
    return [str(p) if p.suffix == ".mp4" else Image.open(p).convert("RGB") for p in paths]


def doc_to_text(doc: Row, lmms_eval_specific_kwargs: Any = None) -> str:
    """For models that take all their pictures first, with no words between them."""
    count = doc["option_pictures"]
    which = f"The last {count} pictures are option pictures 1 to {count}.\n" if count else ""
    return f"{which}{doc['prompt']}"


def doc_to_messages(doc: Row, lmms_eval_specific_kwargs: Any = None) -> list[Row]:
    content: list[Row] = []
    visuals = doc_to_visual(doc)
    for number, visual in enumerate(visuals, 1 + doc["option_pictures"] - len(visuals)):
        if number > 0:
            content.append({"type": "text", "text": f"Option picture {number}:"})
        content.append({"type": "video" if isinstance(visual, str) else "image", "url": visual})
    return [{"role": "user", "content": [*content, {"type": "text", "text": doc["prompt"]}]}]


def doc_to_target(doc: Row) -> str:
    """As a function, since lmms-eval would turn a template's `0` into a number."""
    return str(doc["reply"])


def process_results(doc: Row, results: list[str]) -> Row:
    """`id` and `question` are logged, so that `roomsight score` can read the samples."""
    about = {name: doc[name] for name in ("id", "family", "question")}
    return {"overall": {**about, "score": _SCORING["score"](doc["truth"], results[0])}}


def overall(results: list[Row]) -> float:
    scores = _SCORING["by_family"]((one["family"], one["score"]) for one in results)
    return float(scores["overall"])
