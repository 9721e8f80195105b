"""A suite's one table, as a page and as files."""

from pathlib import Path

from roomsight.comparing.records import Figure
from roomsight.comparing.suites import SUITE_FILE, Suite
from roomsight.pages.report import REPORT_FILE
from roomsight.pages.tables import Cell, Number, Table
from roomsight.pages.templating import render_page
from roomsight.store.folder import replacing


def overview(suite: Suite) -> Table:
    names = [benchmark.name for benchmark in suite.benchmarks]
    rows: list[list[Cell]] = [
        [one.model, one.mode, Number(one.mean), *(_cell(one.by_benchmark.get(n)) for n in names)]
        for one in suite.standings
    ]
    return Table(
        name="suite",
        title="Scores by benchmark",
        columns=("model", "mode", "mean", *names),
        rows=rows or [["none ended", "", *[Number(None)] * (len(names) + 1)]],
        note="Out of 100, with 95% intervals. In the mean, each benchmark counts alike.",
        is_matrix=True,
    )


def write_suite(suite: Suite, out: Path) -> None:
    table = overview(suite)
    for name, text in (
        (REPORT_FILE, render_page("suite.html.jinja", suite=suite, table=table)),
        (SUITE_FILE, suite.model_dump_json(indent=1)),
    ):
        with replacing(out / name) as draft:
            draft.write_bytes(text.encode(errors="replace"))


def _cell(figure: Figure | None) -> Number:
    return Number(figure.score, figure.low, figure.high) if figure else Number(None)
