"""The val and test houses of `improve`: that they are held out, and a model's scores on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from roomsight.benchmarks import Benchmark, saved_answers
from roomsight.client.evaluating import EvaluatingCalls
from roomsight.client.run_spec import checked_settings, stage_run_spec
from roomsight.dataset import Dataset
from roomsight.errors import InputError
from roomsight.exporting.houses import houses_of
from roomsight.improving.records import ImproveSettings
from roomsight.pages.report import write_report
from roomsight.records.item import Split
from roomsight.records.scoring import SavedReply
from roomsight.store import scratch_store
from roomsight.training.spec import Start

SPLITS_ASKED: tuple[Split, ...] = ("val", "test")


def check_held_out(dataset: Dataset, start: Start | None) -> None:
    for split, use in zip(SPLITS_ASKED, ("steer by", "measure on"), strict=True):
        if not dataset.manifest.counts.by_split.get(split):
            raise InputError(
                f"{dataset.path}: has no {split} house to {use}. One house in ten is {split}, "
                "so generate it with more houses, or name some with --splits"
            )
    held_out = set(houses_of(dataset, *SPLITS_ASKED).values())
    if start and (seen := held_out.intersection(start.record.houses)):
        raise InputError(
            f"{start.folder}: was tuned on {len(seen):,} of the val and test houses of "
            f"{dataset.path}; give another dataset"
        )


def score_replies(
    client: EvaluatingCalls,
    benchmark: Benchmark,
    replies: Sequence[SavedReply],
    settings: ImproveSettings,
    which: dict[str, Any],
    out: Path,
) -> None:
    """As a run, whose settings take `which`."""
    shown = settings.training.model_dump(include={"frames", "max_pixels", "max_tokens"})
    with scratch_store() as staged:
        lines = (reply.model_dump_json(include={"id", "reply"}) for reply in replies)
        staged.put("replies.jsonl", "\n".join(lines).encode())
        saved = saved_answers.stage_replies(staged, staged.path("replies.jsonl"))
        asked = checked_settings(model_fingerprint=saved[-16:], **which, **shown)
        spec = stage_run_spec(staged, benchmark, asked, {"saved": saved})
        write_report(client._finish(spec, staged, out))
