"""Asking a model a benchmark, and scoring saved answers as a run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from roomsight.client.backend import Backend
from roomsight.client.models import ModelCalls
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.records.evaluation import BASELINES, RUN_FILE, EvaluateSpec, Mode, RunPreview
from roomsight.records.job import Progress
from roomsight.records.llm import ModelChoice
from roomsight.records.scoring import ItemScore, ScoreSummary
from roomsight.run import Run, is_run
from roomsight.store import Store, scratch_store
from roomsight.v1 import eval_pb2
from roomsight.wire import from_message, to_message

_MOST_CALLING_WORKERS = 4


class EvaluateOptions(TypedDict, total=False):
    """The flags of `roomsight evaluate`, which docs/evaluating.md explains."""

    model: str | None
    """A model's name, or `oracle`, `random` or `majority`."""
    model_url: str | None
    mode: Mode
    format: str | None
    media: StrPath | None
    splits: Sequence[str]
    families: Sequence[str]
    limit: int | None
    seed: int
    blind: bool
    circular: bool
    frames: int | None
    max_pixels: int | None
    max_tokens: int | None
    judge: str | None
    judge_url: str | None
    judge_all: bool
    protocols: StrPath | None
    """A frozen set's folder, or a ready one's name. With it, `mode` is `visual` by default."""


class EvaluatingCalls(ModelCalls):
    def evaluate(
        self, benchmark: StrPath | Dataset, out: StrPath, **options: Unpack[EvaluateOptions]
    ) -> Run:
        """Ask a model each question, and write the scored run to `out`.

        The same call carries on a run that stopped, and asks again what went unanswered.
        """
        with scratch_store() as staged:
            run = self._finish(self._stage_asking(staged, benchmark, options), staged, Path(out))
        _report(run)
        return run

    def preview_run(
        self, benchmark: StrPath | Dataset, **options: Unpack[EvaluateOptions]
    ) -> RunPreview:
        """Count the calls that `evaluate` would make. It makes none, and writes nothing."""
        with scratch_store() as staged:
            spec = to_message(self._stage_asking(staged, benchmark, options), eval_pb2.EvaluateSpec)
            request = eval_pb2.PreviewRunRequest(spec=spec)
            response = self._backend.call("eval", "PreviewRun", request, staged)
        preview = from_message(response.preview, RunPreview)
        return preview.model_copy(update={"warnings": (*spec.benchmark.notes, *preview.warnings)})

    def _score_as_run(
        self,
        benchmark: StrPath,
        predictions: Path,
        out: StrPath | None,
        options: EvaluateOptions,
        on_item: Callable[[ItemScore], object] | None,
    ) -> ScoreSummary:
        with scratch_store() as staged, scratch_store() as passing:
            spec = self._stage_saved(staged, predictions, options, benchmark)
            run = self._finish(spec, staged, Path(out or passing.root))
            if on_item:
                for item in run:
                    on_item(item.as_score())
        if out:
            _report(run)
        notes = [*run.summary.notes, *run.record.warnings]
        if count := len(run.record.unanswered):
            notes.append(f"Calls that timed out or were lost, and score 0: {count:,}.")
        return run.summary.model_copy(update={"notes": tuple(notes)})

    def _stage_asking(
        self, staged: Store, benchmark: StrPath | Dataset, options: EvaluateOptions
    ) -> EvaluateSpec:
        from roomsight.client.run_spec import checked_settings, names, open_with, stage_run_spec

        if unknown := set(options) - set(EvaluateOptions.__annotations__):
            raise TypeError(f"there is no option {min(unknown)!r}")
        usual: Mode = "visual" if options.get("protocols") else "text"
        options = options | {"mode": options.get("mode") or usual}
        name, url = (options.get("model") or "").strip(), options.get("model_url")
        if not name and url is None:
            raise InputError(
                f"give --model NAME, --model-url URL, or --model {'|'.join(BASELINES)}"
            )
        plain = ("mode", "limit", "seed", "blind", "circular", "frames", "max_pixels", "max_tokens")
        is_baseline = name.casefold() in BASELINES and url is None
        settings = checked_settings(
            model=name.casefold() if is_baseline else name,
            is_baseline=is_baseline,
            splits=names(options.get("splits", ())),
            families=names(options.get("families", ())),
            parser=_parser(options["mode"], options),
            **{key: value for key, value in options.items() if key in plain},
        )
        if settings.blind and settings.mode == "visual":
            raise InputError("--blind leaves nothing to draw on; use it with --mode text")
        opened, frozen = open_with(source_of(benchmark), **_opening(options))
        model = None if is_baseline else self._find_model(name, url)[0]
        if model:
            named = {"model": model.name, "model_fingerprint": model.fingerprint}
            settings = settings.model_copy(update=named)
        judge = self._choose_model(options.get("judge"), options.get("judge_url"))
        return stage_run_spec(staged, opened, settings, {"model": model, "judge": judge}, frozen)

    def _stage_saved(
        self, staged: Store, predictions: Path, options: EvaluateOptions, benchmark: StrPath
    ) -> EvaluateSpec:
        from roomsight.benchmarks import saved_answers
        from roomsight.client.run_spec import checked_settings, names, open_with, stage_run_spec

        opened, frozen = open_with(benchmark, **_opening(options))
        changes: dict[str, Any] = {"protocols": ()}
        if is_run(predictions):
            if options.get("splits") or options.get("circular"):
                raise InputError(f"{predictions}: a run keeps its own --split and --circular")
            run = Run(predictions)
            if run.settings.mode == "visual" and run.settings.protocol_set != (
                frozen.hash if frozen else ""
            ):
                raise InputError(
                    f"{predictions}: was drawn under other protocols; give the --protocols that "
                    "it was evaluated with, if any"
                )
            settings, saved = run.settings, saved_answers.stage_run(staged, run)
        else:
            drawings = saved_answers.find_drawings(predictions)
            saved = (
                saved_answers.stage_drawings(staged, predictions, drawings)
                if drawings
                else saved_answers.stage_replies(staged, predictions, opened)
            )
            settings = checked_settings(
                model=predictions.resolve().name,
                model_fingerprint=saved[-16:],
                is_saved=True,
                mode="visual" if drawings else "text",
                splits=names(options.get("splits", ())),
                circular=options.get("circular", False),
            )
        settings = settings.model_copy(update=changes | {"parser": _parser(settings.mode, options)})
        judge = self._choose_model(options.get("judge"), options.get("judge_url"))
        return stage_run_spec(staged, opened, settings, {"saved": saved, "judge": judge}, frozen)

    def _finish(self, spec: EvaluateSpec, staged: Store, out: Path) -> Run:
        from roomsight.client.run_folder import finish_run

        def notify(notice: str) -> None:
            self._on_progress(Progress(stage="evaluate", done=0, total=0, notices=(notice,)))

        backend = self._backend_for(spec.model, spec.judge)
        return finish_run(backend, self._is_remote, out, spec, staged, notify)

    def _backend_for(self, *models: ModelChoice | None) -> Backend:
        """For a job that calls these."""
        from roomsight.client.embedded import Embedded
        from roomsight.jobs.pool import available_cores

        called = [choice for choice in models if choice]
        if not called or self._is_remote or self._workers is not None:
            return self._backend
        # Each worker loads its own copy of local weights, and makes several calls at once.
        is_local = any(self._is_in_process(choice.name, choice.url) for choice in called)
        workers = 1 if is_local else min(available_cores(), _MOST_CALLING_WORKERS)
        return Embedded(workers, self._on_progress)

    def _is_in_process(self, name: str, url: str | None) -> bool:
        return url is None and self.describe_model(name).in_process


def source_of(benchmark: StrPath | Dataset) -> StrPath:
    return benchmark.path if isinstance(benchmark, Dataset) else benchmark


def _opening(options: EvaluateOptions) -> dict[str, Any]:
    return {name: options.get(name) for name in ("format", "media", "protocols")}


def _report(run: Run) -> None:
    from roomsight.pages.report import REPORT_FILE, write_report

    report = run.path / REPORT_FILE
    if not report.exists() or report.stat().st_mtime_ns < (run.path / RUN_FILE).stat().st_mtime_ns:
        write_report(run)


def _parser(mode: Mode, options: EvaluateOptions) -> str | None:
    has_judge = bool(options.get("judge") or options.get("judge_url"))
    if options.get("judge_all") and not has_judge:
        raise InputError("--judge-all needs a judge: name one with --judge")
    if mode == "text" and has_judge:
        raise InputError("a judge reads drawings, and these answers are in words")
    return None if mode == "text" else "judge" if options.get("judge_all") else "protocols"
