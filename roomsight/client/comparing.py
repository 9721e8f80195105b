"""Comparing finished runs."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from roomsight.client.backend import Calls
from roomsight.client.output import require_empty
from roomsight.dataset import StrPath
from roomsight.run import Run

if TYPE_CHECKING:
    from roomsight.comparing.records import Comparison


class ComparingCalls(Calls):
    def compare(
        self, runs: Iterable[StrPath | Run] | StrPath | Run, out: StrPath | None = None
    ) -> "Comparison":
        """Rank runs of one benchmark on the items that they all have. No service is called.

        Args:
            runs: Folders that `evaluate` wrote.
            out: A new or empty folder, for a report and its plots and tables as files.
        """
        from roomsight.comparing.comparison import compare
        from roomsight.comparing.sheet import Sheet
        from roomsight.pages.report import write_comparison

        folder = None if out is None else Path(out)
        if folder:
            require_empty(folder)
        given = [runs] if isinstance(runs, str | PathLike | Run) else runs
        sheet = Sheet([run if isinstance(run, Run) else Run(run) for run in given])
        found = compare(sheet)
        if folder:
            write_comparison(sheet, found, folder)
        return found
