"""Making data where a model is weak, and training on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from roomsight.client.evaluating import EvaluatingCalls, source_of
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError
from roomsight.records.job import Progress

if TYPE_CHECKING:
    from roomsight.improving.records import Agreement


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


class ImprovingCalls(EvaluatingCalls):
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

    def _tell(self, notice: str) -> None:
        self._on_progress(Progress(stage="read", done=0, total=0, notices=(notice,)))
