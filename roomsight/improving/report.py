"""The rounds of `improve` so far, as `improvement.json` and a page."""

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from roomsight._version import __version__
from roomsight.comparing.comparison import compare
from roomsight.comparing.sheet import Sheet
from roomsight.comparing.standings import Part
from roomsight.dataset import Dataset
from roomsight.improving import tables
from roomsight.improving.records import IMPROVEMENT_FILE, Improvement, ImproveSettings, Round
from roomsight.pages import plots
from roomsight.pages.report import REPORT_FILE, write_comparison
from roomsight.pages.sections import Section
from roomsight.pages.tables import Table
from roomsight.run import Run
from roomsight.store import FolderStore
from roomsight.training.result import Training


class Played(NamedTuple):
    """One round's folders. Round 0 has no data and no training."""

    val: Run
    test: Run
    data: Dataset | None = None
    training: Training | None = None


def report_of(out: Path) -> Path:
    return out / "report" / REPORT_FILE


def write_results(out: Path, settings: ImproveSettings, played: Sequence[Played]) -> Improvement:
    vals, tests = Sheet([one.val for one in played]), Sheet([one.test for one in played])
    compared = compare(tests)
    standings = {one.name: one for one in compared.runs}
    on_val, on_test = (Part(sheet, compared.averaging).design for sheet in (vals, tests))
    before = tests.answers[0].score
    rounds = tuple(
        Round(
            number=number,
            val=on_val.score(val.score),
            test=standings[test.name].overall,
            test_by_family=standings[test.name].by_family,
            gain=on_test.difference(test.score, before) if number else None,
            **_trained(out, one),
        )
        for number, (one, val, test) in enumerate(
            zip(played, vals.answers, tests.answers, strict=True)
        )
    )
    found = Improvement(
        tool_version=__version__,
        settings=settings,
        val_questions=len(vals.questions),
        val_houses=on_val.scenes,
        test_questions=len(tests.questions),
        test_houses=on_test.scenes,
        rounds=rounds,
    )
    shutil.rmtree(report_of(out).parent, ignore_errors=True)
    write_comparison(tests, compared, report_of(out).parent, [_section(found)])
    FolderStore(out).put(IMPROVEMENT_FILE, f"{found.model_dump_json(indent=1)}\n".encode())
    return found


def _trained(out: Path, one: Played) -> dict[str, Any]:
    if one.data is None or one.training is None:
        return {}
    manifest = one.data.manifest
    return {
        "adapter": one.training.adapter.relative_to(out).as_posix(),
        "houses": list(manifest.splits.values()).count("train"),
        "items": one.training.record.examples,
        "steps": one.training.record.steps,
        "weights": manifest.focus.families if manifest.focus else (),
        "items_by_family": Counter(item.family for item in one.data.items("train")),
    }


def _section(found: Improvement) -> Section:
    test, val = plots.styles_for({"test": False, "val, which steers": True}).values()
    marks = {f"round {one.number}": [(test, one.test), (val, one.val)] for one in found.rounds}
    parts: list[Table | plots.Plot] = [
        tables.by_round(found),
        plots.intervals("rounds", "Overall score by round.", marks),
        tables.families_by_round(found),
        *([tables.items_by_round(found)] if len(found.rounds) > 1 else []),
    ]
    return Section("rounds", "Rounds", parts)
