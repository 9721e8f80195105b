"""Fine-tuning a model."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from roomsight._version import __version__
from roomsight.client.comparing import ComparingCalls
from roomsight.client.evaluating import EvaluatingCalls
from roomsight.client.models import ModelCalls
from roomsight.client.output import OutputFolder
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.jobs.records import job_id, load_job, record_key, submit
from roomsight.records.job import Progress
from roomsight.records.training import (
    BEFORE,
    TRAIN_JOB,
    TRAINING_FILE,
    Precision,
    Replies,
    TrainSettings,
    TrainSpec,
)
from roomsight.run import Run
from roomsight.store import FolderStore, scratch_store

if TYPE_CHECKING:
    from roomsight.training.result import Training
    from roomsight.training.spec import Staged


class TrainOptions(TypedDict, total=False):
    """The flags of `roomsight train`, which docs/training.md explains."""

    model: StrPath | None
    """A Hugging Face id, a folder of weights, or an earlier adapter to carry on from."""
    recipe: str | None
    items: int | None
    families: Sequence[str]
    answers: Replies
    labels: StrPath | None
    """What `label` wrote: a model's answers, to learn in place of geometry's."""
    frames: int | None
    max_pixels: int | None
    epochs: float
    steps: int | None
    batch: int
    learning_rate: float
    rank: int
    tune_vision: bool
    seeds: Sequence[int]
    control: bool
    merge: bool
    test: StrPath | Dataset | None
    """The dataset whose test split is reported on. By default, the first that has one."""
    test_items: int | None
    """0 for no report."""
    max_tokens: int
    precision: Precision
    gradient_checkpointing: bool
    checkpoint_steps: int
    processes: int | None
    threads: int | None


class TrainingCalls(EvaluatingCalls, ComparingCalls, ModelCalls):
    def train(
        self,
        datasets: StrPath | Dataset | Sequence[StrPath | Dataset],
        out: StrPath,
        **options: Unpack[TrainOptions],
    ) -> "Training":
        """Tune a LoRA adapter on the train splits, and report on test houses before and after.

        The same call carries on from the last checkpoint of one that stopped.
        """
        from roomsight.client.run_spec import names
        from roomsight.training.result import Training
        from roomsight.training.spec import settings_from, stage_training

        if unknown := set(options) - set(TrainOptions.__annotations__):
            raise TypeError(f"there is no option {min(unknown)!r}")
        given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
        given["families"] = names(given.get("families", ()))
        recipe, test, labels = (given.pop(key, None) for key in ("recipe", "test", "labels"))
        given["model_labelled"] = labels is not None
        sources = _each_once(datasets)
        settings, start = settings_from(given, recipe)
        folder = OutputFolder(Path(out))
        with scratch_store() as store:
            tested = None if test is None else _opened(test)
            staged = stage_training(store, sources, tested, settings, start, labels)
            job = job_id(TRAIN_JOB, staged.spec)
            if not _is_finished(folder, job, settings):
                self._on_progress(Progress(stage="train", done=0, total=0, notices=staged.notes))
                backend = self._backend
                if not self._is_remote:
                    from roomsight.client.embedded import Embedded

                    backend = Embedded(1, self._on_progress)  # One process holds the weights.
                with folder.claim(job):
                    submit(folder.store, TRAIN_JOB, staged.spec)
                    backend.run(TRAIN_JOB, staged.spec, store, folder, None)
                    self._conclude(folder.path, job, staged, sources)
        return Training(out)

    def _conclude(self, out: Path, job: str, staged: "Staged", sources: Sequence[Dataset]) -> None:
        from roomsight.training.result import REPORT_FOLDER, TrainingRecord, read_adapter

        settings = staged.spec.settings
        adapter = read_adapter(out / settings.arms[0].folder)
        record = TrainingRecord(
            tool_version=__version__,
            job=job,
            settings=settings,
            datasets=tuple(dataset.path.resolve().name for dataset in sources),
            examples=adapter.examples,
            steps=len(adapter.losses),
            notes=staged.notes,
        )
        if staged.test:
            names = [BEFORE, *(arm.name for arm in settings.arms)]
            runs = [self._scored(out, name, staged.test, staged) for name in names]
            shutil.rmtree(out / REPORT_FOLDER, ignore_errors=True)  # Left by a call that stopped.
            record = record.with_scores(self.compare(runs, out / REPORT_FOLDER), names)
        FolderStore(out).put(TRAINING_FILE, f"{record.model_dump_json(indent=2)}\n".encode())

    def _scored(self, out: Path, name: str, test: Dataset, staged: "Staged") -> Run:
        from roomsight.benchmarks import open_benchmark, saved_answers
        from roomsight.client.run_spec import checked_settings, stage_run_spec
        from roomsight.training.result import run_folder

        settings = staged.spec.settings
        with scratch_store() as store:
            saved = saved_answers.stage_replies(store, out / "replies" / f"{name}.jsonl")
            asked = checked_settings(
                model=name,
                model_fingerprint=saved[-16:],
                splits=("test",),
                families=staged.test_families,
                limit=settings.test_items,
                **settings.model_dump(include={"frames", "max_pixels", "max_tokens"}),
            )
            spec = stage_run_spec(store, open_benchmark(test.path), asked, {"saved": saved})
            return self._finish(spec, store, run_folder(out, name))


def _opened(dataset: StrPath | Dataset) -> Dataset:
    return dataset if isinstance(dataset, Dataset) else Dataset(dataset)


def _each_once(given: StrPath | Dataset | Sequence[StrPath | Dataset]) -> list[Dataset]:
    listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    datasets = {dataset.path.resolve(): dataset for dataset in map(_opened, listed)}
    if not datasets:
        raise InputError("give at least one dataset")
    return list(datasets.values())


def _is_finished(folder: OutputFolder, job: str, settings: TrainSettings) -> bool:
    """Raises `InputError` if the folder holds another training."""
    from roomsight.training.result import Training

    if (folder.path / TRAINING_FILE).is_file():
        record = Training(folder.path).record
        if record.job == job:
            return True
        raise _other_settings(folder.path, record.settings, settings)
    for key in folder.store.keys("jobs/"):
        other = key.split("/")[1]
        found = load_job(folder.store, other) if key == record_key(other) else None
        if found and found.kind == TRAIN_JOB and other != job:
            earlier = TrainSpec.model_validate(found.spec).settings
            raise _other_settings(folder.path, earlier, settings)
        if found and other != job:
            raise InputError(
                f"{folder.path}: already holds other files; give a new or empty folder"
            )
    return False


def _other_settings(out: Path, old: TrainSettings, new: TrainSettings) -> InputError:
    changes = [
        f"{name} was {getattr(old, name)}, now {value}"
        for name, value in new
        if value != getattr(old, name)
    ]
    what = f"settings ({'; '.join(changes)})" if changes else "items or weights"
    return InputError(f"{out}: holds a training with other {what}. Choose a new folder.")
