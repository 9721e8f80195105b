"""A run on one of our datasets, read as a model's labels and set against geometry."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from roomsight._version import __version__
from roomsight.comparing.records import Figure
from roomsight.comparing.statistics import Design, numbered
from roomsight.dataset import Dataset
from roomsight.improving.answers import own_form
from roomsight.improving.records import AGREEMENT_FILE, LABELS_FILE, Agreement, Label, LabelCounts
from roomsight.records.evaluation import RunItem
from roomsight.run import Run
from roomsight.store.folder import replacing

Verdict = Literal["agreeing", "disagreeing", "unreadable", "no_reply"]
_AGREES: dict[Verdict, bool] = {"agreeing": True, "disagreeing": False}


class _Row(NamedTuple):
    scene: str
    verdict: Verdict
    score: float


def write_labels(dataset: Dataset, run: Run) -> Agreement:
    """Into the run's folder, in the dataset's order."""
    model, asked = run.settings.model, {one.id: one for one in run}
    rows: dict[str, list[_Row]] = {}
    with replacing(run.path / LABELS_FILE) as draft, draft.open("w", encoding="utf-8") as lines:
        for item in dataset:
            if (said := asked.get(item.id)) is None:
                continue
            answer = own_form(dataset, item, said)
            verdict = _verdict(said, answer)
            label = Label(
                id=item.id,
                question=item.question,
                reply=said.reply,
                answer=answer,
                model=model,
                agrees=_AGREES.get(verdict),
            )
            print(json.dumps(label.model_dump()), file=lines)
            rows.setdefault(item.family, []).append(_Row(item.scene, verdict, said.score))
    every = [row for own in rows.values() for row in own]
    agreement = Agreement(
        tool_version=__version__,
        model=model,
        dataset=run.settings.benchmark,
        houses=len({row.scene for row in every}),
        overall=_counts(every),
        by_family={family: _counts(rows[family]) for family in sorted(rows)},
    )
    with replacing(run.path / AGREEMENT_FILE) as draft:
        draft.write_text(agreement.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return agreement


def _verdict(said: RunItem, answer: str | None) -> Verdict:
    if answer is not None:
        return "agreeing" if said.ending == "correct" else "disagreeing"
    return "unreadable" if said.ending in ("correct", "incorrect", "noncompliant") else "no_reply"


def _counts(rows: Sequence[_Row]) -> LabelCounts:
    verdicts = Counter(row.verdict for row in rows)
    replied = [row for row in rows if row.verdict != "no_reply"]
    read = [row for row in replied if row.verdict != "unreadable"]
    return LabelCounts(
        asked=len(rows),
        agreeing=verdicts["agreeing"],
        disagreeing=verdicts["disagreeing"],
        unreadable=verdicts["unreadable"],
        no_reply=verdicts["no_reply"],
        disagreement=_mean(read, [row.verdict == "disagreeing" for row in read]),
        unreadable_share=_mean(replied, [row.verdict == "unreadable" for row in replied]),
        score=_mean(read, [row.score for row in read]),
    )


def _mean(rows: Sequence[_Row], values: Sequence[float]) -> Figure | None:
    if not rows:
        return None
    return Design(numbered(row.scene for row in rows)).score(np.array(values, float))
