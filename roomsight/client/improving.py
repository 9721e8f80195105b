"""Making data where a model is weak, and training on it."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from roomsight.client.evaluating import EvaluatingCalls, source_of
from roomsight.client.output import OutputFolder
from roomsight.client.spec import Paths
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.jobs.records import job_id
from roomsight.records.job import Progress
from roomsight.records.scoring import SavedReply
from roomsight.records.training import BEFORE, TRAIN_JOB, Precision, Replies
from roomsight.store import scratch_store

if TYPE_CHECKING:
    from roomsight.client.api import Client
    from roomsight.improving.records import Agreement, Improvement


class LabelOptions(TypedDict, total=False):
    """The flags of `roomsight label`, which mean what they do for `evaluate`."""

    model: str | None
    model_url: str | None
    splits: Sequence[str]
    families: Sequence[str]
    limit: int | None
    seed: int
    frames: int | None
    max_pixels: int | None
    max_tokens: int | None


class ImproveOptions(TypedDict, total=False):
    """The flags of `roomsight improve`, which docs/improving.md explains. None is the default."""

    houses: int | None
    items: int | None
    seed: int | None
    val_items: int | None
    test_items: int | None
    # As for `generate`.
    exemplars: StrPath | None
    programs: Paths | None
    scenes: Paths | None
    asset_sizes: StrPath | None
    # As for `train`.
    model: StrPath | None
    answers: Replies | None
    frames: int | None
    max_pixels: int | None
    max_tokens: int | None
    epochs: float | None
    steps: int | None
    batch: int | None
    learning_rate: float | None
    rank: int | None
    tune_vision: bool | None
    merge: bool | None
    precision: Precision | None
    gradient_checkpointing: bool | None
    checkpoint_steps: int | None
    processes: int | None
    threads: int | None


class ImprovingCalls(EvaluatingCalls):
    def improve(
        self,
        dataset: StrPath | Dataset,
        out: StrPath,
        *,
        rounds: int = 2,
        **options: Unpack[ImproveOptions],
    ) -> "Improvement":
        """Tune a model in rounds, each on new houses and most on what it does worst.

        The dataset's val houses steer, and its test houses measure. The same call carries on
        one that stopped, and with more `rounds` adds to one that finished.
        """
        from roomsight.client.rounds import Rounds

        if unknown := options.keys() - ImproveOptions.__annotations__.keys():
            raise TypeError(f"there is no option {min(unknown)!r}")
        if rounds < 1:
            raise InputError("rounds: should be 1 or more")
        given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
        opened = Dataset(source_of(dataset))
        return Rounds(cast("Client", self), opened, Path(out), given).finish(rounds)

    def label(
        self, dataset: StrPath | Dataset, out: StrPath, **options: Unpack[LabelOptions]
    ) -> "Agreement":
        """Have a vision model answer a dataset's questions, and count where geometry disagrees.

        `out` becomes a run's folder, with `labels.jsonl` and `agreement.json` besides.
        """
        from roomsight.improving.labels import write_labels
        from roomsight.improving.records import LABELS_FILE

        if unknown := options.keys() - LabelOptions.__annotations__.keys():
            raise TypeError(f"there is no option {min(unknown)!r}")
        if Path(out).suffix in (".jsonl", ".json"):
            raise InputError(f"{out}: --out takes a folder, and {LABELS_FILE} is written in it")
        opened = Dataset(source_of(dataset))
        return write_labels(opened, self.evaluate(opened, out, **options))

    def _ask_as_trained(
        self, dataset: Dataset, ids: Collection[str], work: Path, options: dict[str, Any]
    ) -> list[SavedReply]:
        """By the training job: it shows every round the same, and takes an adapter to a stack."""
        from roomsight.benchmarks.replies import read_replies
        from roomsight.client.embedded import Embedded
        from roomsight.training.spec import settings_from, stage_asking

        folder = OutputFolder(work)
        backend = self._backend if self._is_remote else Embedded(1, self._on_progress)
        with scratch_store() as staged:
            spec = stage_asking(staged, dataset, ids, *settings_from(options, None))
            with folder.claim(job_id(TRAIN_JOB, spec)):
                backend.run(TRAIN_JOB, spec, staged, folder, None)
        return list(read_replies(work / "replies" / f"{BEFORE}.jsonl"))

    def _tell(self, notice: str) -> None:
        self._on_progress(Progress(stage="read", done=0, total=0, notices=(notice,)))
