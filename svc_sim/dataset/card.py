"""The dataset's README: its card, and what lets `datasets.load_dataset` open the folder."""

import re
import types
from collections.abc import Iterable
from typing import Any, Union, get_args, get_origin

import yaml

from roomsight.records.base import Record
from roomsight.records.item import Item
from roomsight.records.manifest import Manifest
from roomsight.records.scene import Credit
from svc_sim.dataset.credits import attributions
from svc_sim.dataset.tally import Tally
from svc_sim.dataset.templating import render_template

_HUB_SPLITS = {"train": "train", "val": "validation", "test": "test"}


def write_card(manifest: Manifest, tally: Tally, credits: Iterable[Credit] = ()) -> str:
    """`credits` are those of all the dataset's scenes. They may repeat."""
    # The loader refuses an empty file, and would guess a different type per file for null columns.
    files = [
        {"split": _HUB_SPLITS[split], "path": f"{split}.jsonl"}
        for split, count in manifest.counts.by_split.items()
        if count
    ]
    header = {
        "pretty_name": "Roomsight spatial questions",
        "task_categories": ["visual-question-answering"],
        "language": ["en"],
        "tags": ["spatial-reasoning", "synthetic", "roomsight"],
        # The loader caches a folder by its name and this header, so each job's must differ.
        "configs": [{"config_name": "default", "data_files": files, "description": manifest.job}],
        "dataset_info": {"features": _fields(Item)},
    }
    return render_template(
        "card.md.jinja",
        header=yaml.safe_dump(header, sort_keys=False),
        manifest=manifest,
        sources=[
            (_text(origin), _text(licence), n) for (origin, licence), n in tally.sources.items()
        ],
        captures=[
            (_text(one.instruction), one.program, len(one.skipped), one.scenes)
            for one in manifest.captures
        ],
        models=[
            [_text(words) for words in (", ".join(a.titles), a.author, a.licence, a.library)]
            for a in attributions(credits)
        ],
    )


def _text(words: str) -> str:
    words = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", words)
    return re.sub(r"([\\`*\[\]<>|])", r"\\\1", " ".join(words.split()))


def _fields(record: type[Record]) -> list[dict[str, Any]]:
    return [{"name": n, **_feature(field.annotation)} for n, field in record.model_fields.items()]


def _feature(kind: Any) -> dict[str, Any]:
    """A Python type in the Hub's notation for features."""
    origin = get_origin(kind)
    if origin in (Union, types.UnionType):
        return _feature(get_args(kind)[0])
    if origin is tuple:
        inner = _feature(get_args(kind)[0])
        return {"list": inner.get("dtype") or inner.get("struct") or inner}
    if isinstance(kind, type) and issubclass(kind, Record):
        return {"struct": _fields(kind)}
    return {"dtype": "float64" if kind is float else "string"}
