"""Scoring saved replies, and auditing a benchmark's text."""

from collections.abc import Callable, Sequence
from pathlib import Path

from roomsight.client.evaluating import EvaluateOptions, EvaluatingCalls, source_of
from roomsight.dataset import Dataset, StrPath
from roomsight.records.scoring import AuditSummary, ItemScore, ScoreSpec, ScoreSummary
from roomsight.store import scratch_store
from roomsight.v1 import eval_pb2
from roomsight.wire import from_message, to_message


class ScoringCalls(EvaluatingCalls):
    def score(
        self,
        benchmark: StrPath | Dataset,
        predictions: StrPath,
        *,
        format: str | None = None,
        media: StrPath | None = None,
        splits: Sequence[str] = (),
        circular: bool = False,
        on_item: Callable[[ItemScore], object] | None = None,
        out: StrPath | None = None,
        judge: str | None = None,
        judge_url: str | None = None,
        judge_all: bool = False,
        protocols: StrPath | None = None,
    ) -> ScoreSummary:
        """Score a file of `id` and `reply` on a dataset or a published benchmark.

        Args:
            benchmark: A folder, a file or a Hugging Face dataset id.
            predictions: Replies; or drawings, as rows of paths or a folder; or a run's folder.
            format: Its layout, if that is not to be detected.
            media: Another folder that holds its masks.
            splits: Of a dataset. By default they follow from the replies' ids.
            circular: Whether the replies cover each rotation of the options, as `<id>#1` and so on.
            on_item: Called with each item's score.
            out: A new folder in which to write them as a run.
            judge: A vision model, for drawings that no fixed reader can read, or `judge_all`.
            protocols: The frozen set that the drawings were asked by, or that maps the benchmark.
        """
        from roomsight.benchmarks import stage_benchmark
        from roomsight.benchmarks.saved_answers import find_drawings, stage_replies
        from roomsight.client.run_spec import open_with

        path = Path(predictions)
        if out or judge or judge_url or judge_all or path.is_dir() or find_drawings(path):
            options = EvaluateOptions(format=format, media=media, splits=splits, circular=circular)
            options |= {"judge": judge, "judge_url": judge_url, "judge_all": judge_all}
            options["protocols"] = protocols
            return self._score_as_run(source_of(benchmark), path, out, options, on_item)
        with scratch_store() as staged:
            opened = open_with(source_of(benchmark), format, media, protocols)[0]
            replies = stage_replies(staged, path, opened)
            spec = ScoreSpec(
                benchmark=stage_benchmark(staged, opened, circular=circular),
                replies=replies,
                splits=(splits,) if isinstance(splits, str) else tuple(splits),
            )
            request = eval_pb2.ScoreRequest(
                spec=to_message(spec, eval_pb2.ScoreSpec), with_items=on_item is not None
            )
            for response in self._backend.stream("eval", "Score", request, staged):
                for message in response.items:
                    if on_item:
                        on_item(from_message(message, ItemScore))
        return from_message(response.summary, ScoreSummary)

    def audit(self, benchmark: StrPath | Dataset, *, format: str | None = None) -> AuditSummary:
        """Score a guesser that learns from the benchmark's text and never sees a picture."""
        from roomsight.benchmarks import open_benchmark, stage_benchmark

        with scratch_store() as staged:
            opened = open_benchmark(source_of(benchmark), format)
            message = to_message(
                stage_benchmark(staged, opened, masks=False), eval_pb2.StagedBenchmark
            )
            request = eval_pb2.AuditRequest(benchmark=message)
            response = self._backend.call("eval", "Audit", request, staged)
        return from_message(response.summary, AuditSummary)
