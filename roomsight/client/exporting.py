"""Exporting datasets to other tools' formats."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from roomsight.client.parsing import ParsingCalls
from roomsight.dataset import Dataset, StrPath
from roomsight.errors import InputError, describe_invalid

if TYPE_CHECKING:
    from roomsight.exporting.records import ExportSummary
    from roomsight.exporting.turns import Answers, PointScale


class ExportingCalls(ParsingCalls):
    def export(
        self,
        datasets: StrPath | Dataset | Sequence[StrPath | Dataset],
        out: StrPath,
        *,
        format: str,
        answers: "Answers" = "short",
        points: "PointScale" = "0-1",
        video: bool = False,
        splits: Sequence[str] = (),
        families: Sequence[str] = (),
        sources: Sequence[str] = (),
        limit: int | None = None,
        seed: int = 0,
        labels: StrPath | None = None,
        items_of: StrPath | None = None,
    ) -> "ExportSummary":
        """Write one dataset or several in another tool's format.

        Args:
            out: A new or empty folder. It is filled only once the export is whole.
            format: Such as `hub`, `trl` or `lmms-eval`.
            answers: `worked` puts the reasoning before each answer.
            points: The scale in which places are asked for and given.
            video: Show an item's MP4, where it has one, in place of its frames.
            families: Names, patterns such as `object_*`, or benchmarks such as `vsi-bench`.
            sources: Where the houses are from, such as `procthor`.
            limit: So many items in all, chosen by `seed`. Splits and families keep their shares.
            labels: A file from `label`, whose answers replace geometry's in the training split.
            items_of: Such a file, to export the same items with geometry's answers.
        """
        from roomsight.exporting.records import ExportSettings
        from roomsight.exporting.running import run_export

        given = [datasets] if isinstance(datasets, str | os.PathLike | Dataset) else list(datasets)
        if not given:
            raise InputError("give at least one dataset")
        if limit is not None and limit < 1:
            raise InputError("limit: should be 1 or more")
        lists = {"splits": splits, "families": families, "sources": sources}
        try:
            settings = ExportSettings.model_validate(
                {"answers": answers, "points": points, "video": video, "limit": limit, "seed": seed}
                | {name: [one] if isinstance(one, str) else one for name, one in lists.items()}
            )
        except ValidationError as error:
            raise InputError(describe_invalid(error)) from None
        return run_export(
            [one if isinstance(one, Dataset) else Dataset(one) for one in given],
            format,
            Path(out),
            settings,
            None if labels is None else Path(labels),
            None if items_of is None else Path(items_of),
            self._ask_parser,
            self._on_progress,
        )
