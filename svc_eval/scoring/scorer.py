"""One item's score, from words or from a drawing."""

import json
from functools import lru_cache
from typing import Any

from roomsight.errors import InputError
from roomsight.records.scoring import (
    ROBUST_RULE,
    BenchmarkItem,
    Ending,
    ItemScore,
    Prediction,
    StagedBenchmark,
)
from roomsight.store import Store
from svc_eval.benchmarks import RULES, Rule
from svc_eval.extraction import read_reply
from svc_eval.metrics import mark
from svc_eval.metrics.mark import WRONG, Grey, Mark, MissingTruthError
from svc_eval.metrics.regions import grey_of
from svc_eval.scoring.staged import read_media

_SHOWN_CHARS = 200
_SHOWN_CHARS_OF_PLACES = 4000
"""Enough for a whole map or path, which `label` takes as the model's answer."""


class Scorer:
    def __init__(self, store: Store, benchmark: StagedBenchmark) -> None:
        if benchmark.rule != ROBUST_RULE and benchmark.rule not in RULES:
            raise InputError(f"{benchmark.name}: there is no scoring rule {benchmark.rule!r}")
        self._official = RULES.get(benchmark.rule)
        self._averages_passes = benchmark.rule == "provise"

        @lru_cache(maxsize=8)
        def masks(key: str) -> Grey | None:
            return grey_of(read_media(store, key) or b"")

        self._masks = masks

    def text(self, item: BenchmarkItem, reply: str) -> ItemScore:
        robust = named_as_truth(item, read_reply(item, reply))
        return self._score(item, self._official(item, reply) if self._official else robust, robust)

    def by_rule(self, item: BenchmarkItem, reply: str, rule: Rule) -> ItemScore:
        said = rule(item, reply)
        return self._score(item, said, said)

    def drawn(self, item: BenchmarkItem, said: Prediction) -> ItemScore:
        said = _as_asked(item, said)
        return self._score(item, said, said)

    def failed(self, item: BenchmarkItem, ending: Ending, reason: str = "") -> ItemScore:
        return ItemScore(**_about(item), ending=ending, reason=reason)

    def _score(
        self, item: BenchmarkItem, said: Prediction | None, robust: Prediction | None
    ) -> ItemScore:
        try:
            own = mark(item, said, self._masks) if said else WRONG
            other = own if robust is said else mark(item, robust, self._masks) if robust else WRONG
        except MissingTruthError as error:
            return self.failed(item, "missing_input", str(error))
        read = _shown(item, said)
        return ItemScore(
            **_about(item),
            ending="correct" if own.is_correct else "incorrect" if said else "noncompliant",
            score=self._counted(own),
            credit=own.credit,
            robust=self._counted(other),
            read=read,
            robust_read=read if robust is said else _shown(item, robust),
            reason="" if said else "no single answer was found in the reply",
        )

    def _counted(self, one: Mark) -> float:
        return float(one.is_correct) if one.passes_or_fails or self._averages_passes else one.credit


def _about(item: BenchmarkItem) -> dict[str, Any]:
    truth = _labelled(item, item.answer)
    return {
        "id": item.id,
        "family": item.family,
        "level": item.level,
        "scene": item.scene,
        "circle": item.circle,
        "metric": item.metric,
        "truth": f"{truth[:_SHOWN_CHARS]} {item.unit}"
        if item.unit and not item.options
        else truth[:_SHOWN_CHARS],
    }


def _as_asked(item: BenchmarkItem, said: Prediction) -> Prediction:
    """A drawing may give an option's words for its label, or a point on each thing for a count."""
    if item.form == "count" and said.number is None and said.points:
        return Prediction(number=len(said.points))
    if item.form in ("count", "measure") and said.number is None and said.label:
        return read_reply(item, said.label) or said
    text = said.label if said.number is None else f"{said.number:g}"
    if text and text not in item.labels and (item.form in ("choice", "boolean") or item.candidates):
        return read_reply(item, text) or said
    return said


def named_as_truth(item: BenchmarkItem, said: Prediction | None) -> Prediction | None:
    """Spelling is no fault: "Trash can" is the map's `trash_can`, and "lamp" is "the lamp"."""
    if said and said.cells is not None:
        names = {_plain(name): name for name in json.loads(item.answer)}
        return Prediction(cells={names.get(_plain(n), n): cells for n, cells in said.cells.items()})
    if said and said.label and item.form == "text" and _plain(said.label) == _plain(item.answer):
        return Prediction(label=item.answer)
    return said


def _plain(text: str) -> str:
    words = text.casefold().replace("_", " ").replace("-", " ").rstrip(".").split()
    return " ".join(word for word in words if word not in ("the", "a", "an") or len(words) == 1)


def _labelled(item: BenchmarkItem, label: str) -> str:
    option = item.options[item.labels.index(label)] if label in item.labels else label
    return label if option == label else f"{label}. {option}"


def _shown(item: BenchmarkItem, said: Prediction | None) -> str:
    if said is None:
        return ""
    if said.label is not None:
        text = _labelled(item, said.label)[:_SHOWN_CHARS]
    elif said.number is not None:
        text = f"{said.number:.10g} {said.unit or ''}".strip()
    elif said.cells is not None:
        text = json.dumps(said.cells).replace(".0", "")
    else:
        text = "a region" if said.mask else ", ".join(f"[{x:.3f}, {y:.3f}]" for x, y in said.points)
    return text[:_SHOWN_CHARS_OF_PLACES]
