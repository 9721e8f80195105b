"""Roomsight's metrics as reward functions, with the signature that TRL's trainers call.

`truth` is the column of that name in a `trl`, `parquet` or `hub` export. A completion is text,
or a list of chat messages. Any other column is passed too, and ignored.
"""

import base64
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from roomsight.records.scoring import BenchmarkItem
from svc_eval.extraction import read_reply
from svc_eval.metrics import mark
from svc_eval.metrics.mark import Grey, Mark
from svc_eval.metrics.regions import grey_of, in_shares
from svc_eval.scoring.scorer import named_as_truth

Completion = str | Sequence[Mapping[str, Any]]


def score_reward(completions: Sequence[Completion], truth: Sequence[str], **_: Any) -> list[float]:
    """What `roomsight score` gives each reply, from 0 to 1. A near number earns part of it."""
    return [
        float(one.is_correct if one.passes_or_fails else one.credit) if one else 0.0
        for one in _marks(completions, truth)
    ]


def correct_reward(
    completions: Sequence[Completion], truth: Sequence[str], **_: Any
) -> list[float]:
    """1 for full marks, and otherwise 0."""
    return [float(bool(one and one.is_correct)) for one in _marks(completions, truth)]


def format_reward(completions: Sequence[Completion], truth: Sequence[str], **_: Any) -> list[float]:
    """1 if the reply holds a single answer of the kind asked for, right or wrong."""
    return [float(one is not None) for one in _marks(completions, truth)]


def _marks(completions: Sequence[Completion], truths: Sequence[str]) -> list[Mark | None]:
    pairs = zip(completions, truths, strict=True)
    return [_mark(BenchmarkItem.model_validate_json(truth), _text(said)) for said, truth in pairs]


def _mark(item: BenchmarkItem, reply: str) -> Mark | None:
    if (said := named_as_truth(item, read_reply(item, reply))) is None:
        return None
    if not item.mask:  # A mask knows its own size.
        said = said.model_copy(update={"points": in_shares(item, said.points)})
    return mark(item, said, _mask)


@lru_cache(maxsize=64)
def _mask(encoded: str) -> Grey | None:
    return grey_of(base64.b64decode(encoded))


def _text(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    content = (completion[-1].get("content") or "") if completion else ""
    if isinstance(content, str):
        return content
    return "".join(block.get("text") or "" for block in content)
